"""Selecting, drawing, moving and resizing boxes, by pointer or by keys."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from ringsight.domain.inspection import Box, Point
from ringsight.ui.image.marks import MarkKind, outline
from ringsight.ui.image.view import Tool

_REACH_PX = 12
_LEAST_DRAG_PX = 4
_Edges = tuple[bool, bool, bool, bool]
"""Which of left, top, right and bottom follow a drag."""
_MOVE: _Edges = (True, True, True, True)
_CORNER: _Edges = (False, False, True, True)


class BoxTool(Tool):
    """It changes nothing itself: `edited` is told the index (None for a new box) and the box."""

    def __init__(
        self, selected: Callable[[], None], edited: Callable[[int | None, Box], None]
    ) -> None:
        self.boxes: Sequence[Box] = ()
        self.selected: int | None = None
        self.drawing = False
        self._on_selected = selected
        self._edited = edited
        self._drag: tuple[int | None, Box, _Edges, Point] | None = None
        self._shown: Box | None = None

    def set_boxes(self, boxes: Sequence[Box], selected: int | None) -> None:
        if boxes != self.boxes and self._drag and self._drag[0] is not None:
            self._drag = self._shown = None
        self.boxes = boxes
        self.selected = selected if selected is not None and selected < len(boxes) else None

    def select(self, index: int | None) -> None:
        self.selected = index
        self._on_selected()

    def select_at(self, point: Point) -> None:
        at, rects = self.view.to_view(point), [self._rect(box) for box in self.boxes]
        hits = [(r.width() * r.height(), i) for i, r in enumerate(rects) if r.contains(at)]
        self.select(min(hits)[1] if hits else None)

    def nudge(self, dx: float, dy: float, resize: bool) -> None:
        if self.selected is not None:
            edges = _CORNER if resize else _MOVE
            self._edited(self.selected, self._dragged(self.boxes[self.selected], edges, dx, dy))

    def add_in_view(self) -> None:
        x, y = self.view.to_image(QRectF(self.view.rect()).center())
        half = 24 / self.view.scale
        self._edited(None, self._dragged((x - half, y - half, x + half, y + half), _CORNER, 0, 0))

    def press(self, point: Point) -> bool:
        self._drag = self._shown = None
        if self.selected is not None:
            box, at = self.boxes[self.selected], self.view.to_view(point)
            near = [((place - at).manhattanLength(), edges) for place, edges in self._handles(box)]
            inside = self._rect(box).contains(at)
            # A small box is all within reach of its handles, but its middle must still move it.
            middle = (self._rect(box).center() - at).manhattanLength()
            if min(near)[0] <= min(_REACH_PX * 1.5, middle):
                self._drag = (self.selected, box, min(near)[1], point)
            elif inside:
                self._drag = (self.selected, box, _MOVE, point)
        if self._drag is None and self.drawing:
            self._drag = (None, (*point, *point), _CORNER, point)
        return self._drag is not None

    def drag(self, point: Point) -> None:
        if self._drag is not None:
            _, box, edges, start = self._drag
            dx, dy = point[0] - start[0], point[1] - start[1]
            if self._shown or (abs(dx) + abs(dy)) * self.view.scale >= _LEAST_DRAG_PX:
                self._shown = self._dragged(box, edges, dx, dy)
                self.view.update()

    def release(self, point: Point) -> None:
        self.drag(point)
        drag, box, self._drag, self._shown = self._drag, self._shown, None, None
        if drag is not None and box is not None:
            self._edited(drag[0], box)
        elif drag is not None:
            self.select_at(point)
        self.view.update()

    def paint(self, painter: QPainter) -> None:
        box = self._shown or (None if self.selected is None else self.boxes[self.selected])
        if box is None:
            return
        painter.setPen(QPen(QColor("white"), 2))
        painter.drawRect(self._rect(box))
        painter.setPen(QPen(QColor("white"), 1))
        painter.setBrush(QColor(MarkKind.TRUTH.value[1]))
        for place, _ in self._handles(box):
            painter.drawRect(QRectF(place.x() - 4, place.y() - 4, 8, 8))

    def _rect(self, box: Box) -> QRectF:
        return outline(self.view.viewport.rect(box))

    def _handles(self, box: Box) -> list[tuple[QPointF, _Edges]]:
        rect = self._rect(box)
        xs = (rect.left(), rect.center().x(), rect.right())
        ys = (rect.top(), rect.center().y(), rect.bottom())
        return [
            (QPointF(x, y), (i == 0, j == 0, i == 2, j == 2))
            for i, x in enumerate(xs)
            for j, y in enumerate(ys)
            # A side has a handle of its own only where there is room for it.
            if (i, j) != (1, 1) and (i != 1 or rect.width() > 40) and (j != 1 or rect.height() > 40)
        ]

    def _dragged(self, box: Box, edges: _Edges, dx: float, dy: float) -> Box:
        """The result lies in the image and is at least a pixel each way."""
        spans = []
        for axis, (by, side) in enumerate(zip((dx, dy), self.view.viewport.image, strict=True)):
            start, end = box[axis], box[axis + 2]
            if edges == _MOVE:
                by = min(max(by, -start), side - end)
            start, end = sorted((start + by * edges[axis], end + by * edges[axis + 2]))
            start = min(max(start, 0), side - 1)
            spans.append((float(start), float(min(max(end, start + 1), side))))
        return spans[0][0], spans[1][0], spans[0][1], spans[1][1]
