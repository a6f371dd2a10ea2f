"""A ruler laid on the image."""

import math

from PySide6.QtCore import QCoreApplication, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ringsight.domain.inspection import Point
from ringsight.domain.optics import Scale
from ringsight.ui.image.marks import MarkKind, place_label
from ringsight.ui.image.view import Tool

_REACH_PX = 18


class Ruler(Tool):
    def __init__(self) -> None:
        self.scale: Scale | None = None
        self.start: Point = (0, 0)
        self.end: Point = (0, 0)

    @property
    def reading(self) -> str:
        dx, dy = self.end[0] - self.start[0], self.end[1] - self.start[1]
        if self.scale is None:
            text = QCoreApplication.translate("Ruler", "{length:.0f} px (no scale)")
            return text.format(length=math.hypot(dx, dy))
        return f"{math.hypot(dx * self.scale.x_mm_per_px, dy * self.scale.y_mm_per_px):.2f} mm"

    def lay_in_view(self) -> None:
        middle, half = QRectF(self.view.rect()).center(), QPointF(60, 0)
        self.start, self.end = self.view.to_image(middle - half), self.view.to_image(middle + half)

    def nudge(self, dx: float, dy: float, resize: bool) -> None:
        clamped = self.view.viewport.clamped
        if not resize:
            self.start = clamped((self.start[0] + dx, self.start[1] + dy))
        self.end = clamped((self.end[0] + dx, self.end[1] + dy))
        self.view.update()

    def press(self, point: Point) -> bool:
        """At an end it takes that end; elsewhere it starts a new line."""
        reach = _REACH_PX / self.view.scale
        if math.dist(point, self.end) > reach:
            self.start = self.end if math.dist(point, self.start) <= reach else point
        self.drag(point)
        return True

    def drag(self, point: Point) -> None:
        self.end = point
        self.view.update()

    def release(self, point: Point) -> None:
        self.drag(point)

    def paint(self, painter: QPainter) -> None:
        if self.start == self.end:
            return
        start, end = self.view.to_view(self.start), self.view.to_view(self.end)
        line, fill, ink = map(QColor, MarkKind.SUGGESTED.value)
        for pen in (QPen(QColor(0, 0, 0, 150), 4), QPen(line, 2)):
            painter.setPen(pen)
            painter.drawLine(start, end)
            painter.drawEllipse(start, 5, 5)
            painter.drawEllipse(end, 5, 5)
        size = painter.boundingRect(QRectF(), 0, self.reading).adjusted(0, 0, 14, 6).size()
        span = QRectF(start, end).normalized().adjusted(-8, -8, 8, 8)
        area = QRectF(self.view.rect())
        place = place_label(span, size, [span], area) or QRectF(area.topLeft(), size)
        painter.fillRect(place, fill)
        painter.setPen(ink)
        painter.drawText(place, Qt.AlignmentFlag.AlignCenter, self.reading)
