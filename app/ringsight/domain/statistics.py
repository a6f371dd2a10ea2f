"""The figures of a set of logged parts, as the Statistics page and the report show them."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.recipe import RecipeVersion
from ringsight.domain.records import Counts, PartFilter
from ringsight.domain.settings import name_key
from ringsight.domain.shifts import Grain, Period

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

MIN_CONTROL_POINTS = 5
MIN_RATE_S = 10
_D2 = 1.128
"""The mean range of two draws from a standard normal distribution."""


@dataclass(frozen=True)
class ControlChart:
    shares: Floats
    """NaN where a period has no parts."""
    centre: float
    lower: Floats
    upper: Floats
    """Both limits are NaN where a period has no parts, and throughout if there are too few."""

    @property
    def out_of_control(self) -> NDArray[np.bool_]:
        return (self.shares > self.upper + 1e-12) | (self.shares < self.lower - 1e-12)


def laney_chart(rejected: Integers, inspected: Integers) -> ControlChart:
    """Laney's p′ chart: binomial limits, scaled by how much the periods really vary.

    A plain p chart flags nearly every period when each holds thousands of parts.
    """
    sizes = np.where(inspected > 0, inspected, np.nan)
    shares = rejected / sizes
    centre = float(rejected.sum() / max(inspected.sum(), 1))
    sigma = np.sqrt(centre * (1 - centre) / sizes)
    if np.count_nonzero(inspected) < MIN_CONTROL_POINTS:
        sigma *= np.nan
    elif 0 < centre < 1:
        scores = ((shares - centre) / sigma)[inspected > 0]
        sigma *= np.abs(np.diff(scores)).mean() / _D2
    return ControlChart(shares, centre, *np.clip([centre - 3 * sigma, centre + 3 * sigma], 0, 1))


@dataclass(frozen=True)
class Histogram:
    """Bins of equal ratio, from the first that holds anything to the last."""

    edges: Floats
    counts: Integers
    rejecting: Integers
    """How many of `counts` are defects that rejected their part."""

    def percentile(self, percent: float) -> float | None:
        """The middle of the bin that holds it."""
        if not self.counts.any():
            return None
        running = self.counts.cumsum()
        index = int(np.searchsorted(running, running[-1] * percent / 100))
        return float(np.sqrt(self.edges[index] * self.edges[index + 1]))


@dataclass(frozen=True)
class ClassFigures:
    label: str
    parts: int
    """How many it rejected. A part rejected for two classes counts in both."""
    sizes: dict[str, Histogram]
    """By measure, such as `length_mm`. Measures that no defect has are left out."""
    places: Integers
    """Defects by sector, clockwise from three o'clock, and by step of `Statistics.ring_step`."""


@dataclass(frozen=True)
class Statistics:
    wanted: PartFilter
    grain: Grain
    periods: tuple[Period, ...]
    counts: Integers
    """For each period: the passes, fails and errors that match."""
    inspected: Integers
    """For each period: all its parts, whatever verdict, station or class is asked for."""
    seconds: Floats
    """How much of each period lies within the filter, between the first part and the last."""
    first: datetime | None
    last: datetime | None
    versions: tuple[RecipeVersion, ...]
    """Oldest first."""
    classes: tuple[ClassFigures, ...]
    """The commonest cause first."""
    cycle_ms: Histogram
    ring_step: float

    @property
    def total(self) -> Counts:
        return Counts(*self.counts.sum(0).tolist())

    @property
    def rejected(self) -> Integers:
        return self.counts[:, 1:].sum(1)

    @property
    def narrowed(self) -> bool:
        """Whether the yield counts only some of the rejects."""
        wanted = self.wanted
        return (wanted.verdict, wanted.station, wanted.label) != (None, None, None)

    @property
    def control(self) -> ControlChart:
        return laney_chart(self.rejected, self.inspected)

    def yield_share(self, period: int | slice = slice(None)) -> float | None:
        inspected = self.inspected[period].sum()
        return float(1 - self.counts[period, 1:].sum() / inspected) if inspected else None

    def per_hour(self, period: int | slice = slice(None)) -> float | None:
        """Throughput, with stops included. A few seconds give no rate."""
        seconds = self.seconds[period].sum()
        return (
            float(3600 * self.inspected[period].sum() / seconds) if seconds > MIN_RATE_S else None
        )

    def limit(self, label: str, measure: str) -> tuple[float, RecipeVersion] | None:
        """The size limit in the newest of `versions` that names the class, if it has one."""
        for version in reversed(self.versions):
            if name_key(label) in map(name_key, version.standard.classes):
                rule, _ = version.standard.rule(label, self.wanted.station or "", None)
                return (size, version) if (size := getattr(rule, measure, 0)) else None
        return None

    def telling_measure(self, found: ClassFigures) -> str:
        """The first measure that the class has a limit on, or else its length."""
        return max(found.sizes, key=lambda measure: self.limit(found.label, measure) is not None)

    def places(self) -> Integers:
        """Of all classes together."""
        return np.sum([found.places for found in self.classes], axis=0)

    def period_name(self, index: int, year: bool = False) -> str:
        period = self.periods[index]
        start = period.start.astimezone()
        day = f"{start:%Y-%m-%d}" if year else f"{start:%m-%d}"
        if self.grain in (Grain.SHIFT, Grain.DAY):
            return f"{day} {period.name}".strip()
        short = not year and (self.periods[-1].start - self.periods[0].start).days == 0
        return f"{start:%H:%M}" if short else f"{day} {start:%H:%M}"
