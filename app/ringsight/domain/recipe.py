"""A recipe: everything that the line needs to inspect one kind of part."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from ringsight.domain.cameras import CameraSource
from ringsight.domain.line_settings import LineSettings, PlcSettings
from ringsight.domain.optics import Checks, Scale, View, Zone
from ringsight.domain.settings import Name, Settings, name_key
from ringsight.domain.standard import Standard

MAX_STATIONS = 8


class Station(Settings):
    """A model, view or checks left out are the recipe's model and that model's own."""

    name: Name
    model: str | None = None
    shots: int = Field(default=1, ge=1, le=32)
    bit_depth: int | None = Field(default=None, ge=8, le=16)
    """How many bits of a 16-bit image file are in use."""
    camera: CameraSource | None = None
    """A recipe that only inspects files needs none."""
    view: View | None = None
    scale: Scale | None = None
    checks: Checks | None = None
    zones: tuple[Zone, ...] = Field(default=(), alias="zone")


class Recipe(Settings):
    format: Literal[1] = 1
    name: Name
    number: int = Field(default=1, ge=1, le=65535)
    """What the PLC calls this recipe."""
    model: str = Field(min_length=1)
    """A model's name, or its folder."""
    line: LineSettings = Field(default_factory=LineSettings)
    plc: PlcSettings | None = None
    stations: tuple[Station, ...] = Field(alias="station", min_length=1, max_length=MAX_STATIONS)
    standard: Standard | None = None
    """Left out, it is the model's own."""

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        keys = [name_key(station.name) for station in self.stations]
        if twice := [s.name for s in self.stations if keys.count(name_key(s.name)) > 1]:
            raise ValueError(f"two stations are named {twice[0]!r}; rename one")
        for override in self.standard.overrides if self.standard else ():
            key = override.station and name_key(override.station)
            stations = [s for s in self.stations if key in (None, name_key(s.name))]
            if not stations:
                raise ValueError(f"standard.override: no station is named {override.station!r}")
            zones = {name_key(zone.name) for station in stations for zone in station.zones}
            if override.zone and name_key(override.zone) not in zones:
                raise ValueError(f"standard.override: no zone there is named {override.zone!r}")
        return self

    def model_of(self, station: Station) -> str:
        return station.model or self.model


@dataclass(frozen=True, slots=True)
class RecipeVersion:
    """A recipe as it was released. It never changes, and its standard is filled in."""

    id: int
    version: int
    """Counts the releases of one recipe name from 1."""
    recipe: Recipe
    time: datetime
    author: str
    reason: str

    @property
    def standard(self) -> Standard:
        return self.recipe.standard or Standard()
