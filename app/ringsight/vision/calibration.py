"""Teaching a station its scale."""

import math

import cv2
import numpy as np

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels, Point
from ringsight.domain.optics import Scale
from ringsight.vision.locating import grey, locate_ring

_MIN_DISTANCE_PX = 20
_BOARD_SEARCH_PX = 1600


def scale_from_ring(pixels: Pixels, diameter_mm: float) -> Scale:
    """From a part of known outer diameter, for square pixels."""
    mm_per_px = diameter_mm / (2 * locate_ring(pixels)[2])
    return _scale(mm_per_px, mm_per_px)


def scale_from_points(a: Point, b: Point, distance_mm: float) -> Scale:
    """From two points a known distance apart, for square pixels."""
    if math.dist(a, b) < _MIN_DISTANCE_PX:
        raise RingsightError(f"Choose two points at least {_MIN_DISTANCE_PX} pixels apart")
    return _scale(distance_mm / math.dist(a, b), distance_mm / math.dist(a, b))


def scale_from_checkerboard(pixels: Pixels, corners: tuple[int, int], square_mm: float) -> Scale:
    """From a board with these counts of inner corners, at any angle. Gives x and y apart."""
    if min(corners) < 3:
        raise RingsightError("A checkerboard needs at least 3×3 inner corners")
    zoom = min(1.0, _BOARD_SEARCH_PX / max(pixels.shape[:2]))
    small = cv2.resize(grey(pixels), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    found, points = cv2.findChessboardCornersSB(small, corners)
    if not found:
        raise RingsightError(
            f"No checkerboard with {corners[0]}×{corners[1]} inner corners is in the frame; "
            "count the corners where four squares meet, and show the whole board"
        )
    grid = points.reshape(corners[1], corners[0], 2) / zoom
    steps = np.array([np.diff(grid, axis=axis).mean((0, 1)) for axis in (0, 1)])
    # In millimetres the two steps are perpendicular and equally long, however the board is turned.
    x, y = square_mm / np.linalg.norm(steps, axis=0)
    return _scale(float(x), float(y))


def _scale(x_mm_per_px: float, y_mm_per_px: float) -> Scale:
    try:
        return Scale(x_mm_per_px=x_mm_per_px, y_mm_per_px=y_mm_per_px)
    except ValueError as error:
        raise RingsightError(
            f"That gives {x_mm_per_px:.3g} mm a pixel; check the size, which is in millimetres"
        ) from error
