"""USB cameras and video files, through OpenCV."""

import time
from pathlib import Path

import cv2
import numpy as np

from ringsight.devices.cameras.camera import Camera, CameraLost, Exposure
from ringsight.domain.cameras import UsbSource, VideoSource
from ringsight.domain.inspection import Pixels

_BUFFERED_FRAMES = 5
"""Drivers keep up to four old frames, and one more may be under way."""
_MAX_USB_CAMERAS = 8


class VideoCamera(Camera):
    def __init__(self, source: VideoSource) -> None:
        self._path = Path(source.path)
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        # OpenCV would also open a web address, and the product keeps off the network.
        if not self._path.is_file():
            raise CameraLost(f"There is no video file {self._path}")
        if not self._capture.open(str(self._path)):
            raise CameraLost(f"{self._path} is damaged, or is not a video file")

    def grab(self, exposure: Exposure) -> Pixels:
        found, frame = self._capture.read()
        if not found:
            self.open()
            found, frame = self._capture.read()
        if not found:
            raise CameraLost(f"{self._path} holds no frame")
        return np.asarray(frame, np.uint8)

    def close(self) -> None:
        self._capture.release()


class UsbCamera(Camera):
    def __init__(self, source: UsbSource) -> None:
        self._source = source
        self._capture = cv2.VideoCapture()

    def open(self) -> None:
        if not self._capture.open(self._source.index):
            raise CameraLost(f"USB camera {self._source.index} is absent or in use")
        if size := self._source.size:
            keys = (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
            for key, value in zip(keys, size, strict=True):
                self._capture.set(key, value)
            if tuple(map(self._capture.get, keys)) != size:
                raise CameraLost(f"The camera does not offer the size {size[0]}×{size[1]}")

    def arm(self, exposure: Exposure) -> None:
        for _ in range(_BUFFERED_FRAMES):
            self.check()

    def grab(self, exposure: Exposure) -> Pixels | None:
        started_s = time.monotonic()
        self.check()
        found, frame = self._capture.retrieve()
        in_time = time.monotonic() - started_s <= exposure.timeout_s
        return np.asarray(frame, np.uint8) if found and in_time else None

    def check(self) -> None:
        if not self._capture.grab():
            raise CameraLost(f"USB camera {self._source.index} stopped sending frames")

    def close(self) -> None:
        self._capture.release()


def find_usb_cameras() -> list[UsbSource]:
    found = []
    for index in range(_MAX_USB_CAMERAS):
        capture = cv2.VideoCapture(index)
        if capture.isOpened():
            found.append(UsbSource(index=index))
        capture.release()
    return found
