"""What the log is asked, and what it answers."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Purpose, Verdict


@dataclass(frozen=True, slots=True)
class PartFilter:
    """Which parts are meant. None means any; the defaults mean production parts only."""

    since: datetime | None = None
    until: datetime | None = None
    """The first instant that is left out."""
    shift: str | None = None
    lot: str | None = None
    part_id: int | None = None
    recipe: str | None = None
    station: str | None = None
    """Parts that this station rejected, or failed to inspect."""
    verdict: Verdict | None = None
    label: str | None = None
    """Parts rejected for a defect of this class."""
    simulated: bool | None = False
    purpose: Purpose | None = Purpose.PRODUCTION


EVERYTHING = PartFilter(simulated=None, purpose=None)


@dataclass(frozen=True, slots=True)
class Counts:
    passed: int = 0
    failed: int = 0
    errors: int = 0

    @property
    def total(self) -> int:
        return self.passed + self.failed + self.errors

    @property
    def yield_share(self) -> float | None:
        return self.passed / self.total if self.total else None

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.passed + other.passed, self.failed + other.failed, self.errors + other.errors
        )


def percent(share: float | None) -> str:
    """To a tenth, but never rounded to all or none when it is neither."""
    if share is None:
        return "–"
    return f"{100 * (min(max(share, 0.001), 0.999) if 0 < share < 1 else share):.1f} %"


@dataclass(frozen=True, slots=True)
class PartRow:
    """A logged part without its frames and detections."""

    id: int
    """The log's own key. The PLC's `part_id` may wrap and repeat."""
    part_id: int
    time: datetime
    verdict: Verdict
    reason: str
    lot: str
    recipe: str
    version: int
    recipe_version_id: int
    simulated: bool
    purpose: Purpose
    cycle_ms: float
    station: str | None
    """Where the verdict was decided, unless the part passed."""
    label: str | None
    models: str = ""
    """The hashes of the models that inspected it, with commas between."""


@dataclass(frozen=True, slots=True)
class Alarm:
    id: int
    kind: str
    text: str
    raised: datetime
    cleared: datetime | None
    acknowledged: datetime | None
    acknowledged_by: str | None


@dataclass(frozen=True, slots=True)
class Check:
    """One run of the known good and known bad masters."""

    id: int
    time: datetime
    good: bool
    detail: str
    simulated: bool
    suspects: PartFilter | None
    """If a master was misjudged: every part passed between the last good check and the next."""


@dataclass(frozen=True, slots=True)
class AuditEntry:
    id: int
    time: datetime
    who: str
    action: str
    detail: str


class Need(Enum):
    """What is missing before a recipe can be released."""

    NOTHING = auto()
    NAME = auto()
    ACCOUNT = auto()
    LOGIN = auto()


class NotAllowed(RingsightError):
    """The action is the engineer's, and none is logged in."""
