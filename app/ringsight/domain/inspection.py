"""What inspecting a part yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""An 8-bit image: height × width for mono, height × width × 3 (BGR) for colour."""
Box = tuple[float, float, float, float]
Point = tuple[float, float]

SCORE_FLOOR = 0.05
"""Detections are measured and stored down to this score, whatever the standard says."""


class Verdict(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    ERROR = "ERROR"


class Purpose(StrEnum):
    """Why a part was inspected. Only production parts count in production figures."""

    PRODUCTION = "production"
    MANUAL = "manual"
    CHALLENGE = "challenge"


@dataclass(frozen=True, slots=True)
class Detection:
    """One defect, in the frame's pixels. Millimetres are None where the station has no scale."""

    label: str
    score: float
    box: Box
    length_px: float = 0.0
    width_px: float = 0.0
    length_mm: float | None = None
    width_mm: float | None = None
    area_mm2: float | None = None
    angle_deg: float | None = None
    """In a ring view: clockwise on screen from three o'clock."""
    radius: float | None = None
    """In a ring view: the distance from the centre, as a share of the outer radius."""
    zone: str | None = None


@dataclass(frozen=True, slots=True)
class Shot:
    """One frame of one station: its detections, or the reason why it was not inspected."""

    station: str
    detections: tuple[Detection, ...] = ()
    error: str | None = None
    number: int = 0
    """Counts a station's frames of one part from 0."""
    frame_size: tuple[int, int] | None = None
    ring: tuple[float, float, float] | None = None
    """In a ring view: the part's centre x and y and its outer radius, in pixels."""
    timings_ms: Mapping[str, float] = field(default_factory=dict)
    model_hash: str = ""
    engine: str = ""


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    reason: str
    rejects: tuple[tuple[bool, ...], ...]
    """For each shot, whether each of its detections rejects the part."""
    decisive: tuple[int, int] | None = None
    """For a FAIL: the shot and the detection that the reason speaks of."""


@dataclass(frozen=True, slots=True)
class Inspection:
    """One part's whole record, as the log keeps it."""

    part_id: int
    time: datetime
    """When the verdict was reached, in UTC."""
    shots: tuple[Shot, ...]
    judgement: Judgement
    recipe_version_id: int
    simulated: bool
    purpose: Purpose = Purpose.PRODUCTION
    lot: str = ""
    cycle_ms: float = 0.0
    """From the last trigger to the verdict."""

    @property
    def defect(self) -> Detection | None:
        """The detection that decided a FAIL."""
        if self.judgement.decisive is None:
            return None
        shot, index = self.judgement.decisive
        return self.shots[shot].detections[index]
