"""Small labelled folders for tests."""

import json

import cv2
import numpy as np

from builders import steel_plate
from ringsight.files.images import write_image


def texture(seed, size=(100, 80)):
    """A grey image that looks like no other seed's."""
    coarse = np.random.default_rng(seed).integers(70, 150, (20, 20)).astype(np.uint8)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def put(path, content=None):
    """Writes text, JSON or an image, and by default an image of 100×80."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        path.write_bytes(content.encode())
    elif isinstance(content, dict):
        path.write_text(json.dumps(content, indent=1))
    else:
        write_image(path, texture(0) if content is None else content)
    return path


def voc(*objects, size=(100, 80)):
    """Each object is a name and four corners, and takes one line from line 3 on."""
    rows = [
        f"<object><name>{name}</name><bndbox><xmin>{x1}</xmin><ymin>{y1}</ymin>"
        f"<xmax>{x2}</xmax><ymax>{y2}</ymax></bndbox></object>\n"
        for name, x1, y1, x2, y2 in objects
    ]
    sides = f"<size><width>{size[0]}</width><height>{size[1]}</height></size>"
    return f"<annotation>\n<filename>other.jpg</filename>{sides}\n{''.join(rows)}</annotation>"


def spotted_folder(folder, count=12, label="spot", side=64):
    """Plates of which two in three have a white square, labelled in Pascal VOC."""
    for number in range(count):
        pixels = texture(number, (side, side))
        if number % 3:
            x, y = 6 + 3 * (number % 10), 36 - 2 * (number % 10)
            pixels[y : y + 18, x : x + 18] = 250
            put(folder / f"{number}.xml", voc((label, x, y, x + 18, y + 18), size=(side, side)))
        put(folder / f"{number}.png", pixels)
    return folder


def steel_folder(folder):
    """Two good plates and two scratched ones, and a plain one whose label says it is scratched."""
    for seed in range(5):
        pixels = steel_plate(seed, scratched=seed in (2, 3))
        put(folder / f"{seed}.png", pixels)
        if seed >= 2:
            x = int(pixels.mean(0).argmax()) if seed < 4 else 100
            put(folder / f"{seed}.xml", voc(("Scratches", x - 9, 10, x + 9, 190), size=(200, 200)))
    return folder
