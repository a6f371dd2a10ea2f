"""Inspected parts whose truth may be known, and what a standard makes of them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.bounds import upper_bound
from ringsight.domain.inspection import Shot
from ringsight.domain.judging import DetectionTable, rejecting
from ringsight.domain.standard import Standard
from ringsight.offline.tuning.grouping import repeat_groups

Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Rate:
    count: int
    total: int

    @property
    def share(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def bound(self) -> float:
        """The true rate is under this, with 95% confidence."""
        return upper_bound(self.count, self.total)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Every array has one entry a part.

    A part that could not be inspected is ERROR under any standard. It tells nothing about the
    limits, so it is neither `bad` nor `good`.
    """

    table: DetectionTable
    inspected: Mask
    bad: Mask
    good: Mask
    groups: NDArray[np.int64]
    """Parts that share a number are not independent, so cross-validation keeps them together."""

    @classmethod
    def of(
        cls,
        parts: Sequence[Sequence[Shot]],
        truths: Sequence[bool | None],
        groups: Sequence[Hashable] | None = None,
    ) -> Self:
        """A truth is True for a bad part, False for a good one and None where it is unknown."""
        inspected = np.array(
            [bool(shots) and all(shot.error is None for shot in shots) for shots in parts], bool
        )
        numbers: dict[Hashable, int] = {}
        keys = repeat_groups(parts) if groups is None else groups
        grouped = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)
        return cls.of_table(DetectionTable.of(parts), inspected, truths, grouped)

    @classmethod
    def of_table(
        cls,
        table: DetectionTable,
        inspected: Mask,
        truths: Sequence[bool | None],
        groups: NDArray[np.int64] | None = None,
    ) -> Self:
        known = inspected & np.array([truth is not None for truth in truths], bool)
        bad = np.array([bool(truth) for truth in truths], bool)
        groups = np.arange(len(inspected)) if groups is None else groups
        return cls(table, inspected, known & bad, known & ~bad, groups)

    def __len__(self) -> int:
        return len(self.inspected)


@dataclass(frozen=True, eq=False)
class Outcome:
    fails: Mask
    escapes: Rate
    """Bad parts passed, of all bad parts."""
    false_rejects: Rate
    """Good parts failed, of all good parts."""
    rejected: Rate
    """FAIL and ERROR, of all parts."""

    @classmethod
    def of(cls, evidence: Evidence, fails: Mask) -> Self:
        fails = fails & evidence.inspected

        def rate(flags: Mask, among: Mask) -> Rate:
            return Rate(int((flags & among).sum()), int(among.sum()))

        rejected = Rate(int((fails | ~evidence.inspected).sum()), len(evidence))
        return cls(fails, rate(~fails, evidence.bad), rate(fails, evidence.good), rejected)

    @property
    def yield_share(self) -> float | None:
        return None if self.rejected.share is None else 1 - self.rejected.share


def what_if(evidence: Evidence, standard: Standard) -> Outcome:
    """The verdicts that inspecting every part again under this standard would give."""
    fails = np.zeros(len(evidence), bool)
    fails[evidence.table.part[rejecting(evidence.table, standard)]] = True
    return Outcome.of(evidence, fails)


def rows_of(table: DetectionTable, chosen: Mask) -> DetectionTable:
    """Some of a table's detections, with their parts numbered as before."""
    return DetectionTable(
        table.part[chosen],
        table.kind[chosen],
        table.kinds,
        table.score[chosen],
        table.sizes[chosen],
    )
