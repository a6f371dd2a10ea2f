"""What a model folder says about its weights."""

from typing import Literal

from pydantic import Field

from ringsight.domain.architecture import Architecture
from ringsight.domain.optics import Checks, TileView, View
from ringsight.domain.settings import Name, Settings
from ringsight.domain.standard import Standard


class Int8Trial(Settings):
    """How a model did at 8 bits on labelled images. Each pair is float32's figure, then INT8's."""

    qualified: bool
    """INT8 is then what the processor runs."""
    images: int
    map50: tuple[float, float] | None = None
    map50_95: tuple[float, float] | None = None
    """Both are None where no defect was marked."""
    escapes: tuple[int, int]
    false_rejects: tuple[int, int]
    flipped: tuple[str, ...] = ()
    """The images whose verdict changed."""
    weights_sha256: str
    """A trial of other weights than the manifest's counts for nothing."""
    ranges_sha256: str

    @property
    def summary(self) -> str:
        figures = [
            "escapes {} to {}".format(*self.escapes),
            "false rejects {} to {}".format(*self.false_rejects),
            "mAP50 {:.1%} to {:.1%}".format(*self.map50) if self.map50 else "no marked defects",
            f"{len(self.flipped)} of {self.images} verdicts flipped",
        ]
        outcome = "is qualified" if self.qualified else "is not qualified, so float32 is used"
        return f"INT8 {outcome}: {', '.join(figures)}."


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
    fit: bool = False
    """In place of `zoom`: every frame is resized so that its long side is `window_px`."""
    mirrored: bool = False
    """Each window is also inspected in its three mirror images, and the results are averaged."""
    nms_iou: float = Field(default=0.5, gt=0, lt=1)
    view: View = Field(default_factory=TileView)
    checks: Checks = Field(default_factory=Checks)
    standard: Standard
    figures: dict[str, float] = Field(default_factory=dict)
    measured_on: str = ""
    """The images that `figures` come from."""
    int8: Int8Trial | None = None
    weights_sha256: str = ""
