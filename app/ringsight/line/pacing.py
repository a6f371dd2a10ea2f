"""Where triggers come from without a PLC. Every station then sees the same part at once."""

from collections import deque

from ringsight.devices.plc.registers import MAX_PART_ID
from ringsight.domain.inspection import Pixels
from ringsight.domain.recipe import Recipe
from ringsight.line.tracker import Trigger

_AHEAD_FRAMES = 2
"""A part may come in while so many frames of the one before are left, to keep the detector fed."""


def next_id(part_id: int) -> int:
    return part_id % MAX_PART_ID + 1


def _triggers(recipe: Recipe, part_id: int) -> list[Trigger]:
    return [
        Trigger(part_id, index, number)
        for index, station in enumerate(recipe.stations)
        for number in range(station.shots)
    ]


class Timer:
    """Waits for the detector rather than flooding it."""

    def __init__(self) -> None:
        self.due_s = 0.0
        self._left: deque[Trigger] = deque()

    def wants_part(self, now_s: float, outstanding: int) -> bool:
        return not self._left and now_s >= self.due_s and outstanding < _AHEAD_FRAMES

    def begin(self, recipe: Recipe, part_id: int, now_s: float) -> None:
        self._left.extend(_triggers(recipe, part_id))
        self.due_s = now_s + recipe.line.cycle_s

    def take(self, room: int) -> list[Trigger]:
        return [self._left.popleft() for _ in range(min(room, len(self._left)))]


class FrameGroup:
    """Frames of cameras that a wire triggers, gathered for `line.group_s` from the first."""

    def __init__(self, recipe: Recipe, now_s: float) -> None:
        self._recipe = recipe
        self._frames: list[list[Pixels | str]] = [[] for _ in recipe.stations]
        self.fault: str | None = None
        # Even a full group stays open: only a surplus shows that it mixes two parts.
        alone = sum(station.shots for station in recipe.stations) == 1
        self.closes_s = now_s if alone else now_s + recipe.line.group_s

    def add(self, station: int, frame: Pixels | str) -> None:
        """A frame, or why it is spoilt."""
        if len(self._frames[station]) < self._recipe.stations[station].shots:
            self._frames[station].append(frame)
        else:
            self.fault = "More frames came than one part has; shorten line.group_s"

    def frames(self, part_id: int) -> list[tuple[Trigger, Pixels | str]]:
        missing = "The camera was not triggered with the others"
        return [
            (trigger, came[trigger.number] if trigger.number < len(came) else missing)
            for trigger in _triggers(self._recipe, part_id)
            for came in [self._frames[trigger.station]]
        ]
