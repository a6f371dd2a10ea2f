"""How a frame becomes a canvas. A view works it out, and the processor or a card carries it out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Pixels


class Rays(NamedTuple):
    """One coordinate of each canvas pixel: its row's radius times its column's share."""

    radii: NDArray[np.float32]
    shares: NDArray[np.float32]
    centre: float


@dataclass(frozen=True)
class Layout:
    """The frame is cropped, then resized, and then, for a ring, read along rays."""

    crop: tuple[slice, slice]
    size: tuple[int, int]
    """The width and height that the crop is resized to."""
    rays: tuple[Rays, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        """The canvas's rows and columns."""
        if self.rays:
            return len(self.rays[0].radii), len(self.rays[0].shares)
        return self.size[::-1]

    def maps(self, put: Callable[[NDArray[Any]], Any] = np.asarray) -> list[Any]:
        """Each canvas pixel's x and y in the resized crop, as arrays that `put` makes."""
        maps = []
        for radii, shares, centre in self.rays:
            maps.append(put(radii)[:, None] * put(shares))
            maps[-1] += centre
        return maps

    def averages(self, crop: Pixels) -> bool:
        """Whether resizing takes means over areas. Otherwise it is bilinear."""
        return bool(self.size[0] < crop.shape[1])

    def apply(self, frame: Pixels) -> Pixels:
        pixels = frame[self.crop]
        if self.size != pixels.shape[1::-1]:
            method = cv2.INTER_AREA if self.averages(pixels) else cv2.INTER_LINEAR
            pixels = np.asarray(cv2.resize(pixels, self.size, interpolation=method), np.uint8)
        return remapped(pixels, *self.maps()) if self.rays else pixels


def remapped(pixels: Pixels, x: NDArray[Any], y: NDArray[Any]) -> Pixels:
    mapped = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(mapped, np.uint8)
