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
_NEIGHBOURS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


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
    edge = max(1, round((_MARGIN_PX - _SLACK_PX) * density))
    contrast = _contrast(grey(sight.sample(xs, ys)).astype(np.float32), edge)
    points = _half_contrast_points(contrast, edge, round(_SLACK_PX * density))
    if points is None:
        return None
    points = points / density + low
    sides = box[2:4] - box[:2]
    slack = np.where(
        sides < sides.max() / 3, 2 * _SLACK_PX, _SLACK_PX
    )  # Thin boxes are learnt wide.
    if (np.ptp(points, axis=0) < _MIN_SHARE_OF_BOX * sides - slack).any():
        return None
    return sight.to_frame(points)


def _contrast(patch: Plane, edge: int) -> Plane:
    """The patch's departure from the clean surface, as a share of that surface's grey level."""
    left, right = _middle(patch[:, :edge:2]), _middle(patch[:, -edge::2])
    along = np.linspace(0, 1, patch.shape[1], dtype=np.float32)
    surface = left[:, None] + np.outer(right - left, along)
    return (patch - surface) / np.maximum(surface, 0.25 * max(left.max(), right.max()) + 4)


def _middle(values: Plane, share: float = 0.5) -> Plane:
    """A quantile along the last axis, at a tenth of the cost of numpy's own."""
    return np.sort(values)[..., int(share * values.shape[-1])]


def _half_contrast_points(contrast: Plane, edge: int, slack: int) -> Plane | None:
    inner = (slice(edge + slack // 2, -edge - slack // 2),) * 2
    smooth = cv2.blur(contrast, (3, 3))
    core = smooth[inner]
    if not core.size:
        return None
    if (core * core * core).sum() < 0:  # A dark defect.
        contrast, core = -contrast, -core
    if core.max() <= 0.02:
        return None
    inside = contrast[inner]
    strong = inside[inside > core.max() / 2]
    level = float(_middle(strong, 0.65)) / 2 if len(strong) else 0
    clean = np.abs([smooth[:edge:2, ::2], smooth[-edge::2, ::2]]).ravel()
    if 2 * level <= _MIN_CONTRAST_OVER_NOISE * 1.5 * _middle(clean):
        return None
    mask = _defect_mask(contrast, level, inner)
    x, y, width, height = cv2.boundingRect(mask)
    if min(x, y, mask.shape[1] - x - width, mask.shape[0] - y - height) < max(1, edge // 4):
        return None  # It runs on out of the patch, so its size is not known.
    return _crossings(contrast, mask, level)


def _defect_mask(contrast: Plane, level: float, inner: tuple[slice, ...]) -> Plane:
    """The patches over `level` that have a share in the defect's core, without stray specks."""
    count, labels = cv2.connectedComponents((contrast > level).view(np.uint8))
    core = np.bincount(labels[inner][contrast[inner] > 1.5 * level], minlength=count)
    return (core > 0.05 * core.max()).astype(np.uint8).take(labels)


def _crossings(contrast: Plane, mask: Plane, level: float) -> Plane:
    """Where the contrast passes `level` between each rim sample and its neighbours outside."""
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    rim = np.concatenate(contours)
    inside, outside = np.broadcast_arrays(rim, rim + _NEIGHBOURS)
    leaves = mask[outside[..., 1], outside[..., 0]] == 0
    inside, outside = inside[leaves], outside[leaves]
    here, there = contrast[inside[:, 1], inside[:, 0]], contrast[outside[:, 1], outside[:, 0]]
    return inside + (outside - inside) * ((here - level) / (here - there))[:, None]
