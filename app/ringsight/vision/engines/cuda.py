"""Torch on an NVIDIA card: half precision, channels last, replayed as CUDA graphs."""

import math
import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, ClassVar

import cv2
import numpy as np
import torch
from torch import Tensor

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.engine import Candidates, candidates
from ringsight.vision.engines.reference import ReferenceEngine
from ringsight.vision.engines.trunk import Trunk
from ringsight.vision.models import Model

MAX_BATCH_PIXELS = 12 * 640 * 640
MAX_SHAPES = 24
_SCORE_TOLERANCE = 0.05
_MEAN_BOX_TOLERANCE_PX = 0.5


class _Batch:
    """The buffers of one input shape, and from its second use on, the graph that reads them."""

    def __init__(self, shape: tuple[int, ...], device: torch.device) -> None:
        self.host = torch.zeros(shape, dtype=torch.uint8, pin_memory=device.type == "cuda")
        self.pixels = torch.zeros(shape, dtype=torch.uint8, device=device)
        self.used = False
        self.captured: tuple[torch.cuda.CUDAGraph, Tensor] | None = None


class CudaEngine:
    """It checks itself against the reference as it opens. On the CPU it runs without graphs.

    A batch holds windows of one frame only. The card picks its kernels by batch size, so a batch
    across stations would make a result depend on what else was waiting.
    """

    # Waiting for the card on one thread would break a capture on another.
    _card: ClassVar[threading.Lock] = threading.Lock()

    def __init__(self, model: Model, device: str = "cuda") -> None:
        self._device = torch.device(device)
        self.name = f"{self._device.type.upper()} torch fp16"
        self._batches: OrderedDict[tuple[int, ...], _Batch] = OrderedDict()
        # Graphs share their scratch memory, as each one's output is read before the next runs.
        self._pool = torch.cuda.graph_pool_handle() if self._device.type == "cuda" else None
        self._capturing = torch.cuda.Stream() if self._pool else None
        trunk: Any = Trunk(model)
        with self._card:
            self._trunk = trunk.to(self._device, torch.float16, memory_format=torch.channels_last)
        self._check_against(ReferenceEngine(model))

    @torch.inference_mode()
    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        if not windows:
            return []
        height, width = windows[0].shape[:2]
        turns = math.ceil(len(windows) / max(1, MAX_BATCH_PIXELS // (height * width)))
        size, found = math.ceil(len(windows) / turns), []
        try:
            with self._card:
                batch = self._batch((size, *np.atleast_3d(windows[0]).shape))
                for start in range(0, len(windows), size):
                    some = windows[start : start + size]
                    np.stack([np.atleast_3d(w) for w in some], out=batch.host.numpy()[: len(some)])
                    found += _select(self._run(batch)[: len(some)], floor)
        except torch.OutOfMemoryError as error:
            raise RingsightError(
                "The graphics card is out of memory. Close other programs that use it"
            ) from error
        except torch.AcceleratorError as error:
            cause = str(error).partition("\n")[0]
            raise RingsightError(
                f"The graphics card failed ({cause}). Restart Ringsight"
            ) from error
        return found

    def _batch(self, shape: tuple[int, ...]) -> _Batch:
        if shape not in self._batches:
            self._batches[shape] = _Batch(shape, self._device)
        self._batches.move_to_end(shape)
        while len(self._batches) > MAX_SHAPES:
            self._batches.popitem(last=False)
            if self._pool and not any(batch.captured for batch in self._batches.values()):
                self._pool = torch.cuda.graph_pool_handle()  # A pool ends with its last graph.
        return self._batches[shape]

    def _run(self, batch: _Batch) -> Tensor:
        batch.pixels.copy_(batch.host, non_blocking=True)
        if self._pool and batch.used and not batch.captured:
            batch.captured = self._capture(batch.pixels)
        batch.used = True
        if not batch.captured:
            return self._forward(batch.pixels)
        graph, output = batch.captured
        graph.replay()
        return output

    def _capture(self, pixels: Tensor) -> tuple[torch.cuda.CUDAGraph, Tensor]:
        # What the libraries allocate on their first run on a stream cannot be captured.
        stream = self._capturing
        assert stream is not None
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            self._forward(pixels)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, self._pool, stream, capture_error_mode="thread_local"):
            return graph, self._forward(pixels)

    def _forward(self, pixels: Tensor) -> Tensor:
        """Centre, size and class scores, by window and cell. Nothing here waits for the card."""
        rgb = pixels.expand(-1, -1, -1, 3).flip(3).contiguous().permute(0, 3, 1, 2)
        outputs, levels = self._trunk(rgb.half() / 255), []
        for level, branch in enumerate(self._trunk.box_branches):
            logits, features = outputs[level], outputs[len(outputs) // 2 + level]
            # Half precision cannot tell whole pixels apart beyond 2048, nor quarters beyond 512.
            boxes = _boxes(branch(features).float()) * (pixels.shape[1] // logits.shape[2])
            scores = logits.float().sigmoid().where(logits.isfinite(), torch.nan)
            levels.append(torch.cat([boxes, scores], 1).flatten(2))
        return torch.cat(levels, 2).transpose(1, 2)

    def _check_against(self, reference: ReferenceEngine) -> None:
        """The first window runs plainly, the second is captured, and the third only replayed."""
        for seed in range(3):
            coarse = np.random.default_rng(seed).integers(80, 150, (12, 16), np.uint8)
            windows = [np.asarray(cv2.resize(coarse, (128, 96)), np.uint8)]
            error = np.abs(self.detect(windows, 0)[0] - reference.detect(windows, 0)[0])
            if error[:, 4].max() > _SCORE_TOLERANCE or error[:, :4].mean() > _MEAN_BOX_TOLERANCE_PX:
                raise RingsightError("The graphics card's results differ from the processor's")


def _boxes(sides: Tensor) -> Tensor:
    """Centre and size in cells, from each side's logits over its possible distances."""
    _, channels, height, width = sides.shape
    steps, rows, columns = (
        torch.arange(count, dtype=torch.float32, device=sides.device)
        for count in (channels // 4, height, width)
    )
    if len(steps) > 1:
        sides = (sides.unflatten(1, (4, -1)).softmax(2) * steps[:, None, None]).sum(2)
    before, after = sides.chunk(2, 1)
    cells = torch.stack(torch.meshgrid(columns, rows, indexing="xy"))
    return torch.cat([cells + 0.5 + (after - before) / 2, before + after], 1)


def _select(output: Tensor, floor: float) -> list[Candidates]:
    """Only the cells that score come back from the card, and those that are not numbers."""
    wanted = (output[..., 4:].amax(2) >= floor) | ~output.sum(2).isfinite()
    window, cell = wanted.nonzero(as_tuple=True)
    rows = torch.cat([window[:, None], output[window, cell]], 1).cpu().numpy()
    return [candidates(rows[rows[:, 0] == index, 1:].T, floor) for index in range(len(output))]
