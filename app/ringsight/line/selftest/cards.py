"""Test cards, and an engine that reads their marks in place of a network.

A network would make ten thousand parts take hours, and its own mistakes would hide the line's.
"""

import threading
import time
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np

from ringsight.domain.architecture import Architecture
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.standard import Rule, Standard
from ringsight.vision.engines.engine import Candidates
from ringsight.vision.models import Model, save_model

CLASSES = ("scratch", "dent", "stain")
_SIDE_PX = 64
_MARK_PX = 8
_DEFECT_ROW = 40
_ORDER_ROW = 16


class Order(IntEnum):
    """What a card tells the engine to do."""

    THROW = 0
    HANG = 1


def save_card_model(folder: Path) -> Model:
    manifest = Manifest(
        name="Test cards",
        architecture=Architecture(),
        classes=CLASSES,
        window_px=_SIDE_PX,
        standard=Standard(classes={label: Rule() for label in CLASSES}),
    )
    return save_model(folder, manifest, b"")


def card(serial: int, defect: int | None = None, order: Order | None = None) -> Pixels:
    """A grainy plate, with its serial number in the first pixels and a white square a mark."""
    pixels = np.random.default_rng(serial).integers(90, 130, (_SIDE_PX, _SIDE_PX), np.uint8)
    pixels[0, :4] = list(serial.to_bytes(4))
    for row, place in ((_DEFECT_ROW, defect), (_ORDER_ROW, order)):
        if place is not None:
            pixels[row : row + _MARK_PX, _left(place) : _left(place) + _MARK_PX] = 255
    return pixels


def _left(place: int) -> int:
    return _MARK_PX + 2 * _MARK_PX * place


class CardEngine:
    name = "test cards"

    def __init__(self) -> None:
        self.detected_s: dict[int, float] = {}
        """When each serial number was last seen."""
        self.released = threading.Event()
        """Ends every hang."""

    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        return [self._read(window) for window in windows]

    def _read(self, pixels: Pixels) -> Candidates:
        if pixels[_ORDER_ROW, _left(Order.THROW)] == 255:
            raise RuntimeError("a fault that the self-test injected")
        if pixels[_ORDER_ROW, _left(Order.HANG)] == 255:
            self.released.wait()
        rows = [
            (left, _DEFECT_ROW, left + _MARK_PX, _DEFECT_ROW + _MARK_PX, 0.9, label)
            for label in range(len(CLASSES))
            if pixels[_DEFECT_ROW, left := _left(label)] == 255
        ]
        self.detected_s[int.from_bytes(pixels[0, :4].tobytes())] = time.monotonic()
        return np.array(rows, np.float32).reshape(-1, 6)
