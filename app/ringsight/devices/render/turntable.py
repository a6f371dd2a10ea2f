"""The scene shared by parts seen from above: a dark turntable under a ring light."""

import cv2
import numpy as np

from ringsight.devices.render.flaws import blob
from ringsight.devices.render.parts import FILL, Annulus, Floats
from ringsight.devices.render.patch import Patch, placed
from ringsight.devices.render.texture import bell, clouds, smoothstep, wave

# How far the claw may set a part off centre, as a share of the frame's short side.
_SHIFT = 0.022


class Turntable:
    """A frame with a square in it that holds the part, and the polar coordinates of that square.

    A part's surface is drawn as a strip, radius down and angle across, and wrapped onto it.
    """

    def __init__(self, width: int, height: int, diameter_mm: float, inner_share: float) -> None:
        """The strip reaches from `inner_share` of the part's radius to just past its rim."""
        self.radius_px = FILL * min(width, height) / 2
        self.mm_per_px = diameter_mm / 2 / self.radius_px
        self.side = 2 * int(self.radius_px * 1.07)
        self._shift_px = int(_SHIFT * min(width, height))
        self._home = ((width - self.side) // 2, (height - self.side) // 2)

        axis = np.arange(self.side, dtype=np.float32) - (self.side - 1) / 2
        self.radii_px: Floats = np.hypot(axis[None, :], axis[:, None])
        first_row = int(inner_share * self.radius_px) - 4
        columns = cv2.getOptimalDFTSize(int(2 * np.pi * self.radius_px))
        self.strip_radii_px = np.arange(first_row, self.radius_px + 5, dtype=np.float32)[:, None]
        self.strip_angles = np.linspace(0, 2 * np.pi, columns, endpoint=False, dtype=np.float32)
        self.strip_shape = (len(self.strip_radii_px), columns)
        turns = np.arctan2(axis[:, None], axis[None, :]) / (2 * np.pi) % 1
        self._strip_x = np.asarray(turns * columns, np.float32)
        self._strip_y = self.radii_px - first_row
        self._table = self._draw_table(width, height)

    def annulus(self, inner_share: float, corner: tuple[int, int] | None = None) -> Annulus:
        """The part's place when its square starts at `corner`; by default, in the middle."""
        x, y = (start + (self.side - 1) / 2 for start in corner or self._home)
        return Annulus(x, y, self.radius_px, inner_share * self.radius_px)

    def load(self, rng: np.random.Generator) -> tuple[Floats, Floats, tuple[int, int]]:
        """A new frame of the empty table, the part's square within it, and that square's corner."""
        light = self._table * np.float32(rng.uniform(0.9, 1.1))
        self._add_fittings(light, rng)
        x, y = (int(at + rng.integers(-self._shift_px, self._shift_px + 1)) for at in self._home)
        return light, light[y : y + self.side, x : x + self.side], (x, y)

    def sheen(self, rng: np.random.Generator) -> Floats:
        """Brightness round the part. Circular marks throw the light into two opposite fans."""
        fans = np.cos(self.strip_angles - rng.normal(0.9, 0.25)) ** 2
        uneven = wave(rng, self.strip_angles, (0.07, 0.02, 0.025, 0.015, 0.012, 0.01, 0.008))
        level = rng.uniform(106, 118) * (1 + rng.uniform(0.36, 0.46) * fans**3 + uneven)
        return np.asarray(level, np.float32)

    def wrap(self, strip: Floats) -> Floats:
        """The strip bent round into the part's square; zero where it does not reach."""
        closed = np.concatenate([strip, strip[:, :2]], axis=1)
        return np.asarray(cv2.remap(closed, self._strip_x, self._strip_y, cv2.INTER_LINEAR))

    def _draw_table(self, width: int, height: int) -> Floats:
        """Black anodised aluminium with turned rings, fading away from the light."""
        rng = np.random.default_rng(4)
        x = (np.arange(width, dtype=np.float32)[None, :] - width / 2) / self.radius_px
        y = (np.arange(height, dtype=np.float32)[:, None] - height / 2) / self.radius_px
        radii = np.hypot(x, y)
        r = np.arange(0, radii.max() + 0.01, 0.25 / self.radius_px, dtype=np.float32)
        turned = clouds(rng, (1, r.size), 9, 1)[0] + 0.6 * clouds(rng, (1, r.size), 70, 1)[0]
        profile = (9 + 15 * bell(r, 0, 1.0)) * (1 + 0.055 * turned)
        for at in (0.14, 0.6, 1.27):
            profile *= 1 - 0.6 * bell(r, at, 0.005) + 0.4 * bell(r, at + 0.011, 0.003)
        profile *= 0.35 + 0.65 * smoothstep(r, 0.052, 0.06) + 0.7 * bell(r, 0.064, 0.004)
        profile *= 1 - 0.5 * smoothstep(r, 1.45, 1.47)
        table = profile[np.rint(radii * (4 * self.radius_px)).astype(np.int32)]
        table *= 0.88 + 0.36 * ((0.62 * x + 0.78 * y) / (radii + 1e-3)) ** 2
        table *= 1 + 0.035 * clouds(rng, table.shape, self.radius_px / 7, self.radius_px / 7)
        table *= 1 + 0.04 * clouds(rng, table.shape, 2, 2)
        return np.asarray(table, np.float32)

    def _add_fittings(self, light: Floats, rng: np.random.Generator) -> None:
        """Three blackened screws that turn with the table, and the dust it gathers."""
        height, width = light.shape
        turn = rng.uniform(0, 2 * np.pi)
        for angle in turn + np.arange(3) * 2 * np.pi / 3:
            x = width / 2 + 0.38 * self.radius_px * np.cos(angle)
            y = height / 2 + 0.38 * self.radius_px * np.sin(angle)
            reach = int(0.1 * self.radius_px)
            head = light[int(y) - reach : int(y) + reach, int(x) - reach : int(x) + reach]
            middle = slice(self.side // 2 - reach, self.side // 2 + reach)
            r = self.radii_px[middle, middle] / self.radius_px
            oxide = 24 + 1.3 * clouds(rng, r.shape, 2, 2) + 1.5 * clouds(rng, r.shape, reach, reach)
            head += smoothstep(r, 0.082, 0.078) * (oxide + 11 * bell(r, 0.072, 0.003) - head)
            head *= 1 - 0.7 * bell(r, 0.083, 0.004)
            hexagon = blob(rng, (), 6) * (0.04 * self.radius_px)
            socket = Patch(light, placed(hexagon, int(x), int(y), 5 * angle))
            socket.pixels *= 1 - 0.7 * socket.cover
        for x, y in rng.uniform(0, (width, height), (rng.integers(8, 24), 2)):
            shape = blob(rng, (0, 0.3, 0.2), 6) * (rng.uniform(0.02, 0.07) / self.mm_per_px)
            speck = Patch(light, placed(shape, x, y, 0))
            speck.pixels += speck.cover * rng.uniform(10, 45)
