"""Every source of frames, behind one Protocol."""

from dataclasses import dataclass

from ringsight.devices.cameras.camera import Camera, CameraLost, Exposure
from ringsight.devices.cameras.folder import FolderCamera
from ringsight.devices.cameras.opencv import UsbCamera, VideoCamera, find_usb_cameras
from ringsight.devices.cameras.simulated import SimulatedCamera
from ringsight.domain.cameras import (
    BaslerSource,
    CameraSource,
    FolderSource,
    SimulatedSource,
    UsbSource,
    VideoSource,
)

__all__ = ["Camera", "CameraLost", "Exposure", "FoundCamera", "find_cameras", "make_camera"]


@dataclass(frozen=True, slots=True)
class FoundCamera:
    label: str
    source: CameraSource


def make_camera(
    source: CameraSource,
    bit_depth: int | None = None,
    place: int = 0,
    stations: int = 1,
    trial: bool = False,
) -> Camera:
    """Not open yet. `place` is its station's among those that share its parts.

    On `trial`, the source's settings stay in the camera only until it is closed.
    """
    match source:
        case FolderSource():
            return FolderCamera(source, bit_depth, place, stations)
        case SimulatedSource():
            return SimulatedCamera(source, place, stations)
        case VideoSource():
            return VideoCamera(source)
        case UsbSource():
            return UsbCamera(source)
        case BaslerSource():
            from ringsight.devices.cameras.basler import BaslerCamera

            return BaslerCamera(source, trial)


def find_cameras() -> list[FoundCamera]:
    """Basler and USB cameras, which takes seconds. With PYLON_CAMEMU set, only emulated ones."""
    from ringsight.devices.cameras.basler import emulating, find_basler_cameras

    found = [
        FoundCamera(f"Basler {model} ({serial})", BaslerSource(serial=serial))
        for serial, model in sorted(find_basler_cameras().items())
    ]
    usb = [] if emulating() else find_usb_cameras()
    return found + [FoundCamera(f"USB camera {source.index}", source) for source in usb]
