"""A patch of one image, turned and resized, set into the surface of another.

A plant has few distinct large defects and few kinds of dirt, and a network learns each by heart,
with its surroundings. Both are transplanted alike, so that the seam tells it nothing.
"""

import random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.offline.training.canvases import extent_px
from ringsight.offline.training.grafts import between, tumble

_SLIMMEST = 4
_LEAST_PX = 24
_LEAST_SHOWN = 0.4
_LEAST_AREA_PX = 30


def is_stout(polygon: NDArray[np.float32]) -> bool:
    """A line would fade into the seam, and once shrunk it would pass for another class."""
    width, length = sorted(cv2.minAreaRect(polygon)[1])
    return width * _SLIMMEST >= length


def transplant(
    source: NDArray[Any],
    polygon: NDArray[Any],
    pixels: NDArray[Any],
    at: NDArray[Any],
    degrees: float,
) -> list[float] | None:
    """Draws `polygon` of `source` on `pixels`. Gives its box, or None if too little would show."""
    centre = (polygon.min(0) + polygon.max(0)) / 2
    zoom = between(min(0.7, _LEAST_PX / extent_px(polygon)), 1.3)
    turn = tumble(degrees, zoom, 0.7)
    polygon = ((polygon - centre) @ turn.T + at).astype(np.float32)
    width, height = size = pixels.shape[1::-1]
    frame = np.array([[0, 0], [width, 0], size, [0, height]], np.float32)
    area, seen = cv2.intersectConvexConvex(polygon, frame)
    if area < max(_LEAST_SHOWN * cv2.contourArea(polygon), _LEAST_AREA_PX):
        return None
    place = np.column_stack([turn, at - 0.5 - turn @ (centre - 0.5)])
    patch = cv2.warpAffine(source, place, size, None, cv2.INTER_CUBIC, cv2.BORDER_REFLECT)
    patch = np.atleast_3d(cv2.GaussianBlur(patch, (5, 5), 0.3 / min(zoom, 1)))
    if patch.shape != pixels.shape:  # One camera is monochrome.
        patch = patch.mean(2, keepdims=True)
    mask = cv2.fillPoly(np.zeros((height, width), np.float32), [polygon.astype(np.int32)], 1)
    mask = cv2.GaussianBlur(mask, (0, 0), random.uniform(1, 3))[..., None]
    # It takes the surface's tint, and some of its brightness.
    gain = ((pixels * mask).sum((0, 1)) + 1) / ((patch * mask).sum((0, 1)) + 1)
    gain /= gain.mean() ** random.uniform(0, 0.7)
    pixels[:] = (pixels * (1 - mask) + patch * gain * mask).round().clip(0, 255)
    return [*seen.reshape(-1, 2).min(0), *seen.reshape(-1, 2).max(0)]
