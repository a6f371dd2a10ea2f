"""Basler cameras, through pypylon. Import this module late: the library is large."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from pypylon import genicam, pylon

from ringsight.devices.cameras.camera import Camera, CameraLost, Exposure
from ringsight.domain.cameras import EMULATOR_SERIALS, BaslerSource, is_simulated
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.files.images import find_images, to_8_bits

_BUFFERS = 4
_MOST_INCOMPLETE = 3
"""So many frames in a row mean a bad cable, which would otherwise scrap part after part."""
_MOSAICS = {
    "Mono": None,
    "BayerRG": cv2.COLOR_BayerRGGB2BGR,
    "BayerBG": cv2.COLOR_BayerBGGR2BGR,
    "BayerGR": cv2.COLOR_BayerGRBG2BGR,
    "BayerGB": cv2.COLOR_BayerGBRG2BGR,
}
_FORMATS = {
    f"{name}{bits}": (code, bits) for name, code in _MOSAICS.items() for bits in (8, 10, 12)
}
# pylon's transport layers are shared by the process, and not safe to enumerate from two threads.
_ENUMERATING = threading.Lock()

logger = logging.getLogger(__name__)


def emulating() -> bool:
    return bool(os.environ.get("PYLON_CAMEMU"))


def _transport(emulated: bool) -> Any:
    """The factory as a whole broadcasts to find GigE cameras. The emulator's layer does not."""
    factory = pylon.TlFactory.GetInstance()
    return factory.CreateTl("BaslerCamEmu") if emulated or emulating() else factory


def find_basler_cameras() -> dict[str, str]:
    """Model names by serial number."""
    with _ENUMERATING, _as_lost("Cannot look for Basler cameras"):
        devices = _transport(emulated=False).EnumerateDevices()
        return {device.GetSerialNumber(): device.GetModelName() for device in devices}


@contextmanager
def _as_lost(what: str) -> Iterator[None]:
    try:
        yield
    except genicam.GenericException as error:
        raise CameraLost(f"{what}: {str(error).split(' : ')[0]}") from error


class BaslerCamera(Camera):
    """On `trial`, closing puts back the settings that the camera held when it was opened."""

    def __init__(self, source: BaslerSource, trial: bool = False) -> None:
        self._source = source
        self._trial = trial
        self._settings_before: str | None = None
        self._images: Iterator[Path] | None = None
        self._incomplete = 0
        self._name = f"Camera {source.serial}"
        self.device: Any = None

    def open(self) -> None:
        serial = self._source.serial
        with _ENUMERATING, _as_lost(f"{self._name} did not open"):
            transport = _transport(is_simulated(self._source))
            devices = transport.EnumerateDevices() if transport else ()
            found = {device.GetSerialNumber(): device for device in devices}
            if serial not in found:
                others = ", ".join(sorted(found)) or "none"
                raise CameraLost(f"{self._name} is not connected (connected: {others})")
            self.device = pylon.InstantCamera(transport.CreateDevice(found[serial]))
            self.device.Open()
            if self._trial:
                self._settings_before = pylon.FeaturePersistence.SaveToString(
                    self.device.GetNodeMap()
                )
        self._configure()
        with _as_lost(f"{self._name} did not start"):
            self.device.MaxNumBuffer.Value = _BUFFERS
            if self._source.trigger != "free-run":
                self.device.StartGrabbing(pylon.GrabStrategy_OneByOne)

    def _configure(self) -> None:
        source, device = self._source, self.device
        if source.settings_file:
            with _as_lost(f"{self._name} cannot load {source.settings_file}"):
                pylon.FeaturePersistence.Load(source.settings_file, device.GetNodeMap(), True)
        if source.path:
            self._show_files(source.path)
        if source.pixel_format:
            self._set("PixelFormat", source.pixel_format)
        if source.size:
            for side, offset, value in zip(("Width", "Height"), "XY", source.size, strict=True):
                if source.serial.startswith(EMULATOR_SERIALS):
                    self._set(f"{side}Max", max(value, 4096))
                if not source.settings_file:
                    self._set(f"Offset{offset}", 0)
                self._set(side, value)
        if source.exposure_us is not None:
            self._set("ExposureAuto", "Off", optional=True)
            older = not device.ExposureTime.IsReadable()
            self._set("ExposureTimeAbs" if older else "ExposureTime", source.exposure_us)
        if source.gain_db is not None:
            self._set("GainAuto", "Off", optional=True)
            self._set("Gain", source.gain_db)
        self._set("TriggerSelector", "FrameStart")
        self._set("TriggerMode", "Off" if source.trigger == "free-run" else "On")
        if source.trigger == "hardware":
            self._set("TriggerSource", source.trigger_line)
            self._set("TriggerActivation", f"{source.trigger_edge.capitalize()}Edge")
        elif source.trigger == "software":
            self._set("TriggerSource", "Software")
        with _as_lost(self._name):
            name = device.PixelFormat.Value
        if name not in _FORMATS:
            raise CameraLost(f"{self._name} sends {name}; set pixel_format, for one to Mono8")
        self._mosaic, self._bits = _FORMATS[name]

    def _show_files(self, path: str) -> None:
        if not is_simulated(self._source):
            raise CameraLost(f"{self._name} is real, and only an emulated one takes a path")
        if not Path(path).exists():
            raise CameraLost(f"There is no image or folder {path}")
        self._set("TestImageSelector", "Off")
        self._set("ImageFileMode", "On")
        self._set("ImageFilename", path)
        if Path(path).is_dir():
            if not (images := list(find_images(Path(path)))):
                raise CameraLost(f"The folder {path} holds no JPEG, PNG, BMP or TIFF image")
            # The emulator takes every file for an image, so among labels it is given one at a time.
            if set(images) != set(Path(path).iterdir()):
                self._images = cycle(images)

    def _set(self, name: str, value: object, optional: bool = False) -> None:
        with _as_lost(f"{self._name} refuses {name} = {value}"):
            node = getattr(self.device, name)
            if not optional or node.IsWritable():
                node.Value = value

    def arm(self, exposure: Exposure) -> None:
        self.check()
        if self._source.trigger == "hardware":
            self._set(
                "TriggerSource", self._source.trigger_line if exposure.by_wire else "Software"
            )
        with _as_lost(f"{self._name} failed"):
            if self._source.trigger == "software" and not self._images:
                for _ in range(_BUFFERS):
                    with self.device.RetrieveResult(0, pylon.TimeoutHandling_Return) as stale:
                        if not stale.IsValid():
                            break
            else:
                # A frame that nobody asked for may be on its way, which only a restart drops.
                self.device.StopGrabbing()
                if self._images:
                    self._set("ImageFilename", str(next(self._images)))
                self.device.StartGrabbing(pylon.GrabStrategy_OneByOne)
            # A pulse that comes before the camera is ready is lost, so TriggerAck waits for this.
            if self._source.trigger != "free-run" and self.device.CanWaitForFrameTriggerReady():
                self.device.WaitForFrameTriggerReady(
                    round(exposure.timeout_s * 1000), pylon.TimeoutHandling_ThrowException
                )

    def grab(self, exposure: Exposure) -> Pixels | None:
        with _as_lost(f"{self._name} failed"):
            if self._source.trigger != "free-run" and not exposure.by_wire:
                self.device.ExecuteSoftwareTrigger()
            timeout_ms = round(exposure.timeout_s * 1000)
            with self.device.RetrieveResult(timeout_ms, pylon.TimeoutHandling_Return) as result:
                if not result.IsValid():
                    self.check()
                    return None
                self._incomplete = 0 if result.GrabSucceeded() else self._incomplete + 1
                if self._incomplete >= _MOST_INCOMPLETE:
                    raise CameraLost(f"{self._name} keeps sending incomplete frames")
                if self._incomplete:  # Such a buffer still holds pixels.
                    raise RingsightError("The camera sent an incomplete frame")
                pixels = to_8_bits(result.Array, self._bits)
        if self._mosaic is None:
            return pixels
        return np.asarray(cv2.cvtColor(pixels, self._mosaic), np.uint8)

    def check(self) -> None:
        if self.device.IsCameraDeviceRemoved():
            raise CameraLost(f"{self._name} was unplugged")

    def close(self) -> None:
        device, self.device = self.device, None
        if device is None:
            return
        if self._settings_before:
            try:
                device.StopGrabbing()
                pylon.FeaturePersistence.LoadFromString(
                    self._settings_before, device.GetNodeMap(), True
                )
            except genicam.GenericException as error:
                logger.warning("%s may keep settings that were only tried: %s", self._name, error)
        with suppress(genicam.GenericException):
            device.DestroyDevice()
