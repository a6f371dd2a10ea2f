"""How each bearing defect looks under a ring light.

Flat steel throws the light back into the lens; whatever is tilted or rough looks dark, and what
is freshly cut or polished looks bright. Inside its outline a defect keeps more than half of its
contrast and outside it less, so the outline is the half-contrast line.
"""

from collections.abc import Callable

import numpy as np

from ringsight.devices.render.parts import Floats, TrueDefect
from ringsight.devices.render.patch import Patch
from ringsight.devices.render.texture import bell, clouds, smoothstep

_GLARE = 262.0
# How far outside its outline a defect may stain or raise the metal.
_REACH_MM = 0.2


def paint_defect(
    light: Floats, defect: TrueDefect, rng: np.random.Generator, mm_per_px: float
) -> None:
    """Draw the defect into `light`."""
    _LOOKS[defect.label](Patch(light, defect.outline, _REACH_MM / mm_per_px), rng, 1 / mm_per_px)


def _darken(patch: Patch, amount: Floats) -> None:
    patch.pixels *= 1 - patch.cover * np.minimum(amount, 0.95)


def _brighten(patch: Patch, amount: Floats) -> None:
    patch.pixels += patch.cover * amount * np.minimum(_GLARE - patch.pixels, patch.pixels * 0.9)


def _surround(patch: Patch, reach_px: float) -> Floats:
    """1 just outside the outline, fading to 0 at `reach_px` from it."""
    return smoothstep(patch.depth, -reach_px, 0) * (1 - patch.cover)


def _black_spot(patch: Patch, rng: np.random.Generator, mm: float) -> None:
    """Matt oxide, through which the machining marks still show, in a faint stain."""
    patch.soften(0.1)
    mottle = clouds(rng, patch.shape, 0.2 * mm, 0.2 * mm)
    grain = clouds(rng, patch.shape, 0.07 * mm, 0.07 * mm)
    patch.pixels *= 1 - _surround(patch, _REACH_MM * mm) * (0.06 + 0.05 * grain + 0.03 * mottle)
    _darken(patch, rng.uniform(0.62, 0.8) + 0.045 * mottle + 0.035 * grain)


def _dent(patch: Patch, rng: np.random.Generator, mm: float) -> None:
    """A smooth bowl: dark slopes, a crescent where it mirrors the light, and a raised lip."""
    patch.soften(0.13)
    turn = rng.uniform(0, 2 * np.pi)
    cos, sin = float(np.cos(turn)), float(np.sin(turn))
    side = patch.u * cos + patch.v * sin
    crescent = bell(np.hypot(patch.u + 0.2 * cos, patch.v + 0.2 * sin), 0.45, 0.15)
    crescent *= smoothstep(side, -0.25, 0.3) * smoothstep(patch.depth, 0.03 * mm, 0.16 * mm)
    floor = bell(np.hypot(patch.u, patch.v), 0, 0.4)
    patch.pixels *= 1 + _surround(patch, _REACH_MM * mm) * np.clip(0.05 - 0.14 * side, 0, 0.2)
    _darken(patch, rng.uniform(0.5, 0.6) * (1 - 0.1 * side - 0.2 * floor - 0.6 * crescent))


def _wear(patch: Patch, rng: np.random.Generator, mm: float) -> None:
    """A patch rubbed bright, streaked the way it was rubbed."""
    streaks = patch.streaks(rng, 0.55 * mm, 0.06 * mm) + 0.6 * patch.streaks(rng, 0.1 * mm, 1)
    depth = 0.1 + 0.28 * smoothstep(patch.depth, 0.02 * mm, 0.18 * mm)
    _brighten(patch, rng.uniform(0.52, 0.68) * np.clip(1 + depth * streaks, 0.1, 1.5))


def _scratch(patch: Patch, rng: np.random.Generator, mm: float) -> None:
    """A fine cut whose depth flickers along it."""
    flicker = 1 + 0.08 * patch.streaks(rng, 0.45 * mm, mm) + 0.09 * patch.streaks(rng, 0.1 * mm, 2)
    flicker += 0.2 * patch.streaks(rng, 0.3 * mm, 1) * smoothstep(patch.depth, 0.8, 2.2)
    if rng.random() < 0.5:
        _brighten(patch, rng.uniform(0.6, 0.82) * flicker)
    else:
        _darken(patch, rng.uniform(0.46, 0.62) * flicker)


def _material_waste(patch: Patch, rng: np.random.Generator, mm: float) -> None:
    """A torn cavity: black walls, a coarse floor with glinting facets, and a burr."""
    facets = clouds(rng, patch.shape, 0.08 * mm, 0.08 * mm)
    floor = smoothstep(patch.depth, 0.02 * mm, 0.11 * mm)
    patch.pixels *= 1 + _surround(patch, 0.13 * mm) * np.clip(0.06 + 0.13 * facets, -0.1, 0.3)
    _darken(patch, rng.uniform(0.68, 0.8) - floor * np.clip(0.14 + 0.17 * facets, -0.1, 0.6))


def _groove(patch: Patch, rng: np.random.Generator, mm: float) -> None:
    """A ploughed furrow: dark flanks, a scored floor, and metal pushed up beside it."""
    patch.soften(0.13)
    scores = patch.streaks(rng, 0.9 * mm, 0.06 * mm) + 0.8 * patch.streaks(rng, 0.1 * mm, 0.1 * mm)
    floor = bell(patch.v, rng.uniform(-0.25, 0.25), 0.2) * smoothstep(patch.depth, 0, 0.13 * mm)
    ridge = (
        0.07 + 0.08 * patch.streaks(rng, 0.2 * mm, 0.2 * mm) + rng.uniform(-0.06, 0.06) * patch.v
    )
    patch.pixels *= 1 + _surround(patch, _REACH_MM * mm) * ridge
    _darken(patch, rng.uniform(0.6, 0.74) + 0.04 * scores - floor * (0.32 + 0.15 * scores))


# A look takes the patch, a generator, and the number of pixels in a millimetre.
_LOOKS: dict[str, Callable[[Patch, np.random.Generator, float], None]] = {
    "black_spot": _black_spot,
    "dent": _dent,
    "wear": _wear,
    "scratch": _scratch,
    "material_waste": _material_waste,
    "groove": _groove,
}
