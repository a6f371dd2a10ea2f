"""Random surface textures: machining marks and soft mottling."""

import cv2
import numpy as np

from ringsight.devices.render.parts import Floats

LENS_BLUR_PX = 0.7


def smoothstep(values: Floats, low: float, high: float) -> Floats:
    """0 at `low`, 1 at `high`, and an S-curve between. `high` may be the smaller."""
    t = np.clip((values - np.float32(low)) / np.float32(high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t), np.float32)


def bell(values: Floats, centre: float, sigma: float) -> Floats:
    """A Gaussian bump of height 1."""
    # The cap keeps the tails out of the denormal range, where arithmetic is very slow.
    return np.asarray(np.exp(-0.5 * np.minimum(((values - centre) / sigma) ** 2, 40)), np.float32)


def clouds(
    rng: np.random.Generator, shape: tuple[int, ...], cell_x_px: float, cell_y_px: float
) -> Floats:
    """Smooth noise of about unit spread, with blobs the size of a cell."""
    rows, columns = shape
    cells = (int(rows / max(cell_y_px, 1)) + 2, int(columns / max(cell_x_px, 1)) + 2)
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, (columns, rows), interpolation=cv2.INTER_CUBIC))


def wave(rng: np.random.Generator, angles: Floats, amplitudes: tuple[float, ...]) -> Floats:
    """A closed curve round zero: harmonic k of `angles` has amplitude k, and a random phase."""
    total = np.zeros_like(angles)
    for order, amplitude in enumerate(amplitudes, start=1):
        total += amplitude * rng.uniform(0.4, 1) * np.cos(order * angles + rng.uniform(0, 7))
    return total


class Marks:
    """A seamless sheet of marks left by a tool or by abrasive grains, with unit spread.

    Each frame cuts its own window from it. Sheets cut at independent offsets and summed never
    repeat, so a detector cannot learn the texture by heart.
    """

    def __init__(
        self,
        seed: int,
        shape: tuple[int, int],
        mm_per_px: float,
        length_mm: float,
        slants_deg: tuple[float, ...] = (0,),
        coarse_mm: float = 0.25,
    ) -> None:
        """Marks about `length_mm` long and up to `coarse_mm` wide, slanted from the x axis."""
        rng = np.random.default_rng(seed)
        self._shape = shape
        size = (cv2.getOptimalDFTSize(shape[0] * 3 // 2), shape[1])
        fy = np.fft.fftfreq(size[0], mm_per_px).astype(np.float32)[:, None]
        fx = np.fft.rfftfreq(size[1], mm_per_px).astype(np.float32)[None, :]
        gain = np.zeros((fy.size, fx.size), np.float32)
        for slant in np.radians(slants_deg):
            cos, sin = float(np.cos(slant)), float(np.sin(slant))
            along, across = fx * cos + fy * sin, fy * cos - fx * sin
            gain += 1 / (1 + (along * length_mm * 2) ** 2) / (1 + (across * coarse_mm) ** 2) ** 0.3
        gain *= bell(np.hypot(fx, fy), 0, 1 / (2 * np.pi * LENS_BLUR_PX * mm_per_px))
        gain[0, 0] = 0
        # Cubing gives a few deep marks among many faint ones, as real grit does.
        grit = rng.standard_normal(size, np.float32)
        sheet = np.fft.irfft2(np.fft.rfft2(grit * grit * grit) * gain, size)
        self._sheet = np.asarray(sheet / sheet.std(), np.float32)

    def cut(self, rng: np.random.Generator) -> Floats:
        """A new array of the shape asked for, whose left and right edges join."""
        rows, columns = self._shape
        top = rng.integers(self._sheet.shape[0] - rows + 1)
        window = self._sheet[top : top + rows][:: rng.choice((-1, 1))]
        return np.roll(window, rng.integers(columns), axis=1)


class Finish:
    """A machined steel finish: long tool marks along x, crossed by short grinding marks."""

    def __init__(
        self, shape: tuple[int, int], mm_per_px: float, slants_deg: tuple[float, ...]
    ) -> None:
        self._layers = (
            (Marks(1, shape, mm_per_px, 14.0), 0.044),
            (Marks(2, shape, mm_per_px, 1.3, slants_deg, coarse_mm=0.1), 0.032),
            (Marks(3, shape, mm_per_px, 0.09, coarse_mm=0.05), 0.022),
        )

    def cut(self, rng: np.random.Generator) -> Floats:
        """Relative changes of brightness for one part, round zero."""
        first, *others = (
            marks.cut(rng) * np.float32(depth * rng.uniform(0.75, 1.25))
            for marks, depth in self._layers
        )
        for layer in others:
            first += layer
        return first
