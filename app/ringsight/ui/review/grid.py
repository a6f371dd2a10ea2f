"""The grid of thumbnails. It paints only what is in sight, so a large folder costs no more."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from ringsight.domain.correction import Correction
from ringsight.offline.review.items import Item
from ringsight.ui.review.thumbnails import Thumbnails
from ringsight.ui.review.tile import CAPTION_PX, paint_tile
from ringsight.ui.widgets import plain_tip

_LEAST_WIDTH_PX = 132
_THUMBNAIL_PX = 192
_SPACE_PX = 3


class Grid(QAbstractScrollArea):
    current_changed = Signal(object)

    def __init__(self, thumbnails: Thumbnails, corrections: Mapping[str, Correction]) -> None:
        super().__init__()
        self.items: list[Item] = []
        self.position = -1
        self._thumbnails = thumbnails
        self._corrections = corrections
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(self.tr("Images"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        thumbnails.arrived.connect(self.viewport().update)

    @property
    def current(self) -> Item | None:
        return self.items[self.position] if self.position >= 0 else None

    def set_items(self, items: list[Item], from_start: bool = False) -> None:
        """The current image stays so if it is among them, and the view stays where it is."""
        before = self.current
        self.items = items
        stays = before is not None and not from_start and before in items
        self.position = items.index(before) if before and stays else min(0, len(items) - 1)
        self._lay_out()
        if not stays:
            self.verticalScrollBar().setValue(0)
        if self.current is not before:
            self.current_changed.emit(self.current)

    def go_to(self, position: int) -> None:
        if not self.items:
            return
        before, self.position = self.position, min(max(position, 0), len(self.items) - 1)
        tile, bar = self.tile(self.position), self.verticalScrollBar()
        below = max(0, tile.bottom() + 1 - self.viewport().height())
        bar.setValue(bar.value() + min(below, tile.top()))
        self.viewport().update()
        if self.position != before:
            self.current_changed.emit(self.current)

    def step(self, by: int) -> None:
        self.go_to(self.position + by)

    def tile(self, position: int) -> QRect:
        columns, width, height = self._shape()
        row, column = divmod(position, columns)
        return QRect(column * width, row * height - self.verticalScrollBar().value(), width, height)

    def _shape(self) -> tuple[int, int, int]:
        columns = max(1, self.viewport().width() // _LEAST_WIDTH_PX)
        width = max(1, self.viewport().width() // columns)
        return columns, width, round(width * 0.72) + CAPTION_PX

    def _lay_out(self) -> None:
        columns, _, height = self._shape()
        bar, room = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, math.ceil(len(self.items) / columns) * height - room))
        bar.setPageStep(room)
        bar.setSingleStep(height // 3)
        self.viewport().update()

    def _at(self, point: QPoint) -> int | None:
        columns, width, height = self._shape()
        row = (point.y() + self.verticalScrollBar().value()) // height
        position = row * columns + min(point.x() // width, columns - 1)
        return position if 0 <= position < len(self.items) else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, _, height = self._shape()
        top = self.verticalScrollBar().value()
        first = top // height * columns
        end = math.ceil((top + self.viewport().height()) / height) * columns
        side_px = round(_THUMBNAIL_PX * self.devicePixelRatioF())
        self._thumbnails.want(self.items[first : end + columns], side_px)
        with QPainter(self.viewport()) as painter:
            for position, item in enumerate(self.items[first:end], first):
                area = QRectF(self.tile(position)).adjusted(*[_SPACE_PX] * 2, *[-_SPACE_PX] * 2)
                image, correction = self._thumbnails.get(item), self._corrections.get(item.key)
                paint_tile(painter, area, item, image, correction, position == self.position)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (position := self._at(event.pos())) is not None:
            QToolTip.showText(event.globalPos(), plain_tip(self.items[position].name), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (position := self._at(event.position().toPoint())) is not None:
            self.go_to(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        columns, _, height = self._shape()
        page = columns * max(1, self.viewport().height() // height)
        steps = {
            Qt.Key.Key_Up: -columns,
            Qt.Key.Key_Down: columns,
            Qt.Key.Key_PageUp: -page,
            Qt.Key.Key_PageDown: page,
            Qt.Key.Key_Home: -len(self.items),
            Qt.Key.Key_End: len(self.items),
        }
        by = next((by for key, by in steps.items() if key == event.key()), None)
        if by is None:
            event.ignore()
        else:
            self.step(by)
