"""Whether a frame is fit to be judged. A detector finds nothing on a black image."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import Checks
from ringsight.domain.recipe import Station
from ringsight.vision.locating import grey
from ringsight.vision.views import Sight, look

ALL_MASKED = "Nothing to inspect: the view's masks cover all of it"
_CELL_PX = 8
_RING_SECTORS = 16
_TILE_GRID = 4


@dataclass(frozen=True, slots=True)
class Quality:
    brightness: float
    evenness: float
    sharpness: float


def sharpness(pixels: Pixels) -> float:
    """Fine contrast as a percentage of the mean grey level. It peaks at best focus."""
    half = _halved(pixels)
    return _sharpness(float(_energy(half).mean()), float(half.mean()))


def quality(sight: Sight) -> Quality:
    """Of the inspected part of the view alone."""
    half = _halved(sight.canvas[:, : sight.period])
    step = _CELL_PX // 2
    rows, columns = half.shape[0] // step, half.shape[1] // step
    levels, energy = (
        cv2.resize(
            m[: rows * step, : columns * step], (columns, rows), interpolation=cv2.INTER_AREA
        )
        for m in (half, _energy(half))
    )
    x, y = np.meshgrid(np.arange(columns), np.arange(rows))
    covered = sight.covers((np.stack([x, y], -1) + 0.5) * _CELL_PX)
    if not covered.any():
        raise RingsightError(ALL_MASKED)
    down, across = (1, _RING_SECTORS) if sight.ring else (_TILE_GRID, _TILE_GRID)
    part = (y * down // rows * across + x * across // columns)[covered]
    cells = np.bincount(part)
    means = (np.bincount(part, levels[covered]) / cells.clip(1))[cells > cells.max() / 4]
    brightness = float(levels[covered].mean())
    return Quality(
        brightness,
        float(means.min() / max(means.max(), 1)),
        _sharpness(float(energy[covered].mean()), brightness),
    )


def check_size(pixels: Pixels, checks: Checks) -> None:
    height, width = pixels.shape[:2]
    if checks.frame_size not in (None, (width, height)):
        expected = "×".join(map(str, checks.frame_size or ()))
        raise RingsightError(f"Wrong frame size: {width}×{height}, where {expected} is expected")


def check_sight(sight: Sight, checks: Checks) -> None:
    """Raises the first reason why this view of the part cannot be trusted."""
    if sight.ring and checks.radius_px:
        radius, (least, most) = sight.ring[2], checks.radius_px
        if not least <= radius <= most:
            raise RingsightError(
                f"Wrong part size: its radius is {radius:.0f} px, not {least:.0f} to {most:.0f}"
            )
    seen = quality(sight)
    if seen.brightness > checks.max_brightness:
        raise RingsightError(
            _beyond("Too bright: grey level", seen.brightness, checks.max_brightness)
        )
    for what, value, least in (
        ("Too dark, or no part: grey level", seen.brightness, checks.min_brightness),
        ("Partly unlit: evenness", seen.evenness, checks.min_evenness),
        ("Out of focus: sharpness", seen.sharpness, checks.min_sharpness),
    ):
        if value < least:
            raise RingsightError(_beyond(what, value, least))


def _beyond(what: str, value: float, limit: float) -> str:
    return f"{what} {value:.3g} (limit {limit:.3g})"


def teach_checks(frames: Iterable[Pixels], station: Station, manifest: Manifest) -> Checks:
    """Limits that these well-taken frames meet with room for a shift's drift."""
    sizes, radii, seen = set(), [], []
    for pixels in frames:
        sight = look(pixels, station, manifest)
        sizes.add((pixels.shape[1], pixels.shape[0]))
        radii += [sight.ring[2]] if sight.ring else []
        seen.append(quality(sight))
    if not seen:
        raise RingsightError("There is no frame to teach the checks from; capture a few first")
    brightest, plain = max(q.brightness for q in seen), Checks()
    return Checks(
        frame_size=sizes.pop() if len(sizes) == 1 else None,
        radius_px=(round(min(radii) * 0.97, 1), round(max(radii) * 1.03, 1)) if radii else None,
        min_brightness=round(max(4, min(q.brightness for q in seen) * 0.65), 1),
        max_brightness=round(min(brightest * 1.35, (brightest + 255) / 2), 1),
        min_evenness=round(min(q.evenness for q in seen) * 0.7, 3),
        min_sharpness=round(max(plain.min_sharpness, min(q.sharpness for q in seen) * 0.6), 3),
    )


def _halved(pixels: Pixels) -> NDArray[Any]:
    """Half size leaves out most sensor noise, which stays sharp when the lens does not."""
    even = grey(pixels)[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
    return cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _energy(half: NDArray[Any]) -> NDArray[Any]:
    return np.square(cv2.Laplacian(half, cv2.CV_32F))


def _sharpness(energy: float, brightness: float) -> float:
    return float(100 * energy**0.5 / max(brightness, 1))
