"""What a renderer gives back: an image and the truth about it."""

from dataclasses import dataclass
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

#: Always float32 when run; the stubs cannot follow that through arithmetic with Python floats.
Floats = NDArray[np.floating[Any]]

#: Share of the frame's short side that a part's diameter takes.
FILL = 0.88


@dataclass(frozen=True)
class Annulus:
    """The inspected ring of a part seen from above, in frame pixels."""

    centre_x: float
    centre_y: float
    outer_radius_px: float
    inner_radius_px: float


@dataclass(frozen=True)
class Band:
    """The rectangle of a line scan that is always on metal and holds every defect."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class TrueDefect:
    """A drawn defect. Whole coordinates in `outline` are pixel centres, as in OpenCV.

    Length and width are the sides of the smallest rectangle round the outline.
    """

    label: str
    outline: Floats
    length_mm: float
    width_mm: float
    area_mm2: float
    rejects: bool

    @classmethod
    def measured(cls, label: str, outline: Floats, mm_per_px: float, rejects: bool) -> "TrueDefect":
        """The defect with its sizes taken from the outline, so the two cannot disagree."""
        width_px, length_px = sorted(cv2.minAreaRect(outline)[1])
        area_mm2 = cv2.contourArea(outline) * mm_per_px**2
        return cls(label, outline, length_px * mm_per_px, width_px * mm_per_px, area_mm2, rejects)


@dataclass(frozen=True, eq=False)
class RenderedPart:
    """One mono frame with its true defects. Oil and dust are drawn but are not defects."""

    image: NDArray[np.uint8]
    defects: tuple[TrueDefect, ...]
    mm_per_px: float
    geometry: Annulus | Band

    @property
    def bad(self) -> bool:
        return any(defect.rejects for defect in self.defects)


class Renderer(Protocol):
    """Draws one surface of one kind of part at one frame size."""

    part: str
    surface: str
    classes: tuple[str, ...]
    width: int
    height: int
    mm_per_px: float

    @property
    def geometry(self) -> Annulus | Band:
        """Where the part lies on average."""

    def render(
        self, seed: int, bad: bool | None = None, defects: int | None = None
    ) -> RenderedPart:
        """The part with this seed, the same every time. Any thread may call it.

        `bad=None` lets the seed decide. `defects` crowds that many onto the part, or as many as
        fit without touching, to make training images; such a part is bad unless `bad=False`.
        """
