"""Drawing a polygon into a frame with soft edges that are exact to a fraction of a pixel."""

import cv2
import numpy as np

from ringsight.devices.render.parts import Floats
from ringsight.devices.render.texture import smoothstep

# An S-curve this wide on either side is as steep as an edge seen through the lens.
_EDGE_PX = 1.35
#: The thinnest line the lens can show; a thinner one only grows fainter.
THINNEST_PX = 1.6


def placed(shape: Floats, x: float, y: float, angle: float) -> Floats:
    """The points of `shape` turned by `angle` about the origin, then moved to x, y."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(shape @ np.array([[cos, sin], [-sin, cos]]) + (x, y), np.float32)


class Patch:
    """The pixels round one polygon, with coordinates that follow it.

    `depth` is the distance inside the outline in pixels, negative outside, capped at `reach_px`.
    `cover` runs from 0 to 1 and is one half exactly on the outline. `u` and `v` run from -1 to 1
    along and across the polygon.
    """

    def __init__(self, frame: Floats, outline: Floats, reach_px: float = 0) -> None:
        self._reach_px = reach_px = max(reach_px, 2.0)
        limit = np.array(frame.shape[::-1])
        low = np.clip(np.floor(outline.min(axis=0) - reach_px).astype(int), 0, limit - 1)
        high = np.clip(np.ceil(outline.max(axis=0) + reach_px).astype(int) + 1, low + 1, limit)
        self.window = (slice(low[1], high[1]), slice(low[0], high[0]))
        self.pixels = frame[self.window]
        self.shape = self.pixels.shape
        local = np.asarray(outline - low, np.float32)
        self.depth = _depth(local, self.shape, reach_px)

        (centre_x, centre_y), (length, width), degrees = cv2.minAreaRect(local)
        if length < width:
            length, width, degrees = width, length, degrees + 90
        self.length_px, self.width_px = length, width
        self.x = np.arange(self.shape[1], dtype=np.float32)[None, :] - centre_x
        self.y = np.arange(self.shape[0], dtype=np.float32)[:, None] - centre_y
        cos, sin = (float(np.cos(np.radians(degrees))), float(np.sin(np.radians(degrees))))
        self.u = (self.x * cos + self.y * sin) / (length / 2)
        self.v = (self.y * cos - self.x * sin) / (width / 2)

        self.cover = smoothstep(self.depth, -self._edge_px(0), self._edge_px(0))

    def soften(self, share: float) -> None:
        """Let `cover` fade over this share of the width on either side of the outline."""
        self.cover = smoothstep(self.depth, -self._edge_px(share), self._edge_px(share))

    def _edge_px(self, share: float) -> float:
        edge_px = min(max(_EDGE_PX, share * self.width_px), self._reach_px)
        return min(edge_px, max(self.width_px, THINNEST_PX) / 2)

    def streaks(self, rng: np.random.Generator, along_px: float, across_px: float) -> Floats:
        """Noise of about unit spread, in cells that lie along the polygon."""
        return np.asarray(
            cv2.remap(
                rng.standard_normal((64, 64), np.float32),
                self.u * (self.length_px / 2 / max(along_px, 1.5)),
                self.v * (self.width_px / 2 / max(across_px, 1.5)),
                cv2.INTER_CUBIC,
                borderMode=cv2.BORDER_WRAP,
            )
        )


def _depth(outline: Floats, shape: tuple[int, ...], reach_px: float) -> Floats:
    corners = [np.round(outline).astype(np.int32)]
    depth = np.full(shape, -reach_px, np.float32)
    cv2.fillPoly(depth, corners, reach_px)
    near = np.zeros(shape, np.uint8)
    cv2.polylines(near, corners, True, 1, int(2 * reach_px) + 3)
    rows, columns = np.nonzero(near)

    x = columns.astype(np.float32) - outline[:, :1]
    y = rows.astype(np.float32) - outline[:, 1:]
    sides = np.roll(outline, -1, axis=0) - outline
    dx, dy = sides[:, :1], sides[:, 1:]
    t = np.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
    distance = np.sqrt(((x - t * dx) ** 2 + (y - t * dy) ** 2).min(axis=0))
    # Even-odd rule: count the sides that a ray from the pixel crosses.
    above = y < 0
    crosses = (above != np.roll(above, -1, axis=0)) & ((x * dy < y * dx) == (dy > 0))
    inside = np.logical_xor.reduce(crosses, axis=0)
    depth[rows, columns] = np.minimum(distance, reach_px) * np.where(inside, 1, -1)
    return depth
