"""Shows a station's view, masks and zones on the picture, and takes the pointer to draw more."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ringsight.domain.inspection import Point
from ringsight.domain.optics import RingView, TileView
from ringsight.ui.image.marks import MarkKind
from ringsight.ui.image.view import Tool
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed

_REACH_PX = 14
_COLOURS = {"view": MarkKind.TRUTH, "mask": MarkKind.TOLERATED, "zone": MarkKind.SUGGESTED}


@dataclass(frozen=True)
class Shape:
    kind: str
    index: int
    corners: Sequence[Point] | None = None
    radii: tuple[float, float] | None = None
    name: str = ""


def shapes_of(draft: Draft) -> list[Shape]:
    view, shapes = draft.view, []
    if isinstance(view, RingView):
        shapes.append(Shape("view", 0, radii=(view.inner, view.outer)))
    elif corners := view.polygon or (view.rectangle and _corners(*view.rectangle)):
        shapes.append(Shape("view", 0, corners))
    shapes += [Shape("mask", n, polygon) for n, polygon in enumerate(view.ignore)]
    zones = enumerate(draft.station.zones)
    return shapes + [Shape("zone", n, zone.polygon, zone.radii, zone.name) for n, zone in zones]


class Sketch(Tool):
    """A `gesture` is a dragged "rectangle", a tapped "polygon" or a dragged "band" of radii."""

    def __init__(self, draft: Draft, feed: Feed) -> None:
        self.gesture: str | None = None
        self.selected: Shape | None = None
        self._draft, self._feed = draft, feed
        self._points: list[Point] = []
        self._on_drawn: Callable[[Any], object] = lambda _: None

    def begin(self, gesture: str, on_drawn: Callable[[Any], object]) -> None:
        self.gesture, self._on_drawn, self._points = gesture, on_drawn, []

    def cancel(self) -> None:
        self.gesture, self._points = None, []

    def press(self, point: Point) -> bool:
        """A polygon takes taps only, so that a drag still pans."""
        if self.gesture not in ("rectangle", "band"):
            return False
        self._points = [point, point]
        return True

    def drag(self, point: Point) -> None:
        self._points[1:] = [point]
        self.view.update()

    def release(self, point: Point) -> None:
        self.drag(point)
        (left, right), (top, bottom) = map(sorted, zip(*self._points, strict=True))
        if math.dist(self._points[0], point) * self.view.scale < _REACH_PX / 3:
            self._points = []
        elif self.gesture == "rectangle":
            self._drawn(tuple(map(round, (left, top, right, bottom))))
        elif radii := self._radii():
            self._drawn(radii)

    def tap(self, x: float, y: float) -> None:
        if self.gesture != "polygon":
            return
        reach = _REACH_PX / self.view.scale
        if len(self._points) > 2 and math.dist((x, y), self._points[0]) < reach:
            self.double_click((x, y))
        else:
            self._points.append((round(x), round(y)))
        self.view.update()

    def double_click(self, point: Point) -> bool:
        drawing = self.gesture is not None
        if self.gesture == "polygon" and len(self._points) > 2:
            self._drawn(tuple(self._points))
        return drawing

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shape in shapes_of(self._draft):
            self._paint(painter, shape, 3.5 if shape == self.selected else 1.5)
        if not self._points:
            return
        if self.gesture == "band":
            self._paint(painter, Shape("view", 0, radii=self._radii()), 2)
        elif self.gesture == "rectangle":
            self._paint(painter, Shape("view", 0, _corners(*self._points[0], *self._points[1])), 2)
        else:
            self._paint(painter, Shape("view", 0, self._points), 2)
            for number, point in enumerate(self._points):
                size = 3 if number else 8
                painter.drawEllipse(self.view.to_view(point), size, size)

    def _drawn(self, shape: object) -> None:
        self.cancel()
        self._on_drawn(shape)
        self.view.update()

    def _ring(self) -> tuple[float, float, float, float] | None:
        """The part's centre, and its radius across and down."""
        reading, scale = self._feed.reading, self._draft.station.scale
        if not reading or not reading.ring or isinstance(self._draft.view, TileView):
            return None
        x, y, radius = reading.ring
        return x, y, radius, radius * (scale.x_mm_per_px / scale.y_mm_per_px if scale else 1)

    def _radii(self) -> tuple[float, float] | None:
        if (ring := self._ring()) is None:
            return None
        shares = (
            math.hypot((x - ring[0]) / ring[2], (y - ring[1]) / ring[3]) for x, y in self._points
        )
        inner, outer = sorted(round(share, 3) for share in shares)
        return inner, outer

    def _paint(self, painter: QPainter, shape: Shape, width: float) -> None:
        colour, ring, anchor = QColor(_COLOURS[shape.kind].value[0]), self._ring(), None
        for pen in (QPen(QColor(0, 0, 0, 150), width + 2), QPen(colour, width)):
            painter.setPen(pen)
            if shape.corners:
                polygon = QPolygonF([self.view.to_view(corner) for corner in shape.corners])
                if shape.kind == "mask":
                    painter.setBrush(QColor(20, 24, 30, 90))
                painter.drawPolygon(polygon)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                anchor = polygon.boundingRect().center()
            elif shape.radii and ring:
                centre, zoom = self.view.to_view(ring[:2]), self.view.scale
                for share in shape.radii:
                    painter.drawEllipse(centre, ring[2] * share * zoom, ring[3] * share * zoom)
                anchor = centre - QPointF(0, ring[3] * zoom * sum(shape.radii) / 2)
        if shape.name and anchor is not None:
            name = painter.fontMetrics().elidedText(shape.name, Qt.TextElideMode.ElideRight, 160)
            plate = painter.boundingRect(QRectF(), 0, name).adjusted(-5, -1, 5, 1)
            plate.moveCenter(anchor)
            painter.fillRect(plate, QColor(10, 12, 15, 200))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, name)


def _corners(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
