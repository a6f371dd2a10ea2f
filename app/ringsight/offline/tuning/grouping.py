"""Keeping pictures of one defect together, so that cross-validation does not flatter."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Detection, Shot

FOLDS = 5
_NEIGHBOURS = 12
_SAME_PLACE_IOU = 0.25


def repeat_groups(parts: Sequence[Sequence[Shot]]) -> list[int]:
    """For each part, the first part of its series.

    A part continues a series when its strongest detection lies where a near neighbour's does:
    the same defect, photographed again.
    """
    groups = list(range(len(parts)))
    recent: deque[tuple[int, Detection]] = deque(maxlen=_NEIGHBOURS)
    for index, shots in enumerate(parts):
        found = (detection for shot in shots for detection in shot.detections)
        if strongest := max(found, key=lambda detection: detection.score, default=None):
            earlier = (group for group, other in reversed(recent) if _same(strongest, other))
            groups[index] = next(earlier, index)
            recent.append((groups[index], strongest))
    return groups


def folds(groups: NDArray[np.int64], bad: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each part's fold: a run of neighbouring groups, with its share of bad and good parts."""
    _, group = np.unique(groups, return_inverse=True)
    bad_parts, parts = np.bincount(group, bad), np.bincount(group)
    fold = np.zeros(len(parts), np.int64)
    for weight in (bad_parts, parts * (bad_parts == 0)):
        chosen = weight > 0
        middle = np.cumsum(weight) - weight / 2
        fold[chosen] = middle[chosen] * FOLDS / weight.sum()
    return fold[group]


def _same(one: Detection, other: Detection) -> bool:
    a, b = one.box, other.box
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    if one.label != other.label or width <= 0 or height <= 0:
        return False
    areas = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1])
    return width * height >= _SAME_PLACE_IOU * (areas - width * height)
