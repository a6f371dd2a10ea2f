"""The standard with the fewest false rejects under an escape limit."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Rule, Standard
from ringsight.offline.tuning.curves import SCORES, class_rows, reach, with_score
from ringsight.offline.tuning.evidence import Evidence, Mask, Outcome, rows_of, what_if
from ringsight.offline.tuning.grouping import folds
from ringsight.offline.tuning.thresholds import Choice, Steps, choose

_SIZES = ("length_mm", "width_mm", "area_mm2")
_TIGHTER = (0.95, 0.9, 0.8)
_LOOSER = (1.05, 1.1, 1.25, 1.5, 2.0)
_SIZE_MARGIN = 1.05


@dataclass(frozen=True)
class Suggestion:
    standard: Standard
    max_escape: float
    outcome: Outcome
    """On the parts it was chosen on, which flatters it."""
    held_out: Outcome | None
    """Each part judged by a standard chosen without its group; None if there is only one group."""

    @property
    def met(self) -> bool:
        return (self.outcome.escapes.share or 0) <= self.max_escape

    @property
    def bad_needed(self) -> int | None:
        """How many bad parts, none missed, show the limit with 95% confidence; None for 0."""
        if not 0 < self.max_escape < 1:
            return 1 if self.max_escape else None
        return math.ceil(math.log(0.05) / math.log1p(-self.max_escape))

    @property
    def too_small(self) -> bool:
        return self.bad_needed is None or self.outcome.escapes.total < self.bad_needed


def suggest(
    evidence: Evidence,
    standard: Standard,
    max_escape: float,
    loosen: bool = False,
    check: Callable[[], object] = lambda: None,
) -> Suggestion:
    """Chooses each class's score. Overrides and allowed counts stay as they are.

    Millimetre limits tighten only where scores alone leave too many escapes, and widen only with
    `loosen`. `check` is called often, and cancels the search by raising.
    """
    if not evidence.bad.any():
        raise RingsightError(
            "No inspected part is known to be bad, so escapes cannot be counted. "
            "Add labelled or reviewed bad parts"
        )
    search = _Search(evidence, standard, max_escape, loosen, check)
    best = search.best(np.ones(len(evidence), bool))
    known = evidence.bad | evidence.good
    fold = np.full(len(evidence), -1)
    fold[known] = folds(evidence.groups[known], evidence.bad[known])
    held_out = None
    if len(np.unique(fold[evidence.bad])) > 1:
        fails = what_if(evidence, best).fails
        for number in np.unique(fold[known]):
            tested = fold == number
            fails[tested] = what_if(evidence, search.best(~tested)).fails[tested]
        held_out = Outcome.of(evidence, fails)
    return Suggestion(best, max_escape, what_if(evidence, best), held_out)


class _Search:
    """Holds what all folds share: each class's reach under each scaling of its sizes."""

    def __init__(
        self,
        evidence: Evidence,
        standard: Standard,
        max_escape: float,
        loosen: bool,
        check: Callable[[], object],
    ) -> None:
        table = rows_of(evidence.table, (evidence.bad | evidence.good)[evidence.table.part])
        self._evidence = Evidence(
            table, evidence.inspected, evidence.bad, evidence.good, evidence.groups
        )
        self._standard, self._max_escape = standard, max_escape
        self._loosen, self._check = loosen, check
        seen = (table.kinds[kind][0] for kind in np.unique(table.kind))
        self._labels = list({name_key(label): label for label in seen}.values())
        scores = [standard.base_rule(label).score for label in self._labels]
        self._present = np.searchsorted(SCORES, scores, side="right") - 1
        self._reaches: dict[tuple[int, float], Steps] = {}
        self._sized = [
            column
            for column, label in enumerate(self._labels)
            if any(getattr(standard.base_rule(label), size) for size in _SIZES)
            and not np.isnan(table.sizes[class_rows(table, label)]).all()
        ]

    def best(self, among: Mask) -> Standard:
        if not self._labels:
            return self._standard
        factors = [1.0] * len(self._labels)
        choice = self._choose(factors, among)
        allowed = self._max_escape * (self._evidence.bad & among).sum()
        for factor in _TIGHTER:
            for column in self._sized:
                if choice.escapes > allowed:
                    tried = _replaced(factors, column, factor)
                    if (other := self._choose(tried, among)).escapes < choice.escapes:
                        factors, choice = tried, other
        for column in self._sized if self._loosen else ():
            for factor in _LOOSER if factors[column] == 1 else ():
                # A limit is widened only where a still wider one would let no more escape.
                beyond = self._choose(_replaced(factors, column, factor * _SIZE_MARGIN), among)
                if beyond.escapes > max(allowed, choice.escapes):
                    break
                tried = _replaced(factors, column, factor)
                if (other := self._choose(tried, among)).false_rejects < choice.false_rejects:
                    factors, choice = tried, other
        standard = self._standard
        for column, label in enumerate(self._labels):
            standard = _scaled(standard, label, factors[column])
            if choice.steps[column] != self._present[column]:
                standard = with_score(standard, label, SCORES[choice.steps[column]])
        return standard

    def _choose(self, factors: list[float], among: Mask) -> Choice:
        steps = np.column_stack([self._reach(*pair) for pair in enumerate(factors)])
        bad, good = steps[self._evidence.bad & among], steps[self._evidence.good & among]
        return choose(bad, good, self._present, self._max_escape)

    def _reach(self, column: int, factor: float) -> Steps:
        self._check()
        if (column, factor) not in self._reaches:
            label = self._labels[column]
            scaled = _scaled(self._standard, label, factor)
            self._reaches[column, factor] = reach(self._evidence, scaled, [label])[:, 0]
        return self._reaches[column, factor]


def _replaced(factors: list[float], column: int, factor: float) -> list[float]:
    return [*factors[:column], factor, *factors[column + 1 :]]


def _scaled(standard: Standard, label: str, factor: float) -> Standard:
    if factor == 1:
        return standard
    rule: Rule = standard.base_rule(label)
    powers = zip(_SIZES, (1, 1, 2), strict=True)
    sizes = {size: float(f"{getattr(rule, size) * factor**power:.3g}") for size, power in powers}
    return standard.with_rule(label, rule.changed(**sizes))
