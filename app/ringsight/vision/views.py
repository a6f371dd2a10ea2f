"""A station's view of one frame: the part laid flat at working resolution, and the way back.

Points are (x, y) in the last axis, counted from the corner of the first pixel.
"""

import math
from abc import ABC, abstractmethod
from functools import cached_property, lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import RingView, TileView
from ringsight.domain.recipe import Station
from ringsight.vision.layouts import Layout, Rays, remapped
from ringsight.vision.locating import Circle, locate_ring

Points = NDArray[np.float64]
Window = tuple[int, int, int, int]
"""x, y, width and height on the canvas."""

STRIDE_PX = 32
OVERLAP_PX = 64
PADDING_GREY = 114
_RING_MARGIN_PX = 4
_MAX_CANVAS_PIXELS = 400e6
_MAX_STRIP_PX = 32000  # OpenCV's remap addresses no more.
_MASK_STEP_PX = 4


class Sight(ABC):
    layout: Layout
    zoom: float
    """Canvas pixels for each pixel of the frame."""
    ring: Circle | None = None
    period: int | None = None
    """On a ring's strip: the columns of one turn. Those after them repeat the first."""

    def __init__(self, pixels: Pixels, view: TileView | RingView, window_px: int) -> None:
        self.frame, self._view, self._window_px = pixels, view, window_px

    @cached_property
    def canvas(self) -> Pixels:
        """A card that has laid it out already sets it."""
        return self.layout.apply(self.frame)

    @abstractmethod
    def _frame_xy(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]: ...

    def to_frame(self, points: ArrayLike) -> Points:
        points = np.asarray(points, float)
        return np.stack(self._frame_xy(points[..., 0], points[..., 1]), -1)

    def sample(self, xs: Points, ys: Points) -> Pixels:
        """The full-size frame at every crossing of these canvas columns and rows."""
        maps = np.empty((2, len(ys), len(xs)), np.float32)
        maps[0], maps[1] = self._frame_xy(xs, ys[:, None])
        maps -= 0.5
        return remapped(self.frame, *maps)

    @abstractmethod
    def to_canvas(self, points: ArrayLike) -> Points: ...

    def covers(self, points: Points) -> NDArray[np.bool_]:
        """Which of these canvas points are to be inspected."""
        mask = _mask(self._view, self.frame.shape[:2])
        if mask is None:
            return np.ones(points.shape[:-1], bool)
        x, y = np.moveaxis(self.to_frame(points) // _MASK_STEP_PX, -1, 0).astype(int)
        return mask[y.clip(0, mask.shape[0] - 1), x.clip(0, mask.shape[1] - 1)] > 0

    @cached_property
    def windows(self) -> list[Window]:
        """Overlapping windows of one shape, which together hold all that is to be inspected."""
        (ys, height), (xs, width) = (_spread(n, self._window_px) for n in self.layout.shape)
        return [(x, y, width, height) for y in ys for x in xs]

    def cut(self, window: Window) -> Pixels:
        x, y, width, height = window
        pixels = self.canvas[y : y + height, x : x + width]
        if pixels.shape[:2] == (height, width):
            return pixels
        padded = np.full((height, width, *pixels.shape[2:]), PADDING_GREY, np.uint8)
        padded[: pixels.shape[0], : pixels.shape[1]] = pixels
        return padded


class TileSight(Sight):
    def __init__(
        self, pixels: Pixels, view: TileView, zooms: tuple[float, float], window_px: int
    ) -> None:
        super().__init__(pixels, view, window_px)
        frame = np.array(pixels.shape[1::-1])
        region: ArrayLike = view.polygon or view.rectangle or [0, 0, *frame]
        corners = np.reshape(region, (-1, 2))
        low, high = np.floor(corners.min(0)).astype(int), np.ceil(corners.max(0)).astype(int)
        if (low < -1).any() or (high > frame + 1).any():
            raise RingsightError(
                f"Wrong frame size: the view reaches beyond this {frame[0]}×{frame[1]} frame"
            )
        low, high = low.clip(0, frame), high.clip(0, frame)
        size = np.round((high - low) * zooms).astype(int)
        if size.min() < 16 or size.prod(dtype=float) > _MAX_CANVAS_PIXELS:
            raise RingsightError(
                f"Wrong frame size or scale: the view is {size[0]}×{size[1]} px for the model"
            )
        self._origin, self._zooms = low, size / (high - low)
        self.zoom = float(self._zooms.min())
        self.layout = _layout(low, high, size)

    def _frame_xy(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        return x / self._zooms[0] + self._origin[0], y / self._zooms[1] + self._origin[1]

    def to_canvas(self, points: ArrayLike) -> Points:
        return (np.asarray(points, float) - self._origin) * self._zooms

    @cached_property
    def windows(self) -> list[Window]:
        mask = _mask(self._view, self.frame.shape[:2])
        if mask is None:
            return super().windows

        def needed(x: int, y: int, width: int, height: int) -> bool:
            corners = self.to_frame([(x, y), (x + width, y + height)]) // _MASK_STEP_PX
            left, top, right, bottom = corners.astype(int).flat
            return bool(mask[top : bottom + 1, left : right + 1].any())

        return [window for window in super().windows if needed(*window)]


class RingSight(Sight):
    """Columns run clockwise from three o'clock, and rows from the outside in."""

    def __init__(
        self,
        pixels: Pixels,
        view: RingView,
        ring: Circle,
        zoom: float,
        aspect: float,
        window_px: int,
    ) -> None:
        super().__init__(pixels, view, window_px)
        self.ring, self.zoom = ring, zoom
        self._centre, self._squash = np.array(ring[:2]), np.array([1, 1 / aspect])
        self._radii = view.inner * ring[2], view.outer * ring[2]
        # The outermost circle is sampled at working resolution, so all the others are finer.
        self.period = math.ceil(2 * math.pi * self._radii[1] * zoom)
        if not 4 * OVERLAP_PX <= self.period <= _MAX_STRIP_PX:
            raise RingsightError(
                f"Wrong part size or scale: the ring is {self.period} px round for the model"
            )
        rows = _rounded_up((self._radii[1] - self._radii[0]) * zoom + 2 * _RING_MARGIN_PX)
        self._top_px = sum(self._radii) / 2 + rows / 2 / zoom
        self.layout = self._unwrapping(rows, _rounded_up(self.period + OVERLAP_PX))

    def _unwrapping(self, rows: int, columns: int) -> Layout:
        low, high = np.zeros(2, int), np.array(self.frame.shape[1::-1])
        # Bilinear sampling under half size would skip pixels, and thin scratches with them.
        shrink = max(1, int(1 / self.zoom))
        if shrink > 1:
            reach = (self._top_px + shrink) * self._squash
            low = np.maximum(self._centre - reach, 0).astype(int)
            high = np.minimum(self._centre + reach, high)
        size = (high - low).astype(int) // shrink
        angles, radii = self._polar(np.arange(columns) + 0.5, np.arange(rows) + 0.5)
        middle = ((self._centre - low) / shrink - 0.5).tolist()
        shares = np.array([np.cos(angles), np.sin(angles)], np.float32)
        reaches = (radii * self._squash[:, None] / shrink).astype(np.float32)
        return _layout(low, low + size * shrink, size, tuple(map(Rays, reaches, shares, middle)))

    def _polar(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[Points, Points]:
        assert self.period is not None
        return x * (2 * math.pi / self.period), self._top_px - y / self.zoom

    def place(self, point: ArrayLike) -> tuple[float, float]:
        """A canvas point's angle in degrees, and its radius as a share of the part's."""
        assert self.ring is not None
        angle, radius = self._polar(*np.asarray(point, float))
        return math.degrees(angle) % 360, float(radius / self.ring[2])

    def _frame_xy(self, x: NDArray[Any], y: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        angle, radius = self._polar(x, y)
        across, down = np.cos(angle), np.sin(angle) * self._squash[1]
        return self._centre[0] + radius * across, self._centre[1] + radius * down

    def to_canvas(self, points: ArrayLike) -> Points:
        """A list of points stays in one piece across 0°, running on past `period`."""
        assert self.period is not None
        x, y = np.moveaxis((np.asarray(points, float) - self._centre) / self._squash, -1, 0)
        turns = np.arctan2(y, x) / (2 * math.pi)
        if turns.ndim:
            turns = np.unwrap(turns, period=1)
        turns = turns - np.floor(turns.min())
        return np.stack([turns * self.period, (self._top_px - np.hypot(x, y)) * self.zoom], -1)

    def covers(self, points: Points) -> NDArray[np.bool_]:
        _, radius = self._polar(points[..., 0], points[..., 1])
        return (radius >= self._radii[0]) & (radius <= self._radii[1]) & super().covers(points)


def look(pixels: Pixels, station: Station, manifest: Manifest) -> Sight:
    """Raises the reason when the frame does not hold what the view needs."""
    view, scale = station.view or manifest.view, station.scale
    aspect = scale.y_mm_per_px / scale.x_mm_per_px if scale else 1.0
    by_scale = scale.x_mm_per_px / manifest.mm_per_px if scale and manifest.mm_per_px else None
    plain = manifest.window_px / max(pixels.shape[:2]) if manifest.fit else manifest.zoom
    if isinstance(view, TileView):
        zooms = (by_scale, by_scale * aspect) if by_scale else (plain, plain)
        return TileSight(pixels, view, zooms, manifest.window_px)
    ring = locate_ring(pixels, aspect)
    zoom = by_scale or (manifest.radius_px / ring[2] if manifest.radius_px else plain)
    return RingSight(pixels, view, ring, zoom, aspect, manifest.window_px)


def _rounded_up(length_px: float) -> int:
    return math.ceil(length_px / STRIDE_PX) * STRIDE_PX


def _spread(length_px: int, window_px: int) -> tuple[list[int], int]:
    """The starts and the side of the fewest, smallest windows that cover a length."""
    overlap = min(OVERLAP_PX, window_px // 4)
    count = max(1, math.ceil((length_px - overlap) / (window_px - overlap)))
    side = _rounded_up((length_px + (count - 1) * overlap) / count)
    return np.linspace(0, max(0, length_px - side), count).round().astype(int).tolist(), side


def _layout(low: Any, high: Any, size: Any, rays: tuple[Rays, ...] = ()) -> Layout:
    crop = slice(low[1], high[1]), slice(low[0], high[0])
    return Layout(crop, (int(size[0]), int(size[1])), rays)


@lru_cache(maxsize=16)
def _mask(view: TileView | RingView, shape: tuple[int, int]) -> Pixels | None:
    """A coarse picture of what the view's polygons leave to inspect; None when it has none."""
    region = view.polygon if isinstance(view, TileView) else None
    if not (region or view.ignore):
        return None
    mask = np.full([n // _MASK_STEP_PX + 1 for n in shape], region is None, np.uint8)
    for polygon, value in [(region, 1), *((polygon, 0) for polygon in view.ignore)]:
        if polygon:
            corners = (np.array(polygon) / _MASK_STEP_PX - 0.5).round().clip(-1e6, 1e6)
            cv2.fillPoly(mask, [corners.astype(np.int32)], value)
    return mask
