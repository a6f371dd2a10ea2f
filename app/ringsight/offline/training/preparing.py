"""From labelled images to all that the trainer needs, seen through the line's own views."""

from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import RingView, TileView
from ringsight.domain.recipe import Station
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Rule, Standard
from ringsight.files.images import read_image
from ringsight.offline.labels import Sample, read_labelled
from ringsight.offline.labels.reading import class_names
from ringsight.offline.labels.stations import Stations
from ringsight.offline.labels.survey import Survey, survey
from ringsight.offline.labels.text import image_size
from ringsight.offline.labels.values import Progress
from ringsight.offline.training.canvases import LEAST_SEEN, Outline, load_canvases, save_canvases
from ringsight.offline.training.defaults import Framing, choose_framing, choose_plan, sides_px
from ringsight.offline.training.draft import Draft, Seen
from ringsight.offline.training.inheriting import inherit
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Run
from ringsight.vision.models import Model, open_model
from ringsight.vision.views import Sight, look

_RINGS_MEASURED = 9
_EDGE_POINTS = 8


def survey_for(request: Request, progress: Progress | None = None) -> Survey:
    labelled = read_labelled(request.data, request.labels, progress)
    return survey(labelled, progress, Stations(request.stations))


def prepare(run: Run, found: Survey | None = None) -> None:
    """Writes the canvases, `draft.json` and, last, `plan.json`, whose presence marks the end."""
    request = run.request
    found = found or survey_for(request, run.progress("survey"))
    found.labelled.usable()
    stations = Stations(request.stations)
    start = open_model(request.start_model) if request.start_model else None
    usual_view = start.manifest.view if start else TileView()

    def seen(sample: Sample) -> Seen:
        station = stations.of(sample.path)
        return sample, station.model_copy(update={"view": station.view or usual_view})

    train, val = list(map(seen, found.of("train"))), list(map(seen, found.of("val")))
    learnt = _boxed(train)
    if not (classes := class_names(sample for sample, _ in learnt)):
        raise RingsightError(
            "No training image has a labelled defect. Draw boxes on the Review page, or give a "
            "folder with Pascal VOC, YOLO, COCO or LabelMe labels"
        )
    if start and set(map(name_key, classes)) == set(map(name_key, start.manifest.classes)):
        classes = start.manifest.classes
    standard = request.standard or stations.standard(learnt[0][0].path) or Standard()
    rules = {name_key(name): rule for name, rule in standard.classes.items()}
    manifest = Manifest(
        name=request.name,
        description=request.description,
        credit=request.credit,
        architecture=start.manifest.architecture if start else request.architecture,
        classes=classes,
        window_px=64,
        mirrored=request.mirrored,
        standard=Standard(classes={name: rules.get(name_key(name), Rule()) for name in classes}),
    )
    manifest, framing = _framed(manifest, learnt, request, start)
    plan = choose_plan(request, manifest.architecture, classes, framing)
    shown = _boxed(val) or learnt[:16]
    steps = iter(range(1, len(learnt) + len(shown) + 1))
    report = run.progress("prepare")

    def canvases(images: Sequence[Seen]) -> Iterator[tuple[Pixels, list[Outline]]]:
        for sample, station in images:
            sight = _look(sample, station, manifest)
            yield sight.canvas, list(_outlines(sample, sight, classes))
            report(next(steps), len(learnt) + len(shown))

    save_canvases(run.folder / "train", canvases(learnt))
    if not any(canvas.outlines for canvas in load_canvases(run.folder / "train")):
        raise RingsightError("No labelled defect lies inside the station's view; check the recipe")
    save_canvases(run.folder / "val", canvases(shown))
    if start:
        inherit(start, classes, copy := run.folder / "start.safetensors")
        plan = plan.changed(start_weights=copy.name)
    Draft(manifest=manifest, train=train, val=val).save(run)
    plan.save(run.folder)


def _boxed(images: Sequence[Seen]) -> list[Seen]:
    """A bad part without boxes would teach the network that its defect is good surface."""
    return [(sample, station) for sample, station in images if sample.labels or not sample.bad]


def _framed(
    manifest: Manifest, images: Sequence[Seen], request: Request, start: Model | None
) -> tuple[Manifest, Framing]:
    """The manifest with its view, and its working resolution for each kind of station."""
    rings = [image for image in images if isinstance(image[1].view, RingView)]
    view = (rings or images)[0][1].view
    scales = [_mm_per_px(station) for _, station in images]
    usual = float(np.median([s for s in scales if s])) if any(scales) else None
    # Sizes are counted in the pixels of the usual station.
    ratios = [scale / usual if scale and usual else 1.0 for scale in scales]
    radius = _ring_radius_px(rings, manifest, usual) if rings else None
    zoom = request.zoom
    if request.mm_per_px:
        if not usual or not all(scales):
            raise RingsightError(
                "A resolution in millimetres needs a recipe whose station has a scale"
            )
        zoom = usual / request.mm_per_px
    elif request.radius_px:
        if not radius:
            raise RingsightError("A working radius needs a recipe whose station has a ring view")
        zoom = request.radius_px / radius
    elif zoom is None and start and start.manifest.mm_per_px and usual:
        zoom = usual / start.manifest.mm_per_px
    if zoom and not 0.05 <= zoom <= 8:
        raise RingsightError(
            f"That resolution is {zoom:.3g} times the images'; keep within 0.05 to 8"
        )
    pairs = list(zip(images, ratios, strict=True))
    sides = [
        [r * s for s in sides_px(label)] for (sample, _), r in pairs for label in sample.labels
    ]
    frame_px = float(np.median([r * max(image_size(sample.path)) for (sample, _), r in pairs]))
    framing = choose_framing(sides, frame_px, zoom, request)
    changes: dict[str, Any] = {
        "window_px": framing.line_window_px(manifest.architecture),
        "zoom": round(framing.zoom, 4),
        "mm_per_px": round(usual / framing.zoom, 6) if usual and not request.radius_px else None,
        "radius_px": radius and round(radius * framing.zoom, 1),
    }
    # A rectangle or an ignored spot belongs to one camera, and stays in its recipe.
    if isinstance(view, RingView):
        changes["view"] = view.changed(ignore=())
    return manifest.changed(**changes), framing


def _mm_per_px(station: Station) -> float | None:
    scale = station.scale
    return max(scale.x_mm_per_px, scale.y_mm_per_px) if scale else None


def _ring_radius_px(rings: Sequence[Seen], manifest: Manifest, usual: float | None) -> float:
    radii = []
    for sample, station in rings[:: max(1, len(rings) // _RINGS_MEASURED)]:
        if ring := _look(sample, station, manifest).ring:
            scale = _mm_per_px(station)
            radii.append(ring[2] * (scale / usual if scale and usual else 1))
    return float(np.median(radii))


def _look(sample: Sample, station: Station, manifest: Manifest) -> Sight:
    try:
        return look(read_image(sample.path, station.bit_depth), station, manifest)
    except RingsightError as error:
        raise RingsightError(f"{sample.path}: {error}") from error


def _outlines(sample: Sample, sight: Sight, classes: Sequence[str]) -> Iterator[Outline]:
    """The part of each label that the view shows. A ring's strip shows some of them twice."""
    keys = [name_key(name) for name in classes]
    height, width = sight.canvas.shape[:2]
    canvas = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    for label in dict.fromkeys(sample.labels):
        if name_key(label.name) not in keys:
            continue
        # A straight edge is a curve once a ring is unrolled.
        corners, count = np.array(label.points), _EDGE_POINTS if sight.period else 1
        edges = np.linspace(corners, np.roll(corners, -1, 0), count, endpoint=False, axis=1)
        hull = cv2.convexHull(sight.to_canvas(edges.reshape(-1, 2)).astype(np.float32))[:, 0]
        for turn in (0, sight.period, -sight.period) if sight.period else (0,):
            area, seen = cv2.intersectConvexConvex(hull + np.array([turn, 0], np.float32), canvas)
            if area > LEAST_SEEN * cv2.contourArea(hull):
                yield keys.index(name_key(label.name)), np.asarray(seen, np.float32).reshape(-1, 2)
