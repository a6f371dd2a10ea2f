"""Trying a model at 8 bits on labelled images, and making that its default if it does as well."""

import hashlib
import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Int8Trial, Manifest
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Standard
from ringsight.files.atomic import write_atomically
from ringsight.files.images import read_image
from ringsight.offline.evaluation.evaluating import AP_FLOOR, Evaluation, evaluate
from ringsight.offline.evaluation.mistakes import Result
from ringsight.offline.labels import Sample
from ringsight.vision.engines.threads import thread_count
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import Model, save_model
from ringsight.vision.views import look

Examples = Sequence[tuple[Sample, Station]]

MAP_TOLERANCE = 0.01
_MAX_WINDOWS = 300
_MAX_PIXELS = 30e6
_WINDOWS_AN_IMAGE = 3


def qualify_int8(
    model: Model,
    calibration: Examples,
    held_out: Examples,
    standard: Standard | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Model:
    """The model with the trial's outcome written into its folder, which until then is untouched.

    `progress(done, total)` may raise to cancel.
    """
    from ringsight.vision.engines.calibrating import calibrate
    from ringsight.vision.engines.cpu import CpuEngine
    from ringsight.vision.engines.int8 import RANGES, Ranges

    steps, passes = count(1), 2

    def step() -> None:
        if progress:
            progress(next(steps), 1 + passes * len(held_out))

    def tried(ranges: Ranges | None) -> Evaluation:
        engine = CpuEngine(model, thread_count(), ranges)
        recipe = Recipe(name="Trial", model=str(model.folder), stations=(Station(name="Any"),))
        inspector, results = Inspector(recipe, AP_FLOOR, lambda _: engine), []
        for sample, station in held_out:
            results.append(Result(sample, station, inspector.inspect_file(sample.path, station)))
            step()
        return evaluate(model, results, standard or model.manifest.standard)

    if not (windows := list(_windows(calibration, model.manifest))):
        raise RingsightError("None of the images to calibrate INT8 on shows the station's view")
    ranges = calibrate(model, windows)
    step()
    exact, rounded = tried(None), tried(ranges)
    if not _as_good(rounded, exact):
        ranges, passes = ranges.sparing_first_layers(), 3
        rounded = tried(ranges)
    content = ranges.model_dump_json().encode()
    trial = _trial(exact, rounded, hashlib.sha256(content).hexdigest())
    weights = model.weights.read_bytes()
    if model.manifest.int8:  # A crash must not leave an earlier trial beside the new ranges.
        save_model(model.folder, model.manifest.changed(int8=None), weights)
    if trial.qualified:
        write_atomically(model.folder / RANGES, content)
    else:
        (model.folder / RANGES).unlink(missing_ok=True)
    return save_model(model.folder, model.manifest.changed(int8=trial), weights)


def _as_good(tried: Evaluation, known: Evaluation) -> bool:
    pairs = [(tried.mean(figure) or 0, known.mean(figure) or 0) for figure in ("ap50", "ap")]
    # Images without a defect that is found would qualify a network that finds nothing.
    return (
        all(before > 0 and after >= before - MAP_TOLERANCE for after, before in pairs)
        and tried.outcome.escapes.count <= known.outcome.escapes.count
        and tried.errors <= known.errors
    )


def _trial(exact: Evaluation, rounded: Evaluation, ranges_sha256: str) -> Int8Trial:
    def both(figure: str) -> tuple[float, float] | None:
        before, after = exact.mean(figure), rounded.mean(figure)
        return None if before is None or after is None else (round(before, 4), round(after, 4))

    flipped = np.flatnonzero(exact.outcome.fails != rounded.outcome.fails).tolist()
    return Int8Trial(
        qualified=_as_good(rounded, exact),
        images=len(exact.results),
        map50=both("ap50"),
        map50_95=both("ap"),
        escapes=(exact.outcome.escapes.count, rounded.outcome.escapes.count),
        false_rejects=(exact.outcome.false_rejects.count, rounded.outcome.false_rejects.count),
        flipped=tuple(exact.results[index].sample.path.name for index in flipped),
        weights_sha256=exact.model.manifest.weights_sha256,
        ranges_sha256=ranges_sha256,
    )


def _windows(examples: Examples, manifest: Manifest) -> Iterator[Pixels]:
    """A few from each image, those that hold most defects first: they set the widest ranges.

    Each class's largest defect is always among them, since it may be all that wakes a coarse level.
    """
    chance, taken, pixels = random.Random(0), 0, 0
    labels = [label for sample, _ in examples for label in sample.labels]
    labels.sort(key=lambda label: math.dist(label.box[:2], label.box[2:]))
    largest = set({label.name: label for label in labels}.values())
    shuffled = chance.sample(examples, len(examples))
    for sample, station in sorted(shuffled, key=lambda e: largest.isdisjoint(e[0].labels)):
        try:
            sight = look(read_image(sample.path, station.bit_depth), station, manifest)
        except RingsightError:
            continue
        marks = [sight.to_canvas(label.points).mean(0) for label in sample.labels]
        places = np.reshape(marks, (-1, 1, 2))
        windows = np.array(chance.sample(sight.windows, len(sight.windows))).reshape(-1, 4)
        held = ((places >= windows[:, :2]) & (places < windows[:, :2] + windows[:, 2:])).all(2)
        worth = np.array([1000 if label in largest else 1 for label in sample.labels]) @ held
        for window in windows[np.argsort(-worth, kind="stable")[:_WINDOWS_AN_IMAGE]]:
            yield sight.cut(window).copy()
            taken, pixels = taken + 1, pixels + window[2] * window[3]
        if taken >= _MAX_WINDOWS or pixels >= _MAX_PIXELS:
            return
