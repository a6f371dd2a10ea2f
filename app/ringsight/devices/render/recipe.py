"""The station, standard and recipe that suit a renderer's frames."""

from ringsight.devices.render.flaws import LIMITS_MM
from ringsight.devices.render.parts import Band, Renderer
from ringsight.domain.cameras import SimulatedSource
from ringsight.domain.optics import Checks, RingView, Scale, TileView
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Rule, Standard

# For the shipped models: a faint scratch scores low, and an oil droplet can pass for a weak dent.
_SCORES = {"black_spot": 0.4, "dent": 0.45, "wear": 0.4, "scratch": 0.3, "material_waste": 0.4}
_RADIUS_TOLERANCE = 0.03
_CHECKS = Checks(min_brightness=55, max_brightness=200, min_evenness=0.38)
# About half the sharpness of a focused frame at this scale. Coarser frames show less detail.
_SHARP_MM_PER_PX = 0.042
_MIN_SHARPNESS = {"face": 6.0, "wall": 3.5, "bore": 3.5, "gear": 14.0}
# The gear model learnt from strips that hold some of the web below the teeth and the air above.
_GEAR_VIEW = RingView(inner=0.68, outer=1.04)


def standard_for(renderer: Renderer) -> Standard:
    """The limits that the renderer sizes its defects around. A gear's classes have none."""
    limits = {label: LIMITS_MM.get(label, (0, 0)) for label in renderer.classes}
    return Standard(
        classes={
            label: Rule(score=_SCORES.get(label, 0.25), length_mm=length_mm, width_mm=width_mm)
            for label, (length_mm, width_mm) in limits.items()
        }
    )


def station_for(renderer: Renderer, name: str, seed: int = 0) -> Station:
    """A calibrated station whose simulated camera gives this renderer's frames."""
    size, area = (renderer.width, renderer.height), renderer.geometry
    detail = min(1, _SHARP_MM_PER_PX / renderer.mm_per_px) ** 1.5
    sharp = _MIN_SHARPNESS["gear" if renderer.part == "gear" else renderer.surface]
    sharpness = round(sharp * detail, 2)
    checks = _CHECKS.changed(frame_size=size, min_sharpness=sharpness)
    view: TileView | RingView
    if isinstance(area, Band):
        view = TileView(rectangle=(area.x, area.y, area.x + area.width, area.y + area.height))
    else:
        view = RingView(inner=round(area.inner_radius_px / area.outer_radius_px, 3))
        view = _GEAR_VIEW if renderer.part == "gear" else view
        radii = (round(area.outer_radius_px * (1 + way * _RADIUS_TOLERANCE)) for way in (-1, 1))
        checks = checks.changed(radius_px=tuple(radii))
    mm_per_px = round(renderer.mm_per_px, 6)
    camera = {"part": renderer.part, "surface": renderer.surface, "size": size, "seed": seed}
    return Station(
        name=name,
        camera=SimulatedSource.model_validate(camera),
        view=view,
        scale=Scale(x_mm_per_px=mm_per_px, y_mm_per_px=mm_per_px),
        checks=checks,
    )


def recipe_for(renderer: Renderer) -> Recipe:
    """One station that inspects this renderer's frames with the shipped model of its part."""
    return Recipe(
        name=f"Rendered {renderer.part} {renderer.surface}",
        model=renderer.part,
        stations=(station_for(renderer, renderer.surface.capitalize()),),
        standard=standard_for(renderer),
    )
