"""Which part of an image is in view."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from ringsight.domain.inspection import Box, Point

_LARGEST_SCALE = 40.0


@dataclass
class Viewport:
    """At a zoom of 1 the whole image fits. The image never leaves the view."""

    image: tuple[int, int] = (1, 1)
    view: tuple[int, int] = (1, 1)
    margin_px: int = 0
    """Kept free above and below a small image, for the label of a defect that fills it."""
    zoom: float = 1.0
    centre: Point = (0.5, 0.5)

    @property
    def fit_scale(self) -> float:
        height = max(self.view[1] - 2 * self.margin_px * (self.image[1] < self.view[1]), 1)
        return min(max(self.view[0], 1) / self.image[0], height / self.image[1])

    @property
    def scale(self) -> float:
        return self.fit_scale * self.zoom

    def move(self, zoom: float, centre: Point) -> None:
        self.zoom = max(1.0, min(zoom, _LARGEST_SCALE / self.fit_scale))
        x, y = (
            min(max(middle, half), side - half) if 2 * half < side else side / 2
            for middle, side, half in zip(
                centre, self.image, (extent / self.scale / 2 for extent in self.view), strict=True
            )
        )
        self.centre = (x, y)

    def zoom_at(self, factor: float, anchor: QPointF) -> None:
        """What lies under `anchor` stays there."""
        before = self.to_image(anchor)
        self.move(self.zoom * factor, self.centre)
        self.drag(before, anchor)

    def drag(self, point: Point, to: QPointF) -> None:
        x, y = self.to_image(to)
        self.move(self.zoom, (self.centre[0] + point[0] - x, self.centre[1] + point[1] - y))

    def to_image(self, point: QPointF) -> Point:
        return (
            self.centre[0] + (point.x() - self.view[0] / 2) / self.scale,
            self.centre[1] + (point.y() - self.view[1] / 2) / self.scale,
        )

    def to_view(self, point: Point) -> QPointF:
        return QPointF(
            self.view[0] / 2 + (point[0] - self.centre[0]) * self.scale,
            self.view[1] / 2 + (point[1] - self.centre[1]) * self.scale,
        )

    def rect(self, box: Box) -> QRectF:
        return QRectF(self.to_view((box[0], box[1])), self.to_view((box[2], box[3])))

    def clamped(self, point: Point) -> Point:
        return min(max(point[0], 0), self.image[0]), min(max(point[1], 0), self.image[1])

    def visible(self) -> tuple[int, int, int, int]:
        """The whole pixels that cover the view."""
        left, top = self.clamped(self.to_image(QPointF(0, 0)))
        right, bottom = self.clamped(self.to_image(QPointF(*self.view)))
        return (
            int(left),
            int(top),
            min(int(right) + 1, self.image[0]),
            min(int(bottom) + 1, self.image[1]),
        )
