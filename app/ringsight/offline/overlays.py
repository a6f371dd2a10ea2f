"""Image files with their detections drawn in."""

import os
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from ringsight.domain.inspection import Detection, Pixels
from ringsight.files.images import write_image

_REJECTS, _TOLERATED = (60, 60, 255), (200, 190, 150)


def drawn(pixels: Pixels, marks: Sequence[tuple[Detection, bool]]) -> Pixels:
    """A colour copy with each box and its caption: red if it rejects, and quiet if not."""
    image = np.broadcast_to(np.atleast_3d(pixels), (*pixels.shape[:2], 3)).copy()
    size = max(11, round(max(image.shape[:2]) / 70))
    font = cv2.FontFace("uni")
    for found, rejects in sorted(marks, key=lambda mark: mark[1]):
        colour, gap = _REJECTS if rejects else _TOLERATED, size // 6
        left, top, right, bottom = (round(value) for value in found.box)
        cv2.rectangle(image, (left - gap, top - gap), (right + gap, bottom + gap), colour, gap)
        caption = f"{found.label} {found.score:.2f}"
        if found.length_mm is not None:
            caption += f"  {found.length_mm:.2f} × {found.width_mm:.2f} mm"
        width = cv2.getTextSize(image.shape[1::-1], caption, (0, 0), font, size)[2]
        x = max(0, min(left, image.shape[1] - width))
        y = top - 3 * gap if top > 2 * size else min(bottom + size + gap, image.shape[0] - 2 * gap)
        cv2.rectangle(image, (x, y - size), (x + width, y + 2 * gap), (20, 20, 20), cv2.FILLED)
        cv2.putText(image, caption, (x, y), colour, font, size)
    return image


class OverlayWriter:
    """Mirrors the sources' folders, so that no overlay replaces another, or a source."""

    def __init__(self, folder: Path, sources: Sequence[Path]) -> None:
        self._folder = folder
        self._root = Path(os.path.commonpath({path.resolve().parent for path in sources}))

    def write(self, source: Path, pixels: Pixels, marks: Sequence[tuple[Detection, bool]]) -> None:
        name = source.resolve().relative_to(self._root)
        write_image(self._folder / f"{name}.overlay.jpg", drawn(pixels, marks))
