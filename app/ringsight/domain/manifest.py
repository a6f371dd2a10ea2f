"""What a model folder says about its weights."""

from typing import Literal

from pydantic import Field

from ringsight.domain.architecture import Architecture
from ringsight.domain.optics import Checks, TileView, View
from ringsight.domain.settings import Name, Settings
from ringsight.domain.standard import Standard


class Manifest(Settings):
    format: Literal[1] = 1
    name: Name
    description: str = ""
    credit: str = ""
    """Who made and labelled the training data."""
    architecture: Architecture
    classes: tuple[Name, ...] = Field(min_length=1)
    window_px: int = Field(ge=64, le=2048, multiple_of=32)
    """The longest side of a window that the network is given."""
    mm_per_px: float | None = Field(default=None, gt=0)
    """The working resolution, at a station that has a scale."""
    radius_px: float | None = Field(default=None, gt=0)
    """Otherwise, in a ring view: the part's outer radius at working resolution."""
    zoom: float = Field(default=1.0, ge=0.05, le=8)
    """Otherwise: the network's pixels for each pixel of the frame."""
    nms_iou: float = Field(default=0.5, gt=0, lt=1)
    view: View = Field(default_factory=TileView)
    checks: Checks = Field(default_factory=Checks)
    standard: Standard
    figures: dict[str, float] = Field(default_factory=dict)
    measured_on: str = ""
    """The images that `figures` come from."""
    weights_sha256: str = ""
