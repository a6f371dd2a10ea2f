"""A small table of text that is only read."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from ringsight.ui.theme import TOUCH_PX
from ringsight.ui.widgets import plain_tip, style_table

_ROW_PX = 30
_COLUMN_PX = 140
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def points(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.1f}"


class Table(QTableWidget):
    """The first column holds names and takes the spare room. The others hold figures."""

    def __init__(self) -> None:
        super().__init__()
        style_table(self)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalHeader().setMinimumSectionSize(_ROW_PX)
        self.horizontalHeader().setStretchLastSection(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """Rows that are only read may shrink, so that all show. In a wide table, figures spread."""
        share = self.viewport().width() // (self.columnCount() + 3)
        self.horizontalHeader().setMinimumSectionSize(min(share, _COLUMN_PX))
        room = self.viewport().height() // max(1, self.rowCount())
        touched = self.selectionMode() != self.SelectionMode.NoSelection
        height = TOUCH_PX if touched else min(max(room, _ROW_PX), TOUCH_PX)
        self.verticalHeader().setDefaultSectionSize(height)

    def fill(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.clear()
        self.setRowCount(len(rows))
        self.setColumnCount(len(headings))
        for column, heading in enumerate(headings):
            self.setHorizontalHeaderItem(column, _cell(heading, column))
            for index, row in enumerate(rows):
                self.setItem(index, column, _cell(row[column], column))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._fit()


def _cell(text: str, column: int) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
    item.setTextAlignment(side | _MIDDLE)
    item.setToolTip("" if column else plain_tip(text))
    return item
