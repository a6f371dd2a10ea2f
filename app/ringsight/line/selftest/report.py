"""The self-test's findings, from the simulator's own record of what it sorted."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ringsight.devices.plc.machine import Workpiece
from ringsight.devices.plc.registers import ResultCode
from ringsight.domain.inspection import Verdict
from ringsight.domain.records import PartRow
from ringsight.line.selftest.script import HARMLESS_TO_FRAMES, STATIONS, Fault, Truth


@dataclass(frozen=True)
class Report:
    parts: int
    passed: int
    failed: int
    errors: int
    logged: int
    faults: Mapping[Fault, int]
    uninspected_passed: int
    wrong_verdicts: int
    """PASS or FAIL against the truth, the wrong defect code, or a second verdict."""
    unlogged: int
    """Parts with no row of their own, or sorted as PASS or FAIL with a row that differs."""
    worst_recovery_s: float
    """From a cause going away until a later part is sorted as PASS or FAIL."""
    verdict_p99_ms: float | None
    """From a part's last detection to ResultValid, away from faults."""

    @property
    def sound(self) -> bool:
        wrong = self.uninspected_passed + self.wrong_verdicts + self.unlogged
        rejects_all = self.errors == self.parts > 2 * STATIONS
        return not wrong and self.logged == self.parts and not rejects_all

    def as_dict(self) -> dict[str, object]:
        return {
            "parts": self.parts,
            "pass": self.passed,
            "fail": self.failed,
            "error": self.errors,
            "logged": self.logged,
            "faults_injected": sum(self.faults.values()),
            "uninspected_passed": self.uninspected_passed,
            "wrong_verdicts": self.wrong_verdicts,
            "unlogged": self.unlogged,
            "worst_recovery_s": self.worst_recovery_s,
            "verdict_p99_ms": self.verdict_p99_ms,
            "faults": dict(sorted(self.faults.items())),
        }


def make_report(
    script: Sequence[Truth],
    parts: Sequence[Workpiece],
    rows: Iterable[PartRow],
    faults: Mapping[Fault, int],
    gone_s: Mapping[int, float],
    detected_s: Mapping[int, float],
) -> Report:
    verdicts = Counter(part.verdict for part in parts)
    logged = Counter((row.part_id, row.verdict) for row in rows)
    judged = sorted((p for p in parts if p.verdict is not ResultCode.ERROR), key=lambda p: p.serial)
    unmatched = Counter((p.part_id, Verdict(p.verdict.name)) for p in judged) - logged
    unseen = Counter(p.part_id for p in parts) - Counter(key for key, _ in logged.elements())
    recoveries_s = [0.0]
    for serial, since_s in gone_s.items():
        later = (p.verdict_s for p in judged if p.serial > serial and (p.verdict_s or 0) > since_s)
        recoveries_s.append((next(later, None) or since_s) - since_s)
    disturbed = {serial + step for serial in gone_s for step in range(-STATIONS, STATIONS + 1)}
    delays_s = [
        part.verdict_s - detected_s[part.serial]
        for part in judged
        if part.verdict_s and part.serial in detected_s and part.serial not in disturbed
    ]
    return Report(
        parts=len(parts),
        passed=verdicts[ResultCode.PASS],
        failed=verdicts[ResultCode.FAIL],
        errors=verdicts[ResultCode.ERROR],
        logged=logged.total(),
        faults=faults,
        uninspected_passed=sum(_passed_uninspected(part, script[part.serial]) for part in parts),
        wrong_verdicts=sum(_is_wrong(part, script[part.serial]) for part in parts),
        unlogged=max(unmatched.total(), unseen.total()),
        worst_recovery_s=round(max(recoveries_s), 2),
        verdict_p99_ms=round(float(np.percentile(delays_s, 99)) * 1000, 1) if delays_s else None,
    )


def _passed_uninspected(part: Workpiece, truth: Truth) -> bool:
    spoilt = truth.fault not in (None, *HARMLESS_TO_FRAMES) or part.exposures < STATIONS
    return spoilt and ResultCode.PASS in part.verdicts


def _is_wrong(part: Workpiece, truth: Truth) -> bool:
    if len(part.verdicts) > 1:
        return True
    right = (ResultCode.PASS, 0) if truth.defect is None else (ResultCode.FAIL, truth.defect + 1)
    return part.verdict is not ResultCode.ERROR and (part.verdict, part.defect_code) != right
