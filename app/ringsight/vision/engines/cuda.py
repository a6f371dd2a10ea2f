"""Torch on an NVIDIA card: half precision, channels last, replayed as CUDA graphs."""

import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

import cv2
import numpy as np
import torch
from torch import Tensor
from torchvision.ops import batched_nms

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.batching import MAX_TOGETHER, Batches
from ringsight.vision.engines.cutting import laid_out, uploaded, windows_of
from ringsight.vision.engines.engine import Candidates, scoring
from ringsight.vision.engines.reference import ReferenceEngine
from ringsight.vision.finding import Finish
from ringsight.vision.layouts import Layout, Rays
from ringsight.vision.merging import suppress, vote
from ringsight.vision.models import Model
from ringsight.vision.views import Sight

_SCORE_TOLERANCE = 0.05
_MEAN_BOX_TOLERANCE_PX = 0.5
_GREY_TOLERANCE = 2
_BEYOND_ANY_BOX_PX = 10_000


class CudaEngine:
    """An `Engine` and a `Finder`. It checks itself against the processor as it opens.

    With the CPU as its device, it runs the same tensor code without graphs.
    """

    together = MAX_TOGETHER
    # Waiting for the card on one thread would break a capture on another.
    _lock: ClassVar[threading.Lock] = threading.Lock()

    def __init__(self, model: Model, device: str = "cuda") -> None:
        self._device = torch.device(device)
        self.name = f"{self._device.type.upper()} torch fp16"
        with self._lock:
            self._batches = Batches(model, self._device)
        if not self._agrees_with(ReferenceEngine(model)):
            raise RingsightError("The graphics card's results differ from the processor's")

    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        if not windows:
            return []
        with self._card():
            (output,) = self._batches.run([uploaded(windows, self._device)])
            rows = _candidates(output, floor).cpu().numpy()
        return _by_window(rows, len(windows))

    def cut(self, sight: Sight) -> Tensor:
        """The frame goes up once. The canvas comes back for the checks, unless it is a crop."""
        layout = sight.layout
        with self._card():
            canvas = laid_out(sight.frame, layout, self._device)
            if layout.rays or layout.shape != sight.frame[layout.crop].shape[:2]:
                sight.canvas = canvas.squeeze(2).cpu().numpy()
            return windows_of(canvas, sight.windows)

    def start(self, frames: Sequence[Tensor], floor: float, iou: float) -> Finish:
        with self._card():
            outputs = self._batches.run(frames)

        def finish() -> list[list[Candidates]]:
            with self._card():
                return [_suppressed(output, floor, iou) for output in outputs]

        return finish

    @contextmanager
    def _card(self) -> Iterator[None]:
        try:
            with self._lock, torch.inference_mode():
                yield
        except torch.OutOfMemoryError as error:
            raise RingsightError(
                "The graphics card is out of memory. Close other programs that use it"
            ) from error
        except torch.AcceleratorError as error:
            cause = str(error).partition("\n")[0]
            raise RingsightError(
                f"The graphics card failed ({cause}). Restart Ringsight"
            ) from error

    def _agrees_with(self, reference: ReferenceEngine) -> bool:
        """The graph is captured on the way, so the last windows test its replay."""
        for seed in range(3):
            coarse = np.random.default_rng(seed).integers(80, 150, (12, 16), np.uint8)
            window = np.asarray(cv2.resize(coarse, (128, 96)), np.uint8)
            (found,) = self.detect([window], 0)
            error = np.abs(found - reference.detect([window], 0)[0])
            if error[:, 4].max() > _SCORE_TOLERANCE or error[:, :4].mean() > _MEAN_BOX_TOLERANCE_PX:
                return False
        radii, angles = np.arange(32, dtype=np.float32), np.arange(64, dtype=np.float32)
        rays = Rays(radii, np.cos(angles), 40), Rays(radii, np.sin(angles), 30)
        layout = Layout((slice(4, 96), slice(8, 128)), (90, 70), rays)
        with self._card():
            canvas = laid_out(window, layout, self._device).squeeze(2).cpu().numpy()
            windows = uploaded([window], self._device)
        if cv2.absdiff(canvas, layout.apply(window)).max() > _GREY_TOLERANCE:
            return False
        kept, expected = self.start([windows], 0, 0.5)()[0][0], suppress(found, 0.5)
        return math.isclose(kept[:, 4].sum(), expected[:, 4].sum(), rel_tol=0.05, abs_tol=1e-6)


def _candidates(output: Tensor, floor: float) -> Tensor:
    """Of one frame, each with its window's index in a last column."""
    rows, anchor = scoring(output.flatten(0, 1).T, floor, torch)
    return torch.column_stack([rows, anchor // output.shape[1]])


def _suppressed(output: Tensor, floor: float, iou: float) -> list[Candidates]:
    rows = _candidates(output, floor)
    # Groups are kept apart by shifting their boxes, which needs precision and no negative corner.
    exact, groups = rows.double(), (rows[:, 6] * output.shape[2] + rows[:, 5]).long()
    chosen = batched_nms(exact[:, :4] + _BEYOND_ANY_BOX_PX, exact[:, 4], groups, iou)
    found = rows.cpu().numpy()
    kept = found[chosen.cpu().numpy()]
    return list(map(vote, _by_window(kept, len(output)), _by_window(found, len(output))))


def _by_window(rows: Candidates, count: int) -> list[Candidates]:
    return [rows[rows[:, 6] == index, :6] for index in range(count)]
