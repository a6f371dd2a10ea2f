"""Gathering the statistics of a filter."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import numpy as np
from sqlalchemy import Connection, select

from ringsight.domain.records import PartFilter
from ringsight.domain.settings import name_key
from ringsight.domain.shifts import Calendar, Grain, Period
from ringsight.domain.statistics import ClassFigures, Floats, Histogram, Integers, Statistics
from ringsight.store import cells
from ringsight.store.database import Database
from ringsight.store.recipes import Recipes
from ringsight.store.schema import batches, from_us, names, parts, rollups, to_us
from ringsight.store.scope import IN_SPAN, PART_TIME_US, Scope, Span
from ringsight.store.settings import StoredSettings
from ringsight.store.sums import count_parts, sum_causes
from ringsight.store.tallies import ANY

# For each grain: the longest time for which it is chosen unasked, and for which it is allowed.
_REACH = {
    Grain.MINUTES: (timedelta(hours=4), timedelta(days=4)),
    Grain.HOUR: (timedelta(days=3), timedelta(days=46)),
    Grain.SHIFT: (timedelta(days=21), timedelta(days=400)),
    Grain.DAY: (timedelta.max, timedelta.max),
}
Bins = list[tuple[int, Span]]


class Figures:
    def __init__(self, database: Database, recipes: Recipes, settings: StoredSettings) -> None:
        self._database = database
        self._recipes = recipes
        self._settings = settings

    def gather(
        self, wanted: PartFilter, grain: Grain | None = None, defects: bool = True
    ) -> Statistics:
        """A grain that would give more periods than a chart can show gives way to a coarser one.

        Without `defects`, which take the longest, the classes are left out.
        """
        calendar = self._settings.calendar
        with self._database.reading() as connection:
            scope = Scope(connection, wanted, calendar)
            every = replace(wanted, verdict=None, station=None, label=None)
            whole = scope if every == wanted else Scope(connection, every, calendar)
            extent = _extent(connection, whole)
            grain = _grain(grain, extent)
            periods, bins = _bins(calendar, grain, extent, whole.windows)
            counts = count_parts(connection, scope, bins, len(periods))
            all_counts = counts
            if whole is not scope:
                all_counts = count_parts(connection, whole, bins, len(periods))
            known = select(*names.c["key", "name"]).filter_by(kind="label")
            if wanted.label is not None:
                known = known.filter_by(key=name_key(wanted.label))
            rows = connection.execute(known).all() if defects else []
            labels = {(scope.cause[0], key): name for key, name in rows}
            sums = sum_causes(
                connection,
                scope,
                [scope.cause, *labels],
                lambda version: self._recipes.get(version).standard,
            )
            versions = _versions(connection, whole)
        classes = [_class(name, *sums[cause]) for cause, name in labels.items()]
        cycles = cells.CYCLE_MS.counts(sums[scope.cause][1])
        return Statistics(
            wanted=wanted,
            grain=grain,
            periods=tuple(periods),
            counts=counts,
            inspected=all_counts.sum(1),
            seconds=_seconds(bins, extent, len(periods)),
            first=from_us(extent[0]) if extent else None,
            last=from_us(extent[1]) if extent else None,
            versions=tuple(self._recipes.get(key) for key in versions),
            classes=tuple(
                sorted((c for c in classes if c.parts or c.sizes), key=lambda c: -c.parts)
            ),
            cycle_ms=_histogram(cells.CYCLE_MS, cycles, np.zeros_like(cycles)),
            ring_step=cells.RING_STEP,
        )


def _extent(connection: Connection, scope: Scope) -> Span | None:
    """The times of the first part and of the last."""
    query = select(PART_TIME_US).where(IN_SPAN, *scope.parts_where()).limit(1)
    ends = []
    for newest in (False, True):
        ordered = query.order_by(parts.c.time.desc() if newest else parts.c.time)
        spans = ({"since": since, "until": until} for since, until in scope.busy_spans(newest))
        times = (connection.scalar(ordered, span) for span in spans)
        if (time := next((time for time in times if time is not None), None)) is None:
            return None
        ends.append(time)
    return ends[0], ends[1]


def _grain(asked: Grain | None, extent: Span | None) -> Grain:
    length = timedelta(microseconds=extent[1] - extent[0] if extent else 0)
    grains = list(Grain)[list(Grain).index(asked) if asked else 0 :]
    return next(grain for grain in grains if length <= _REACH[grain][asked is not None])


def _bins(
    calendar: Calendar, grain: Grain, extent: Span | None, windows: Sequence[Span]
) -> tuple[list[Period], Bins]:
    """The periods that meet a window, and where they do."""
    if extent is None:
        return [], []
    periods: list[Period] = []
    bins: Bins = []
    ends = [until for _, until in windows]
    first_us, last_us = extent
    for period in calendar.periods(grain, from_us(first_us), from_us(last_us + 1)):
        start, end = to_us(period.start), to_us(period.end)
        met = first = bisect_right(ends, start)
        while met < len(windows) and windows[met][0] < end:
            bins.append((len(periods), (max(start, windows[met][0]), min(end, windows[met][1]))))
            met += 1
        if met > first:
            periods.append(period)
    return periods, bins


def _seconds(bins: Bins, extent: Span | None, size: int) -> Floats:
    seconds, (first, last) = np.zeros(size), extent or (0, 0)
    for number, (since, until) in bins:
        seconds[number] += max(0, min(until, last) - max(since, first)) / 1e6
    return seconds


def _versions(connection: Connection, scope: Scope) -> list[int]:
    pieces, ends = scope.cover((0, window) for window in scope.windows)
    query = select(rollups.c.batch).select_from(scope.rollups_in((ANY, ANY))).distinct()
    used = set(connection.scalars(query, {"pieces": pieces}))
    query = select(parts.c.batch).where(IN_SPAN, *scope.parts_where()).distinct()
    for _, (since, until) in ends:
        used.update(connection.scalars(query, {"since": since, "until": until}))
    listed = connection.execute(select(*batches.c["id", "recipe_version_id"])).all()
    return sorted({version for batch, version in listed if batch in used})


def _class(label: str, count: int, counted: Integers) -> ClassFigures:
    sizes = {}
    for measure in cells.SIZE_MEASURES:
        tolerated, rejecting = (cells.SIZES[measure, rejects] for rejects in (False, True))
        both = tolerated.counts(counted) + rejecting.counts(counted)
        if both.any():
            sizes[measure] = _histogram(rejecting, both, rejecting.counts(counted))
    places = counted[cells.FIRST_PLACE :].reshape(cells.SECTORS, cells.RINGS)
    return ClassFigures(label, count, sizes, places)


def _histogram(axis: cells.LogAxis, counts: Integers, rejecting: Integers) -> Histogram:
    used = np.flatnonzero(counts)
    first, last = (used[0], used[-1] + 1) if used.size else (0, 0)
    return Histogram(axis.edges[first : last + 1], counts[first:last], rejecting[first:last])
