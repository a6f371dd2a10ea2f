"""An evaluation's precision and recall curves, and its confusion matrix."""

import html
import itertools
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ringsight.offline.evaluation.evaluating import Evaluation
from ringsight.offline.evaluation.precision import RECALLS
from ringsight.ui.models.gallery import Gallery
from ringsight.ui.models.table import points
from ringsight.ui.names import class_name
from ringsight.ui.plots import Plot, brush, pen
from ringsight.ui.theme import colours
from ringsight.ui.widgets import Card, row

_MOST_CLASSES = 16
_CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PrecisionPlot(Plot):
    def __init__(self) -> None:
        super().__init__(self.tr("Recall, %"), self.tr("Precision, %"))
        backing = brush(colours().panel, 0.8)
        self.addLegend(offset=(12, -12), labelTextColor=colours().text, brush=backing)
        self.setRange(xRange=(0, 100), yRange=(0, 100))

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self.clear()
        # By name, so that a class has one colour in both charts of a comparison.
        scores = sorted(
            (c for c in evaluation.classes if c.labels), key=lambda c: c.name.casefold()
        )
        styles = itertools.product((False, True), colours().series)
        for score, (dashed, colour) in zip(scores, styles, strict=False):
            name = html.escape(f"{class_name(score.name)[:30]} {points(score.ap50)}")
            line = pen(colour, dashed=dashed)
            self.plot(100 * RECALLS, 100 * np.array(score.curve), pen=line, name=name)


class ConfusionMatrix(QWidget):
    """Where class names are too long to head the columns, those carry the rows' numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.counts = np.zeros((1, 1), np.int64)
        self._names: list[str] = []

    def show_evaluation(self, evaluation: Evaluation) -> None:
        counts = evaluation.confusion
        busiest = np.argsort(-(counts.sum(0) + counts.sum(1))[:-1], kind="stable")[:_MOST_CLASSES]
        kept = [*sorted(busiest), len(counts) - 1]
        self.counts = counts[np.ix_(kept, kept)]
        self._names = [class_name(evaluation.classes[index].name) for index in kept[:-1]]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, size = colours(), len(self.counts)
        left, top = min(150, self.width() // 3), 52
        width = min((self.width() - left) / size, 130)
        height = min((self.height() - top) / size, 90)
        left += max(0, int(self.width() - 2 * left - width * size) // 2)
        none = self.tr("None")
        rows = headings = [*self._names, none]
        if any(self.fontMetrics().horizontalAdvance(name) > width - 6 for name in self._names):
            rows = [*(f"{name}  {n}" for n, name in enumerate(self._names, 1)), none]
            headings = [*map(str, range(1, size)), none]
        with QPainter(self) as painter:
            painter.setPen(theme.muted)
            painter.drawText(QRectF(left, 0, width * size, 24), _CENTRE, self.tr("Found as"))
            painter.drawText(QRectF(0, 24, left - 10, 28), _RIGHT, self.tr("Labelled as"))
            painter.setPen(theme.text)
            for index, (name, heading) in enumerate(zip(rows, headings, strict=True)):
                name = painter.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideMiddle, left - 10
                )
                painter.drawText(QRectF(0, top + index * height, left - 10, height), _RIGHT, name)
                painter.drawText(QRectF(left + index * width, 24, width, 28), _CENTRE, heading)
            for (y, x), count in np.ndenumerate(self.counts):
                cell = QRectF(left + x * width, top + y * height, width - 2, height - 2)
                painter.fillRect(cell, brush(theme.raised))
                if count:
                    strength = 0.12 + 0.5 * count / self.counts.max()
                    painter.fillRect(cell, brush(theme.accent if x == y else theme.fail, strength))
                    painter.drawText(cell, _CENTRE, str(count))


Chart = TypeVar("Chart", PrecisionPlot, ConfusionMatrix, Gallery)


class SideBySide(QWidget, Generic[Chart]):
    """One chart for each of one or two evaluations."""

    def __init__(self, make: Callable[[], Chart]) -> None:
        super().__init__()
        self.charts: list[Chart] = [make(), make()]
        self.cards = [Card(" "), Card(" ")]
        for card, chart in zip(self.cards, self.charts, strict=True):
            card.body.addWidget(chart, 1)
        self.setLayout(row(*((card, 1) for card in self.cards)))

    def show_evaluations(self, evaluations: Sequence[Evaluation]) -> None:
        self.cards[1].setVisible(len(evaluations) > 1)
        for card, chart, evaluation in zip(self.cards, self.charts, evaluations, strict=False):
            card.title.setText(evaluation.model.manifest.name)
            chart.show_evaluation(evaluation)
