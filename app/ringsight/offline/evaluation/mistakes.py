"""What a model got wrong, at the scores of a standard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Box, Detection, Shot, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Station
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.offline.evaluation.precision import matches, overlaps
from ringsight.offline.labels import Label, Sample

Pair = tuple[Label | None, Detection | None]
"""A label and the detection that found it. One of the two is None where it has no partner."""


@dataclass(frozen=True)
class Result:
    sample: Sample
    station: Station
    shot: Shot

    @property
    def boxed(self) -> bool:
        """False for a bad part whose defects nobody marked, so no detection can be scored."""
        return bool(self.sample.labels) or not self.sample.bad


class Kind(StrEnum):
    """The worst comes first."""

    ESCAPE = "escape"
    FALSE_REJECT = "false reject"
    ERROR = "not inspected"
    WRONG_CLASS = "wrong class"
    MISSED = "missed defect"
    EXTRA = "extra detection"


@dataclass(frozen=True)
class Mistake:
    kind: Kind
    result: Result
    box: Box | None
    """Where to look."""
    weight: float = 0.0


def pairs(result: Result, standard: Standard) -> list[Pair]:
    """Detections take labels of their own class first, and then those of any class."""
    least = {n: standard.base_rule(n).score for n in {d.label for d in result.shot.detections}}
    found = [d for d in result.shot.detections if d.score >= least[d.label]]
    found.sort(key=lambda detection: -detection.score)
    labels = result.sample.labels
    iou = overlaps([d.box for d in found], [label.box for label in labels])
    alike = [[name_key(d.label) == name_key(label.name) for label in labels] for d in found]
    taken = matches(iou * np.reshape(alike, iou.shape), 0.5)
    iou[taken >= 0] = 0
    iou[:, taken[taken >= 0]] = 0
    taken = np.maximum(taken, matches(iou, 0.5))
    made: list[Pair] = [
        (labels[i] if i >= 0 else None, d) for i, d in zip(taken, found, strict=True)
    ]
    return made + [(label, None) for index, label in enumerate(labels) if index not in taken]


def confusion(
    results: Sequence[Result], standard: Standard, classes: Sequence[str]
) -> NDArray[np.int64]:
    """A row for each labelled class and a column for each detected one. The last is for none."""
    places = {name_key(name): index for index, name in enumerate(classes)}
    counts = np.zeros((len(classes) + 1,) * 2, np.int64)
    for result in results:
        for label, found in pairs(result, standard) if result.boxed else ():
            row = places[name_key(label.name)] if label else -1
            counts[row, places[name_key(found.label)] if found else -1] += 1
    return counts


def worst_mistakes(
    results: Sequence[Result], truths: Sequence[bool | None], standard: Standard
) -> list[Mistake]:
    """Each image's worst mistake, the gravest first."""
    order = list(Kind)

    def rank(mistake: Mistake) -> tuple[int, float]:
        return order.index(mistake.kind), -mistake.weight

    each = (
        min(_mistakes(result, bad, standard), key=rank, default=None)
        for result, bad in zip(results, truths, strict=True)
    )
    return sorted(filter(None, each), key=rank)


def _mistakes(result: Result, bad: bool | None, standard: Standard) -> Iterator[Mistake]:
    judgement, detections = judge([result.shot], standard), result.shot.detections
    if judgement.verdict is Verdict.ERROR:
        yield Mistake(Kind.ERROR, result, None)
    elif judgement.verdict is Verdict.PASS and bad:
        box = max((label.box for label in result.sample.labels), key=_area, default=None)
        yield Mistake(Kind.ESCAPE, result, box, -max((d.score for d in detections), default=0))
    elif judgement.decisive and bad is False:
        decisive = detections[judgement.decisive[1]]
        yield Mistake(Kind.FALSE_REJECT, result, decisive.box, decisive.score)
    for label, found in pairs(result, standard) if result.boxed else ():
        if label and found and name_key(label.name) != name_key(found.label):
            yield Mistake(Kind.WRONG_CLASS, result, found.box, found.score)
        elif label and not found:
            yield Mistake(Kind.MISSED, result, label.box, _area(label.box))
        elif found and not label:
            yield Mistake(Kind.EXTRA, result, found.box, found.score)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
