"""A simulated indexing machine and its PLC program. It has no clock and no I/O of its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ringsight.devices.plc.registers import (
    MAX_PART_ID,
    Inputs,
    MachineBits,
    Outputs,
    ResultCode,
    StationIn,
    StatusBits,
    following,
)
from ringsight.domain.recipe import MAX_STATIONS

_BEAT_S = 0.1


@dataclass(eq=False)
class Workpiece:
    serial: int
    """Counts the parts loaded from 0. Unlike the ID, it never repeats."""
    part_id: int
    exposures: int = 0
    verdicts: list[ResultCode] = field(default_factory=list)
    defect_code: int = 0
    verdict_s: float | None = None
    timed_out: bool = False
    taken_off: bool = False

    @property
    def verdict(self) -> ResultCode:
        """What it is sorted by. Missed frames are left for the line to notice."""
        return self.verdicts[0] if self.verdicts and not self.timed_out else ResultCode.ERROR


@dataclass(frozen=True)
class Plan:
    shots: tuple[int, ...]
    """For each station."""
    cycle_s: float = 1.0
    timeout_s: float = 600.0
    """How long the PLC waits for a frame, or for a verdict."""
    first_id: int = 1
    last_id: int = MAX_PART_ID
    """After it, IDs start again at 1."""
    parts: int | None = None


Positions = Sequence[Workpiece | None]


class Machine:
    """Loads a part when station 1 is Ready, and indexes when every station to be used is.

    `on_index` sees the parts at the stations before they are triggered, and may take one off.
    """

    def __init__(
        self,
        plan: Plan,
        on_sorted: Callable[[Workpiece], None] | None = None,
        on_index: Callable[[Positions], None] | None = None,
    ) -> None:
        self.controls = MachineBits.AUTO
        self.recipe_request = 0
        self.cycle_s = plan.cycle_s
        self._plan = plan
        self._on_sorted = on_sorted
        self._on_index = on_index
        self._positions: list[Workpiece | None] = [None] * len(plan.shots)
        self._stations = [StationIn()] * MAX_STATIONS
        self._loaded = 0
        self._result_ack = 0
        self._line = Outputs()
        self._now_s = 0.0
        self._program = self._run()

    @property
    def finished(self) -> bool:
        return self._loaded == self._plan.parts and not any(self._positions)

    def scan(self, line: Outputs, now_s: float) -> Inputs:
        self._line, self._now_s = line, now_s
        self._take_result()
        next(self._program)
        if line.status & StatusBits.FAULT or MachineBits.EMERGENCY_STOP in self.controls:
            tower = MachineBits.TOWER_RED
        elif line.status & StatusBits.RUNNING:
            tower = MachineBits.TOWER_GREEN
        else:
            tower = MachineBits.TOWER_AMBER
        if line.status & StatusBits.ALARM:
            tower |= MachineBits.TOWER_AMBER
        return Inputs(
            following(int(now_s / _BEAT_S)),
            self.controls | tower,
            self.recipe_request,
            self._result_ack,
            tuple(self._stations),
        )

    def _take_result(self) -> None:
        line = self._line
        if line.result_valid == self._result_ack or not line.verdict:
            return
        self._result_ack = line.result_valid
        named = [p for p in self._positions[::-1] if p and p.part_id == line.part_id]
        if named:
            part = next((p for p in named if not p.verdicts), named[0])
            if not part.verdicts:
                part.defect_code, part.verdict_s = line.defect_code, self._now_s
            part.verdicts.append(ResultCode(line.verdict))

    def _run(self) -> Iterator[None]:
        indexed_s, filled = 0.0, False
        while True:
            while self._now_s < indexed_s + self.cycle_s * filled or not self._may_index():
                yield
            self._index()
            # An empty machine fills at once, so that the first verdict does not wait for the pace.
            filled = filled or self._positions[-1] is not None
            indexed_s = self._now_s
            for shot in range(max(self._plan.shots)):
                yield from self._expose(shot)
            if last := self._positions[-1]:
                until_s = self._now_s + self._plan.timeout_s
                while not last.verdicts and self._now_s < until_s:
                    yield
                self._sort(len(self._positions) - 1)

    def _may_load(self) -> bool:
        return bool(self._line.stations[0].ready) and self._loaded != self._plan.parts

    def _may_index(self) -> bool:
        if self.controls & (MachineBits.AUTO | MachineBits.EMERGENCY_STOP) != MachineBits.AUTO:
            return False
        needed = [place + 1 for place, part in enumerate(self._positions) if part]
        if not needed:
            return self._may_load()
        return all(self._line.stations[place].ready for place in needed)

    def _index(self) -> None:
        new = None
        if self._may_load():
            part_id = (self._plan.first_id - 1 + self._loaded) % self._plan.last_id + 1
            new = Workpiece(self._loaded, part_id)
            self._loaded += 1
        self._positions = [new, *self._positions[:-1]]
        if self._on_index:
            self._on_index(self._positions)
        for place, part in enumerate(self._positions):
            if part and part.taken_off:
                self._sort(place)

    def _expose(self, shot: int) -> Iterator[None]:
        waiting = {}
        for place, part in enumerate(self._positions):
            if part and shot < self._plan.shots[place]:
                trigger = following(self._stations[place].trigger)
                self._stations[place] = StationIn(trigger, shot, part.part_id)
                waiting[place] = part
        until_s = self._now_s + self._plan.timeout_s
        while waiting and self._now_s < until_s:
            yield
            for place in list(waiting):
                answer, trigger = self._line.stations[place], self._stations[place].trigger
                if trigger in (answer.exposed, answer.missed):
                    waiting.pop(place).exposures += answer.missed != trigger
        for part in waiting.values():
            part.timed_out = True

    def _sort(self, place: int) -> None:
        part = self._positions[place]
        if part and self._on_sorted:
            self._on_sorted(part)
        self._positions[place] = None
