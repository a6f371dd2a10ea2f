"""A filter turned into SQL conditions and spans of time, for one reading of the log."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Join,
    Select,
    and_,
    bindparam,
    exists,
    func,
    select,
    type_coerce,
)

from ringsight.domain.records import PartFilter
from ringsight.domain.settings import name_key
from ringsight.domain.shifts import Calendar, Grain
from ringsight.store.parts import lot_key
from ringsight.store.schema import batches, causes, from_us, parts, recipe_versions, rollups, to_us
from ringsight.store.tallies import ANY, SPANS_S, Cause, cause_of

Span = tuple[int, int]
"""From and until, in microseconds."""
Piece = tuple[int, int, int, int]
"""A bin's number, a rollup's span, and the from and until of the starts that it takes, in s."""

_US = 10**6
_DAY_S, _HOUR_S, _ = SPANS_S
_CHUNK = 120
PART_TIME_US = type_coerce(parts.c.time, Integer)
IN_SPAN = and_(bindparam("since") <= PART_TIME_US, bindparam("until") > PART_TIME_US)
_PIECES = func.json_each(bindparam("pieces")).table_valued("value")
PIECE_BIN, _PIECE_SPAN, _PIECE_SINCE, _PIECE_UNTIL = (
    func.json_extract(_PIECES.c.value, f"$[{index}]") for index in range(4)
)


class Scope:
    def __init__(self, connection: Connection, wanted: PartFilter, calendar: Calendar) -> None:
        self.wanted = wanted
        self.cause = cause_of(wanted.station, wanted.label)
        self._connection = connection
        self._batches = _batches(wanted)
        self.windows = self._windows(calendar)
        """The spans in which parts may match: one, or one for each turn of the chosen shift."""

    def parts_where(self, any_cause: bool = False) -> list[ColumnElement[bool]]:
        """All but the time."""
        conditions = self._common(parts)
        if self.wanted.part_id is not None:
            conditions.append(parts.c.part_id == self.wanted.part_id)
        if self.cause != (ANY, ANY) and not any_cause:
            station, label = self.cause
            keys = (causes.c.station_key == station, causes.c.label_key == label)
            conditions += [
                parts.c.verdict != "PASS",
                exists().where(causes.c.part == parts.c.id, *keys),
            ]
        return conditions

    def busy_spans(self, newest_first: bool = False) -> Iterator[Span]:
        """The windows less the hours without a match, so that rare parts are found at once."""
        step = -1 if newest_first else 1
        if self.wanted.part_id is not None or not self.windows:
            yield from self.windows[::step]
            return
        starts, ends = zip(*self.windows, strict=True)
        for first, last in self._busy_hours(starts[0] // _US - _HOUR_S, ends[-1] // _US, step):
            since, until = first * _US, (last + _HOUR_S) * _US
            met = self.windows[bisect_right(ends, since) : bisect_left(starts, until)]
            yield from ((max(start, since), min(end, until)) for start, end in met[::step])

    def cover(self, bins: Iterable[tuple[int, Span]]) -> tuple[str, list[tuple[int, Span]]]:
        """Splits numbered spans into pieces for `rollups_in` and the ragged ends that are left."""
        if self.wanted.part_id is not None:
            return "[]", list(bins)
        pieces: list[Piece] = []
        ends = []
        for number, span in bins:
            for length_s, since, until in _split(*span, SPANS_S):
                if length_s:
                    pieces.append((number, length_s, since // _US, until // _US))
                else:
                    ends.append((number, (since, until)))
        return json.dumps(pieces), ends

    def rollups_in(self, cause: Cause) -> Join:
        """Takes the parameter `pieces`. The outer join makes SQLite start from them."""
        return _PIECES.outerjoin(
            rollups,
            and_(
                *self._rollups_where(cause),
                rollups.c.span_s == _PIECE_SPAN,
                rollups.c.start_s >= _PIECE_SINCE,
                rollups.c.start_s < _PIECE_UNTIL,
            ),
        )

    def _common(self, table: Any) -> list[ColumnElement[bool]]:
        conditions = [table.c.batch.in_(self._batches)]
        if self.wanted.verdict is not None:
            conditions.append(table.c.verdict == self.wanted.verdict.value)
        return conditions

    def _rollups_where(self, cause: Cause) -> list[ColumnElement[bool]]:
        keys = [rollups.c.station_key == cause[0], rollups.c.label_key == cause[1]]
        return keys + self._common(rollups)

    def _starts(self, cause: Cause, span_s: int) -> Select[Any]:
        conditions = (*self._rollups_where(cause), rollups.c.span_s == span_s, rollups.c.parts > 0)
        return select(rollups.c.start_s).where(*conditions).distinct()

    def _busy_hours(self, low_s: int, high_s: int, step: int) -> Iterator[tuple[int, int]]:
        """The first and the last start of each unbroken run of hours, a day long at most."""
        start = rollups.c.start_s
        query = self._starts(self.cause, _HOUR_S).order_by(start if step > 0 else start.desc())
        query = query.where(start.between(bindparam("low"), bindparam("high"))).limit(_CHUNK)
        bounds = {"low": low_s, "high": high_s}
        while hours := self._connection.scalars(query, bounds).all():
            run = [hours[0]]
            for hour in hours[1:]:
                if abs(hour - run[-1]) > _HOUR_S or len(run) == 24:
                    yield min(run), max(run)
                    run = []
                run.append(hour)
            yield min(run), max(run)
            bounds["low" if step > 0 else "high"] = hours[-1] + step

    def _windows(self, calendar: Calendar) -> list[Span]:
        wanted = self.wanted
        shift = None if wanted.shift is None else calendar.shift_named(wanted.shift)
        days = self._starts((ANY, ANY), _DAY_S).limit(1)
        first = self._connection.scalar(days.order_by(rollups.c.start_s))
        if first is None:
            return []
        last = self._connection.scalar(days.order_by(rollups.c.start_s.desc()))
        since, until = first * _US, (last + _DAY_S) * _US
        since = since if wanted.since is None else max(since, to_us(wanted.since))
        until = until if wanted.until is None else min(until, to_us(wanted.until))
        if since >= until:
            return []
        if shift is None:
            return [(since, until)]
        return [
            (max(since, to_us(period.start)), min(until, to_us(period.end)))
            for period in calendar.periods(Grain.SHIFT, from_us(since), from_us(until))
            if period.name == shift.name
        ]


def _batches(wanted: PartFilter) -> Any:
    # An alias, lest it be taken for the table of an enclosing query.
    batch, version = batches.alias(), recipe_versions.alias()
    query = select(batch.c.id)
    if wanted.recipe is not None:
        query = query.join(version).where(version.c.name_key == name_key(wanted.recipe))
    if wanted.lot is not None:
        query = query.where(batch.c.lot_key == lot_key(wanted.lot))
    if wanted.simulated is not None:
        query = query.where(batch.c.simulated == wanted.simulated)
    if wanted.purpose is not None:
        query = query.where(batch.c.purpose == wanted.purpose.value)
    return query


def _split(since: int, until: int, spans_s: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The longest rollups that fit, and shorter ones on both sides. A length of 0 fits none."""
    if since >= until:
        return
    if not spans_s:
        yield 0, since, until
        return
    length = spans_s[0] * _US
    first, last = since + -since % length, until - until % length
    if first >= last:
        yield from _split(since, until, spans_s[1:])
        return
    yield from _split(since, first, spans_s[1:])
    yield spans_s[0], first, last
    yield from _split(last, until, spans_s[1:])
