"""What each part of a self-test is, and what goes wrong for it."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum

from ringsight.line.selftest.cards import CLASSES

STATIONS = 3
FAULT_EVERY = 18
_BAD_SHARE = 0.3


class Fault(StrEnum):
    LOST_FRAME = "lost_frame"
    FAILED_FRAME = "failed_frame"
    LATE_FRAME = "late_frame"
    DARK_FRAME = "dark_frame"
    CAMERA_REMOVED = "camera_removed"
    DETECTOR_THROWS = "detector_throws"
    DETECTOR_HANGS = "detector_hangs"
    PART_TAKEN_OFF = "part_taken_off"
    PLC_SILENT = "plc_silent"
    DATABASE_LOCKED = "database_locked"
    DATABASE_FULL = "database_full"


HARMLESS_TO_FRAMES = (Fault.PLC_SILENT, Fault.DATABASE_LOCKED, Fault.DATABASE_FULL)
_QUICK = (Fault.FAILED_FRAME, Fault.DARK_FRAME, Fault.DETECTOR_THROWS, Fault.PART_TAKEN_OFF)


@dataclass(frozen=True, slots=True)
class Truth:
    station: int
    """Where its defect shows, or its fault strikes."""
    defect: int | None = None
    fault: Fault | None = None


def write_script(parts: int, seed: int) -> list[Truth]:
    """Every kind of fault comes once before any comes again, and closer together in a short run."""
    chance = random.Random(seed)
    script = [
        Truth(
            chance.randrange(STATIONS),
            chance.randrange(len(CLASSES)) if chance.random() < _BAD_SHARE else None,
        )
        for _ in range(parts)
    ]
    step = min(FAULT_EVERY, max(2 * STATIONS, parts // (len(Fault) + 1)))
    faults = chance.sample(list(Fault), len(Fault))
    for serial in range(step // 2, parts, step):
        # Each slow fault waits out a timeout, so from the second round the quick ones come oftener.
        pool = [*Fault, *_QUICK * 4]
        faults = faults or chance.sample(pool, len(pool))
        fault = faults.pop()
        station = chance.randrange(fault is Fault.PART_TAKEN_OFF, STATIONS)
        # The part is good and the next is bad, so that a frame given to the wrong one shows.
        script[serial] = Truth(station, None, fault)
        if serial + 1 < parts:
            script[serial + 1] = replace(script[serial + 1], station=station, defect=0)
    return script
