"""What a user would assemble instead: Ultralytics, under SAHI for whole frames.

It runs in a process of its own, so that neither side's thread settings reach the other.
"""

import os
import shutil
import sys
import time
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest import mock

import cv2
import numpy as np

from ringsight.domain.inspection import Detection
from ringsight.vision.models import open_model

TILE_PX = 640
EXPORTS = Path(__file__).parents[2] / "build" / "peer"


@dataclass(frozen=True)
class Peer:
    model: str
    runtime: str
    """`torch` as installed, `torch-all-cores`, `int8` or `cuda`."""
    score: float
    sliced: bool = False
    batch: int = 1
    ring_tiles_only: bool = False


def export(model_folder, batch, tiles):
    """Ultralytics' own OpenVINO INT8 export: of a fixed shape for one tile, else of an open one."""
    import torch
    from ultralytics.engine.exporter import Exporter

    class TileExporter(Exporter):
        def get_int8_calibration_dataloader(self, prefix=""):
            """The stock one reads a data set's description, and downloads a font as it does."""
            return [{"img": torch.tensor(tile).expand(1, 3, -1, -1)} for tile in tiles]

    target = export_folder(model_folder, batch)
    network = _yolo(model_folder).model
    network.pt_path = str(target.parent / f"unfinished-{os.getpid()}.pt")
    target.parent.mkdir(parents=True, exist_ok=True)
    options = {"format": "openvino", "quantize": 8, "imgsz": TILE_PX, "device": "cpu"}
    options |= {"batch": 1, "dynamic": batch > 1, "data": "rendered tiles"}
    with redirect_stdout(sys.stderr):
        shutil.move(TileExporter(overrides=options)(model=network), target)


def export_folder(model_folder, batch):
    weights = open_model(model_folder).manifest.weights_sha256[:12]
    return EXPORTS / f"{weights}_{'dynamic' if batch > 1 else 'static'}_int8_openvino_model"


def run(peer, parts):
    """Milliseconds and detections for each part. Making its pixels three-channel is not timed."""
    detect, results = _detector(peer.model, peer.runtime, peer.sliced, peer.batch > 1), []
    for part in parts:
        image = cv2.cvtColor(part.image, cv2.COLOR_GRAY2BGR)
        with ExitStack() as stack:
            if peer.ring_tiles_only:
                stack.enter_context(_only_tiles_on(part.geometry))
            began_s = time.perf_counter()
            found = detect(image, peer)
            results.append(((time.perf_counter() - began_s) * 1000, found))
    return results


@cache
def _detector(model_folder, runtime, sliced, batched):
    import torch
    from ultralytics import YOLO

    if runtime == "int8":
        yolo = YOLO(export_folder(model_folder, 1 + batched), task="detect")
    else:
        yolo = _yolo(model_folder)
    device = "cuda:0" if runtime == "cuda" else "cpu"
    if runtime == "cuda":
        yolo.overrides["quantize"] = 16
    yolo.overrides["iou"] = open_model(model_folder).manifest.nms_iou
    yolo.predict(np.zeros((TILE_PX, TILE_PX, 3), np.uint8), device=device, verbose=False)
    threads = os.cpu_count() if runtime == "torch-all-cores" else torch.get_num_threads()
    names = yolo.names

    def whole(image, peer):
        if torch.get_num_threads() != threads:
            torch.set_num_threads(threads)
        options = {"conf": peer.score, "imgsz": TILE_PX, "device": device, "verbose": False}
        rows = yolo.predict(image, **options)[0].boxes.data.tolist()
        return [Detection(names[int(row[5])], row[4], tuple(row[:4])) for row in rows]

    return _sahi(yolo, device) if sliced else whole


def _sahi(yolo, device):
    from sahi.models.ultralytics import UltralyticsDetectionModel
    from sahi.predict import get_sliced_prediction

    wrapped = UltralyticsDetectionModel(model=yolo, device=device, image_size=TILE_PX)

    def sliced(image, peer):
        result = get_sliced_prediction(
            image,
            wrapped,
            slice_height=TILE_PX,
            slice_width=TILE_PX,
            overlap_height_ratio=0.2,
            overlap_width_ratio=0.2,
            perform_standard_pred=False,  # A further pass on the shrunken frame only costs time.
            batch_size=peer.batch,
            confidence_threshold=peer.score,
            verbose=0,
        )
        found = result.object_prediction_list
        return [Detection(p.category.name, p.score.value, tuple(p.bbox.to_xyxy())) for p in found]

    return sliced


def _only_tiles_on(ring):
    """SAHI is told for free where the ring is."""
    from sahi.slicing import get_slice_bboxes

    def touches(tile):
        low, high = np.reshape(tile, (2, 2)) - (ring.centre_x, ring.centre_y)
        nearest, farthest = np.clip(0, low, high), np.maximum(-low, high)
        return (
            np.hypot(*nearest) <= ring.outer_radius_px
            and np.hypot(*farthest) >= ring.inner_radius_px
        )

    def tiles(*arguments, **keywords):
        return [tile for tile in get_slice_bboxes(*arguments, **keywords) if touches(tile)]

    return mock.patch("sahi.slicing.get_slice_bboxes", tiles)


def _yolo(model_folder):
    from ultralytics import YOLO

    from ringsight.vision.networks.loading import load_network

    yolo, network = YOLO("yolov8n.yaml"), load_network(open_model(model_folder))
    network.args, network.task = yolo.model.args, "detect"
    yolo.model = network
    return yolo
