"""Counts, yield, its trend and the commonest defects."""

import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QProgressBar, QSizePolicy, QWidget

from ringsight.domain.inspection import Verdict
from ringsight.domain.records import percent
from ringsight.line.snapshot import Snapshot
from ringsight.ui.names import class_name
from ringsight.ui.tasks import Tasks
from ringsight.ui.theme import colours, set_style
from ringsight.ui.widgets import Card, Figure, Label, column, row

TREND_PARTS = 50
_TOP_DEFECTS = 3
_STACK_FROM_PX = 350


def moving_yield(verdicts: Sequence[Verdict]) -> NDArray[np.float64]:
    """At each part, the percentage that passed of it and those before, `TREND_PARTS` at most."""
    passed = np.cumsum([0, *(verdict is Verdict.PASS for verdict in verdicts)])
    ends = np.arange(1, len(passed))
    starts = np.maximum(ends - TREND_PARTS, 0)
    return 100.0 * (passed[ends] - passed[starts]) / (ends - starts)


class Trend(QWidget):
    """pyqtgraph is imported on a thread, so that the window neither waits nor stalls for it."""

    def __init__(self) -> None:
        super().__init__()
        self.curve: Any = None
        self._plot: Any = None
        self._verdicts: tuple[Verdict, ...] = ()
        self._layout = column()
        self.setLayout(self._layout)
        self.setMinimumHeight(64)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        Tasks(self).run(lambda _: importlib.import_module("ringsight.ui.plots"), self._build)

    def _build(self, plots: Any) -> None:
        self._plot = plots.Plot()
        self._plot.hideAxis("bottom")
        self._plot.getAxis("left").setWidth(30)
        accent = colours().accent
        self.curve = self._plot.plot(
            pen=plots.pen(accent, 1.6), fillLevel=0, fillBrush=plots.brush(accent, 0.12)
        )
        self._layout.addWidget(self._plot)
        self._draw()

    def show_verdicts(self, verdicts: tuple[Verdict, ...]) -> None:
        if verdicts != self._verdicts:
            self._verdicts = verdicts
            self._draw()

    def _draw(self) -> None:
        if self._plot is None:
            return
        shares = moving_yield(self._verdicts)
        # Once there are enough, the first ones go: they rest on too few parts.
        shares = shares[max(0, min(TREND_PARTS - 1, len(shares) - TREND_PARTS)) :]
        floor = min(90, int(shares.min(initial=100) // 10 * 10))
        self.curve.setData(shares, fillLevel=floor)
        self._plot.getAxis("left").setTicks([[(floor, str(floor)), (100, "100")]])
        room = (100 - floor) * 0.17
        self._plot.setRange(
            xRange=(0, max(len(shares) - 1, 1)), yRange=(floor - room, 100 + room), padding=0
        )


class FiguresCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(212)
        self.yield_ = Figure(self.tr("Yield"))
        self.rate = Figure(self.tr("Parts a minute"))
        self.passed = Figure(self.tr("✓ Pass"))
        self.failed = Figure(self.tr("✗ Fail"))
        self.errors = Figure(self.tr("⚠ Error"))
        counts = (self.passed, self.failed, self.errors)
        for figure in counts:
            set_style(figure.value, role="title")
        grid = QGridLayout()
        grid.setSpacing(6)
        grid.addWidget(self.yield_, 0, 0, 1, 2)
        grid.addWidget(self.rate, 0, 2)
        for place, figure in enumerate(counts):
            grid.addWidget(figure, 1, place)
            grid.setColumnStretch(place, 1)
        self.trend = Trend()
        self.defects = [_DefectBar() for _ in range(_TOP_DEFECTS)]
        about = self.tr("Yield of the last {count}, %").format(count=TREND_PARTS)
        trend = column(Label(about, "caption", elide=True), (self.trend, 1), spacing=2)
        top = Label(self.tr("Top defects"), "caption")
        defects = column(top, *self.defects, None, spacing=4)
        self.body.addLayout(grid)
        self.body.addSpacing(2)
        self._charts = row((trend, 1), (defects, 1), spacing=16)
        self.body.addLayout(self._charts, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall, direction = self.height() >= _STACK_FROM_PX, QBoxLayout.Direction
        self._charts.setDirection(direction.TopToBottom if tall else direction.LeftToRight)
        self._charts.setStretch(1, 0 if tall else 1)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        counts = snapshot.counts
        low = (counts.yield_share or 0) < snapshot.version.recipe.line.min_yield
        self.yield_.set(percent(counts.yield_share), "fail" if low and counts.total else None)
        self.rate.set(f"{snapshot.parts_per_minute:.0f}")
        self.passed.set(f"{counts.passed:,}")
        self.failed.set(f"{counts.failed:,}")
        self.errors.set(f"{counts.errors:,}", "error" if counts.errors else None)
        self.trend.show_verdicts(snapshot.recent)
        top = sorted(snapshot.defects.items(), key=lambda pair: -pair[1])
        for place, bar in enumerate(self.defects):
            bar.setVisible(place < len(top))
            if place < len(top):
                bar.show_defect(*top[place], most=top[0][1])


class _DefectBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.count = Label(role="small", elide=True), Label(role="small")
        self.bar = QProgressBar(textVisible=False)
        set_style(self.bar, kind="share")
        self.setLayout(column(row((self.name, 1), self.count, spacing=6), self.bar, spacing=1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)

    def show_defect(self, label: str, count: int, most: int) -> None:
        self.name.setText(class_name(label))
        self.count.setText(f"{count:,}")
        self.bar.setValue(round(100 * count / max(most, 1)))
