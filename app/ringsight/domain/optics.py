"""How a station sees a part: its view, zones, scale and image checks. Points are frame pixels."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from ringsight.domain.inspection import Box, Point
from ringsight.domain.settings import Name, Settings

Polygon = Annotated[tuple[Point, ...], Field(min_length=3, max_length=1000)]


class TileView(Settings):
    """The whole frame, or a rectangle or a polygon in it."""

    kind: Literal["tiles"] = "tiles"
    rectangle: Box | None = None
    polygon: Polygon | None = None
    ignore: tuple[Polygon, ...] = ()

    @model_validator(mode="after")
    def _one_region(self) -> Self:
        if self.rectangle and self.polygon:
            raise ValueError("give a rectangle or a polygon, not both")
        if (box := self.rectangle) and (box[2] <= box[0] or box[3] <= box[1]):
            raise ValueError("write the rectangle as [left, top, right, bottom]")
        return self


class RingView(Settings):
    """The annulus between two shares of the part's outer radius, wherever the part lies."""

    kind: Literal["ring"] = "ring"
    inner: float = Field(default=0.78, ge=0.1)
    outer: float = Field(default=1.0, le=1.2)
    ignore: tuple[Polygon, ...] = ()

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.inner >= self.outer:
            raise ValueError("inner must be less than outer")
        return self


View = Annotated[TileView | RingView, Field(discriminator="kind")]


class Zone(Settings):
    """A named place, for overrides. A defect is in the first zone that holds its centre."""

    name: Name
    polygon: Polygon | None = None
    radii: tuple[float, float] | None = None
    """In a ring view: from and to, as shares of the outer radius."""

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if (self.polygon is None) == (self.radii is None):
            raise ValueError("give the zone either a polygon or radii")
        if self.radii and self.radii[0] >= self.radii[1]:
            raise ValueError("write radii as [from, to], the smaller first")
        return self


class Scale(Settings):
    x_mm_per_px: float = Field(ge=1e-4, le=10)
    y_mm_per_px: float = Field(ge=1e-4, le=10)


class Checks(Settings):
    """What a frame must meet before it is judged. Grey levels run from 0 to 255.

    The defaults catch only frames that show nothing. Teaching from good frames tightens them.
    """

    frame_size: tuple[PositiveInt, PositiveInt] | None = None
    radius_px: tuple[float, float] | None = None
    """In a ring view: the least and the greatest outer radius."""
    min_brightness: float = Field(default=12, ge=0, le=255)
    max_brightness: float = Field(default=253, ge=0, le=255)
    min_evenness: float = Field(default=0.1, ge=0, le=1)
    """The darkest part of the view, as a share of the brightest."""
    min_sharpness: float = Field(default=0.02, ge=0)
