"""Average precision, by COCO's rules."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Box, Detection
from ringsight.domain.settings import name_key
from ringsight.offline.labels import Label
from ringsight.vision import merging

Image = tuple[Sequence[Label], Sequence[Detection]]

RECALLS = np.linspace(0, 1, 101)
_OVERLAPS = np.linspace(0.5, 0.95, 10)
_MAX_DETECTIONS = 100
"""Of one class in one image."""


@dataclass(frozen=True)
class ClassScore:
    name: str
    labels: int
    ap50: float
    ap: float
    """The mean over IoU 0.5 to 0.95."""
    precision: float
    recall: float
    """Both at `score` and IoU 0.5."""
    score: float
    best_f1: float
    best_f1_score: float
    curve: tuple[float, ...]
    """The precision at each of `RECALLS`."""

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def overlaps(these: Sequence[Box], those: Sequence[Box]) -> NDArray[np.float64]:
    """Intersection over union, with a row for each of `these`."""
    return merging.overlaps(np.reshape(these, (-1, 4)), np.reshape(those, (-1, 4)))


def matches(iou: NDArray[np.float64], least: float) -> NDArray[np.intp]:
    """The column that each row takes, or -1. Rows choose in order, each the best that is free."""
    taken = np.full(len(iou), -1)
    free = np.ones(iou.shape[1], bool)
    for row in np.flatnonzero((iou >= least).any(1)):
        column = (iou[row] * free).argmax()
        if free[column] and iou[row, column] >= least:
            taken[row], free[column] = column, False
    return taken


def score_class(name: str, images: Sequence[Image], score: float) -> ClassScore:
    key, count = name_key(name), 0
    scores: list[float] = []
    rows = [np.zeros((len(_OVERLAPS), 0), bool)]
    for labels, detections in images:
        truths = [label.box for label in labels if name_key(label.name) == key]
        spellings = {n for n in {d.label for d in detections} if name_key(n) == key}
        found = sorted((d for d in detections if d.label in spellings), key=lambda d: -d.score)
        iou = overlaps([d.box for d in found[:_MAX_DETECTIONS]], truths)
        rows.append(np.array([matches(iou, least) >= 0 for least in _OVERLAPS]))
        scores += [d.score for d in found[:_MAX_DETECTIONS]]
        count += len(truths)
    if not scores:
        return ClassScore(name, count, 0, 0, 0, 0, score, 0, score, (0.0,) * len(RECALLS))
    order = np.argsort(-np.array(scores), kind="stable")
    ranked = np.array(scores)[order]
    right = np.concatenate(rows, 1)[:, order].cumsum(1)
    made = np.arange(1, len(order) + 1)
    envelope = np.maximum.accumulate((right / made)[:, ::-1], 1)[:, ::-1]
    curves = np.array(
        [
            np.append(precision, 0)[np.searchsorted(hits / max(count, 1), RECALLS)]
            for precision, hits in zip(envelope, right, strict=True)
        ]
    )
    kept = int((ranked >= score).sum())
    hits = int(right[0, kept - 1]) if kept else 0
    f1 = 2 * right[0] / (made + count)
    return ClassScore(
        name,
        count,
        ap50=float(curves[0].mean()),
        ap=float(curves.mean()),
        precision=hits / max(kept, 1),
        recall=hits / max(count, 1),
        score=score,
        best_f1=float(f1.max()),
        best_f1_score=float(ranked[f1.argmax()]),
        curve=tuple(curves[0].tolist()),
    )
