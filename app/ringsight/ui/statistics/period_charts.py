"""Charts with one bar or point a period, and the Pareto chart. A touch names what was hit."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from ringsight.domain.inspection import Verdict
from ringsight.domain.statistics import Statistics
from ringsight.ui.names import class_name
from ringsight.ui.plots import Plot, brush, pen
from ringsight.ui.theme import colours

_LEAST_PLACES = 6
_CROWDED = 200
"""From this many periods on, charts go without dots, gaps and smoothing, and draw far faster."""


class PlacesPlot(Plot):
    """Its x axis is a row of named places, of which as many are labelled as fit."""

    touched = Signal(int)

    def __init__(self, y_label: str) -> None:
        super().__init__(y_label=y_label)
        self.getAxis("left").setWidth(64)
        self.scene().sigMouseClicked.connect(self._clicked)
        self._names: Sequence[str] = ()

    def set_places(self, names: Sequence[str], top: float) -> None:
        self.clear()
        self._names = names
        self.setAntialiasing(len(names) < _CROWDED)
        self.setXRange(-0.6, max(len(names), _LEAST_PLACES) - 0.4, padding=0)
        self.setYRange(0, top, padding=0)
        self._label_places()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "_names" in vars(self):  # pyqtgraph resizes itself while it is being built.
            self._label_places()

    def _label_places(self) -> None:
        widest = max(map(self.fontMetrics().horizontalAdvance, self._names[:50]), default=1) + 16
        each = max(self.width() - 70, 1) / max(len(self._names), _LEAST_PLACES)
        step = math.ceil(widest / each)
        self.getAxis("bottom").setTicks([list(enumerate(self._names))[step // 2 :: step]])

    def _clicked(self, event: Any) -> None:
        box = self.getViewBox()
        place = round(box.mapSceneToView(event.scenePos()).x())
        if box.sceneBoundingRect().contains(event.scenePos()) and 0 <= place < len(self._names):
            self.touched.emit(place)


def whole_ticks(plot: Plot, top: float) -> None:
    """Counts have no halves, and read better as 20,000 than as 2e+04."""
    rough = max(top / 4, 1)
    decade = 10 ** int(math.log10(rough))
    step = next(decade * n for n in (1, 2, 5, 10) if decade * n >= rough)
    plot.getAxis("left").setTicks([[(n, f"{n:,}") for n in range(0, int(top) + 1, step)]])


def bar_colours() -> dict[Verdict, str]:
    """From the axis upward: rejects stand on it, where their heights can be compared."""
    theme = colours()
    return {Verdict.FAIL: theme.fail, Verdict.ERROR: theme.error_fill, Verdict.PASS: theme.faint}


class CountsChart(PlacesPlot):
    def draw(self, figures: Statistics, names: Sequence[str]) -> None:
        counts = figures.counts
        top = max(counts.sum(1).max(), 1) * 1.06
        self.set_places(names, top)
        whole_ticks(self, top)
        places, below = np.arange(len(counts)), np.zeros(len(counts))
        for verdict, colour in bar_colours().items():
            heights = counts[:, list(Verdict).index(verdict)]
            look = {"brush": brush(colour), "pen": pg.mkPen(None)}
            width = 0.8 if len(counts) < _CROWDED else 1.05
            self.addItem(pg.BarGraphItem(x=places, y0=below, height=heights, width=width, **look))
            below = below + heights


class ControlPlot(PlacesPlot):
    def draw(self, figures: Statistics, names: Sequence[str]) -> None:
        theme, chart = colours(), figures.control
        shares, places = 100 * chart.shares, np.arange(len(names), dtype=float)
        self.set_places(names, np.nanmax([*shares, *(100 * chart.upper), 1]) * 1.12)
        self.addItem(pg.InfiniteLine(100 * chart.centre, 0, pen(theme.muted, 1)))
        steps = np.column_stack([places - 0.5, places + 0.5]).ravel()
        for limit in (chart.upper, chart.lower):
            if not np.isnan(limit).all():
                line = pen(theme.muted, 1, dashed=True)
                self.addItem(
                    pg.PlotCurveItem(steps, 100 * limit.repeat(2), pen=line, connect="finite")
                )
        known, out = ~np.isnan(shares), chart.out_of_control
        line = pen(theme.accent, 2 if len(names) < _CROWDED else 1)
        self.addItem(pg.PlotCurveItem(places[known], shares[known], pen=line))
        dots = known if len(names) < _CROWDED else known & False
        for chosen, symbol, size, colour in (
            (dots, "o", 7, theme.accent),
            (out, "d", 16, theme.fail),
        ):
            look = {"symbol": symbol, "size": size, "brush": brush(colour), "pen": None}
            self.addItem(pg.ScatterPlotItem(places[chosen], shares[chosen], **look))


class ParetoChart(Plot):
    """The bars lie, so that long class names fit."""

    touched = Signal(str)
    MOST_CLASSES = 12

    def __init__(self, x_label: str) -> None:
        super().__init__(x_label)
        self.getPlotItem().showGrid(x=False, y=False)
        self.getViewBox().invertY(True)
        self.getAxis("bottom").setTicks([[]])
        self.scene().sigMouseClicked.connect(self._clicked)
        self._labels: list[str] = []

    def draw(self, figures: Statistics) -> None:
        theme = colours()
        causes = [found for found in figures.classes if found.parts]
        total, running = sum(found.parts for found in causes), 0
        causes = causes[: self.MOST_CLASSES]
        self.clear()
        self._labels = [found.label for found in causes]
        self.getAxis("left").setTicks(
            [[(n, class_name(c.label)[:20]) for n, c in enumerate(causes)]]
        )
        top = causes[0].parts * 1.55 if causes else 1
        self.setRange(xRange=(0, top), yRange=(-0.6, max(len(causes), 5) - 0.4), padding=0)
        for place, found in enumerate(causes):
            running += found.parts
            look = {"brush": brush(theme.accent), "pen": pg.mkPen(None)}
            self.addItem(pg.BarGraphItem(x0=[0], y=[place], width=found.parts, height=0.6, **look))
            text = pg.TextItem(
                f"{found.parts:,}  ({running / total:.0%})", theme.text, anchor=(0, 0.5)
            )
            text.setPos(found.parts, place)
            self.addItem(text)

    def _clicked(self, event: Any) -> None:
        place = round(self.getViewBox().mapSceneToView(event.scenePos()).y())
        if 0 <= place < len(self._labels):
            self.touched.emit(self._labels[place])
