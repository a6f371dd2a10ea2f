"""What the line asks of a camera."""

from dataclasses import dataclass
from typing import Protocol

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels, Verdict


class CameraLost(RingsightError):
    """The camera must be closed and opened again. Any other error spoils only one frame."""


@dataclass(frozen=True, slots=True)
class Exposure:
    part_id: int = 0
    number: int = 0
    timeout_s: float = 3.0
    by_wire: bool = False
    """Wait for the camera's own trigger input, instead of triggering it."""
    master: Verdict | None = None
    """For a camera that draws its parts: the kind of master that a challenge waits for."""


class Camera(Protocol):
    """One thread calls `open`, then `arm` and `grab` for each frame, then `close`."""

    def open(self) -> None: ...

    def arm(self, exposure: Exposure) -> None:
        """Forgets every frame taken so far, so that none is given to the wrong part."""
        return

    def grab(self, exposure: Exposure) -> Pixels | None:
        """The next frame, or None if none came in time."""

    def check(self) -> None:
        """Raises CameraLost if the camera went away while it was idle."""
        return

    def close(self) -> None:
        """Never raises, also on a camera that did not open."""
        return
