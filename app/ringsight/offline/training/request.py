"""What a user asks of a training run. Whatever is left out is chosen from the data."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from ringsight.domain.architecture import BLOCKS, Architecture
from ringsight.domain.recipe import Station
from ringsight.domain.settings import Name, Settings
from ringsight.domain.standard import Standard
from ringsight.offline.labels import LabelOptions


class Request(Settings):
    format: Literal[1] = 1
    data: tuple[Path, ...] = Field(min_length=1)
    labels: LabelOptions = Field(default_factory=LabelOptions)
    stations: tuple[Station, ...] = ()
    standard: Standard | None = None
    """Its millimetre limits become the model's. Scores are chosen on the validation images."""
    max_escape: float = Field(default=0.02, ge=0, le=1)

    name: Name
    out: Path
    description: str = ""
    credit: str = ""

    arch: Literal["ddc", "crd"] | None = None
    scale: Literal["n", "s"] | None = None
    without: tuple[str, ...] = ()
    start_model: str | None = None
    preset: Literal["paper"] | None = None

    minutes: float | None = Field(default=None, gt=0)
    epochs: int | None = Field(default=None, ge=1)
    batch: int | None = Field(default=None, ge=2, le=1024)
    window: int | None = Field(default=None, ge=64, le=1280, multiple_of=32)
    zoom: float | None = Field(default=None, ge=0.05, le=8)
    mm_per_px: float | None = Field(default=None, ge=1e-4, le=10)
    radius_px: float | None = Field(default=None, ge=32, le=8192)
    first_zoom: float | None = Field(default=None, gt=0, le=1)
    scale_jitter: float | None = Field(default=None, ge=0, lt=1)
    mirrored: bool = False
    quarter_turns: bool = False
    no_flips: bool = False
    seed: int = Field(default=0, ge=0, lt=2**31)

    @model_validator(mode="after")
    def _no_conflict(self) -> Self:
        if self.start_model and (self.arch or self.scale or self.without):
            raise ValueError("a model that is fine-tuned keeps its network; do not choose another")
        if self.no_flips and (self.mirrored or self.quarter_turns):
            raise ValueError("a model without flips is neither mirrored nor given quarter turns")
        if unknown := set(self.without) - set(blocks := BLOCKS[self.arch or "ddc"]):
            raise ValueError(f"there is no block {min(unknown)!r}; choose from {', '.join(blocks)}")
        if sum(value is not None for value in (self.zoom, self.mm_per_px, self.radius_px)) > 1:
            raise ValueError("give the working resolution once: as zoom, mm_per_px or radius_px")
        return self

    @property
    def architecture(self) -> Architecture:
        scale = self.scale or ("s" if self.preset else "n")
        return Architecture(family=self.arch or "ddc", scale=scale, without=self.without)
