"""Defects lifted off their surface, to be laid small and faint on good parts where defects occur.

A plant has few pictures of a defect as it begins, and those are the ones that escape. So every
defect of a class lends its pattern, and the smallest and faintest set the size and the strength.
"""

import random
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.offline.training.canvases import Canvas, extent_px

LONGEST_PX = 40
_LEAST_PX = 7
_REACH_PX = 32
_MOST = 250
"""Of a class's small defects, and of its large ones."""
_STRENGTHS = (0.45, 2.2)
"""As multiples of a faint defect of the class. A longer graft is made stronger, to show as well."""
_DEEPEST = 0.6

Shading = NDArray[np.float32]
"""What a defect does to its surface's brightness, as a share of it. It is centred."""


@dataclass(frozen=True)
class Graft:
    label: int
    shading: Shading
    polygon: NDArray[np.float32]
    least_px: float
    faint: float
    """The norm of the shading of a faint defect of this class."""

    def lay(self, pixels: NDArray[Any], at: NDArray[Any], degrees: float) -> list[float] | None:
        """Draws it on `pixels`, turned by up to `degrees`. Gives its row, or None for no room."""
        zoom = min(1.3, between(self.least_px, LONGEST_PX) / extent_px(self.polygon))
        turn = tumble(degrees, zoom, 0.5)
        polygon = self.polygon @ turn.T + at
        size = pixels.shape[1::-1]
        if (polygon < 0).any() or (polygon > size).any():
            return None
        shading = cv2.GaussianBlur(self.shading, (0, 0), 0.4 / zoom)
        if random.random() < 0.5:  # Under another light, its edges show more than its floor.
            shading = shading - random.random() * cv2.GaussianBlur(shading, (0, 0), 2 / zoom)
        place = np.column_stack([turn, at - 0.5 - turn @ np.full(2, _REACH_PX - 0.5)])
        shading = cv2.warpAffine(shading, place, size, flags=cv2.INTER_CUBIC)
        # Sharper than the camera draws, a graft could be told from a real defect.
        shading = cv2.GaussianBlur(shading, (5, 5), random.uniform(0.5, 1))
        strength = self.faint * between(*_STRENGTHS) * (extent_px(polygon) / self.least_px) ** 0.4
        shading = cv2.normalize(shading, shading, strength)
        shading = shading / max(1, np.abs(shading).max() / _DEEPEST)
        pixels[:] = (pixels * (1 + shading[..., None])).round().clip(0, 255)
        return [self.label, *polygon.min(0), *polygon.max(0)]


def lift_grafts(canvases: list[Canvas]) -> list[Graft]:
    """None of a class that is never small. Of the others, small defects give half or more."""
    grafts = []
    for label in sorted({label for canvas in canvases for label, _ in canvas.outlines}):
        defects = [(c, shape) for c in canvases for kind, shape in c.outlines if kind == label]
        small = _lifted([each for each in defects if extent_px(each[1]) <= LONGEST_PX])
        if not small:
            continue
        large = _lifted([each for each in defects if extent_px(each[1]) > LONGEST_PX])
        least_px = max(_LEAST_PX, min(extent_px(polygon) for _, polygon in small))
        faint = float(np.percentile([np.linalg.norm(shading) for shading, _ in small], 5))
        lifted = small * (len(large) // len(small) + 1) + large
        grafts += [Graft(label, *each, least_px, faint) for each in lifted]
    return grafts


def _lifted(
    defects: list[tuple[Canvas, NDArray[np.float32]]],
) -> list[tuple[Shading, NDArray[np.float32]]]:
    """Each shrunk to fit. One that does not show against its surface is left out."""
    lifted = []
    for canvas, outline in defects[:: len(defects) // _MOST + 1]:
        centre = ((outline.min(0) + outline.max(0)) / 2).round()
        reach = max(_REACH_PX, round(_REACH_PX * extent_px(outline) / LONGEST_PX))
        patch = cv2.getRectSubPix(canvas.pixels(), (2 * reach,) * 2, (centre - 0.5).tolist())
        patch = cv2.resize(patch, (2 * _REACH_PX,) * 2, interpolation=cv2.INTER_AREA)
        grey = np.atleast_3d(patch).mean(2).round().astype(np.uint8)
        polygon = (outline - centre) * _REACH_PX / reach
        mask = np.zeros_like(grey)
        cv2.fillPoly(mask, [(polygon + _REACH_PX).astype(np.int32)], 1)
        surface = cv2.inpaint(grey, cv2.dilate(mask, np.ones((3, 3))), 3, cv2.INPAINT_NS)
        shading = (grey.astype(np.float32) - surface) / np.maximum(surface, 16)
        if shading.any() and extent_px(polygon):
            lifted.append((shading, polygon))
    return lifted


def tumble(degrees: float, zoom: float, flattest: float) -> NDArray[Any]:
    """A matrix that turns, mirrors and flattens at random."""
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(-degrees, degrees), zoom)[:, :2]
    across, down = random.choice((-1, 1)), random.choice((-1, 1))
    return turn * np.array([across, down * random.uniform(flattest, 1)])


def between(low: float, high: float) -> float:
    """Each octave is as likely."""
    return float(low * (high / low) ** random.random())
