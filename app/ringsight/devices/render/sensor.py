"""The camera sensor: turns light into noisy 8-bit pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.devices.render.parts import Floats

_BLACK_LEVEL = 3.0
_READ_VARIANCE = 0.9
_SHOT_VARIANCE_PER_LEVEL = 0.03
_BLOCK_PX = 1 << 16


class Sensor:
    """Adds shot and read noise, cut from a bank because fresh numbers cost more than the frame."""

    def __init__(self) -> None:
        self._bank = np.random.default_rng(0).standard_normal(16 * _BLOCK_PX, np.float32)

    def expose(self, light: Floats, rng: np.random.Generator) -> NDArray[np.uint8]:
        """The frame for `light`, which is in grey levels."""
        frame = np.empty(light.shape, np.uint8)
        rows = _BLOCK_PX // light.shape[1]
        for top in range(0, light.shape[0], rows):
            block = np.maximum(light[top : top + rows], 0)
            start = rng.integers(self._bank.size - block.size)
            noise = np.sqrt(block * _SHOT_VARIANCE_PER_LEVEL + _READ_VARIANCE)
            noise *= self._bank[start : start + block.size].reshape(block.shape)
            frame[top : top + rows] = cv2.convertScaleAbs(block + noise, beta=_BLACK_LEVEL)
        return frame
