"""Draws bearing rings and gears as a ring-lit mono camera sees them, with known defects."""

from ringsight.devices.render.bearing import BEARING_FACE, BandRenderer, FaceRenderer
from ringsight.devices.render.flaws import BEARING_CLASSES
from ringsight.devices.render.gear import GEAR_CLASSES, GEAR_TEETH, GearRenderer
from ringsight.devices.render.parts import Annulus, Band, RenderedPart, Renderer, TrueDefect
from ringsight.domain.errors import RingsightError

__all__ = [
    "BEARING_CLASSES",
    "BEARING_FACE",
    "GEAR_CLASSES",
    "GEAR_TEETH",
    "SURFACES",
    "Annulus",
    "Band",
    "RenderedPart",
    "Renderer",
    "TrueDefect",
    "make_renderer",
]

SURFACES = {"bearing": ("face", "wall", "bore"), "gear": ("face",)}
MIN_SIDE_PX = 128
MAX_SIDE_PX = 8192


def make_renderer(
    part: str, surface: str = "face", width: int = 1280, height: int = 1280
) -> Renderer:
    """A renderer for frames of this size. Keep it: building one costs about ten frames."""
    if part not in SURFACES:
        raise RingsightError(f"Cannot render a '{part}'. Choose {' or '.join(SURFACES)}.")
    if surface not in SURFACES[part]:
        choices = " or ".join(SURFACES[part])
        raise RingsightError(f"A rendered {part} has no '{surface}' surface. Choose {choices}.")
    if min(width, height) < MIN_SIDE_PX or max(width, height) > MAX_SIDE_PX:
        raise RingsightError(
            f"Cannot render a {width}x{height} frame. "
            f"Keep each side between {MIN_SIDE_PX} and {MAX_SIDE_PX} pixels."
        )
    if part == "gear":
        return GearRenderer(width, height)
    if surface == "face":
        return FaceRenderer(width, height)
    return BandRenderer(surface, width, height)
