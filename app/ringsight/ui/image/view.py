"""The image view: zoom, pan, marks and a place for editing tools."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QSizePolicy, QWidget

from ringsight.domain.inspection import Box, Pixels, Point
from ringsight.ui.image.marks import LABEL_ROOM_PX, Mark, outline, paint_marks
from ringsight.ui.image.scaling import resized, to_qimage
from ringsight.ui.image.viewport import Viewport
from ringsight.ui.tasks import Tasks
from ringsight.ui.theme import colours
from ringsight.ui.widgets import button, column

_TAP_SLOP_PX = 8
_STEP = 1.6


class Tool:
    """Takes the pointer to draw or edit. Points are image pixels, kept inside the image."""

    view: "ImageView"

    def press(self, point: Point) -> bool:
        """True takes the drag that follows; False lets it pan."""
        return False

    def drag(self, point: Point) -> None:
        pass

    def release(self, point: Point) -> None:
        pass

    def hover(self, point: Point) -> None:
        pass

    def double_click(self, point: Point) -> bool:
        """True keeps it from zooming."""
        return False

    def paint(self, painter: QPainter) -> None:
        """In view coordinates, over the marks."""


@dataclass(frozen=True)
class _Layer:
    """A region of one frame, scaled for the screen."""

    pixels: Pixels
    region: tuple[int, int, int, int]
    size: tuple[int, int]
    image: QImage


class ImageView(QWidget):
    """Scaling is done on a thread. Until it is, the former frame stays up with its own marks."""

    clicked = Signal(float, float)
    mark_clicked = Signal(int)
    view_changed = Signal()

    def __init__(self, buttons: bool = True) -> None:
        super().__init__()
        self.pixels: Pixels | None = None
        self.marks: tuple[Mark, ...] = ()
        self.notice = ""
        self.tool: Tool | None = None
        self.viewport = Viewport(margin_px=LABEL_ROOM_PX if buttons else 0)
        self._layers: list[_Layer] = []
        self._drawn_marks: tuple[Mark, ...] = ()
        self._tasks = Tasks(self)
        self._press: tuple[QPointF, Point] | None = None
        self._dragged = self._tool_drags = False
        self.setMinimumSize(64, 48)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.grabGesture(Qt.GestureType.PinchGesture)
        self._buttons = self._zoom_buttons()
        self._wants_buttons = buttons

    def _zoom_buttons(self) -> QWidget:
        buttons = (
            button("", lambda: self.zoom_by(_STEP), "plus", "overlay", self.tr("Zoom in")),
            button("", lambda: self.zoom_by(1 / _STEP), "minus", "overlay", self.tr("Zoom out")),
            button("", self.fit, "fit", "overlay", self.tr("Show the whole image")),
        )
        holder = QWidget(self)
        holder.setLayout(column(*buttons, spacing=4))
        holder.hide()
        return holder

    def sizeHint(self) -> QSize:
        return QSize(320, 240)

    @property
    def scale(self) -> float:
        return self.viewport.scale

    @property
    def settled(self) -> bool:
        """Whether the latest image is on screen, at full sharpness."""
        return not self._tasks.busy

    def to_image(self, point: QPointF) -> Point:
        return self.viewport.clamped(self.viewport.to_image(point))

    def to_view(self, point: Point) -> QPointF:
        return self.viewport.to_view(point)

    def set_image(
        self, pixels: Pixels | None, marks: Sequence[Mark] = (), keep_view: bool = True
    ) -> None:
        self.pixels = pixels
        size = (1, 1) if pixels is None else (pixels.shape[1], pixels.shape[0])
        if size != self.viewport.image or pixels is None:
            self.viewport.image, self._layers, keep_view = size, [], False
        if not keep_view:
            self.viewport.move(1, self.viewport.centre)
        self.set_marks(marks)
        self._place_buttons()
        self._refresh()

    def set_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = tuple(marks)
        if self._layers and self._layers[0].pixels is self.pixels:
            self._drawn_marks = self.marks
            self.update()

    def set_notice(self, text: str) -> None:
        if text != self.notice:
            self.notice = text
            self.update()

    def set_tool(self, tool: Tool | None) -> None:
        self.tool, self._tool_drags = tool, False
        if tool:
            tool.view = self
        self.setMouseTracking(tool is not None)
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        self.update()

    def show_buttons(self, wanted: bool) -> None:
        self._wants_buttons = wanted
        self._place_buttons()

    def fit(self) -> None:
        self.viewport.move(1, self.viewport.centre)
        self._moved()

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        self.viewport.zoom_at(factor, QRectF(self.rect()).center() if anchor is None else anchor)
        self._moved()

    def zoom_to(self, box: Box) -> None:
        width, height = (max(2.5 * (box[i + 2] - box[i]), 96) for i in (0, 1))
        zoom = min(self.width() / width, self.height() / height) / self.viewport.fit_scale
        self.viewport.move(zoom, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
        self._moved()

    def _moved(self) -> None:
        self._refresh()
        self.view_changed.emit()

    def _refresh(self) -> None:
        """One scaling at a time, so that frames which come faster than that are skipped."""
        self.update()
        pixels, port = self.pixels, self.viewport
        if pixels is None or self._tasks.busy or not self.isVisible():
            return
        regions = [((0, 0, *port.image), port.fit_scale)]
        if port.zoom > 1:
            regions.append((port.visible(), port.scale))
        ratio = self.devicePixelRatioF()
        wanted = [
            (
                r,
                (
                    max(1, round((r[2] - r[0]) * s * ratio)),
                    max(1, round((r[3] - r[1]) * s * ratio)),
                ),
            )
            for r, s in regions
        ]
        have = {(old.region, old.size): old for old in self._layers if old.pixels is pixels}
        if list(have) != wanted:
            marks = self.marks
            self._tasks.run(
                lambda _: [have.get(each) or _layer(pixels, *each) for each in wanted],
                lambda layers: self._show(layers, marks),
            )

    def _show(self, layers: list[_Layer], marks: tuple[Mark, ...]) -> None:
        if self.pixels is not None and layers[0].pixels.shape[:2] == self.pixels.shape[:2]:
            self._layers = layers
            self._drawn_marks = self.marks if layers[0].pixels is self.pixels else marks
        self._refresh()

    def _place_buttons(self) -> None:
        size = self._buttons.sizeHint()
        corner = QPoint(self.width() - size.width() - 8, self.height() - size.height() - 8)
        self._buttons.setGeometry(QRect(corner, size))
        self._buttons.setVisible(self._wants_buttons and self.pixels is not None and corner.y() > 8)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.viewport.view = (self.width(), self.height())
        self.viewport.move(self.viewport.zoom, self.viewport.centre)
        self._place_buttons()
        self._moved()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(area, QColor(colours().canvas))
            for layer in self._layers:
                painter.drawImage(self.viewport.rect(layer.region), layer.image)
            if self._layers:
                marks = [(mark, self.viewport.rect(mark.box)) for mark in self._drawn_marks]
                over = (child for child in self.children() if isinstance(child, QWidget))
                clear = [QRectF(child.geometry()) for child in over if child.isVisible()]
                paint_marks(painter, marks, area.adjusted(2, 2, -2, -2), clear)
                if self.tool:
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    self.tool.paint(painter)
            if self.notice:
                self._paint_notice(painter, area)

    def _paint_notice(self, painter: QPainter, area: QRectF) -> None:
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        room = area.adjusted(20, 8, -20, -8)
        painter.setFont(self.font())
        if self._layers:
            painter.fillRect(area, QColor(10, 12, 15, 130))
            plate = QPainterPath()
            words = painter.boundingRect(room, flags, self.notice)
            plate.addRoundedRect(words.adjusted(-12, -8, 12, 8), 6, 6)
            painter.fillPath(plate, QColor(10, 12, 15, 220))
        painter.setPen(QColor("#e7eaef" if self._layers else "#98a2b1"))
        painter.drawText(room, flags, self.notice)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QGestureEvent):
            pinch = event.gesture(Qt.GestureType.PinchGesture)
            if isinstance(pinch, QPinchGesture):
                self._press = None
                self.zoom_by(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
                return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.25 ** (event.angleDelta().y() / 120), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self._press, self._dragged = (at, self.viewport.to_image(at)), False
        wanted = event.button() == Qt.MouseButton.LeftButton and self.pixels is not None
        self._tool_drags = bool(wanted and self.tool and self.tool.press(self.to_image(at)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self.tool and self._tool_drags:
            self.tool.drag(self.to_image(at))
        elif self._press:
            self._dragged |= (at - self._press[0]).manhattanLength() > _TAP_SLOP_PX
            if self._dragged:
                self.viewport.drag(self._press[1], at)
                self._moved()
        elif self.tool and self.pixels is not None:
            self.tool.hover(self.to_image(at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at, tapped = event.position(), self._press is not None and not self._dragged
        tool_drags, self._tool_drags, self._press = self._tool_drags, False, None
        if self.tool and tool_drags:
            self.tool.release(self.to_image(at))
        elif tapped and event.button() == Qt.MouseButton.LeftButton:
            boxes = [outline(self.viewport.rect(mark.box)) for mark in self.marks]
            hits = [(b.width() * b.height(), i) for i, b in enumerate(boxes) if b.contains(at)]
            self.clicked.emit(*self.to_image(at))
            if hits:
                self.mark_clicked.emit(min(hits)[1])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self.pixels is None or (self.tool and self.tool.double_click(self.to_image(at))):
            return
        self.zoom_by(4 if self.viewport.zoom == 1 else 0, at)


def _layer(pixels: Pixels, region: tuple[int, int, int, int], size: tuple[int, int]) -> _Layer:
    part = pixels[region[1] : region[3], region[0] : region[2]]
    return _Layer(pixels, region, size, to_qimage(resized(part, *size)))
