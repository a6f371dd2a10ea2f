"""The one place where the standard meets detections: on the line, in review and in a what-if."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Detection, Judgement, Shot, Verdict
from ringsight.domain.standard import Rule, Standard

Kind = tuple[str, str, str | None]
"""A class, a station and a zone: all that chooses a rule."""


@dataclass(frozen=True)
class DetectionTable:
    """The detections of many parts as columns, so that a what-if takes milliseconds."""

    part: NDArray[np.int64]
    """Each row's part, counted from 0."""
    kind: NDArray[np.int64]
    """Each row's index into `kinds`."""
    kinds: tuple[Kind, ...]
    score: NDArray[np.float64]
    sizes: NDArray[np.float64]
    """A row's length_mm, width_mm and area_mm2, or NaN where they are unknown."""

    @classmethod
    def of(cls, parts: Iterable[Sequence[Shot]]) -> Self:
        kinds: dict[Kind, int] = {}
        rows = [
            (
                part,
                kinds.setdefault((found.label, shot.station, found.zone), len(kinds)),
                found.score,
                found.length_mm,
                found.width_mm,
                found.area_mm2,
            )
            for part, shots in enumerate(parts)
            for shot in shots
            for found in shot.detections
        ]
        table = np.array(rows, np.float64).reshape(-1, 6)
        part, kind = table[:, :2].T.astype(np.int64)
        return cls(part, kind, tuple(kinds), table[:, 2], table[:, 3:])


def rejecting(table: DetectionTable, standard: Standard) -> NDArray[np.bool_]:
    """Which rows reject their part. An unknown size exceeds every limit."""
    if not table.kinds:
        return np.zeros(0, bool)
    counters: dict[tuple[str, int | None], int] = {}
    columns = []
    for kind in table.kinds:
        rule, override = standard.rule(*kind)
        counter = counters.setdefault((kind[0], override), len(counters))
        sizes = (size or -np.inf for size in (rule.length_mm, rule.width_mm, rule.area_mm2))
        columns.append((rule.score, *sizes, rule.allowed, counter))
    limits = np.array(columns)[table.kind]
    counts = ~(table.score < limits[:, 0]) & ~(table.sizes <= limits[:, 1:4]).any(1)
    group = table.part * len(counters) + limits[:, 5].astype(np.int64)
    return counts & (np.bincount(group, counts)[group] > limits[:, 4])


def judge(shots: Sequence[Shot], standard: Standard) -> Judgement:
    """One part's verdict. Any frame that was not inspected makes it ERROR, as does no frame."""
    flags = iter(rejecting(DetectionTable.of([shots]), standard).tolist())
    rejects = tuple(tuple(next(flags) for _ in shot.detections) for shot in shots)
    several = len({shot.station for shot in shots}) > 1

    def at(shot: Shot, reason: str) -> str:
        return f"{shot.station}: {reason}" if several else reason

    if not shots:
        return Judgement(Verdict.ERROR, "No frame was inspected", rejects)
    for shot in shots:
        if shot.error is not None:
            return Judgement(Verdict.ERROR, at(shot, shot.error), rejects)
    places = [(s, d) for s, row in enumerate(rejects) for d, flag in enumerate(row) if flag]
    if not places:
        return Judgement(Verdict.PASS, "No defect beyond the standard", rejects)
    decisive = max(places, key=lambda place: shots[place[0]].detections[place[1]].score)
    shot = shots[decisive[0]]
    defect = shot.detections[decisive[1]]
    count = sum(shots[s].detections[d].label == defect.label for s, d in places)
    rule, _ = standard.rule(defect.label, shot.station, defect.zone)
    return Judgement(Verdict.FAIL, at(shot, _reason(defect, rule, count)), rejects, decisive)


def _reason(defect: Detection, rule: Rule, count: int) -> str:
    score = f"score {defect.score:.2f} (limit {rule.score:g})"
    if defect.length_mm is None:
        reason = f"{defect.label}, {score}, uncalibrated"
    else:
        limits = [
            f"{name} {limit:g} {unit}"
            for name, limit, unit in (
                ("length", rule.length_mm, "mm"),
                ("width", rule.width_mm, "mm"),
                ("area", rule.area_mm2, "mm²"),
            )
            if limit
        ]
        size = f"{defect.length_mm:.2f} × {defect.width_mm:.2f} mm"
        size += f", {defect.area_mm2:.3f} mm²" if rule.area_mm2 else ""
        reason = f"{defect.label} {size} (limit: {', '.join(limits) or 'any size'}), {score}"
    reason += f", in zone {defect.zone}" if defect.zone else ""
    return reason + (f"; {count} found, {rule.allowed} allowed" if rule.allowed else "")
