"""The pictures of the parts whose verdict flips, of the escapes and of the false rejects."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor, QHideEvent, QImage, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ringsight.domain.inspection import Verdict
from ringsight.ui.names import verdict_word
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.theme import colours
from ringsight.ui.tune.pictures import Case, PartDialog, case_of
from ringsight.ui.tune.session import Session
from ringsight.ui.widgets import Card, Label, Segments, plain_tip

Index = QModelIndex | QPersistentModelIndex

_MOST_SHOWN = 500
_MOST_KEPT = 120
_PAUSE_MS = 120
"""Pictures are read once a drag pauses, so that decoding never slows it."""


class _Parts(QAbstractListModel):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session
        self.numbers: list[int] = []
        self.pictures: dict[int, tuple[Case, QImage]] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.numbers)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        number = self.numbers[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return self.caption(number)[0]
        if role == Qt.ItemDataRole.ToolTipRole and number in self.pictures:
            return plain_tip(self.pictures[number][0].part.name)
        return None

    def show(self, numbers: list[int]) -> None:
        if numbers != self.numbers:
            self.beginResetModel()
            self.numbers = numbers
            self.endResetModel()

    def caption(self, number: int) -> tuple[str, str]:
        """Its text and colour. A mistake is called by its name, and only a mistake is coloured."""
        assert self.session.trial
        verdict, theme = self._verdict(number), colours()
        truth = self.session.trial.after.truths[number]
        mistakes: dict[tuple[Verdict, bool | None], tuple[str, str]] = {
            (Verdict.PASS, True): (self.tr("escape"), theme.fail),
            (Verdict.FAIL, False): (self.tr("false reject"), theme.error),
        }
        word, colour = mistakes.get((verdict, truth), (self.truth(number), theme.text))
        return f"{verdict_word(verdict)} · {word}", colour

    def _verdict(self, number: int) -> Verdict:
        trial, comparison = self.session.trial, self.session.comparison
        assert trial and comparison
        if not trial.after.evidence.inspected[number]:
            return Verdict.ERROR
        return Verdict.FAIL if comparison.after.fails[number] else Verdict.PASS

    def truth(self, number: int) -> str:
        assert self.session.trial
        words = {
            True: self.tr("bad part"),
            False: self.tr("good part"),
            None: self.tr("unlabelled"),
        }
        return words[self.session.trial.after.truths[number]]


class _Tile(QStyledItemDelegate):
    def __init__(self, parts: _Parts, view: QListView) -> None:
        super().__init__(view)
        self._parts, self._view = parts, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = self._view.height() - 16
        return QSize(max(136, round(1.4 * (height - 20)) + 8), height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, number = colours(), self._parts.numbers[index.row()]
        tile: QRect = option.rect.adjusted(0, 0, -8, 0)
        area = tile.adjusted(0, 0, 0, -20)
        painter.save()
        painter.fillRect(area, QColor(theme.canvas))
        font = painter.font()
        font.setPixelSize(12)
        painter.setFont(font)
        if loaded := self._parts.pictures.get(number):
            if (image := loaded[1]).isNull():
                painter.setPen(QColor(theme.muted))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.tr("No picture"))
            else:
                target = QRect(0, 0, 1, 1)
                target.setSize(image.size().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
                target.moveCenter(area.center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(target, image)
        text, colour = self._parts.caption(number)
        painter.setPen(QColor(colour))
        painter.drawText(tile, Qt.AlignmentFlag.AlignBottom, text)
        painter.restore()


class PartStrip(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tasks = Tasks(self)
        self._names = {
            "flipped": self.tr("Flipped {n}"),
            "escapes": self.tr("Escapes {n}"),
            "false_rejects": self.tr("False rejects {n}"),
        }
        self.which = Segments(self._names)
        self._picked = False
        self.which.changed.connect(self._pick)
        self.summary = Label(role="caption", elide=True)
        self.header.addWidget(self.which)
        self.header.addWidget(self.summary, 1)
        self.parts = _Parts(session, self)
        self.view = QListView(flow=QListView.Flow.LeftToRight, uniformItemSizes=True)
        self.view.setModel(self.parts)
        self.view.setItemDelegate(_Tile(self.parts, self.view))
        self.view.setResizeMode(QListView.ResizeMode.Adjust)
        self.view.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setMinimumHeight(112)
        self.view.clicked.connect(self._open)
        self.body.addWidget(self.view, 1)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._load_visible)
        self.view.horizontalScrollBar().valueChanged.connect(lambda: self._pause.start())
        self.view.horizontalScrollBar().rangeChanged.connect(lambda: self._pause.start())
        session.trial_changed.connect(self._forget)
        session.compared.connect(self._refresh)

    def hideEvent(self, event: QHideEvent) -> None:
        self._close_case()

    def _close_case(self) -> None:
        for dialog in self.findChildren(PartDialog):
            dialog.reject()

    def _pick(self) -> None:
        self._picked = True
        self._refresh()

    def _forget(self) -> None:
        self._picked = False
        self.tasks.cancel()
        self.parts.show([])
        self.parts.pictures = {}

    def _refresh(self) -> None:
        if (comparison := self._session.comparison) is None:
            return
        for key, name in self._names.items():
            self.which.buttons[key].setText(name.format(n=f"{len(getattr(comparison, key)):,}"))
        self._close_case()  # Its verdicts may be an earlier draft's.
        if not self._picked:
            filled = (key for key in self._names if len(getattr(comparison, key)))
            self.which.set_current(next(filled, "flipped"))
        numbers: np.ndarray = getattr(comparison, self.which.current)
        self.parts.show(numbers[:_MOST_SHOWN].tolist())
        if self.which.current != "flipped":
            summary = self.tr("Touch one to open it.") if len(numbers) else ""
        elif len(numbers):
            summary = self.tr("{passing} now pass, {rejected} now rejected").format(
                passing=comparison.now_passing, rejected=len(numbers) - comparison.now_passing
            )
        else:
            summary = self.tr("No verdict differs from the released one.")
        if len(numbers) > _MOST_SHOWN:
            summary += " · " + self.tr("first {n} shown").format(n=_MOST_SHOWN)
        self.summary.setText(summary)
        self.view.viewport().update()
        self._pause.start()

    def _load_visible(self) -> None:
        session = self._session
        trial, version, standard = session.trial, session.version, session.standard
        if not (trial and version and self.parts.numbers):
            return
        width = max(1, self.view.sizeHintForColumn(0))
        first = self.view.horizontalScrollBar().value() // width
        wanted = self.parts.numbers[first : first + self.view.width() // width + 2]
        known = dict(self.parts.pictures)

        def load(task: Task) -> dict[int, tuple[Case, QImage]]:
            loaded = {}
            for number in wanted:
                case, old = case_of(trial, number, version.recipe, standard), known.get(number)
                same = old and (old[0].number, old[0].box) == (case.number, case.box)
                loaded[number] = (case, old[1] if old and same else case.thumbnail())
                task.report(dict(loaded))
            return loaded

        self.tasks.run(load, self._loaded, progress=self._loaded, key="pictures")

    def _loaded(self, loaded: dict[int, tuple[Case, QImage]]) -> None:
        others = [item for item in self.parts.pictures.items() if item[0] not in loaded]
        self.parts.pictures = dict(others[-_MOST_KEPT:]) | loaded
        self.view.viewport().update()

    def _open(self, index: QModelIndex) -> None:
        session = self._session
        trial, version, standard = session.trial, session.version, session.standard
        if trial and version:
            number = self.parts.numbers[index.row()]
            truth = self.parts.truth(number)
            self.tasks.run(
                lambda _: case_of(trial, number, version.recipe, standard),
                lambda case: self._show_case(case, truth),
                key="open",
            )

    def _show_case(self, case: Case, truth: str) -> None:
        self._close_case()
        dialog = PartDialog(self, case, truth)
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()
