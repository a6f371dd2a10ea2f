"""Choosing the working resolution and the windows from the sizes of the labelled defects."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ringsight.domain.architecture import Architecture
from ringsight.offline.labels import Label
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.request import Request

DEFAULT_MINUTES = 90.0

_ZOOMS = (0.125, 0.18, 0.25, 0.375, 0.5, 0.75, 1.0)
_THINNEST_PX = 8
"""One cell of the network's finest map."""
_TYPICAL_LENGTH_PX = 24
_WHOLE_WINDOWS_PX = (224, 320, 448, 640)
_TILE_WINDOWS_PX = (160, 512)
_LOCAL_WINDOW_PX = 1280
_PAPER_WINDOW_PX = 640


@dataclass(frozen=True)
class Framing:
    zoom: float
    window_px: int
    whole: bool
    """Defects so large that a window shows the whole image."""

    def line_window_px(self, architecture: Architecture) -> int:
        """A network that sums up its whole input must meet windows of the size it learnt from."""
        local = architecture.family != "imported" and "caa" not in architecture.blocks
        return _LOCAL_WINDOW_PX if local and not self.whole else self.window_px


def sides_px(label: Label) -> list[float]:
    """The width and the length. A slanted scratch is thin, however square its box."""
    return sorted(cv2.minAreaRect(np.array(label.points, np.float32))[1])


def choose_framing(
    sides: Sequence[Sequence[float]], frame_px: float, zoom: float | None, request: Request
) -> Framing:
    """From each defect's `sides_px`, and the longer side of a typical frame."""
    widths, lengths = np.transpose(sides)
    thin, long = np.percentile(widths, 10), np.percentile(lengths, 95)
    window = request.window or (_PAPER_WINDOW_PX if request.preset else None)
    if zoom is None and long >= frame_px / 2:
        fitting = [
            w for w in _WHOLE_WINDOWS_PX if thin * w / frame_px >= _THINNEST_PX or w >= frame_px
        ]
        if fitting:
            window = window or fitting[0]
            return Framing(float(np.clip(round(window / frame_px, 4), 0.05, 8)), window, True)
    least = max(_THINNEST_PX / max(thin, 1), _TYPICAL_LENGTH_PX / np.median(lengths))
    zoom = zoom or next((step for step in _ZOOMS if step >= least), 1.0)
    wanted = min(np.clip(1.5 * long * zoom, *_TILE_WINDOWS_PX), max(64, frame_px * zoom))
    window = window or int(-(-round(wanted) // 32) * 32)
    return Framing(zoom, window, bool(long >= frame_px / 2) and round(frame_px * zoom) <= window)


def choose_plan(
    request: Request, architecture: Architecture, classes: tuple[str, ...], framing: Framing
) -> Plan:
    chosen: dict[str, object] = {"scale_jitter": 0.4}
    if request.preset:
        epochs = 300 if architecture.family == "crd" else 200
        chosen = {"optimizer": "sgd", "learning_rate": 0.01, "batch": 8, "epochs": epochs}
    else:
        if framing.whole:
            chosen = {"first_zoom": 0.57, "scale_jitter": 0.35}
        if request.start_model:
            chosen |= {"learning_rate": 0.0015, "first_zoom": 1.0}
        if request.epochs is None:
            chosen["minutes"] = DEFAULT_MINUTES
    chosen["joined"] = framing.line_window_px(architecture) > framing.window_px
    given = {"minutes", "epochs", "batch", "first_zoom", "scale_jitter", "seed"}
    given |= {"quarter_turns", "no_flips"}
    chosen |= request.model_dump(include=given, exclude_none=True)
    plan = Plan(architecture=architecture, classes=classes, window_px=framing.window_px)
    return plan.changed(**chosen)
