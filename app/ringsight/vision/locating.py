"""Finding a round part in a frame."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels

Circle = tuple[float, float, float]
"""Centre x, centre y and radius."""

_SEARCH_SIDE_PX = 400
_MIN_CONTRAST = 12
_NO_PART = "No part: nothing round stands out from the background"


def grey(pixels: NDArray[Any]) -> NDArray[Any]:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)


def locate_ring(pixels: Pixels, aspect: float = 1.0) -> Circle:
    """The circle round a ring's rim or a gear's tips, on a darker or a brighter background.

    `aspect` is a pixel's height over its width; the radius is in pixel widths. A part that is
    missing, cut off or not whole raises the reason.
    """
    height, width = pixels.shape[:2]
    step = max(1.0, min(width, height * aspect) / _SEARCH_SIDE_PX)
    size = max(1, round(width / step)), max(1, round(height * aspect / step))
    small = cv2.blur(grey(cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)), (3, 3))
    hull = _part_hull(small)
    inside = ((hull > 1) & (hull < np.array(size) - 1)).all(1)
    if inside.sum() < 8:
        raise RingsightError(_NO_PART)
    centre, radius = _fit_circle(hull[inside])
    # The share of the circle that the outline follows, counting the gaps between a gear's tips.
    on_circle = np.abs(np.linalg.norm(hull - centre, axis=1) - radius) < 0.03 * radius + 1
    chords = np.linalg.norm(hull - np.roll(hull, 1, 0), axis=1)
    arcs = on_circle & np.roll(on_circle, 1) & (chords < 0.8 * radius)
    followed = chords[arcs].sum() / (2 * np.pi * radius)
    if followed < 0.25 or radius < 0.08 * min(size):
        raise RingsightError(_NO_PART)
    if (centre < radius).any() or (centre + radius > size).any():
        raise RingsightError("The part is cut off by the edge of the frame")
    if followed < 0.7:
        raise RingsightError("The part is partly unlit, or is not round")
    x, y = centre * [width / size[0], height / size[1]]
    return float(x), float(y), (radius + 0.5) * width / size[0]


def _part_hull(small: NDArray[Any]) -> NDArray[Any]:
    border = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])
    background = int(np.median(border))
    contrast = cv2.absdiff(small, np.full_like(small, background))
    level, _ = cv2.threshold(contrast, 0, 255, cv2.THRESH_OTSU)
    mask = (contrast > max(level, _MIN_CONTRAST)).astype(np.uint8)
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        bright = "Too bright, or no part" if background > 250 else "No part, or too dark"
        raise RingsightError(f"{bright}: the frame is one flat grey level of {background}")
    return max((cv2.convexHull(c) for c in contours), key=cv2.contourArea)[:, 0] + 0.5


def _fit_circle(points: NDArray[Any]) -> tuple[NDArray[Any], float]:
    """Least squares, refitted without the points that a burr or a shadow has moved."""
    kept = points
    for _ in range(4):
        terms = np.column_stack([2 * kept, np.ones(len(kept))])
        centre = np.linalg.lstsq(terms, (kept**2).sum(1))[0][:2]
        radius = float(np.linalg.norm(kept - centre, axis=1).mean())
        misses = np.abs(np.linalg.norm(points - centre, axis=1) - radius)
        kept = points[misses <= max(0.7, 2 * float(np.median(misses)))]
    return centre, radius
