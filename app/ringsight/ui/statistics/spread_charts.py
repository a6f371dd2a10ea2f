"""Charts of how sizes, times and places are spread."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsEllipseItem, QGraphicsPathItem

from ringsight.domain.statistics import Histogram, Integers
from ringsight.ui.plots import Plot, brush, pen
from ringsight.ui.statistics.period_charts import whole_ticks
from ringsight.ui.theme import colours


class HistogramChart(Plot):
    """On a logarithmic x axis, with named lines such as a limit."""

    def draw(self, histogram: Histogram | None, lines: Sequence[tuple[float, str]] = ()) -> None:
        self.clear()
        if histogram is None or not histogram.counts.any():
            self.getAxis("bottom").setTicks([[]])
            whole_ticks(self, 0)
            return
        theme, edges = colours(), np.log10(histogram.edges)
        ends = [edges[0], edges[-1], *(math.log10(value) for value, _ in lines)]
        margin = max(0.08, (0.7 - np.ptp(ends)) / 2)
        low, high, top = min(ends) - margin, max(ends) + margin, histogram.counts.max() * 1.25
        self.setRange(xRange=(low, high), yRange=(0, top), padding=0)
        whole_ticks(self, top)
        steps = (1,) if high - low > 3 else (1, 2, 5) if high - low > 1.2 else (1, 1.5, 2, 3, 5, 7)
        values = [n * 10.0**e for e in range(math.floor(low), math.ceil(high)) for n in steps]
        self.getAxis("bottom").setTicks([[(math.log10(value), f"{value:g}") for value in values]])
        for counts, colour in ((histogram.counts, theme.faint), (histogram.rejecting, theme.fail)):
            look = {"brush": brush(colour), "pen": pg.mkPen(None)}
            self.addItem(pg.BarGraphItem(x0=edges[:-1], x1=edges[1:], height=counts, **look))
        for number, (value, name) in enumerate(lines):
            self.addItem(pg.InfiniteLine(math.log10(value), 90, pen(theme.text, 1, dashed=True)))
            rightward = math.log10(value) < low + 0.7 * (high - low)
            text = pg.TextItem(name, theme.text, anchor=(0 if rightward else 1, 0))
            text.setPos(math.log10(value), top * (1 - 0.06 * number))
            self.addItem(text)


class RingChart(Plot):
    """The part as the camera sees it, shaded by the number of defects in each place."""

    SHADES = 8

    def __init__(self) -> None:
        super().__init__()
        for side in ("left", "bottom"):
            self.hideAxis(side)
        self.setAspectLocked(True)
        self.getViewBox().invertY(True)
        self.setRange(xRange=(-1.3, 1.3), yRange=(-1.3, 1.3), padding=0)

    def draw(self, places: Integers, ring_step: float) -> None:
        theme = colours()
        self.clear()
        sweep = 360 / len(places)
        shades = [QPainterPath() for _ in range(self.SHADES)]
        most = places.max()
        for sector, ring in np.argwhere(places).tolist():
            path = shades[math.ceil(self.SHADES * places[sector, ring] / most) - 1]
            inner, outer = _square(ring * ring_step), _square((ring + 1) * ring_step)
            # Qt counts angles against the clock.
            path.arcMoveTo(outer, -sector * sweep)
            path.arcTo(outer, -sector * sweep, -sweep)
            path.arcTo(inner, -(sector + 1) * sweep, sweep)
            path.closeSubpath()
        for number, path in enumerate(shades, 1):
            item = QGraphicsPathItem(path)
            item.setBrush(brush(theme.accent, 0.2 + 0.8 * number / self.SHADES))
            item.setPen(pg.mkPen(None))
            self.addItem(item)
        for radius in (0.5, 0.75, 1):
            circle = QGraphicsEllipseItem(_square(radius))
            circle.setPen(pen(theme.muted if radius == 1 else theme.border, 1))
            self.addItem(circle)
        marks = [
            (f"{d}°", 1.17 * math.cos(a := math.radians(d)), 1.13 * math.sin(a))
            for d in range(0, 360, 90)
        ]
        for name, x, y in (*marks, ("0.5 R", 0, -0.42), ("0.75 R", 0, -0.67)):
            text = pg.TextItem(name, theme.muted, anchor=(0.5, 0.5))
            text.setPos(x, y)
            self.addItem(text)


def _square(radius: float) -> QRectF:
    return QRectF(-radius, -radius, 2 * radius, 2 * radius)
