"""Running a model over labelled images, and scoring what it found."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import SCORE_FLOOR, Shot
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.files.images import read_image
from ringsight.offline.evaluation.mistakes import Mistake, Result, confusion, worst_mistakes
from ringsight.offline.evaluation.precision import ClassScore, score_class
from ringsight.offline.labels import Sample
from ringsight.offline.labels.reading import class_names
from ringsight.offline.tuning.evidence import Evidence, Outcome, what_if
from ringsight.offline.tuning.truths import labelled_truth
from ringsight.vision.engines.cache import Arrays, cached
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import Model

AP_FLOOR = 0.001
"""Average precision takes in the whole curve, far below any score that a standard can set."""

_TIMED_IMAGES = 20
_TIMED_S = 3.0


@dataclass(frozen=True)
class Cost:
    parameters: int
    """Of the folded network, which is what runs."""
    gflops: float
    """For one image of 640 × 640, as papers state it."""
    fps: float | None
    """Decoded frames a second through the whole inspection, on this computer."""


@dataclass(frozen=True)
class Evaluation:
    model: Model
    standard: Standard
    results: Sequence[Result]
    classes: Sequence[ClassScore]
    """The model's classes, and then those that only the labels know."""
    confusion: NDArray[np.int64]
    outcome: Outcome
    mistakes: Sequence[Mistake]

    @property
    def engine(self) -> str:
        return next((result.shot.engine for result in self.results if result.shot.engine), "")

    @property
    def errors(self) -> int:
        return sum(result.shot.error is not None for result in self.results)

    @property
    def unknown_classes(self) -> list[str]:
        return [score.name for score in self.classes[len(self.model.manifest.classes) :]]

    def mean(self, figure: str) -> float | None:
        """One of a class's figures, averaged over the classes that have labels."""
        values = [getattr(score, figure) for score in self.classes if score.labels]
        return float(np.mean(values)) if values else None


def inspect_samples(model: Model, samples: Iterable[tuple[Sample, Station]]) -> Iterator[Result]:
    """One result a sample. Nothing is done ahead, so leaving the loop stops the work."""
    inspector = inspector_for(model, AP_FLOOR)
    for sample, station in samples:
        yield Result(sample, station, inspector.inspect_file(sample.path, station))


def inspector_for(model: Model, floor: float = SCORE_FLOOR) -> Inspector:
    stations = (Station(name="Any"),)
    return Inspector(Recipe(name="Evaluation", model=str(model.folder), stations=stations), floor)


def as_on_the_line(shot: Shot) -> Shot:
    return replace(shot, detections=tuple(d for d in shot.detections if d.score >= SCORE_FLOOR))


def truths_of(results: Sequence[Result], standard: Standard) -> list[bool | None]:
    return [labelled_truth(r.sample, r.shot, r.station, standard) for r in results]


def evidence_of(results: Sequence[Result], standard: Standard) -> Evidence:
    return Evidence.of([[as_on_the_line(r.shot)] for r in results], truths_of(results, standard))


def evaluate(model: Model, results: Sequence[Result], standard: Standard) -> Evaluation:
    """The labelled defects of an image that could not be inspected count as missed."""
    names = {name_key(name): name for name in model.manifest.classes}
    for name in class_names(result.sample for result in results):
        names.setdefault(name_key(name), name)
    images = [(r.sample.labels, r.shot.detections) for r in results if r.boxed]
    classes = [score_class(n, images, standard.base_rule(n).score) for n in names.values()]
    kept = [replace(result, shot=as_on_the_line(result.shot)) for result in results]
    return Evaluation(
        model,
        standard,
        kept,
        classes,
        confusion(kept, standard, list(names.values())),
        what_if(evidence_of(kept, standard), standard),
        worst_mistakes(kept, truths_of(kept, standard), standard),
    )


def network_size(model: Model) -> tuple[int, float]:
    """Parameters and GFLOPs. They are cached, as loading torch takes seconds."""

    def count() -> Arrays:
        from ultralytics.utils.torch_utils import get_flops, get_num_params

        from ringsight.vision.networks.loading import load_network

        network = load_network(model).fuse()
        return {"size": np.array([get_num_params(network), get_flops(network, 640)])}

    parameters, gflops = cached(("size", model.hash), count)["size"]
    return int(parameters), float(gflops)


def cost_of(model: Model, results: Sequence[Result]) -> Cost:
    """Timed apart, as measuring every box down to `AP_FLOOR` is work that the line never does."""
    inspector = inspector_for(model)
    sound: list[tuple[Path, Station]] = [
        (result.sample.path, result.station) for result in results if result.shot.error is None
    ]
    times_s: list[float] = []
    for path, station in sound[:1] + sound[:: max(1, len(sound) // _TIMED_IMAGES)]:
        pixels, began_s = read_image(path, station.bit_depth), time.perf_counter()
        inspector.inspect(pixels, station)
        times_s.append(time.perf_counter() - began_s)
        if sum(times_s[1:]) > _TIMED_S:
            break
    # The first frame only warms the engine up.
    return Cost(*network_size(model), 1 / float(np.median(times_s[1:])) if times_s else None)
