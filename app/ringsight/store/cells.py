"""The histograms in a rollup, as one sparse row of numbered cells.

The numbering is part of the log's format.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Detection

ENTRY = np.dtype([("cell", "<u2"), ("count", "<u4")])


@dataclass(frozen=True)
class LogAxis:
    """Bins of equal ratio. The first and the last also take all that lies beyond them."""

    first_cell: int
    lowest_decade: int
    per_decade: int
    bins: int

    def cell(self, value: float) -> int:
        place = (math.log10(max(value, 1e-12)) - self.lowest_decade) * self.per_decade
        return self.first_cell + int(min(max(place, 0), self.bins - 1))

    def counts(self, cells: NDArray[np.int64]) -> NDArray[np.int64]:
        return cells[self.first_cell : self.first_cell + self.bins]

    @property
    def edges(self) -> NDArray[np.float64]:
        return 10.0 ** (self.lowest_decade + np.arange(self.bins + 1) / self.per_decade)


CYCLE_MS = LogAxis(0, -1, 100, 700)
SIZE_MEASURES = ("length_mm", "width_mm", "area_mm2", "length_px")
SIZES = {
    (measure, rejects): LogAxis(700 + 180 * (2 * index + rejects), -4, 20, 180)
    for index, measure in enumerate(SIZE_MEASURES)
    for rejects in (False, True)
}
"""By measure, and by whether the defect rejected its part. Pixels stand in for unknown mm."""
FIRST_PLACE, SECTORS, RINGS, RING_STEP = 2140, 24, 61, 0.02
CELL_COUNT = FIRST_PLACE + SECTORS * RINGS


def defect_cells(defect: Detection, rejects: bool) -> Iterator[int]:
    for measure in SIZE_MEASURES[3:] if defect.length_mm is None else SIZE_MEASURES[:3]:
        if _known(value := getattr(defect, measure)):
            yield SIZES[measure, rejects].cell(value)
    angle, radius = defect.angle_deg, defect.radius
    if angle is not None and radius is not None and _known(angle + radius):
        sector = int(angle % 360 * SECTORS / 360) % SECTORS
        yield FIRST_PLACE + sector * RINGS + int(min(max(radius / RING_STEP, 0), RINGS - 1))


def cycle_cells(cycle_ms: float) -> list[int]:
    """None for a part whose cycle was not timed."""
    return [CYCLE_MS.cell(cycle_ms)] if cycle_ms > 0 else []


def pack(cells: Iterable[int]) -> bytes:
    return np.array(sorted(Counter(cells).items()), ENTRY).tobytes()


def unpack(*rows: bytes) -> NDArray[np.int64]:
    """The sum of packed rows: a count for every cell."""
    entries = np.frombuffer(b"".join(rows), ENTRY)
    return np.bincount(entries["cell"], entries["count"], CELL_COUNT).astype(np.int64)


def add_cells(*rows: bytes) -> bytes:
    return _packed(unpack(*rows))


def subtract_cells(row: bytes, share: bytes) -> bytes:
    return _packed(unpack(row) - unpack(share))


def _packed(counts: NDArray[np.int64]) -> bytes:
    used = np.flatnonzero(counts)
    entries = np.empty(len(used), ENTRY)
    entries["cell"], entries["count"] = used, counts[used]
    return entries.tobytes()


def _known(value: float | None) -> bool:
    return value is not None and math.isfinite(value)
