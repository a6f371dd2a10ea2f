"""Finding room on a surface for defects and dirt, so that none touches another."""

import cv2
import numpy as np

from ringsight.devices.render.parts import Annulus, Band, Floats
from ringsight.devices.render.patch import placed

_GAP_MM = 0.8


class Layout:
    """The free room within one area of one frame."""

    def __init__(self, area: Annulus | Band, mm_per_px: float) -> None:
        self.mm_per_px = mm_per_px
        self._area = area
        self._taken: list[cv2.typing.RotatedRect] = []

    def place(self, shape_mm: Floats, rng: np.random.Generator, tries: int = 400) -> Floats | None:
        """The shape in frame pixels at a random free place and angle, or None if none is found."""
        shape = shape_mm / self.mm_per_px
        for _ in range(tries):
            outline = placed(shape, *self._point(rng), rng.uniform(0, 2 * np.pi))
            if not self._holds(outline):
                continue
            centre, (length, width), degrees = cv2.minAreaRect(outline)
            gap_px = _GAP_MM / self.mm_per_px
            room = (centre, (length + gap_px, width + gap_px), degrees)
            if not any(cv2.rotatedRectangleIntersection(room, other)[0] for other in self._taken):
                self._taken.append(room)
                return outline
        return None

    def _point(self, rng: np.random.Generator) -> tuple[float, float]:
        area = self._area
        if isinstance(area, Band):
            return area.x + rng.uniform(0, area.width), area.y + rng.uniform(0, area.height)
        radius = rng.uniform(area.inner_radius_px, area.outer_radius_px)
        angle = rng.uniform(0, 2 * np.pi)
        return area.centre_x + radius * np.cos(angle), area.centre_y + radius * np.sin(angle)

    def _holds(self, outline: Floats) -> bool:
        area = self._area
        if isinstance(area, Band):
            inside = outline - (area.x, area.y)
            return bool((inside >= 2).all() and (inside <= (area.width - 3, area.height - 3)).all())
        radii = np.hypot(*(outline - (area.centre_x, area.centre_y)).T)
        return bool(area.inner_radius_px <= radii.min() and radii.max() <= area.outer_radius_px)
