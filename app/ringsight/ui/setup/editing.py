"""Edits to a recipe's stations, and what each thing that was taught rests on."""

from collections.abc import Sequence

from ringsight.domain.optics import TileView
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Override, Standard
from ringsight.vision.models import completed

TAUGHT = ("view", "scale", "checks")
_PLACING = {"kind", "serial", "index", "path", "size", "settings_file", "part", "surface"}
_LIGHTING = {"exposure_us", "gain_db", "pixel_format"}


def has_taught(station: Station, what: str) -> bool:
    """A view counts only for its shapes, which are in one camera's pixels."""
    if what != "view":
        return getattr(station, what) is not None
    view = station.view
    region = isinstance(view, TileView) and (view.rectangle or view.polygon)
    return bool(region or (view and view.ignore) or any(z.polygon for z in station.zones))


def picture_basis(station: Station) -> object:
    """The settings that decide what the station's frames look like."""
    camera = station.camera
    return camera and camera.model_dump(include=_PLACING | _LIGHTING), station.bit_depth


def basis(recipe: Recipe, station: Station, what: str) -> object:
    """The settings under which it holds. Checks are measured in the view, at the model's scale."""
    if what == "checks":
        return picture_basis(station), station.view, station.scale, recipe.model_of(station)
    return station.camera and station.camera.model_dump(include=_PLACING)


def with_stations(
    recipe: Recipe, stations: Sequence[Station], renamed: tuple[str, str] | None = None
) -> Recipe:
    """The standard's overrides follow a renamed station, and go with their station or zone."""

    def followed(override: Override) -> Override:
        if renamed and name_key(override.station or "") == name_key(renamed[0]):
            return override.changed(station=renamed[1])
        return override

    def has_place(override: Override) -> bool:
        zones = ((s.name, z) for s in stations for z in (None, *(zone.name for zone in s.zones)))
        return any(override.holds(override.label, *place) for place in zones)

    standard = recipe.standard
    if standard:
        kept = filter(has_place, map(followed, standard.overrides))
        standard = standard.changed(overrides=tuple(kept))
    return recipe.changed(stations=tuple(stations), standard=standard)


def with_station_model(recipe: Recipe, index: int, model: str | None) -> Recipe:
    """Classes that stay keep their limits, and new ones get their model's. It reads the models."""
    stations = [s.changed(model=model) if n == index else s for n, s in enumerate(recipe.stations)]
    new = completed(recipe.changed(stations=stations, standard=None))
    old, offered = recipe.standard or Standard(), new.standard or Standard()
    known = {name_key(label) for label in offered.classes}
    for label, rule in old.classes.items():
        if name_key(label) in known:
            offered = offered.with_rule(label, rule)
    overrides = [override for override in old.overrides if name_key(override.label) in known]
    return new.changed(standard=offered.changed(overrides=overrides))
