"""What a labelled folder holds."""

import html

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from ringsight.offline.labels.survey import ClassCount, Survey
from ringsight.ui.models.table import Table
from ringsight.ui.names import class_name, message_text
from ringsight.ui.plots import Plot, brush, pen
from ringsight.ui.theme import TOUCH_PX, colours
from ringsight.ui.widgets import Card, Figure, Progress, button, row, set_enabled

_LINES_SHOWN = 200
_PLOT_FROM_PX = 520
"""The sizes are plotted where the table leaves this much of the card."""
_MOST_DOTS = 1000


class SurveyCard(Card):
    rename_asked = Signal(str)
    good_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__(" ")
        self._classes: list[str] = []
        captions = (self.tr("Bad"), self.tr("Good"), self.tr("To train on"), self.tr("Held out"))
        self.figures = [Figure(caption) for caption in captions]
        self.table = Table()
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.itemSelectionChanged.connect(self._update_buttons)
        self.rename = button(self.tr("Rename…"), lambda: self.rename_asked.emit(self._chosen()))
        self.good = button(self.tr("Means good"), lambda: self.good_asked.emit(self._chosen()))
        self.reset = button(self.tr("Undo changes"), kind="quiet")
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setMinimumHeight(88)
        self.notes.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.progress = Progress()
        self.sizes = Plot(self.tr("A box's longer side, px"), self.tr("Shorter side, px"))
        self.sizes.addLegend(
            offset=(8, 4), labelTextColor=colours().muted, pen=pen(colours().border, 1), colCount=2
        )
        self.body.addWidget(self.progress)
        self.body.addLayout(row(*self.figures))
        self.body.addWidget(self.table, 20)
        self.body.addLayout(row(self.rename, self.good, None, self.reset, spacing=8))
        self.body.addWidget(self.sizes, 3)
        self.body.addWidget(self.notes, 1)
        self.show_survey(None)

    def show_survey(self, found: Survey | None) -> None:
        classes = found.classes if found else []
        self._classes = [each.name for each in classes]
        rows = []
        for each in classes:
            least, median = np.percentile(each.sizes_px, (0, 50), axis=0)
            counts = map(str, (each.train_boxes, each.val_boxes))
            sizes = (f"{width:.0f} × {length:.0f}" for width, length in (least, median))
            rows.append([class_name(each.name), *counts, *sizes])
        headings = (self.tr("Class"), self.tr("Train"), self.tr("Held out"))
        self.table.fill((*headings, self.tr("Least, px"), self.tr("Median, px")), rows)
        self._plot(classes)
        values = ["–"] * 4
        if found:
            bad = sum(bool(sample.bad) for sample in found.samples)
            totals = (bad, len(found.samples) - bad, len(found.of("train")), len(found.of("val")))
            values = [str(total) for total in totals]
        for figure, value in zip(self.figures, values, strict=True):
            figure.set(value)
        self.notes.setPlainText("\n".join(self._notes(found)[:_LINES_SHOWN]) if found else "")
        self._update_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        self.table.setMaximumHeight(table_px := TOUCH_PX * (len(self._classes) + 1))
        has_colours = 0 < len(self._classes) <= len(colours().series)
        self.sizes.setVisible(has_colours and self.height() - table_px > _PLOT_FROM_PX)

    def _plot(self, classes: list[ClassCount]) -> None:
        self.sizes.clear()
        self._make_room()
        for each, colour in zip(classes, colours().series, strict=False):
            shorter, longer = each.sizes_px[:: len(each.sizes_px) // _MOST_DOTS + 1].T
            dots = {"symbolSize": 6, "symbolPen": None, "symbolBrush": brush(colour, 0.6)}
            name = html.escape(class_name(each.name)[:20])
            self.sizes.plot(longer, shorter, pen=None, symbol="o", name=name, **dots)

    def _notes(self, found: Survey) -> list[str]:
        notes = [f"⚠ {message_text(problem)}" for problem in found.labelled.problems]
        alike = self.tr("Held-out images much like a training image, which may flatter: {count}.")
        counted = (
            (found.labelled.unlabelled, self.tr("Images with no label file: {count}.")),
            (found.unboxed, self.tr("Bad images without a box, not learnt from: {count}.")),
            (found.near_copies, alike),
        )
        notes += [text.format(count=count) for count, text in counted if count]
        if found.split_is_automatic:
            notes.append(self.tr("The held-out images were chosen with near-duplicates together."))
        if found.samples and not found.of("val"):
            notes.append(self.tr("⚠ Too few images to hold any out: the figures will flatter."))
        notes.append(
            self.tr("Duplicates across the splits: {count}.").format(count=len(found.copies))
        )
        repeats = self.tr("⚠ {held} repeats {trained}")
        return notes + [repeats.format(held=b.name, trained=a.name) for a, b in found.copies]

    def _chosen(self) -> str:
        rows = self.table.selectionModel().selectedRows()
        return self._classes[rows[0].row()] if rows and self._classes else ""

    def _update_buttons(self) -> None:
        for each in (self.rename, self.good):
            set_enabled(each, None if self._chosen() else self.tr("Touch a class first"))
