"""Labelled images at working resolution, kept in the run's folder and mapped from disk."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Outline = tuple[int, NDArray[np.float32]]
"""A class index and a convex polygon, in canvas pixels."""
LEAST_SEEN = 0.12
"""A defect that is cut keeps its label only where more than this share of it is left."""


@dataclass(frozen=True)
class Canvas:
    file: Path
    outlines: list[Outline]

    def pixels(self) -> NDArray[np.uint8]:
        return np.load(self.file, mmap_mode="r")


def extent_px(polygon: NDArray[np.float32]) -> float:
    """The longer side of its upright box."""
    return float(np.ptp(polygon, axis=0).max())


def save_canvases(folder: Path, images: Iterable[tuple[NDArray[np.uint8], list[Outline]]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    index = []
    for number, (pixels, outlines) in enumerate(images):
        np.save(folder / f"{number}.npy", pixels)
        index.append([(label, polygon.tolist()) for label, polygon in outlines])
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")


def load_canvases(folder: Path) -> list[Canvas]:
    return [
        Canvas(folder / f"{number}.npy", [(c, np.array(p, np.float32)) for c, p in outlines])
        for number, outlines in enumerate(json.loads((folder / "index.json").read_bytes()))
    ]
