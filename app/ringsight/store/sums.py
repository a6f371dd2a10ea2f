"""Counts and histograms of a scope: from the rollups, and from the parts at its ragged ends."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from ringsight.domain.inspection import Verdict
from ringsight.domain.standard import Standard
from ringsight.store.cells import CELL_COUNT, pack, unpack
from ringsight.store.database import plain_rows
from ringsight.store.parts import read_parts
from ringsight.store.schema import parts, rollups
from ringsight.store.scope import IN_SPAN, PIECE_BIN, Scope, Span
from ringsight.store.tallies import Cause, tallies

_CHUNK = 2000


def count_parts(
    connection: Connection, scope: Scope, bins: Sequence[tuple[int, Span]], size: int
) -> NDArray[np.int64]:
    """Passes, fails and errors in each of `size` bins. A bin may have several spans, or none."""
    counts = np.zeros((size, len(Verdict)), np.int64)
    pieces, ends = scope.cover(bins)
    sums = (func.total(rollups.c.parts).filter(rollups.c.verdict == v.value) for v in Verdict)
    query = select(PIECE_BIN.label("bin"), *sums).select_from(scope.rollups_in(scope.cause))
    if rows := plain_rows(connection, query.group_by("bin"), {"pieces": pieces}):
        found = np.array(rows, np.int64)
        counts[found[:, 0]] = found[:, 1:]
    tallied = (func.count().filter(parts.c.verdict == verdict.value) for verdict in Verdict)
    query = select(*tallied).where(IN_SPAN, *scope.parts_where())
    for number, (since, until) in ends:
        counts[number] += tuple(connection.execute(query, {"since": since, "until": until}).one())
    return counts


def sum_causes(
    connection: Connection,
    scope: Scope,
    causes: Sequence[Cause],
    standard_of: Callable[[int], Standard],
) -> dict[Cause, tuple[int, NDArray[np.int64]]]:
    """For each cause, the parts and the cells over the whole scope."""
    pieces, ends = scope.cover((0, window) for window in scope.windows)
    counts = dict.fromkeys(causes, 0)
    cells = {cause: np.zeros(CELL_COUNT, np.int64) for cause in counts}
    for cause in counts:
        query = select(*rollups.c["parts", "cells"]).select_from(scope.rollups_in(cause))
        if rows := plain_rows(connection, query, {"pieces": pieces}):
            numbers, packed = zip(*rows, strict=True)
            counts[cause] += sum(filter(None, numbers))
            cells[cause] += unpack(*filter(None, packed))
    finding = select(parts.c.id).where(IN_SPAN, *scope.parts_where(any_cause=True))
    keys = [
        key
        for _, (since, until) in ends
        for key in connection.scalars(finding, {"since": since, "until": until})
    ]
    for first in range(0, len(keys), _CHUNK):
        loose: dict[Cause, list[int]] = {cause: [] for cause in counts}
        for part in read_parts(connection, keys[first : first + _CHUNK]):
            for cause, tally in tallies(part, standard_of(part.recipe_version_id)).items():
                if cause in counts:
                    counts[cause] += tally.parts
                    loose[cause] += tally.cells
        for cause, found in loose.items():
            cells[cause] += unpack(pack(found))
    return {cause: (counts[cause], cells[cause]) for cause in counts}
