"""What the window reads. Every value is frozen, and no one writes to a frame once it is here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from ringsight.domain.inspection import Inspection, Judgement, Pixels, Shot, Verdict
from ringsight.domain.recipe import RecipeVersion
from ringsight.domain.records import Counts, PartFilter


class LineState(StrEnum):
    LOADING = "loading"
    STOPPED = "stopped"
    RUNNING = "running"
    STOPPING = "stopping"
    """No new part is taken; those on the machine run out."""
    FAULT = "fault"
    """Not Ready. An active alarm says why."""
    CLOSED = "closed"


class Mode(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


class Link(StrEnum):
    NONE = "none"
    CONNECTING = "connecting"
    OK = "ok"
    LOST = "lost"


class AlarmKind(StrEnum):
    CAMERA = "camera"
    PLC = "plc"
    EMERGENCY_STOP = "emergency_stop"
    RECIPE = "recipe"
    DETECTOR = "detector"
    DEADLINE = "deadline"
    LOG = "log"
    DISK = "disk"
    REJECTS = "rejects"
    YIELD = "yield"
    CHALLENGE = "challenge"
    INTERNAL = "internal"


@dataclass(frozen=True, slots=True)
class Alarm:
    """Shown until it is acknowledged and its cause has gone."""

    id: int
    kind: AlarmKind
    time: datetime
    message: str
    cure: str
    station: str | None = None
    active: bool = True
    acknowledged: bool = False


@dataclass(frozen=True, slots=True)
class Tower:
    red: bool = False
    amber: bool = False
    green: bool = False


@dataclass(frozen=True, slots=True)
class StationView:
    """A station's latest shot. `frame` is None before the first, and when its frame was lost."""

    name: str
    camera: Link = Link.CONNECTING
    sequence: int = 0
    """Changes with every shot."""
    part_id: int | None = None
    time: datetime | None = None
    frame: Pixels | None = field(default=None, compare=False)
    shot: Shot | None = None
    judgement: Judgement | None = None
    """Of this shot alone."""


@dataclass(frozen=True, slots=True)
class LoggedPart:
    id: int
    """The log's own key."""
    inspection: Inspection
    crop: Pixels | None = field(default=None, compare=False)
    """Around the deciding defect of a FAIL, or the faulty frame of an ERROR made small."""
    crop_box: tuple[float, float, float, float] | None = None
    """The defect's box in the crop's pixels."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """A check with known masters. `found` fills as they are judged."""

    expected: tuple[Verdict, ...]
    found: tuple[Verdict, ...] = ()
    suspects: PartFilter | None = None
    """After a misjudged master: every part passed since the last good check."""

    @property
    def done(self) -> bool:
        return len(self.found) == len(self.expected)

    @property
    def good(self) -> bool:
        return self.found == self.expected


@dataclass(frozen=True, slots=True)
class Snapshot:
    version: RecipeVersion
    """The one in force. The PLC can change it too."""
    state: LineState = LineState.LOADING
    started: bool = False
    """Start was pressed: the line runs whenever nothing holds it."""
    mode: Mode = Mode.AUTO
    simulated: bool = False
    applying: bool = False
    """Another version is loading, or waits for the parts on the machine."""
    engine: str = ""
    latency_ms: float | None = None
    """The median time of the detector on recent frames."""
    plc: Link = Link.NONE
    signals: Mapping[str, int] = field(default_factory=dict)
    """Every register of the map by name, both ways. Empty without a PLC."""
    emergency_stop: bool = False
    tower: Tower = Tower()
    alarms: tuple[Alarm, ...] = ()
    """Newest first."""
    stations: tuple[StationView, ...] = ()
    latest: LoggedPart | None = None
    rejects: tuple[LoggedPart, ...] = ()
    """The latest FAIL and ERROR parts, newest first."""
    counts: Counts = field(default_factory=lambda: Counts(0, 0, 0))
    recent: tuple[Verdict, ...] = ()
    """The latest production verdicts, oldest first."""
    defects: Mapping[str, int] = field(default_factory=dict)
    """Failed parts by deciding class."""
    parts_per_minute: float = 0.0
    lot: str = ""
    challenge: Challenge | None = None
