"""What every engine does, and the one reading of a network's output."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels

Candidates = NDArray[np.float32]
"""A window's boxes before suppression: rows of x1, y1, x2, y2, score and class index."""

DAMAGED = "The network's output is not a number; its weights are damaged"


class Engine(Protocol):
    @property
    def name(self) -> str:
        """The device, runtime and precision, as the window shows and the log keeps them."""

    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        """Each window's candidates that score `floor` or more. The windows share one shape."""


def candidates(output: NDArray[Any], floor: float) -> Candidates:
    """From one window's output: centre, size and then class scores, by anchor."""
    return np.asarray(scoring(output, floor, np)[0], np.float32)


def scoring(output: Any, floor: float, library: ModuleType) -> tuple[Any, Any]:
    """The candidates and the anchor of each, in numpy or in torch."""
    if not library.isfinite(output).all():  # NaN is under no threshold, and would read as clean.
        raise RingsightError(DAMAGED)
    label, anchor = library.where(output[4:] >= floor)
    centre, half = output[:2, anchor].T, output[2:4, anchor].T / 2
    columns = [centre - half, centre + half, output[4 + label, anchor], label]
    return library.column_stack(columns), anchor
