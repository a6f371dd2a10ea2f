"""Reading a label file's text and numbers, with errors that name the file and the line."""

import json
import math
import re
import unicodedata
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image

from ringsight.domain.errors import RingsightError
from ringsight.offline.labels.values import Label, Size

MAX_LABEL_BYTES = 256 * 2**20
_OVERSHOOT = 0.02


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_LABEL_BYTES:
            raise RingsightError(f"{path} is over the limit of {MAX_LABEL_BYTES >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise RingsightError(f"Cannot read {path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise RingsightError(f"{path} is not UTF-8 text; save it again as UTF-8") from error
    if "\0" in text:
        raise RingsightError(f"{path} is not UTF-8 text; save it again as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise RingsightError(f"{path}, line {error.lineno}: broken JSON ({error.msg})") from error
    except (RecursionError, ValueError) as error:
        raise RingsightError(f"{path}: broken JSON ({error})") from error


def number(value: object, place: str) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*[1-9]\d{0,2},\d{3}\s*", value):
        raise RingsightError(f"{place}: {value!r} may be thousands or decimals; drop the comma")
    try:
        result = float(str(value).replace(",", "."))
    except ValueError:
        result = math.nan
    if not math.isfinite(result):
        raise RingsightError(f"{place}: {str(value)[:40]!r} is not a number")
    return result


def image_size(path: Path) -> Size:
    """The upright size, from the header alone."""
    try:
        with Image.open(path) as image:
            exif = Image.Exif()
            exif.load(image.info.get("exif", b""))
            turned = exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
            return (image.height, image.width) if turned else image.size
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise RingsightError(f"{path}: the image is damaged, too large or unreadable") from error


def check_size(width: object, height: object, size: Size, place: str) -> None:
    """Labels drawn on a resized or turned copy would lie in the wrong places."""
    stated = number(width or 0, place), number(height or 0, place)
    if all(stated) and stated != size:
        raise RingsightError(
            f"{place}: it was drawn on {stated[0]:g}×{stated[1]:g} pixels, but the image has "
            f"{size[0]}×{size[1]}. Use the image that was labelled, or correct the size"
        )


def fitted(label: Label, size: Size, place: str) -> Label:
    """The label inside the image. A small overshoot is clamped, and a large one is an error."""
    name = " ".join(label.name.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RingsightError(f"{place}: the class name {name[:40]!r} holds a control character")
    if not 0 < len(name) <= 200:
        raise RingsightError(f"{place}: the class needs a name of 1 to 200 characters")
    for point in label.points:
        for value, side in zip(point, size, strict=True):
            if abs(value - side / 2) > side / 2 + max(2, _OVERSHOOT * side):
                raise RingsightError(
                    f"{place}: the point ({point[0]:g}, {point[1]:g}) lies outside the image of "
                    f"{size[0]}×{size[1]} pixels; correct it"
                )
    points = tuple((min(max(x, 0.0), size[0]), min(max(y, 0.0), size[1])) for x, y in label.points)
    inside = Label(name, points)
    if len(points) < 3 or inside.box[0] == inside.box[2] or inside.box[1] == inside.box[3]:
        raise RingsightError(f"{place}: the {name!r} label has no area; redraw or delete it")
    return inside
