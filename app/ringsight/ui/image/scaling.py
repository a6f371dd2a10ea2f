"""Frames at the size of the screen. These run on any thread."""

import math

import cv2
import numpy as np
from PySide6.QtGui import QImage

from ringsight.domain.inspection import Pixels

_SHARP_PIXELS_FROM = 12
"""From this magnification on, each pixel is drawn as a square."""


def shrink(pixels: Pixels, width: int, height: int) -> Pixels:
    """The image made to fit. One that fits already is returned as it is."""
    scale = min(width / pixels.shape[1], height / pixels.shape[0])
    if scale >= 1:
        return pixels
    size = (max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale)))
    return resized(pixels, *size)


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    """Sampling would miss a thin scratch, and averaging alone would fade it. This does neither."""
    factor = min(pixels.shape[1] // width, pixels.shape[0] // height)
    if factor >= 4:
        pixels = _with_extremes(_averaged(pixels, 2), factor // 2)
    elif factor >= 2:
        pixels = _averaged(pixels, factor)
    scale = width / pixels.shape[1]
    if scale >= _SHARP_PIXELS_FROM:
        method = cv2.INTER_NEAREST_EXACT
    else:
        method = cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method), np.uint8)


def _averaged(pixels: Pixels, factor: int) -> Pixels:
    """OpenCV averages ten times as fast by a whole factor. Padding keeps the last rows in."""
    height, width = (math.ceil(side / factor) for side in pixels.shape[:2])
    extra = (height * factor - pixels.shape[0], width * factor - pixels.shape[1])
    if any(extra):
        padded = cv2.copyMakeBorder(pixels, 0, extra[0], 0, extra[1], cv2.BORDER_REPLICATE)
        pixels = np.asarray(padded, np.uint8)
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _with_extremes(pixels: Pixels, factor: int) -> Pixels:
    """Each block's mean, pulled toward its darkest and brightest pixel. In noise the two cancel."""
    block = np.ones((factor, factor), np.uint8)
    mean = _averaged(pixels, factor)
    rows, columns = (
        np.minimum(np.arange(count) * factor + factor // 2, side - 1)
        for count, side in zip(mean.shape[:2], pixels.shape[:2], strict=True)
    )
    darkest, brightest = (
        pool(pixels, block).take(rows, 0).take(columns, 1) for pool in (cv2.erode, cv2.dilate)
    )
    middle = cv2.addWeighted(darkest, 0.5, brightest, 0.5, 0)
    return np.asarray(cv2.addWeighted(middle, 0.8, mean, 0.2, 0), np.uint8)


def to_qimage(pixels: Pixels) -> QImage:
    """A copy, in the format that Qt paints fastest."""
    pixels = np.ascontiguousarray(pixels)
    kind = QImage.Format.Format_Grayscale8 if pixels.ndim == 2 else QImage.Format.Format_BGR888
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], kind)
    return image.convertToFormat(QImage.Format.Format_RGB32)
