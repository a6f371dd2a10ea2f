"""Which frames belong to which part. It has no clock and no I/O, and one thread owns it."""

from dataclasses import dataclass, field, replace

from ringsight.domain.inspection import Pixels, Purpose, Shot, Verdict
from ringsight.domain.recipe import RecipeVersion

MAX_OPEN_PARTS = 64
_REMEMBERED_IDS = 256
REPEATED_ID = "Two parts on the machine have the same ID"


@dataclass(frozen=True, slots=True)
class Trigger:
    part_id: int
    station: int
    number: int = 0

    @property
    def is_first(self) -> bool:
        return self.station == 0 and self.number == 0


@dataclass(eq=False)
class Ticket:
    """One frame that a part needs. The ticket travels with the frame, so none is mismatched."""

    part: "Part"
    station: int
    number: int
    deadline_s: float | None = None
    """None until it is triggered."""
    triggered_s: float = 0.0
    shot: Shot | None = None
    frame: Pixels | None = None

    @property
    def untriggered(self) -> bool:
        return self.deadline_s is None and self.shot is None

    @property
    def outstanding(self) -> bool:
        return self.deadline_s is not None and self.shot is None

    def failed(self, reason: str) -> Shot:
        name = self.part.version.recipe.stations[self.station].name
        return Shot(name, error=reason, number=self.number)


@dataclass(eq=False)
class Part:
    part_id: int
    version: RecipeVersion
    """The one in force when it came in."""
    triggered_s: float
    purpose: Purpose = Purpose.PRODUCTION
    lot: str = ""
    tickets: list[Ticket] = field(default_factory=list)
    fault: str | None = None
    """Why it must not pass, whatever its frames show."""
    expected: Verdict | None = None
    """What a challenge's master is known to be."""
    is_logged: bool = False
    """As ERROR, before the last start. Only the PLC still needs its verdict."""
    log_key: int | None = None
    """Only the recorder's thread uses it."""

    @property
    def is_fully_triggered(self) -> bool:
        return not any(ticket.untriggered for ticket in self.tickets)

    @property
    def shots(self) -> tuple[Shot, ...]:
        shots = tuple(ticket.shot or ticket.failed("Not inspected") for ticket in self.tickets)
        return spoilt(shots, self.fault) if self.fault else shots


def spoilt(shots: tuple[Shot, ...], reason: str) -> tuple[Shot, ...]:
    """The same shots, such that they are judged ERROR for this reason."""
    return (replace(shots[0], error=reason), *shots[1:])


class Tracker:
    """Every part that opens is handed out by `finished` exactly once."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.left_behind: set[int] = set()
        """IDs that were logged as ERROR before this start, and may still be on the machine."""
        self.unsettled: list[Part] = []
        """Handed out by `finished`, while their verdicts are on the way."""
        self._given_up: dict[int, None] = {}

    @property
    def outstanding(self) -> int:
        return sum(ticket.outstanding for part in self.parts for ticket in part.tickets)

    def trigger(
        self, trigger: Trigger, version: RecipeVersion, now_s: float, allowed_s: float
    ) -> Ticket | None:
        """The ticket for its frame. None if the recipe has no such shot or the part is judged."""
        ticket = None if trigger.is_first else self._free_ticket(trigger)
        if ticket is None:
            if not trigger.is_first and trigger.part_id in self._given_up:
                return None
            stations = version.recipe.stations
            if (
                trigger.station >= len(stations)
                or trigger.number >= stations[trigger.station].shots
            ):
                self._spoil(trigger.part_id, "The PLC asked for a shot that is not in the recipe")
                return None
            part = self._open(trigger, version, now_s)
            ticket = next(t for t in part.tickets if _matches(t, trigger))
        part = ticket.part
        ticket.deadline_s = now_s + allowed_s
        ticket.triggered_s = part.triggered_s = now_s
        if ticket is part.tickets[-1]:
            for earlier in part.tickets:
                if earlier.untriggered:
                    earlier.shot = earlier.failed("The station was not triggered for this part")
        return ticket

    def single(
        self, station: int, version: RecipeVersion, now_s: float, allowed_s: float
    ) -> Ticket:
        """The one ticket of a frame that is inspected by hand."""
        part = Part(0, version, now_s, Purpose.MANUAL)
        part.tickets.append(Ticket(part, station, 0, now_s + allowed_s, now_s))
        self.parts.append(part)
        return part.tickets[0]

    def resolve(self, ticket: Ticket, shot: Shot, frame: Pixels | None = None) -> bool:
        """Only the first answer counts: one that comes after the deadline changes nothing."""
        if ticket.shot is not None:
            return False
        ticket.shot, ticket.frame = shot, frame
        return True

    def overdue(self, now_s: float) -> list[Ticket]:
        tickets = (ticket for part in self.parts for ticket in part.tickets)
        return [t for t in tickets if t.shot is None and t.deadline_s and now_s > t.deadline_s]

    def give_up_idle(self, before_s: float, reason: str) -> None:
        """Stops waiting for the triggers of parts whose last one came before this time."""
        surplus = len(self.parts) - MAX_OPEN_PARTS
        for index, part in enumerate(self.parts):
            if part.triggered_s < before_s or index < surplus:
                self._give_up(part, [t for t in part.tickets if t.untriggered], reason)

    def distrust(self, reason: str) -> None:
        """No part passes whose verdict has yet to be delivered."""
        for part in self.parts + self.unsettled:
            part.fault = part.fault or reason

    def abandon(self, reason: str) -> None:
        for part in self.parts:
            self._give_up(part, [t for t in part.tickets if t.shot is None], reason)

    def finished(self) -> list[Part]:
        """None overtakes one that waits for the detector. Their IDs stay taken until `settle`."""
        done = []
        for part in self.parts:
            if all(ticket.shot for ticket in part.tickets):
                done.append(part)
            elif part.is_fully_triggered:
                break
        if done:
            self.parts = [part for part in self.parts if part not in done]
            self.unsettled += done
        return done

    def settle(self, part: Part) -> None:
        """Its verdict has been delivered, or never will be."""
        self.unsettled.remove(part)

    def _free_ticket(self, trigger: Trigger) -> Ticket | None:
        """Among parts of one ID, which are all spoilt, the newest for which this shot is next."""
        free = [
            (index == 0 or not part.tickets[index - 1].untriggered, ticket)
            for part in self._named(trigger.part_id, self.parts)
            for index, ticket in enumerate(part.tickets)
            if ticket.untriggered and _matches(ticket, trigger)
        ]
        in_turn = [ticket for is_next, ticket in free if is_next]
        return in_turn[-1] if in_turn else free[0][1] if free else None

    def _open(self, trigger: Trigger, version: RecipeVersion, now_s: float) -> Part:
        part = Part(trigger.part_id, version, now_s)
        for index, station in enumerate(version.recipe.stations):
            part.tickets += [Ticket(part, index, number) for number in range(station.shots)]
        if self._spoil(trigger.part_id, REPEATED_ID):
            part.fault = REPEATED_ID
        elif not trigger.is_first:
            part.fault = "The part was not seen coming in: it was on the machine before the start"
            part.is_logged = trigger.part_id in self.left_behind
        self.left_behind.discard(trigger.part_id)
        self._given_up.pop(trigger.part_id, None)
        self.parts.append(part)
        return part

    def _spoil(self, part_id: int, reason: str) -> bool:
        parts = self._named(part_id, self.parts + self.unsettled)
        for part in parts:
            part.fault = part.fault or reason
        return bool(parts)

    @staticmethod
    def _named(part_id: int, parts: list[Part]) -> list[Part]:
        return [p for p in parts if p.part_id == part_id and p.purpose is not Purpose.MANUAL]

    def _give_up(self, part: Part, tickets: list[Ticket], reason: str) -> None:
        if any(ticket.untriggered for ticket in tickets):
            # Should it move on after all, its triggers must not earn it a second verdict.
            self._given_up[part.part_id] = None
            if len(self._given_up) > _REMEMBERED_IDS:
                del self._given_up[next(iter(self._given_up))]
        for ticket in tickets:
            ticket.shot = ticket.failed(reason)


def _matches(ticket: Ticket, trigger: Trigger) -> bool:
    return (ticket.station, ticket.number) == (trigger.station, trigger.number)
