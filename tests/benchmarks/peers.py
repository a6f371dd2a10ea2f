"""Ringsight against Ultralytics and SAHI, in turn, on the same frames, weights and pixel scale.

Times are medians, from pixels in memory to final boxes; ours include checks, measuring and judging.
Recall is the share of drawn defects found in their class, at the model's own scores and IoU 0.5.
The frames are simulated. A larger frame holds a larger ring, so that both sides work at the model's
resolution and neither shrinks anything. The peer's weights are ours, trained on unrolled rings and
walls, so its recall on whole rings may be less than training on its own tiles would give.
The peer's export computes the whole network; ours leaves out levels of the head that never score.
Needs the `bench` extra, and for the `gpu` cases no Qt, SQLAlchemy or OpenVINO. The peer's
exports are kept in build/peer.
"""

import argparse
import json
import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
import peer_side
from peer_side import TILE_PX, Peer

from ringsight.devices.render import bearing, make_renderer
from ringsight.devices.render.parts import FILL
from ringsight.devices.render.recipe import station_for
from ringsight.domain.architecture import Architecture
from ringsight.domain.judging import judge
from ringsight.domain.optics import Checks, TileView
from ringsight.domain.recipe import Recipe
from ringsight.vision.engines.choosing import has_cuda, open_cpu_engine, open_engine
from ringsight.vision.inspector import Inspector
from ringsight.vision.merging import overlaps
from ringsight.vision.models import open_model, save_model

# Width, height, frames, and defects on each.
SCENES = {"640": (640, 640, 40, 2), "2024": (2024, 2020, 20, 4), "5472": (5472, 3468, 12, 4)}
TARGETS = {
    "cpu-2024": 4,
    "cpu-5472": 8,
    "cpu-640-default": 5,
    "cpu-640-best": 1,
    "gpu-640-ddc-s": 3,
    "gpu-640-crd-s": 3,
    "gpu-5472": 10,
}
BATCHES = {"int8": (1, 4), "cuda": (1, 8, 32)}


def scene(name, model, share, first_seed=1_000_000):
    """A station and its parts. The 640 px image is a piece of wall, inspected from edge to edge."""
    width, height, count, defects = SCENES[name]
    mm_per_px = model.manifest.mm_per_px or bearing.DIAMETER_MM / FILL / 1280
    with mock.patch.object(bearing, "DIAMETER_MM", mm_per_px * FILL * height):
        renderer = make_renderer("bearing", "wall" if name == "640" else "face", width, height)
        seeds = range(first_seed, first_seed + max(1, round(count * share)))
        parts = [renderer.render(seed, defects=defects) for seed in seeds]
    station = station_for(renderer, name)
    if name == "640":
        station = station.changed(view=TileView(), checks=Checks(min_evenness=0))
    return station, parts


def calibration_tiles(model):
    """48, of parts that are not timed: ring, table and wall, as the peer sees them."""
    tiles = [part.image for part in scene("640", model, 0.4, 2_000_000)[1]]
    for part in scene("2024", model, 0.1, 2_000_000)[1]:
        starts = range(0, 2020 - TILE_PX + 1, 460)
        tiles += [part.image[y : y + TILE_PX, x : x + TILE_PX] for y in starts for x in starts]
    return tiles


def untrained(family, like, folder):
    """No model of the papers' size ships, and weights have no bearing on a network's speed."""
    import torch
    from safetensors.torch import save

    from ringsight.vision.networks.network import Network

    torch.manual_seed(0)
    architecture = Architecture(family=family, scale="s")
    weights = save(Network(architecture, len(like.manifest.classes)).state_dict())
    return save_model(folder, like.manifest.changed(architecture=architecture, int8=None), weights)


def recall(parts, results, standard):
    hits = []
    for part, (_, detections) in zip(parts, results, strict=True):
        for defect in part.defects:
            truth = np.concatenate([defect.outline.min(0), defect.outline.max(0)]) + 0.5
            least = standard.base_rule(defect.label).score
            boxes = [d.box for d in detections if d.label == defect.label and d.score >= least]
            hits.append((overlaps(truth[None], np.reshape(boxes, (-1, 4))) >= 0.5).any())
    return round(float(np.mean(hits)), 3)


def run_ours(inspector, station, parts, standard):
    results = []
    for part in parts:
        began_s = time.perf_counter()
        shot = inspector.inspect(part.image, station)
        judge([shot], standard)
        results.append(((time.perf_counter() - began_s) * 1000, shot.detections))
        if shot.error:
            sys.exit(f"A frame was not inspected, so its time would mean nothing: {shot.error}")
    return results


def median_ms(results):
    return round(float(np.median([time_ms for time_ms, _ in results])), 2)


def measure(case, model, share, elsewhere):
    """The case's row, and then those that show where the gain comes from."""
    device, size, *variant = case.split("-")
    standard = model.manifest.standard
    runtime = "cuda" if device == "gpu" else "torch" if variant == ["default"] else "int8"
    score = min(standard.base_rule(label).score for label in model.manifest.classes)
    peer = Peer(str(model.folder), runtime, score, sliced=size != "640")
    station, parts = scene(size, model, share)
    batches = BATCHES[runtime] if peer.sliced else (1,)
    for batch in batches if runtime == "int8" else ():
        if not peer_side.export_folder(peer.model, batch).is_dir():
            elsewhere(peer_side.export, peer.model, batch, calibration_tiles(model))

    def warm_ms(other):
        return min(time_ms for time_ms, _ in elsewhere(peer_side.run, other, parts[:1] * 2))

    peers = {case: min((replace(peer, batch=batch) for batch in batches), key=warm_ms)}
    if peer.sliced:
        peers[f"{case}-ring-tiles"] = replace(peers[case], ring_tiles_only=True)
    elif runtime == "torch":
        peers[f"{case}-all-cores"] = replace(peer, runtime="torch-all-cores")
    recipe = Recipe(name=case, model=peer.model, stations=(station,))
    inspector = Inspector(recipe, engine_for=open_engine if device == "gpu" else open_cpu_engine)
    if device == "gpu" and not inspector.engine_name.startswith("CUDA"):
        sys.exit("The CUDA engine did not pass its own check")
    run_ours(inspector, station, parts[:1] * 3, standard)
    ours, theirs = [], {name: [] for name in peers}
    turn = 1 if peer.sliced else 10
    for start in range(0, len(parts), turn):
        ours += run_ours(inspector, station, parts[start : start + turn], standard)
        for name, other in peers.items():
            theirs[name] += elsewhere(peer_side.run, other, parts[start : start + turn])
    trained = not case.endswith("-s")
    for name, results in theirs.items():
        yield {
            "case": name,
            "ours_ms": median_ms(ours),
            "peer_ms": median_ms(results),
            "ours_recall": recall(parts, ours, standard) if trained else None,
            "peer_recall": recall(parts, results, standard) if trained else None,
            "defects": sum(len(part.defects) for part in parts),
            "engine": inspector.engine_name,
            "peer_batch": peers[name].batch,
        }


def describe(row):
    target = f" (target {TARGETS[row['case']]}×)" if row["case"] in TARGETS else ""
    return (
        "{case:26} ours {ours_ms:7.1f} ms  peer {peer_ms:7.1f} ms  {gain:.2f}×{target}; "
        "recall {ours_recall} against {peer_recall} of {defects} defects; "
        "{engine}, peer's batch {peer_batch}"
    ).format(**row, gain=row["peer_ms"] / row["ours_ms"], target=target)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    parser.add_argument("--case", action="append", choices=TARGETS, help="default: all")
    parser.add_argument("--model", default="bearing", help="a model's name or folder")
    parser.add_argument("--share", type=float, default=1, help="of the usual number of frames")
    arguments = parser.parse_args()
    model = open_model(arguments.model)
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        tempfile.TemporaryDirectory() as scratch,
    ):

        def elsewhere(function, *values):
            return process.submit(function, *values).result()

        elsewhere(int)  # Starts the process before our engine sets anything in the environment.
        for case in arguments.case or TARGETS:
            if case.startswith("gpu") and not has_cuda():
                print(f"{case}: skipped, as there is no CUDA graphics card", file=sys.stderr)
                continue
            family = case.split("-")[2] if case.endswith("-s") else None
            chosen = untrained(family, model, Path(scratch, case)) if family else model
            for row in measure(case, chosen, arguments.share, elsewhere):
                print(json.dumps(row) if arguments.json else describe(row), flush=True)


if __name__ == "__main__":
    main()
