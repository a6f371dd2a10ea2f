"""A camera that replays image files."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from ringsight.devices.cameras.camera import Camera, CameraLost, Exposure
from ringsight.domain.cameras import FolderSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.files.images import find_images, read_image


class FolderCamera(Camera):
    """Where several stations replay one folder, its images are dealt out among them."""

    def __init__(self, source: FolderSource, bit_depth: int | None, place: int, among: int) -> None:
        self._share = slice(place, None, among)
        self._folder = Path(source.path)
        self._bit_depth = bit_depth
        self._paths: Iterator[Path] = iter(())

    def open(self) -> None:
        paths = list(find_images(self._folder))
        if not paths:
            raise CameraLost(f"The folder {self._folder} holds no JPEG, PNG, BMP or TIFF image")
        self._paths = cycle(paths[self._share] or paths)

    def grab(self, exposure: Exposure) -> Pixels:
        path = next(self._paths)
        try:
            return read_image(path, self._bit_depth)
        except RingsightError as error:
            self.check()
            raise RingsightError(f"{path.name}: {error}") from error

    def check(self) -> None:
        if not self._folder.is_dir():
            raise CameraLost(f"The folder {self._folder} is gone")
