"""The outer ring of a 6204 ball bearing: its face from above, its wall and bore as line scans."""

from dataclasses import replace

import cv2
import numpy as np

from ringsight.devices.render.dirt import soil
from ringsight.devices.render.flaws import BEARING_CLASSES, choose_flaws
from ringsight.devices.render.layout import Layout
from ringsight.devices.render.paint import paint_defect
from ringsight.devices.render.parts import FILL, Annulus, Band, Floats, RenderedPart, TrueDefect
from ringsight.devices.render.sensor import Sensor
from ringsight.devices.render.texture import Finish, bell, clouds, smoothstep, wave
from ringsight.devices.render.turntable import Turntable

DIAMETER_MM = 47.0
RING_WIDTH_MM = 14.0
#: The face, as shares of the outer radius.
BEARING_FACE = (0.78, 1.0)
_OUTER_CHAMFER_MM = 0.5
_INNER_CHAMFER_MM = 0.3
_RACEWAY_HALF_MM = 3.1


def _blemish(
    light: Floats, layout: Layout, rng: np.random.Generator, bad: bool | None, count: int | None
) -> tuple[TrueDefect, ...]:
    """Draw defects and then dirt into `light`, and return the defects."""
    defects = []
    for flaw in choose_flaws(rng, layout.mm_per_px, bad, count):
        if (outline := layout.place(flaw.outline_mm, rng)) is not None:
            defects.append(TrueDefect.measured(flaw.label, outline, layout.mm_per_px, flaw.rejects))
            paint_defect(light, defects[-1], rng, layout.mm_per_px)
    soil(light, layout, rng)
    return tuple(defects)


class FaceRenderer:
    """The ground face of the ring, between its two chamfers, on the turntable."""

    part = "bearing"
    surface = "face"
    classes: tuple[str, ...] = BEARING_CLASSES

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._table = table = Turntable(width, height, DIAMETER_MM, BEARING_FACE[0])
        self.mm_per_px = table.mm_per_px
        self.geometry = table.annulus(BEARING_FACE[0])
        self._finish = Finish(table.strip_shape, self.mm_per_px, (-24, 17))
        self._sensor = Sensor()

        outer, inner = self._inside_mm(table.strip_radii_px)
        soft = 1.2 * self.mm_per_px
        self._flat = smoothstep(outer - _OUTER_CHAMFER_MM, -soft, soft)
        self._flat *= smoothstep(inner - _INNER_CHAMFER_MM, -soft, soft)
        self._cover = smoothstep(np.minimum(outer, inner), -soft, soft)
        # A chamfer is dull but for the line along which it mirrors the ring light.
        self._glint = bell(outer, 0.24, max(0.06, soft / 2))
        self._glint += 0.7 * bell(inner, 0.12, max(0.04, soft / 2))
        self._across = (inner - outer) / (inner + outer)

        inside_mm = np.minimum(*self._inside_mm(table.radii_px))
        shadow = 1 - 0.6 * smoothstep(inside_mm, -1.5, 0.3)
        self._table_seen = shadow * smoothstep(inside_mm, soft, -soft)
        self._flare = 7 * smoothstep(inside_mm, -0.5, 0.1) * smoothstep(inside_mm, soft, -soft)

    def _inside_mm(self, radii_px: Floats) -> tuple[Floats, Floats]:
        """How far each radius is inside the outer edge, and inside the inner edge."""
        return (
            (self.geometry.outer_radius_px - radii_px) * self.mm_per_px,
            (radii_px - self.geometry.inner_radius_px) * self.mm_per_px,
        )

    def render(
        self, seed: int, bad: bool | None = None, defects: int | None = None
    ) -> RenderedPart:
        rng = np.random.default_rng(seed)
        light, square, corner = self._table.load(rng)
        square *= self._table_seen
        square += self._flare
        square += self._table.wrap(self._steel(rng))
        ring = self._table.annulus(BEARING_FACE[0], corner)
        layout = Layout(self._flat_of(ring), self.mm_per_px)
        found = _blemish(light, layout, rng, bad, defects)
        return RenderedPart(self._sensor.expose(light, rng), found, self.mm_per_px, ring)

    def _flat_of(self, ring: Annulus) -> Annulus:
        return replace(
            ring,
            outer_radius_px=ring.outer_radius_px - (_OUTER_CHAMFER_MM + 0.1) / self.mm_per_px,
            inner_radius_px=ring.inner_radius_px + (_INNER_CHAMFER_MM + 0.1) / self.mm_per_px,
        )

    def _steel(self, rng: np.random.Generator) -> Floats:
        angles, mm = self._table.strip_angles, 1 / self.mm_per_px
        strip = self._finish.cut(rng)
        # The mottling is not seamless, so it fades out where the strip's ends meet.
        seam = smoothstep(np.minimum(angles, 2 * np.pi - angles), 0, 0.1)
        strip += clouds(rng, strip.shape, 3.5 * mm, 1.3 * mm) * (0.018 * seam)
        strip += 1 - 0.05 * self._across**2
        strip += self._across * wave(rng, angles, (0.05, 0.03))
        strip *= 0.52 + 0.48 * self._flat
        strip += self._glint * (0.62 + wave(rng, angles, (0.3, 0.2, 0.08, 0.05, 0.04, 0.04)))
        strip *= self._cover
        strip *= self._table.sheen(rng)
        return strip


class BandRenderer:
    """The outer wall or the bore, unrolled across the frame by a line scan of the turning ring.

    The scale is that of the face in a frame of this size. A frame at least twice as wide as it is
    high counts as a square sensor with its empty rows cropped.
    """

    part = "bearing"
    classes: tuple[str, ...] = BEARING_CLASSES

    def __init__(self, surface: str, width: int, height: int) -> None:
        self.surface, self.width, self.height = surface, width, height
        span_px = min(width, 2.75 * height if width >= 2 * height else height)
        self.mm_per_px = DIAMETER_MM / (FILL * span_px)
        mm = 1 / self.mm_per_px
        half_px = int((5.7 if surface == "wall" else 5.0) * mm)
        self.geometry = Band(0, height // 2 - half_px, width, 2 * half_px)
        rows = min(height, 2 * int(8.5 * mm))
        self._top = height // 2 - rows // 2
        self._y_mm = (np.arange(rows, dtype=np.float32)[:, None] - rows / 2) * self.mm_per_px
        self._angles = np.arange(width, dtype=np.float32) * (2 * self.mm_per_px / DIAMETER_MM)
        self._finish = Finish((rows, width), self.mm_per_px, (-1.5, 2))
        self._sensor = Sensor()
        rng = np.random.default_rng(5)
        y_mm = (np.arange(height, dtype=np.float32)[:, None] - height / 2) * self.mm_per_px
        # Anything that stands still, like the fixture, is smeared into lines by the scan.
        lines = 1 + 0.05 * clouds(rng, (height, 1), 1, 3) + 0.08 * clouds(rng, (height, 1), 1, mm)
        self._backdrop = (7 + 11 * bell(y_mm, 0, 9) + 9 * smoothstep(y_mm, 7.3, 7.5)) * lines

    def render(
        self, seed: int, bad: bool | None = None, defects: int | None = None
    ) -> RenderedPart:
        rng = np.random.default_rng(seed)
        light = np.repeat(self._backdrop, self.width, axis=1)
        band = light[self._top : self._top + len(self._y_mm)]
        steel, cover = self._steel(rng)
        # The ring never runs quite true, so the band sways as it turns.
        sway_px = (rng.uniform(-0.15, 0.15) + wave(rng, self._angles, (0.1, 0.03))) / self.mm_per_px
        x, y = np.meshgrid(*(np.arange(n, dtype=np.float32) for n in band.shape[::-1]))
        y += sway_px
        band *= 1 - cv2.remap(np.repeat(cover, self.width, axis=1), x, y, cv2.INTER_LINEAR)
        band += cv2.remap(steel * cover, x, y, cv2.INTER_LINEAR)
        found = _blemish(light, Layout(self.geometry, self.mm_per_px), rng, bad, defects)
        return RenderedPart(self._sensor.expose(light, rng), found, self.mm_per_px, self.geometry)

    def _steel(self, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The band's light, and how much of each row the ring covers."""
        y_mm, mm, soft = self._y_mm, 1 / self.mm_per_px, 1.2 * self.mm_per_px
        inside_mm = RING_WIDTH_MM / 2 - np.abs(y_mm)
        profile = 0.88 + 0.32 * bell(y_mm, rng.normal(-0.6, 0.5), 3.0)
        steel = self._finish.cut(rng)
        if self.surface == "wall":
            corner = 0.36 + 0.2 * inside_mm + 0.75 * bell(inside_mm, 0.62, 0.08)
            flat = smoothstep(inside_mm - 1.0, -soft, soft)
            profile = flat * profile + (1 - flat) * corner
        else:
            # The raceway is honed: smoother than the lands, and bright only along its floor.
            race = smoothstep(np.abs(y_mm) - _RACEWAY_HALF_MM, 0.12, -0.12)
            floor = rng.normal(0, 0.15)
            honed = (
                0.66 + 0.62 * bell(y_mm, floor, 1.25) + 0.1 * bell(np.abs(y_mm - floor), 0.7, 0.25)
            )
            steel *= 1 - 0.5 * race
            seal_groove = smoothstep(np.abs(inside_mm - 1.05) - 0.5, soft, -soft)
            profile = race * honed + (1 - race) * (1.02 - 0.012 * y_mm)
            profile *= 1 - seal_groove * (0.68 - 0.5 * bell(inside_mm, 0.95, 0.12))
            profile *= 0.55 + 0.45 * smoothstep(inside_mm, 0.1, 0.3)
        steel += 1 + 0.018 * clouds(rng, steel.shape, 5 * mm, 1.5 * mm)
        steel *= profile
        flicker = 0.004 * clouds(rng, (1, self.width), 2, 1)
        chatter = 0.007 * np.sin(self._angles * rng.uniform(50, 110))
        uneven = wave(rng, self._angles, (0.08, 0.05, 0.03, 0.02, 0.01))
        steel *= rng.uniform(120, 134) * (1 + uneven + chatter + flicker)
        return steel, smoothstep(inside_mm, -soft, soft)
