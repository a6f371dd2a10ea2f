"""Finding a defect's own outline inside its box."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.vision.locating import grey
from ringsight.vision.views import Points, Sight

_MARGIN_PX = 12
_SLACK_PX = 3
_MAX_SAMPLES = 60_000


def find_outline(sight: Sight, box: NDArray[Any]) -> Points | None:
    """Frame points on the half-contrast outline of the defect in a canvas box, if it is clear."""
    low, high = box[:2] - _MARGIN_PX, box[2:4] + _MARGIN_PX
    density = min(2 / sight.zoom, max(1 / sight.zoom, (_MAX_SAMPLES / (high - low).prod()) ** 0.5))
    xs, ys = (np.arange(a, b, 1 / density) for a, b in zip(low, high, strict=True))
    points = (sight.to_frame(np.stack(np.meshgrid(xs, ys), -1)) - 0.5).astype(np.float32)
    patch = cv2.remap(sight.frame, points, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    contrast = np.abs(grey(patch) - np.median(grey(patch)))
    edge = round((_MARGIN_PX - _SLACK_PX) * density)
    inner = contrast[edge:-edge, edge:-edge]
    y, x = np.nonzero(inner > inner.max() / 2)
    return points[y + edge, x + edge].astype(float) + 0.5 if len(x) > 2 else None
