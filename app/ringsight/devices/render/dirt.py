"""Oil droplets, dust and lint: on most parts, and never a defect."""

from collections.abc import Iterator

import numpy as np

from ringsight.devices.render.flaws import blob
from ringsight.devices.render.layout import Layout
from ringsight.devices.render.parts import Floats
from ringsight.devices.render.patch import Patch
from ringsight.devices.render.texture import LENS_BLUR_PX, bell, smoothstep, wave


def soil(light: Floats, layout: Layout, rng: np.random.Generator) -> None:
    """Scatter dirt over `light`, clear of whatever `layout` already holds."""
    mm = 1 / layout.mm_per_px

    def patches(shapes_mm: list[Floats]) -> Iterator[Patch]:
        for shape in shapes_mm:
            if (outline := layout.place(shape, rng, tries=8)) is not None:
                yield Patch(light, outline, 0.12 * mm)

    drops = [
        blob(rng, (0, 0.11, 0.045), 24) * rng.uniform(0.18, 0.6) for _ in range(rng.poisson(3.5))
    ]
    for patch in patches(drops):
        _oil(patch, rng)
    specks = [blob(rng, (0, 0.3, 0.2), 8) * rng.uniform(0.025, 0.06) for _ in range(rng.poisson(8))]
    for patch in patches(specks):
        patch.pixels *= 1 + patch.cover * rng.choice((-0.5, -0.35, 0.5))
    for patch in patches([_lint(rng) for _ in range(rng.poisson(0.4))]):
        patch.pixels *= 1 - 0.36 * patch.cover


def _oil(patch: Patch, rng: np.random.Generator) -> None:
    """A clear lens: a dark rim, steel seen through it, and the ring light mirrored on top."""
    radius_px = patch.width_px / 2
    rim = smoothstep(np.hypot(patch.u, patch.v), 0.45, 0.95)
    patch.pixels *= 1 - patch.cover * (rng.uniform(0.1, 0.24) + rng.uniform(0.36, 0.5) * rim)
    x, y = (axis - rng.uniform(-0.12, 0.12) * radius_px for axis in (patch.x, patch.y))
    mirrored = bell(np.hypot(x, y), 0.24 * radius_px, max(LENS_BLUR_PX, 0.06 * radius_px))
    uneven = 0.85 + wave(rng, np.arctan2(y, x), (0.15,))
    patch.pixels += mirrored * uneven * (265 - patch.pixels)


def _lint(rng: np.random.Generator) -> Floats:
    """A curled fibre, 0.03 mm thick."""
    along = np.linspace(-1, 1, 20, dtype=np.float32)
    heading = along * rng.uniform(1.2, 2.2) + wave(rng, 2.5 * along, (0.9, 0.6))
    steps = np.stack([np.cos(heading), np.sin(heading)], axis=1)
    path = np.cumsum(steps, axis=0) * rng.uniform(0.05, 0.1)
    path -= path.mean(axis=0)
    side = steps[:, ::-1] * (-0.015, 0.015)
    return np.concatenate([path + side, (path - side)[::-1]]).astype(np.float32)
