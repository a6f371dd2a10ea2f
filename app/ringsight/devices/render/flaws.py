"""Which defects a bearing gets: their classes, sizes and outlines, in millimetres.

Sizes fall on both sides of the limits, but as with master parts there is a guard band: no defect
is within 15% of a length limit or within 0.03 mm of a width limit.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from ringsight.devices.render.parts import Floats
from ringsight.devices.render.patch import THINNEST_PX, placed
from ringsight.devices.render.texture import wave

#: A defect rejects when it is both longer and wider than its class's (length, width) in mm.
LIMITS_MM = {
    "black_spot": (0.5, 0.0),
    "dent": (0.5, 0.0),
    "wear": (0.5, 0.0),
    "scratch": (1.0, 0.1),
    "material_waste": (0.5, 0.1),
    "groove": (0.0, 0.0),
}
BEARING_CLASSES = tuple(LIMITS_MM)
LENGTH_GUARD = 0.15
WIDTH_GUARD_MM = 0.03

_Range = tuple[float, float]


@dataclass(frozen=True)
class _Sizes:
    tolerated_length_mm: _Range
    rejected_length_mm: _Range
    width_per_length: _Range
    width_mm: _Range


_SIZES = {
    "black_spot": _Sizes((0.26, 0.42), (0.58, 1.7), (0.65, 0.95), (0.1, 2.0)),
    "dent": _Sizes((0.3, 0.42), (0.58, 1.9), (0.55, 0.85), (0.1, 2.0)),
    "wear": _Sizes((0.32, 0.42), (0.58, 3.6), (0.4, 0.7), (0.1, 1.7)),
    "scratch": _Sizes((0.6, 0.84), (1.16, 7.0), (0.02, 0.12), (0.132, 0.21)),
    "material_waste": _Sizes((0.32, 0.42), (0.58, 3.0), (0.25, 0.45), (0.16, 0.9)),
    "groove": _Sizes((0.0, 0.0), (2.0, 6.5), (0.08, 0.18), (0.36, 0.62)),
}
_HAIRLINE_MM = (0.05, 0.069)


@dataclass(frozen=True, eq=False)
class Flaw:
    """A defect not yet placed: its outline in mm lies along x, round the origin."""

    label: str
    rejects: bool
    outline_mm: Floats


def choose_flaws(
    rng: np.random.Generator, mm_per_px: float, bad: bool | None, count: int | None
) -> list[Flaw]:
    """The defects of one part, with a rejecting one first if the part is bad."""
    if count is None:
        bad = bool(rng.random() < 0.5) if bad is None else bad
        rejected = rng.choice((1, 2), p=(0.75, 0.25)) if bad else 0
        rejects = [True] * rejected + [False] * rng.choice(3, p=(0.55, 0.33, 0.12))
    else:
        rejects = [bad is not False and (n == 0 or rng.random() < 0.7) for n in range(count)]
    tolerable = [label for label, limits in LIMITS_MM.items() if any(limits)]
    return [
        _flaw(rng, str(rng.choice(BEARING_CLASSES if reject else tolerable)), reject, mm_per_px)
        for reject in rejects
    ]


def _flaw(rng: np.random.Generator, label: str, rejects: bool, mm_per_px: float) -> Flaw:
    while True:
        length_mm, width_mm = _size(rng, label, rejects, mm_per_px)
        outline = _fitted(_shape(rng, label, length_mm, width_mm), length_mm, width_mm)
        # Stretching can make another rectangle the smallest; such a shape is drawn again.
        if np.allclose(sorted(cv2.minAreaRect(outline)[1]), (width_mm, length_mm), rtol=0.004):
            return Flaw(label, rejects, outline)


def _size(rng: np.random.Generator, label: str, rejects: bool, mm_per_px: float) -> _Range:
    sizes = _SIZES[label]
    thinnest_mm = max(_HAIRLINE_MM[0], THINNEST_PX * mm_per_px)
    # A long scratch that is too thin to reject, where the camera can give one two pixels.
    hairline = label == "scratch" and not rejects and 2 * mm_per_px <= _HAIRLINE_MM[1]
    if hairline and rng.random() < 0.5:
        return rng.uniform(1.16, 4.0), rng.uniform(thinnest_mm, _HAIRLINE_MM[1])
    lengths = sizes.rejected_length_mm if rejects else sizes.tolerated_length_mm
    length_mm = float(np.exp(rng.uniform(*np.log(lengths))))
    narrow, wide = np.clip(np.multiply(sizes.width_per_length, length_mm), *sizes.width_mm)
    return length_mm, rng.uniform(narrow, wide)


def blob(rng: np.random.Generator, ripples: tuple[float, ...], corners: int = 40) -> Floats:
    """A closed outline round the unit circle, with harmonics of the given amplitudes."""
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False, dtype=np.float32)
    radii = 1 + wave(rng, angles, ripples)
    return np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1)


def _shape(rng: np.random.Generator, label: str, length_mm: float, width_mm: float) -> Floats:
    if label in ("scratch", "groove"):
        return _stroke(rng, length_mm, width_mm, ragged=0.16 if label == "scratch" else 0.24)
    if label == "wear":
        return _scuff(rng, length_mm, width_mm)
    ripples = {
        "black_spot": (0, 0.05, 0.11, 0.08, 0.07, 0.04, 0.04, 0.03, 0.02, 0.02, 0.02),
        "dent": (0, 0.03, 0.08, 0.04, 0.03, 0.015),
        "material_waste": (0, 0.05, 0.13, 0.08, 0.1, 0.07, 0.06, 0.05, 0.05),
    }[label]
    outline = blob(rng, ripples, 48)
    if label == "material_waste":
        # Torn metal has corners, and wanders from side to side.
        outline = outline[np.sort(rng.choice(len(outline), 22, replace=False))]
        outline[:, 1] += 0.3 * np.sin(outline[:, 0] * rng.uniform(2, 4) + rng.uniform(0, 7))
    return np.asarray(outline * (length_mm / 2, width_mm / 2), np.float32)


def _stroke(rng: np.random.Generator, length_mm: float, width_mm: float, ragged: float) -> Floats:
    """A straight cut that starts bluntly and thins as the tool lifts."""
    x = -np.cos(np.linspace(0, np.pi, 14 + int(5 * length_mm))) * length_mm / 2
    start = np.sqrt(np.clip((x - x[0]) / width_mm, 0.08, 1))
    end = np.sqrt(np.clip((x[-1] - x) / min(length_mm / 3, 7 * width_mm), 0.0, 1))
    end = np.maximum(end, min(0.07 / width_mm, 1))
    upper, lower = width_mm / 2 * start * end * (1 - ragged * rng.random((2, x.size)))
    return np.stack([np.r_[x, x[::-1]], np.r_[upper, -lower[::-1]]], axis=1).astype(np.float32)


def _scuff(rng: np.random.Generator, length_mm: float, width_mm: float) -> Floats:
    """A bundle of rub marks side by side, each starting and ending where it likes."""
    marks = 2 + int(width_mm / 0.16)
    edges = np.linspace(-1, 1, marks + 1)
    middles = (edges[:-1] + edges[1:]) / 2
    reach = np.sqrt(1 - 0.85 * middles**2) * (1 - 0.22 * rng.random((2, marks)))
    right, left = np.repeat(reach, 2, axis=1)
    y = (middles[:, None] + np.array([-0.8, 0.8]) / marks).ravel()
    x = np.r_[right, -left[::-1]] + rng.uniform(-0.2, 0.2) * np.r_[y, y[::-1]]
    return np.stack([x * length_mm, np.r_[y, y[::-1]] * width_mm], axis=1).astype(np.float32) / 2


def _fitted(outline: Floats, length_mm: float, width_mm: float) -> Floats:
    """The outline stretched until its smallest rectangle has these sides."""
    centre, (long, short), degrees = cv2.minAreaRect(outline)
    if long < short:
        long, short, degrees = short, long, degrees + 90
    level = placed(outline - np.array(centre, np.float32), 0, 0, -np.radians(degrees))
    return np.asarray(level * (length_mm / long, width_mm / short), np.float32)
