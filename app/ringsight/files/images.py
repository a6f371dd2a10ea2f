"""The one image reader, for display, inference and labels alike."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import simplejpeg
from numpy.typing import NDArray

from ringsight import MAX_IMAGE_PIXELS
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.files.atomic import write_atomically

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff")
_TOO_LARGE = f"The image is over the limit of {MAX_IMAGE_PIXELS // 10**6} megapixels"


def find_images(folder: Path) -> Iterator[Path]:
    """A folder's images and then its sub-folders', in name order. Hidden entries are passed over.

    A sub-folder that cannot be listed is an error, lest its images seem to have passed.
    """
    yield from _walk(folder, set())


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:  # A link may lead back to a folder above.
        return
    seen.add(folder.resolve())
    try:
        with os.scandir(folder) as listing:
            entries = sorted((e.name, e.is_dir()) for e in listing if not e.name.startswith("."))
    except OSError as error:
        raise RingsightError(f"Cannot list the folder {folder}: {error.strerror}") from error
    for name, is_folder in entries:
        if not is_folder and name.lower().endswith(IMAGE_SUFFIXES):
            yield folder / name
    for name, is_folder in entries:
        if is_folder:
            yield from _walk(folder / name, seen)


def read_image(path: Path, bit_depth: int | None = None) -> Pixels:
    """The image upright and in 8 bits. The error gives the cause; the caller knows the file."""
    try:
        return decode_image(path.read_bytes(), bit_depth)
    except OSError as error:
        raise RingsightError(f"Cannot read the file: {error.strerror}") from error


def decode_image(content: bytes, bit_depth: int | None = None) -> Pixels:
    if not content:
        raise RingsightError("The image file is empty")
    try:
        flags = cv2.IMREAD_ANYDEPTH | cv2.IMREAD_ANYCOLOR
        pixels = cv2.imdecode(np.frombuffer(content, np.uint8), flags)
    except cv2.error as error:
        if "CV_IO_MAX_IMAGE" in str(error):
            raise RingsightError(_TOO_LARGE) from error
        pixels = None
    if pixels is None:
        raise RingsightError("The file is damaged, or is not a JPEG, PNG, BMP or TIFF image")
    if pixels.shape[0] * pixels.shape[1] > MAX_IMAGE_PIXELS:
        raise RingsightError(_TOO_LARGE)
    if content.startswith(b"\xff\xd8"):
        # OpenCV paints over damage in the middle of a JPEG. A strict pass at an eighth finds it.
        try:
            simplejpeg.decode_jpeg(content, "GRAY", min_height=1, min_width=1, strict=True)
        except ValueError as error:
            raise RingsightError(f"The JPEG file is damaged ({error})") from error
    return to_8_bits(pixels, bit_depth)


def to_8_bits(pixels: NDArray[Any], bit_depth: int | None = None) -> Pixels:
    if pixels.dtype == np.uint8:
        return pixels
    if pixels.dtype != np.uint16:
        raise RingsightError(f"The pixels are {pixels.dtype}; save the image with 8 or 16 bits")
    brightest = int(pixels.max())
    bits = bit_depth or _bits_in_use(pixels, brightest)
    if brightest >> bits:
        raise RingsightError(f"A pixel of {brightest} does not fit the station's bit_depth, {bits}")
    return (pixels >> (bits - 8)).astype(np.uint8)


def _bits_in_use(pixels: NDArray[Any], brightest: int) -> int:
    if brightest >= 2**14 or not (pixels % 257).any() or not (pixels % 256).any():
        return 16
    if 2**10 <= brightest < 2**12:
        return 12
    raise RingsightError(
        f"The bit depth of this 16-bit image is unclear, as its brightest pixel is {brightest}; "
        "set the station's bit_depth in the recipe"
    )


def write_image(path: Path, pixels: Pixels) -> None:
    """Writes atomically, in the format that the suffix names."""
    write_atomically(path, cv2.imencode(path.suffix, pixels)[1].tobytes())
