"""Choosing each class's score threshold, with a margin.

The next parts will not score exactly as the sample did. So each score is blurred on the logit
scale, and the thresholds minimise the false rejects expected under that blur plus a price for
each expected escape. The price is the lowest that keeps the escapes under the limit. A threshold
thus settles well inside a gap between good and bad parts, never beside the weakest bad one.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ringsight.offline.tuning.curves import SCORES

Steps = NDArray[np.int64]

BLUR_LOGITS = 0.6
_UNSEEN_SCORE = 0.02
"""Stands for whatever the network saw on a good part below the floor."""
_ENOUGH_TO_RAISE = 5
_MARGIN_PRICE = 20.0
"""The most points of false rejects that one point of escapes is worth for the margin alone."""
_PRICES = 2.0 ** np.arange(-4, 24, 0.25)


@dataclass(frozen=True, eq=False)
class Choice:
    steps: Steps
    """Each class's threshold, as an index into `SCORES`."""
    escapes: int
    false_rejects: int


def failing(reach: Steps, steps: Steps) -> NDArray[np.bool_]:
    return np.asarray((reach > steps).any(axis=1))


def choose(bad: Steps, good: Steps, present: Steps, max_escape: float) -> Choice:
    """`bad` and `good` hold the `reach` of those parts; `present` holds today's thresholds."""
    # Without good parts, take it that each step below today's threshold costs some.
    stand_ins = good if len(good) else np.linspace(0, present, 20).astype(np.int64)
    bads, goods = _Parts(bad, unseen_passes=True), _Parts(stand_ins, unseen_passes=False)
    highest = _ceilings(bad, present) if len(good) else present
    unavoidable = int((~failing(bad, np.zeros_like(present))).sum())
    allowed = max(int(max_escape * len(bad) + 1e-9), unavoidable)
    # The tighter the limit, the less sense it makes to buy a few false rejects with escapes.
    lowest_price = min(0.05 / max(max_escape, 1e-9), _MARGIN_PRICE)
    steps = np.minimum(present, highest)
    for price in _PRICES[lowest_price <= _PRICES]:
        steps = _cheapest(bads, goods, steps, highest, price)
        has_margin = bads.passing(steps) <= max_escape or price >= _MARGIN_PRICE
        if has_margin and (~failing(bad, steps)).sum() <= allowed:
            break
    return Choice(steps, int((~failing(bad, steps)).sum()), int(failing(good, steps).sum()))


class _Parts:
    """Parts with blurred scores. Those that score alike are held once, with their share."""

    def __init__(self, reach: Steps, unseen_passes: bool) -> None:
        from scipy.special import logit, ndtr

        self._reach, counts = np.unique(reach, axis=0, return_counts=True)
        self._shares = counts / max(len(reach), 1)
        scores = logit(np.minimum([_UNSEEN_SCORE, *(SCORES + 0.005)], 0.997))
        thresholds = logit(np.minimum(SCORES, 0.995))
        # The chance to pass, for each reach (row) and threshold (column).
        self._chance = ndtr((thresholds - scores[:, None]) / BLUR_LOGITS)
        if unseen_passes:
            self._chance[0] = 1

    def passing(self, steps: Steps) -> float:
        return float(self._shares @ self._chance[self._reach, steps].prod(axis=1))

    def passing_along(self, steps: Steps, column: int) -> NDArray[np.float64]:
        """The share expected to pass at each threshold of one class."""
        chances = self._chance[self._reach, steps]
        chances[:, column] = 1
        weights = self._shares * chances.prod(axis=1)
        return np.bincount(self._reach[:, column], weights, len(self._chance)) @ self._chance


def _ceilings(bad: Steps, present: Steps) -> Steps:
    """A class is never switched off because the sample lacks it or other classes cover for it."""
    ceilings = present.copy()
    for column, reach in enumerate(bad.T):
        if len(seen := reach[reach > 0]) >= _ENOUGH_TO_RAISE:
            ceilings[column] = max(present[column], int(np.median(seen)) - 1)
    return ceilings


def _cheapest(bads: _Parts, goods: _Parts, start: Steps, highest: Steps, price: float) -> Steps:
    steps = start.copy()
    for _ in range(10):
        before = steps.copy()
        for column, ceiling in enumerate(highest):
            cost = price * bads.passing_along(steps, column) - goods.passing_along(steps, column)
            cost = cost[: ceiling + 1]
            steps[column] = np.flatnonzero(cost <= cost.min() + 1e-12)[-1]
        if (steps == before).all():
            break
    return steps
