"""Every score threshold at once: at which one each part stops failing, and the trade-off."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import SCORE_FLOOR
from ringsight.domain.judging import DetectionTable, rejecting
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.offline.tuning.evidence import Evidence, rows_of

SCORES = np.arange(round(SCORE_FLOOR * 100), 101) / 100
"""The thresholds that are tried."""


@dataclass(frozen=True, eq=False)
class Curve:
    """Counts of parts at each of `SCORES`, for one class, with all else as in the standard."""

    escapes: NDArray[np.int64]
    false_rejects: NDArray[np.int64]
    rejected: NDArray[np.int64]


def class_rows(table: DetectionTable, label: str) -> NDArray[np.bool_]:
    key = name_key(label)
    return np.array([name_key(kind[0]) == key for kind in table.kinds], bool)[table.kind]


def with_score(standard: Standard, label: str, score: float) -> Standard:
    return standard.with_rule(label, standard.base_rule(label).changed(score=float(score)))


def reach(evidence: Evidence, standard: Standard, labels: Sequence[str]) -> NDArray[np.int64]:
    """Parts × labels: at how many of `SCORES`, from the lowest up, that class fails that part."""
    counts = np.zeros((len(evidence), len(labels)), np.int64)
    for column, label in enumerate(labels):
        table = rows_of(evidence.table, class_rows(evidence.table, label))
        for step, score in enumerate(SCORES, 1):
            # What a lower threshold tolerates, a higher one does too.
            table = rows_of(table, rejecting(table, with_score(standard, label, score)))
            if not len(table.part):
                break
            counts[table.part, column] = step
    return counts


def trade_off(evidence: Evidence, standard: Standard, label: str) -> Curve:
    table = evidence.table
    others = rows_of(table, ~class_rows(table, label))
    steps = reach(evidence, standard, [label])[:, 0]
    steps[others.part[rejecting(others, standard)]] = len(SCORES)
    steps[~evidence.inspected] = len(SCORES)

    def passed(among: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.bincount(steps[among], minlength=len(SCORES) + 1).cumsum()[:-1]

    return Curve(
        escapes=passed(evidence.bad),
        false_rejects=evidence.good.sum() - passed(evidence.good),
        rejected=len(evidence) - passed(np.ones(len(evidence), bool)),
    )
