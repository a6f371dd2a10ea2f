"""A table of records, newest first, that reads the next page as it is scrolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableView

from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import plain_tip, style_table

PAGE_ROWS = 100
Fetch = Callable[[Any], Sequence[Any]]
"""Runs on a thread. Gives up to `PAGE_ROWS` records after the one passed, or the first for None."""
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_WIDEST_PX, _PADDING_PX = 280, 26


@dataclass(frozen=True)
class Column:
    heading: str
    text: Callable[[Any], str]
    colour: Callable[[Any], str | None] = lambda _: None


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.records: list[Any] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.columns[section].heading
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        column, record = self.columns[index.column()], self.records[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return column.text(record)
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(column.text(record))
        if role == Qt.ItemDataRole.ForegroundRole and (colour := column.colour(record)):
            return QColor(colour)
        return None


class RecordTable(QTableView):
    loaded = Signal()
    """The first page has come."""
    chosen = Signal(object)

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__()
        self.tasks = Tasks(self)
        self._model = _Model(columns, self)
        self._fetch: Fetch | None = None
        self._widths = [0] * len(columns)
        self.setModel(self._model)
        style_table(self)
        self.selectionModel().currentRowChanged.connect(self._moved)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def records(self) -> list[Any]:
        return self._model.records

    @property
    def selected(self) -> list[Any]:
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.records[row] for row in rows]

    def load(self, fetch: Fetch) -> None:
        def done(records: Sequence[Any]) -> None:
            self.set_records(records)
            self._fetch = fetch if len(records) == PAGE_ROWS else None
            self.loaded.emit()

        self._fetch = None
        self.tasks.run(lambda _: fetch(None), done, key="page")

    def set_records(self, records: Sequence[Any]) -> None:
        self._model.beginResetModel()
        self._model.records = list(records)
        self._model.endResetModel()
        for number, column in enumerate(self._model.columns):
            texts = {column.heading, *map(column.text, records[:PAGE_ROWS])}
            widest = max(map(self.fontMetrics().horizontalAdvance, texts))
            self._widths[number] = min(widest, _WIDEST_PX) + _PADDING_PX
        for number, width in enumerate(self._widths[:-1]):
            self.setColumnWidth(number, width)

    def shrink_to_fit(self) -> None:
        self.horizontalHeader().setStretchLastSection(False)
        self.setColumnWidth(len(self._widths) - 1, self._widths[-1])
        self.setFixedWidth(sum(self._widths) + self.verticalScrollBar().sizeHint().width() + 4)

    def _moved(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.records[index.row()])

    def _scrolled(self, position: int) -> None:
        bar, fetch = self.verticalScrollBar(), self._fetch
        if fetch is None or position < bar.maximum() - bar.pageStep():
            return

        def done(records: Sequence[Any]) -> None:
            if records:
                first = len(self.records)
                self._model.beginInsertRows(_ROOT, first, first + len(records) - 1)
                self.records.extend(records)
                self._model.endInsertRows()
            self._fetch = fetch if len(records) == PAGE_ROWS else None

        self._fetch, last = None, self.records[-1]
        self.tasks.run(lambda _: fetch(last), done, key="page")
