"""Small defects lifted off their surface, to be laid on good parts where defects occur.

A plant has few pictures of a defect as it begins, and those are the ones that escape.
"""

import random
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.offline.training.canvases import Canvas

_LONGEST_PX = 40
_LEAST_PX = 7
_REACH_PX = 32
_MOST = 500


@dataclass(frozen=True)
class Graft:
    label: int
    shading: NDArray[np.float32]
    """What the defect does to its surface's brightness, as a share of it. It is centred."""
    polygon: NDArray[np.float32]

    def lay(self, pixels: NDArray[Any], at: NDArray[Any]) -> list[float] | None:
        """Draws it on `pixels`, turned, shrunk and faded. Gives its row, or None for no room."""
        length = np.ptp(self.polygon, axis=0).max()
        zoom = np.exp(random.uniform(np.log(min(1, max(0.4, _LEAST_PX / length))), np.log(1.3)))
        turn = cv2.getRotationMatrix2D((0, 0), random.uniform(-30, 30), zoom)[:, :2]
        turn *= [random.choice((-1, 1)), random.choice((-1, 1))]
        polygon = self.polygon @ turn.T + at
        size = pixels.shape[1::-1]
        if (polygon < 0).any() or (polygon > size).any():
            return None
        shift = at - 0.5 - turn @ np.full(2, _REACH_PX - 0.5)
        shading = cv2.warpAffine(self.shading, np.column_stack([turn, shift]), size)
        pixels[:] = (pixels * (1 + shading[..., None] * random.uniform(0.6, 1.2))).clip(0, 255)
        return [self.label, *polygon.min(0), *polygon.max(0)]


def lift_grafts(canvases: list[Canvas]) -> list[Graft]:
    small = [
        (canvas, label, polygon)
        for canvas in canvases
        for label, polygon in canvas.outlines
        if np.ptp(polygon, axis=0).max() <= _LONGEST_PX
    ]
    grafts = []
    for canvas, label, polygon in small[:: len(small) // _MOST + 1]:
        centre = ((polygon.min(0) + polygon.max(0)) / 2).round()
        patch = cv2.getRectSubPix(canvas.pixels(), (2 * _REACH_PX,) * 2, (centre - 0.5).tolist())
        grey = np.atleast_3d(patch).mean(2).round().astype(np.uint8)
        mask = np.zeros_like(grey)
        cv2.fillPoly(mask, [(polygon - centre + _REACH_PX).astype(np.int32)], 1)
        surface = cv2.inpaint(grey, cv2.dilate(mask, np.ones((3, 3))), 3, cv2.INPAINT_NS)
        shading = (grey.astype(np.float32) - surface) / np.maximum(surface, 16)
        grafts.append(Graft(label, shading, polygon - centre))
    return grafts
