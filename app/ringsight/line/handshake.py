"""The line's half of the handshake with the PLC. It has no clock and no I/O."""

from collections import deque
from dataclasses import dataclass, field, replace

from ringsight.devices.plc.registers import (
    MAX_COUNTER,
    Inputs,
    MachineBits,
    Outputs,
    ResultCode,
    StationOut,
    StatusBits,
    following,
)
from ringsight.domain.recipe import MAX_STATIONS
from ringsight.line.tracker import Part, Ticket, Trigger

_BEAT_S = 0.1


@dataclass(frozen=True, slots=True)
class Result:
    """A verdict that is in the log."""

    part: Part
    code: ResultCode
    defect_code: int
    offered_s: float


@dataclass
class News:
    """What changed in the PLC's block."""

    triggers: list[Trigger] = field(default_factory=list)
    stale: bool = False
    """The triggers came while the link was down, so their parts may have moved on."""
    restarted: bool = False
    """A counter went back, so the PLC's IDs may now name other parts."""
    withdrawn: list[Ticket] = field(default_factory=list)
    """The PLC stopped waiting for these frames."""
    delivered: Part | None = None
    pressed: int = 0
    """The machine's bits that rose."""


class Handshake:
    def __init__(self, heartbeat_timeout_s: float) -> None:
        self.inputs = Inputs()
        self.results: deque[Result] = deque()
        self._timeout_s = heartbeat_timeout_s
        self._has_read = False
        self._connected = False
        self._heard_s: float | None = None
        self._answers = [StationOut()] * MAX_STATIONS
        self._exposing: dict[int, Ticket] = {}
        self._sequence = 0
        self._presented: Result | None = None
        self._heartbeat = 0
        self._beat_s = 0.0

    def alive(self, now_s: float) -> bool:
        """Whether the PLC's program runs. An answering port does not prove it."""
        return self._heard_s is not None and now_s - self._heard_s <= self._timeout_s

    def machine_has(self, bit: MachineBits) -> bool:
        return bool(self.inputs.machine & bit.value)

    def lose(self) -> None:
        self._connected, self._heard_s = False, None

    def receive(self, inputs: Inputs, now_s: float) -> News:
        """The caller answers each trigger with `serve` or `refuse`."""
        before, self.inputs = self.inputs, inputs
        news = News(stale=not self.alive(now_s))
        if self._connected and inputs.heartbeat != before.heartbeat:
            self._heard_s = now_s
        self._connected = True
        if not self._has_read:
            self._has_read = True
            self._sequence = inputs.result_ack
            self._answers = [StationOut(0, s.trigger, 0, s.trigger) for s in inputs.stations]
            return news
        if not news.stale:
            news.pressed = inputs.machine & ~before.machine
        if self._presented and inputs.result_ack == self._sequence:
            news.delivered = self.results.popleft().part
            self._presented = None
        for index, (old, new) in enumerate(zip(before.stations, inputs.stations, strict=True)):
            if new.trigger == old.trigger:
                continue
            news.restarted |= max(new.trigger, 1) < old.trigger < MAX_COUNTER
            if ticket := self._exposing.pop(index, None):
                news.withdrawn.append(ticket)
            self._answers[index] = StationOut()
            if new.trigger:
                news.triggers.append(Trigger(new.part_id, index, new.shot))
        return news

    @property
    def exposing(self) -> list[Ticket]:
        """The frames that the PLC holds a part still for."""
        return list(self._exposing.values())

    def serve(self, ticket: Ticket) -> None:
        self._exposing[ticket.station] = ticket

    def refuse(self, station: int) -> None:
        trigger = self.inputs.stations[station].trigger
        self._answers[station] = StationOut(0, trigger, 0, trigger)

    def armed(self, ticket: Ticket) -> None:
        if self._exposing.get(ticket.station) is ticket:
            trigger = self.inputs.stations[ticket.station].trigger
            self._answers[ticket.station] = StationOut(0, trigger)

    def exposed(self, ticket: Ticket, taken: bool) -> None:
        if self._exposing.get(ticket.station) is not ticket:
            return
        del self._exposing[ticket.station]
        trigger = self.inputs.stations[ticket.station].trigger
        self._answers[ticket.station] = StationOut(
            0, trigger, trigger * taken, trigger * (not taken)
        )

    def shown(self, now_s: float) -> Part | None:
        """The part whose verdict the PLC can read now."""
        return self._presented.part if self._presented and self.alive(now_s) else None

    def drop_results(self, before_s: float) -> list[Part]:
        """Gives up on verdicts that were offered before this time and are not acknowledged."""
        dropped = []
        while self.results and self.results[0].offered_s < before_s:
            dropped.append(self.results.popleft().part)
            self._presented = None
        return dropped

    def outputs(
        self, now_s: float, ready: list[bool], status: StatusBits, recipe: int, beating: bool
    ) -> Outputs:
        if beating and now_s - self._beat_s >= _BEAT_S:
            self._heartbeat, self._beat_s = following(self._heartbeat), now_s
        stations = tuple(
            StationOut(1, a.trigger_ack, a.exposed, a.missed) if i < len(ready) and ready[i] else a
            for i, a in enumerate(self._answers)
        )
        idle = Outputs(self._heartbeat, status, recipe, 0, 0, 0, self.inputs.result_ack, stations)
        if not self.results or not self._has_read:
            return idle
        if self._presented is None:
            self._presented = self.results[0]
            self._sequence = following(self._sequence)
            if self._sequence == self.inputs.result_ack:
                self._sequence = following(self._sequence)
        result = self._presented
        # The part's ID may have passed to another since it was judged.
        spoilt = result.part.fault is not None and result.code is not ResultCode.MASTER
        return replace(
            idle,
            part_id=result.part.part_id,
            verdict=ResultCode.ERROR if spoilt else result.code,
            defect_code=0 if spoilt else result.defect_code,
            result_valid=self._sequence,
        )
