"""Where a station's frames come from."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from ringsight.domain.settings import Name, Settings

EMULATOR_SERIALS = "0815-"
PixelFormat = Literal[
    "Mono8", "Mono10", "Mono12", "BayerRG8", "BayerBG8", "BayerGR8", "BayerGB8",
    "BayerRG12", "BayerBG12", "BayerGR12", "BayerGB12",
]  # fmt: skip


class FolderSource(Settings):
    """Replays a folder's images in name order, over and over."""

    kind: Literal["folder"] = "folder"
    path: str


class SimulatedSource(Settings):
    """Draws parts."""

    kind: Literal["simulated"] = "simulated"
    part: Literal["bearing", "gear"] = "bearing"
    surface: Literal["face", "wall", "bore"] = "face"
    size: tuple[PositiveInt, PositiveInt] = (1280, 1280)
    seed: int = Field(default=0, ge=0)
    bad_share: float = Field(default=0.1, ge=0, le=1)
    """Of parts. One of the recipe's stations sees a bad part's defect."""


class BaslerSource(Settings):
    """A setting left out keeps the value in `settings_file`, or else the camera's own."""

    kind: Literal["basler"] = "basler"
    serial: Name = Field(coerce_numbers_to_str=True)
    trigger: Literal["software", "hardware", "free-run"] = "software"
    trigger_line: str = Field(default="Line1", pattern=r"^Line[1-9]$")
    trigger_edge: Literal["rising", "falling"] = "rising"
    pixel_format: PixelFormat | None = None
    size: tuple[PositiveInt, PositiveInt] | None = None
    exposure_us: float | None = Field(default=None, gt=0)
    gain_db: float | None = None
    settings_file: str | None = None
    """A .pfs file, as pylon Viewer saves it."""
    path: str | None = None
    """For Basler's emulator only: the image or the folder that it shows."""


class UsbSource(Settings):
    """A camera that the operating system drives."""

    kind: Literal["usb"] = "usb"
    index: int = Field(default=0, ge=0)
    size: tuple[PositiveInt, PositiveInt] | None = None


class VideoSource(Settings):
    """Replays a video file, one frame a trigger, over and over."""

    kind: Literal["video"] = "video"
    path: str


CameraSource = Annotated[
    FolderSource | SimulatedSource | BaslerSource | UsbSource | VideoSource,
    Field(discriminator="kind"),
]


def is_simulated(source: CameraSource | None) -> bool:
    """Whether its frames show something other than a part that is on the machine now."""
    if isinstance(source, BaslerSource):
        return source.serial.startswith(EMULATOR_SERIALS)
    return not isinstance(source, UsbSource)


def is_wired(source: CameraSource | None) -> bool:
    """Whether a wire triggers it."""
    return isinstance(source, BaslerSource) and source.trigger == "hardware"
