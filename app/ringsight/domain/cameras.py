"""Where a station's frames come from."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from ringsight.domain.settings import Settings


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
    bad_share: float = Field(default=0.04, ge=0, le=1)


CameraSource = Annotated[FolderSource | SimulatedSource, Field(discriminator="kind")]
