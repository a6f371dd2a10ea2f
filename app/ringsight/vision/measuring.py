"""From a box on the canvas to a detection in the frame, with its own length and width."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.domain.inspection import Detection
from ringsight.domain.optics import Zone
from ringsight.domain.recipe import Station
from ringsight.vision.outlines import find_outline
from ringsight.vision.views import Points, RingSight, Sight

_AS_SMALL = 1.02
_GRID = np.stack(np.meshgrid(np.linspace(0, 1, 9), np.linspace(0, 1, 9)), -1)


def measure(sight: Sight, row: NDArray[Any], label: str, station: Station) -> Detection | None:
    """None for a box that lies wholly outside what the station inspects."""
    box = row[:4].astype(float)
    on_canvas = box[:2] + _GRID * (box[2:] - box[:2])
    if (box[2:] <= box[:2]).any() or not sight.covers(on_canvas[1:-1, 1:-1]).any():
        return None
    grid, scale = sight.to_frame(on_canvas), station.scale
    # Without a scale no limit uses the size, so the search for an outline is spared.
    outline = find_outline(sight, box) if scale else None
    # A box is learnt wider than a thin defect, and grows again as a ring's strip is mapped back.
    extent = grid.reshape(-1, 2) if outline is None else outline
    bounds = np.array([extent.min(0), extent.max(0)]).clip(0, sight.frame.shape[1::-1])
    if (bounds[1] <= bounds[0]).any():
        return None
    angle, radius = sight.place(on_canvas[4, 4]) if isinstance(sight, RingSight) else (None, None)
    length_px, width_px, _ = size_of(outline, grid, (1, 1))
    length_mm, width_mm, area_mm2 = (
        size_of(outline, grid, (scale.x_mm_per_px, scale.y_mm_per_px)) if scale else (None,) * 3
    )
    left, top, right, bottom = bounds.round(2).flatten().tolist()
    return Detection(
        label,
        round(float(row[4]), 5),
        (left, top, right, bottom),
        length_px,
        width_px,
        length_mm,
        width_mm,
        area_mm2,
        angle_deg=angle,
        radius=radius,
        zone=next((z.name for z in station.zones if zone_holds(z, grid[4, 4], radius)), None),
    )


def size_of(outline: Points | None, grid: Points, unit: tuple[float, float]) -> tuple[float, ...]:
    """Length, width and area: the outline's, or else the most that the box could hold."""
    if outline is None:
        grid = grid * unit
        across = np.linalg.norm(np.diff(grid[0], axis=0), axis=1).sum()
        down = np.linalg.norm(grid[-1, 0] - grid[0, 0])
        sizes = np.hypot(across, down), min(across, down), across * down
    else:
        hull = cv2.convexHull(((outline - outline[0]) * unit).astype(np.float32))
        sides = _tightest_sides(hull[:, 0])
        sizes = max(sides), min(sides), cv2.contourArea(hull)
    return tuple(round(float(size), 5) for size in sizes)


def _tightest_sides(hull: NDArray[Any]) -> NDArray[Any]:
    """Of the smallest rectangle round it. A blob has several nearly as small, between which noise
    would choose, so the slimmest of those is taken."""
    edges = hull - np.roll(hull, 1, 0)
    turned = (hull @ [1, 1j])[:, None] * np.exp(-1j * np.arctan2(edges[:, 1], edges[:, 0]))
    sides = np.sort([np.ptp(turned.real, axis=0), np.ptp(turned.imag, axis=0)], axis=0)
    small = sides[:, sides.prod(0) <= _AS_SMALL * sides.prod(0).min()]
    return small[:, (small[1] - small[0]).argmax()]


def zone_holds(zone: Zone, point: Points, radius: float | None) -> bool:
    if zone.radii:
        return radius is not None and zone.radii[0] <= radius <= zone.radii[1]
    return cv2.pointPolygonTest(np.array(zone.polygon, np.float32), point.tolist(), False) >= 0
