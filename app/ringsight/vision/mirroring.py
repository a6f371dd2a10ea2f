"""Four looks at each window, averaged. Four times the work buys steadier scores and boxes."""

from collections.abc import Sequence

import numpy as np

from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.engine import Candidates, Engine
from ringsight.vision.merging import overlaps

_MIRRORS = ((), (1,), (0,), (0, 1))
"""The axes that each look reverses."""
_FLOOR = 0.004
"""Of a single look. It is fixed, so that looking lower never changes a mean."""
_SAME_IOU = 0.6
_ROWS_AT_ONCE = 256


class MirroredEngine:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def name(self) -> str:
        return self._engine.name

    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        looks = [np.flip(window, axes).copy() for window in windows for axes in _MIRRORS]
        found = iter(self._engine.detect(looks, _FLOOR))
        means = [
            _averaged([_turned_back(next(found), axes, window) for axes in _MIRRORS])
            for window in windows
        ]
        return [rows[rows[:, 4] >= floor] for rows in means]


def _turned_back(rows: Candidates, axes: tuple[int, ...], window: Pixels) -> Candidates:
    rows = rows.copy()
    for axis in axes:
        low, high = 1 - axis, 3 - axis
        rows[:, [low, high]] = window.shape[axis] - rows[:, [high, low]]
    return rows


def _averaged(looks: list[Candidates]) -> Candidates:
    """Each candidate as the mean of its closest match in every look. No match scores nothing."""
    rows = np.concatenate(looks)
    sums = np.zeros((len(rows), 5), np.float32)
    for label in np.unique(rows[:, 5]):
        ours = np.flatnonzero(rows[:, 5] == label)
        for others in filter(len, (look[look[:, 5] == label] for look in looks)):
            for some in np.array_split(ours, len(ours) // _ROWS_AT_ONCE + 1):
                iou = overlaps(rows[some], others)
                match = others[iou.argmax(1)]
                score = match[:, 4:5] * (iou.max(1, keepdims=True) > _SAME_IOU)
                sums[some] += np.hstack([match[:, :4] * score, score])
    rows[:, :4] = sums[:, :4] / np.maximum(sums[:, 4:], 1e-9)
    rows[:, 4] = sums[:, 4] / len(looks)
    return rows
