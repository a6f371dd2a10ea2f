"""The three views of a filter's figures: yield, defects and cycle time."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ringsight.domain.records import percent
from ringsight.domain.shifts import Grain
from ringsight.domain.statistics import MIN_CONTROL_POINTS, Statistics
from ringsight.ui.choice import Choice
from ringsight.ui.history.table import Column, RecordTable
from ringsight.ui.names import class_name, verdict_word
from ringsight.ui.statistics.period_charts import ControlPlot, CountsChart, ParetoChart, bar_colours
from ringsight.ui.statistics.spread_charts import HistogramChart, RingChart
from ringsight.ui.theme import colours
from ringsight.ui.widgets import Card, EmptyState, Label, column, row, stack


def whole(number: float | None) -> str:
    return "–" if number is None else f"{number:,.0f}"


class View(QWidget):
    opened = Signal(object)
    """The filter of the parts behind what was touched."""
    figures: Statistics

    def draw(self, figures: Statistics) -> None:
        self.figures = figures


def _card(title: str, chart: QWidget, *beside: QWidget) -> Card:
    card = Card(title)
    for widget in beside:
        card.header.addWidget(widget)
    card.body.addWidget(chart, 1)
    return card


class YieldView(View):
    def __init__(self) -> None:
        super().__init__()
        self.counts, self.control = (
            CountsChart(self.tr("Parts")),
            ControlPlot(self.tr("Rejected, %")),
        )
        self.table = RecordTable(self._columns())
        self.table.clicked.connect(lambda index: self._open(self.table.records[index.row()]))
        self.counts.touched.connect(self._open)
        self.control.touched.connect(self._open)
        key = []
        for verdict, colour in bar_colours().items():
            key += [swatch := Label("■"), Label(verdict_word(verdict), "caption")]
            swatch.setStyleSheet(f"color: {colour}")
        self.counts_card = _card(self.tr("Parts"), self.counts, *key)
        self.control_note = Label(role="caption")
        control = _card(self.tr("Control chart (Laney p′)"), self.control, self.control_note)
        self.setLayout(row((column((self.counts_card, 1), (control, 1)), 1), self.table))

    def draw(self, figures: Statistics) -> None:
        scrolled = self.table.verticalScrollBar().value()
        self.table.set_records([])
        super().draw(figures)
        self._out = figures.control.out_of_control
        names = [figures.period_name(index) for index in range(len(figures.periods))]
        self.counts.draw(figures, names)
        self.control.draw(figures, names)
        self.table.set_records(figures.inspected.nonzero()[0][::-1].tolist())
        self.table.shrink_to_fit()
        self.table.verticalScrollBar().setValue(scrolled)
        titles = {
            Grain.MINUTES: self.tr("Parts by five minutes"),
            Grain.HOUR: self.tr("Parts by hour"),
            Grain.SHIFT: self.tr("Parts by shift"),
            Grain.DAY: self.tr("Parts by day"),
        }
        days = dict.fromkeys(
            f"{t.astimezone():%Y-%m-%d}" for t in (figures.first, figures.last) if t
        )
        self.counts_card.title.setText(f"{titles[figures.grain]}, {' – '.join(days)}")
        out = int(self._out.sum())
        if np.isnan(figures.control.upper).all():
            note = self.tr("Limits need {count} periods").format(count=MIN_CONTROL_POINTS)
        else:
            note = self.tr("◆ {count} out of control") if out else self.tr("✓ In control")
        self.control_note.setText(note.format(count=out))
        self.control_note.set_tone("fail" if out else None)

    def _columns(self) -> list[Column]:
        def share(index: int) -> str:
            return percent(self.figures.yield_share(index)) + (" ◆" if self._out[index] else "")

        return [
            Column(self.tr("From"), lambda n: self.figures.period_name(n)),
            Column(self.tr("Pass"), lambda n: whole(self.figures.counts[n, 0])),
            Column(self.tr("Fail"), lambda n: whole(self.figures.counts[n, 1])),
            Column(self.tr("Error"), lambda n: whole(self.figures.counts[n, 2])),
            Column(self.tr("Yield"), share, lambda n: colours().fail if self._out[n] else None),
            Column(self.tr("Per hour"), lambda n: whole(self.figures.per_hour(n))),
        ]

    def _open(self, index: int) -> None:
        wanted, period = self.figures.wanted, self.figures.periods[index]
        since = max(period.start, wanted.since or period.start)
        self.opened.emit(
            replace(wanted, since=since, until=min(period.end, wanted.until or period.end))
        )


class DefectsView(View):
    def __init__(self) -> None:
        super().__init__()
        self.pareto = ParetoChart(self.tr("Parts rejected (running share)"))
        self.pareto.touched.connect(self._open)
        self.sizes, self.ring = HistogramChart(y_label=self.tr("Defects")), RingChart()
        self.label, self.measure = Choice(self.tr("Class")), Choice(self.tr("Measure"))
        self.ring_label = Choice(self.tr("Class"))
        self.label.activated.connect(lambda: self._draw_sizes(keep_measure=False))
        self.measure.activated.connect(lambda: self._draw_sizes(keep_measure=True))
        self.ring_label.activated.connect(self._draw_ring)
        self.size_note = Label(role="caption", elide=True)
        self.ring_note = Label(role="caption", elide=True)
        sizes = _card(self.tr("Sizes against the limit"), self.sizes)
        sizes.body.insertLayout(1, row((self.label, 1), (self.measure, 1), spacing=8))
        sizes.body.addWidget(self.size_note)
        self.ring_card = _card(self.tr("Where on the ring"), self.ring)
        self.ring_card.body.insertWidget(1, self.ring_label)
        self.ring_card.body.addWidget(self.ring_note)
        charts = QWidget()
        pareto = _card(self.tr("Causes of rejects"), self.pareto)
        charts.setLayout(row((pareto, 1), (sizes, 1), (self.ring_card, 1)))
        self.stack = stack(EmptyState(self.tr("No defect in these parts"), "", "check"), charts)
        self.setLayout(column(self.stack))

    def draw(self, figures: Statistics) -> None:
        super().draw(figures)
        self.stack.setCurrentIndex(bool(figures.classes))
        if figures.classes:
            before = self.label.value
            names = {found.label: class_name(found.label) for found in figures.classes}
            self.label.fill(names)
            self.ring_label.fill({None: self.tr("All classes"), **names})
            self.ring_card.setVisible(bool(figures.places().any()))
            self.pareto.draw(figures)
            self._draw_sizes(keep_measure=before == self.label.value)
            self._draw_ring()

    def _draw_sizes(self, keep_measure: bool) -> None:
        found = self.figures.classes[self.label.currentIndex()]
        names = {
            "length_mm": self.tr("Length, mm"),
            "width_mm": self.tr("Width, mm"),
            "area_mm2": self.tr("Area, mm²"),
            "length_px": self.tr("Length, pixels"),
        }
        self.measure.fill({measure: names[measure] for measure in found.sizes})
        if found.sizes and not keep_measure:
            self.measure.value = self.figures.telling_measure(found)
        measure = self.measure.value or ""
        note, lines = self.tr("Red rejected its part; grey was tolerated."), []
        if limit := self.figures.limit(found.label, measure):
            size, version = limit
            text = self.tr("limit {size:g} (v{version})").format(size=size, version=version.version)
            lines.append((size, text))
        self.size_note.setText(note)
        self.sizes.draw(found.sizes.get(measure), lines)

    def _draw_ring(self) -> None:
        index = self.ring_label.currentIndex()
        places = self.figures.classes[index - 1].places if index else self.figures.places()
        self.ring.draw(places, self.figures.ring_step)
        note = self.tr("{total:,} defects; the strongest colour is {most:,}.")
        self.ring_note.setText(note.format(total=places.sum(), most=places.max()))

    def _open(self, label: str) -> None:
        self.opened.emit(replace(self.figures.wanted, label=label))


class CycleView(View):
    def __init__(self) -> None:
        super().__init__()
        self.chart = HistogramChart(self.tr("Milliseconds"), self.tr("Parts"))
        self.note = Label(tone="muted")
        title = self.tr("From a part's last trigger to its verdict")
        self.setLayout(column(_card(title, self.chart, self.note)))

    def draw(self, figures: Statistics) -> None:
        super().draw(figures)
        times = {p: figures.cycle_ms.percentile(p) for p in (50, 95, 99, 99.9)}
        self.chart.draw(figures.cycle_ms, [(ms, f"{p} %") for p, ms in times.items() if ms])
        text = self.tr("{share} % within {time} ms")
        self.note.setText(
            "    ".join(text.format(share=p, time=whole(ms)) for p, ms in times.items())
        )
