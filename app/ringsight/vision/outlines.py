"""Finding a defect's own outline inside its box.

The search runs on the frame's own pixels, laid out as the canvas is. There a ring's chamfers and
turning marks run along the rows, so the surface under a defect can be read from beside it.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.vision.locating import grey
from ringsight.vision.views import Points, Sight

Plane = NDArray[Any]

# In canvas pixels: how far a box may be off, and how much clean surface is read around it.
_SLACK_PX = 4
_MARGIN_PX = 20
_MAX_SAMPLES = 80_000
_MIN_CONTRAST_OVER_NOISE = 3.0
_MIN_SHARE_OF_BOX = 0.8


def find_outline(sight: Sight, box: NDArray[Any]) -> Points | None:
    """Frame points on the half-contrast outline of the defect in a canvas box.

    None when no outline stands clear of the surface's own texture and fills the box.
    """
    if sight.period and box[2] - box[0] > sight.period / 8:
        return None  # So long an arc has no rectangle; its box on the strip describes it better.
    low, high = box[:2] - _MARGIN_PX, box[2:4] + _MARGIN_PX
    affordable = (_MAX_SAMPLES / (high - low).prod()) ** 0.5
    density = float(np.clip(affordable, 1 / sight.zoom, 2 / sight.zoom))
    xs, ys = (np.arange(a, b, 1 / density) for a, b in zip(low, high, strict=True))
    where = (sight.to_frame(np.stack(np.meshgrid(xs, ys), -1)) - 0.5).astype(np.float32)
    patch = cv2.remap(sight.frame, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    edge = max(1, round((_MARGIN_PX - _SLACK_PX) * density))
    contrast = _contrast(grey(patch).astype(np.float32), edge)
    points = _half_contrast_points(contrast, edge, round(_SLACK_PX * density))
    if points is None:
        return None
    points = points / density + low
    if (np.ptp(points, axis=0) < _MIN_SHARE_OF_BOX * (box[2:4] - box[:2]) - _SLACK_PX).any():
        return None
    return sight.to_frame(points)


def _contrast(patch: Plane, edge: int) -> Plane:
    """The patch's departure from the clean surface, as a share of that surface's grey level."""
    sides = np.median(patch[:, :edge], 1), np.median(patch[:, -edge:], 1)
    surface = np.linspace(*sides, patch.shape[1], axis=1, dtype=np.float32)
    return (patch - surface) / np.maximum(surface, 0.25 * surface.max() + 4)


def _half_contrast_points(contrast: Plane, edge: int, slack: int) -> Plane | None:
    smooth = cv2.blur(contrast, (3, 3))
    inner = (slice(edge + slack // 2, -edge - slack // 2),) * 2
    if not smooth[inner].size:
        return None
    clean = np.concatenate([smooth[:edge].ravel(), smooth[-edge:].ravel()])
    noise = 1.5 * float(np.median(np.abs(clean)))
    if (smooth[inner] ** 3).sum() < 0:  # A dark defect.
        contrast, smooth = -contrast, -smooth
    inside = contrast[inner]
    peak = float(smooth[inner].max())
    if peak <= 0.02:
        return None
    level = float(np.percentile(inside[inside > peak / 2], 65)) / 2
    if 2 * level < _MIN_CONTRAST_OVER_NOISE * noise:
        return None
    mask = _defect_mask(contrast, level, inner)
    rows, columns = np.nonzero(mask)
    reach = edge // 4
    if not len(rows) or min(rows.min(), columns.min()) < reach:
        return None
    if rows.max() >= mask.shape[0] - reach or columns.max() >= mask.shape[1] - reach:
        return None  # It runs on out of the patch, so its size is not known.
    return _crossings(contrast, mask, level)


def _defect_mask(contrast: Plane, level: float, inner: tuple[slice, ...]) -> NDArray[np.bool_]:
    """The patches over `level` that have a share in the defect's core, without stray specks."""
    count, labels = cv2.connectedComponents((contrast > level).astype(np.uint8))
    core = np.bincount(labels[inner][contrast[inner] > 1.5 * level], minlength=count)
    return (core > 0.05 * core.max())[labels]


def _crossings(contrast: Plane, mask: NDArray[np.bool_], level: float) -> Plane:
    """Where the contrast passes `level` between each rim sample and its neighbour outside."""
    points = []
    for step in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        rows, columns = np.nonzero(mask & ~np.roll(mask, (-step[0], -step[1]), (0, 1)))
        here, there = contrast[rows, columns], contrast[rows + step[0], columns + step[1]]
        share = (here - level) / (here - there)
        points.append(np.column_stack([columns + share * step[1], rows + share * step[0]]))
    return np.concatenate(points)
