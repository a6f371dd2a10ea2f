"""Hours, shifts and days as the plant's wall clock shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from itertools import count, pairwise

from ringsight.domain.errors import RingsightError
from ringsight.domain.plant import Shift
from ringsight.domain.settings import name_key


class Grain(StrEnum):
    MINUTES = "minutes"
    """Five of them."""
    HOUR = "hour"
    SHIFT = "shift"
    DAY = "day"


@dataclass(frozen=True, slots=True)
class Period:
    name: str
    """The shift's name, or nothing."""
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Calendar:
    """Periods are given in UTC, so a night across a clock change lasts seven or nine hours."""

    shifts: Sequence[Shift]
    zone: tzinfo | None = None
    """None is this computer's."""

    def periods(self, grain: Grain, since: datetime, until: datetime) -> Iterator[Period]:
        """The whole periods that the time from `since` to `until` touches, in order."""
        for (start, name), (end, _) in pairwise(self._starts(grain, since)):
            if start >= until:
                return
            if end > since and end > start:
                yield Period(name, start, end)

    def period_at(self, grain: Grain, instant: datetime) -> Period:
        return next(self.periods(grain, instant, instant + timedelta(microseconds=1)))

    def shift_at(self, instant: datetime) -> Period:
        return self.period_at(Grain.SHIFT, instant)

    def shift_on(self, day: date, name: str) -> Period:
        """The turn of a shift that starts on this day, even if it ends on the next."""
        start = datetime.combine(day, self.shift_named(name).start, self.zone)
        return self.shift_at(datetime.fromtimestamp(start.timestamp(), UTC))

    def shift_named(self, name: str) -> Shift:
        for shift in self.shifts:
            if name_key(shift.name) == name_key(name):
                return shift
        names = ", ".join(shift.name for shift in self.shifts)
        raise RingsightError(f"There is no shift {name!r}; choose one of: {names}")

    def _starts(self, grain: Grain, since: datetime) -> Iterator[tuple[datetime, str]]:
        local = since.astimezone(self.zone)
        if minutes := {Grain.MINUTES: 5, Grain.HOUR: 60}.get(grain):
            minute = local.minute - local.minute % minutes
            first = local.replace(minute=minute, second=0, microsecond=0).astimezone(UTC)
            yield from ((first + timedelta(minutes=n), "") for n in count(0, minutes))
        marks = sorted((shift.start, shift.name) for shift in self.shifts)
        latest = datetime.min.replace(tzinfo=UTC)
        for days in count(-1):
            for mark, name in marks if grain is Grain.SHIFT else [(time(), "")]:
                wall = datetime.combine(local.date() + timedelta(days), mark, self.zone)
                # A start in the hour that the clocks skip may land after the next one.
                latest = max(latest, datetime.fromtimestamp(wall.timestamp(), UTC))
                yield latest, name
