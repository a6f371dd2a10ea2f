"""A steel spur gear seen from above. Every one of its defects rejects.

A defect's outline is that of the whole tooth as it should have been.
"""

import cv2
import numpy as np

from ringsight.devices.render.dirt import soil
from ringsight.devices.render.flaws import blob
from ringsight.devices.render.layout import Layout
from ringsight.devices.render.parts import Annulus, Floats, RenderedPart, TrueDefect
from ringsight.devices.render.patch import Patch, placed
from ringsight.devices.render.sensor import Sensor
from ringsight.devices.render.texture import Finish, bell, clouds, smoothstep
from ringsight.devices.render.turntable import Turntable

GEAR_CLASSES = ("broken_tooth", "missing_tooth", "abraded_tooth")
#: The annulus that holds the teeth, as shares of the tip radius.
GEAR_TEETH = (0.84, 1.0)

TEETH = 36
_MODULE_MM = 1.25
_PRESSURE_ANGLE = np.radians(20)
_PITCH_MM = _MODULE_MM * TEETH / 2
_TIP_MM = _PITCH_MM + _MODULE_MM
_ROOT_MM = _PITCH_MM - 1.25 * _MODULE_MM
_BORE_MM = 5.0
# The web between hub and rim is turned down below both.
_WEB_MM = (9.0, 16.8)


def _tooth_mm() -> Floats:
    """An involute tooth pointing along x, from root to root."""
    radii = _ROOT_MM + (_TIP_MM - _ROOT_MM) * np.linspace(0, 1, 10) ** 1.5
    pressure = np.arccos(np.minimum(_PITCH_MM * np.cos(_PRESSURE_ANGLE) / radii, 1))
    involute = np.tan(pressure) - pressure - (np.tan(_PRESSURE_ANGLE) - _PRESSURE_ANGLE)
    fillet = 0.017 * np.exp((_ROOT_MM - radii) / 0.16)
    half = np.pi / 2 / TEETH - involute + fillet
    angles, radii = np.r_[-half, half[::-1]], np.r_[radii, radii[::-1]]
    return np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1).astype(np.float32)


class GearRenderer:
    """A gear of 36 teeth, module 1.25, with a keyed bore, on the turntable."""

    part = "gear"
    surface = "face"
    classes: tuple[str, ...] = GEAR_CLASSES

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._table = table = Turntable(width, height, 2 * _TIP_MM, 0.9 * _BORE_MM / _TIP_MM)
        self.mm_per_px = table.mm_per_px
        self.geometry = table.annulus(GEAR_TEETH[0])
        self._finish = Finish(table.strip_shape, self.mm_per_px, (-24, 17))
        self._sensor = Sensor()
        self._middle = (table.side - 1) / 2
        self._cover, self._relief = self._draw_blank()

    def _in_square(self, shape_mm: Floats, angle: float) -> Floats:
        return placed(shape_mm / self.mm_per_px, self._middle, self._middle, angle)

    def _draw_blank(self) -> tuple[Floats, Floats]:
        """A flawless gear: where it hides the table, and how much light its shape returns."""
        rng, mm = np.random.default_rng(0), 1 / self.mm_per_px
        radii_mm = self._table.radii_px * self.mm_per_px
        reach_px = max(0.45 * mm, 2)
        inside_px = np.clip((_ROOT_MM - radii_mm) * mm, -reach_px, reach_px)
        # The foot sinks each tooth into the rim, so that no chamfer is drawn across its root.
        foot = np.array([[_ROOT_MM - 1.5, 1.9], [_ROOT_MM - 1.5, -1.9]], np.float32)
        for n in range(TEETH):
            tooth = self._in_square(np.r_[_tooth_mm(), foot], 2 * np.pi * n / TEETH)
            patch = Patch(inside_px, tooth, reach_px)
            np.maximum(patch.pixels, patch.depth, out=patch.pixels)
        np.minimum(inside_px, (radii_mm - _BORE_MM) * mm, out=inside_px)
        keyway = np.array([[3, -1.5], [6.4, -1.5], [6.4, 1.5], [3, 1.5]], np.float32)
        holes = [placed(blob(rng, (), 48) * 2.1, 12.9, 0, 0)] * 6
        for n, hole in enumerate([*holes, keyway]):
            patch = Patch(inside_px, self._in_square(hole, n * np.pi / 3), reach_px)
            np.minimum(patch.pixels, -patch.depth, out=patch.pixels)

        cover = smoothstep(inside_px, -1.2, 1.2)
        inside_mm, soft = inside_px * self.mm_per_px, 1.2 * self.mm_per_px
        relief = 0.58 + 0.42 * smoothstep(inside_mm - 0.18, -soft, soft)
        relief += 0.3 * bell(inside_mm, 0.05, max(0.03, soft / 2))
        web_mm = np.minimum(radii_mm - _WEB_MM[0], _WEB_MM[1] - radii_mm)
        web = 0.3 + 0.42 * smoothstep(web_mm, 0.3, 1.3) + 0.4 * bell(web_mm, 0.25, 0.07)
        relief *= 1 + smoothstep(web_mm, -soft, soft) * (web - 1)
        return cover, np.asarray(relief * cover, np.float32)

    def render(
        self, seed: int, bad: bool | None = None, defects: int | None = None
    ) -> RenderedPart:
        rng = np.random.default_rng(seed)
        light, square, corner = self._table.load(rng)
        turn = rng.uniform(0, 2 * np.pi)
        matrix = cv2.getRotationMatrix2D((self._middle, self._middle), -np.degrees(turn), 1)
        cover, relief = (
            np.asarray(cv2.warpAffine(layer, matrix, square.shape[::-1]), np.float32)
            for layer in (self._cover, self._relief)
        )
        found = []
        for tooth in _damaged_teeth(rng, bad, defects):
            label, angle = (str(rng.choice(GEAR_CLASSES)), turn + 2 * np.pi * tooth / TEETH)
            self._damage(cover, relief, label, angle, rng)
            outline = self._in_square(_tooth_mm(), angle) + np.array(corner, np.float32)
            found.append(TrueDefect.measured(label, outline, self.mm_per_px, rejects=True))

        strip = self._finish.cut(rng)
        strip += 1
        strip *= self._table.sheen(rng)
        relief *= self._table.wrap(strip)
        square *= self._shadow(cover)
        square *= 1 - cover
        square += relief
        gear = self._table.annulus(GEAR_TEETH[0], corner)
        rim_px = ((_ROOT_MM - 0.3) / self.mm_per_px, (_WEB_MM[1] + 0.2) / self.mm_per_px)
        soil(light, Layout(Annulus(gear.centre_x, gear.centre_y, *rim_px), self.mm_per_px), rng)
        return RenderedPart(self._sensor.expose(light, rng), tuple(found), self.mm_per_px, gear)

    def _shadow(self, cover: Floats) -> Floats:
        coarse = cv2.GaussianBlur(cv2.resize(cover, (160, 160)), (0, 0), 1.8)
        return np.asarray(cv2.resize(1 - 0.55 * coarse, cover.shape[::-1]), np.float32)

    def _damage(
        self, cover: Floats, relief: Floats, label: str, angle: float, rng: np.random.Generator
    ) -> None:
        """Take metal off the tooth at `angle`, and roughen what is left beside the loss."""
        mm = 1 / self.mm_per_px
        lost = _worn_away_mm(rng) if label == "abraded_tooth" else _broken_off_mm(rng, label)
        if label == "abraded_tooth":
            face = Patch(relief, self._in_square(_tooth_mm(), angle), 0.3 * mm)
            face.soften(0.15)
            scores = face.streaks(rng, 0.08 * mm, 0.7 * mm) + face.streaks(rng, 0.1 * mm, 0.1 * mm)
            face.pixels *= 1 - face.cover * np.clip(
                rng.uniform(0.25, 0.4) + 0.17 * scores, -0.4, 0.8
            )
        patch = Patch(relief, self._in_square(lost, angle), 0.6 * mm)
        grain = clouds(rng, patch.shape, 0.08 * mm, 0.08 * mm)
        reach_px = (0.15 if label == "abraded_tooth" else 0.35) * mm
        ragged = patch.depth / reach_px + 0.25 * clouds(rng, patch.shape, 0.4 * mm, 0.4 * mm)
        fracture = smoothstep(np.maximum(ragged, patch.depth / reach_px - 0.3), -1.1, -0.8)
        fracture *= smoothstep(patch.depth, -0.6 * mm, -0.45 * mm)
        patch.pixels += fracture * (cover[patch.window] * (0.56 + 0.15 * grain) - patch.pixels)
        patch.pixels *= 1 - patch.cover
        cover[patch.window] *= 1 - patch.cover


def _damaged_teeth(rng: np.random.Generator, bad: bool | None, count: int | None) -> list[int]:
    """Tooth numbers, no two of them neighbours."""
    if bad is False or (bad is None and count is None and rng.random() < 0.5):
        return []
    count = int(rng.choice((1, 2), p=(0.75, 0.25))) if count is None else min(count, TEETH // 2)
    slots = np.sort(rng.choice(TEETH - count, count, replace=False))
    return [int(slot) + earlier for earlier, slot in enumerate(slots)]


def _broken_off_mm(rng: np.random.Generator, label: str) -> Floats:
    """All that lies beyond a jagged crack across the tooth, at its root or half way up."""
    y = np.linspace(-1.75, 1.75, 15)
    if label == "missing_tooth":
        x = _ROOT_MM - rng.uniform(0, 0.3) * np.cos(y * 0.9) - y**2 / (2 * _ROOT_MM)
    else:
        x = _TIP_MM - rng.uniform(0.9, 1.45) + rng.uniform(-0.5, 0.5) * y
    crack = np.stack([x + rng.normal(0, 0.07, y.size), y], axis=1)
    return np.r_[crack, [[_TIP_MM + 1, 1.75], [_TIP_MM + 1, -1.75]]].astype(np.float32)


def _worn_away_mm(rng: np.random.Generator) -> Floats:
    """A sliver off the working flank and the tip's corner."""
    flank = _tooth_mm()[:10]
    height = (flank[:, 0] - flank[0, 0]) / np.ptp(flank[:, 0])
    flank[:, 1] += rng.uniform(0.25, 0.5) * height**0.6 + rng.normal(0, 0.03, height.size) * height
    around = [[_TIP_MM + 0.6, flank[-1, 1] + 0.2], [_TIP_MM + 0.6, -1.9], [_ROOT_MM + 0.1, -1.9]]
    return np.asarray(np.r_[flank, around] * (1, rng.choice((-1, 1))), np.float32)
