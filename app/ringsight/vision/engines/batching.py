"""A network on a card, run on batches of fixed shapes.

The card picks its kernels by a batch's shape, and kernels round differently. So that shape follows
from the model and one frame's windows alone: other frames only fill places that run in any case.
"""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ringsight.vision.engines.trunk import Trunk
from ringsight.vision.models import Model

MAX_TOGETHER = 4
MAX_BATCH_PIXELS = 12 * 640 * 640
MAX_SHAPES = 24
SHARED_WORK = 12e6 * 640 * 640
"""Parameters times pixels. Frames share a batch up to this; more would delay a lone frame."""


@dataclass
class _Batch:
    pixels: Tensor
    frames: int
    """How many frames it takes at once."""
    used: bool = False
    captured: tuple[torch.cuda.CUDAGraph, Tensor] | None = None
    """From its second use on: the graph that reads `pixels`, and its output."""


class Batches:
    def __init__(self, model: Model, device: torch.device) -> None:
        self._batches: OrderedDict[torch.Size, _Batch] = OrderedDict()
        # Graphs share their scratch memory, as each one's output is copied before the next runs.
        self._pool = torch.cuda.graph_pool_handle() if device.type == "cuda" else None
        self._capturing = torch.cuda.Stream() if self._pool else None
        trunk: Any = Trunk(model)
        self._trunk = trunk.to(device, torch.float16, memory_format=torch.channels_last)
        self._shared_pixels = SHARED_WORK / sum(weights.numel() for weights in trunk.parameters())

    def run(self, frames: Sequence[Tensor]) -> list[Tensor]:
        """From each frame's windows to centres, sizes and class scores, by window and cell."""
        alike, outputs = defaultdict(list), dict[int, Tensor]()
        for index, windows in enumerate(frames):
            alike[windows.shape].append(index)
        for shape, indices in alike.items():
            batch = self._batch_for(frames[indices[0]])
            for start in range(0, len(indices), batch.frames):
                some = indices[start : start + batch.frames]
                parts = torch.cat([frames[index] for index in some]).split(len(batch.pixels))
                output = torch.cat([self._run(batch, part) for part in parts])
                outputs.update(zip(some, output.split(shape[0]), strict=True))
        return [outputs[index] for index in range(len(frames))]

    def _batch_for(self, windows: Tensor) -> _Batch:
        if windows.shape not in self._batches:
            self._batches[windows.shape] = self._new_batch(windows)
        self._batches.move_to_end(windows.shape)
        while len(self._batches) > MAX_SHAPES:
            self._batches.popitem(last=False)
            if self._pool and not any(batch.captured for batch in self._batches.values()):
                self._pool = torch.cuda.graph_pool_handle()  # A pool ends with its last graph.
        return self._batches[windows.shape]

    def _new_batch(self, windows: Tensor) -> _Batch:
        count, height, width, _ = windows.shape
        frames = min(MAX_TOGETHER, int(self._shared_pixels / (count * height * width)))
        if frames < 2:
            turns = math.ceil(count / max(1, MAX_BATCH_PIXELS // (height * width)))
            return _Batch(torch.zeros_like(windows[: math.ceil(count / turns)]), 1)
        seeded = torch.Generator().manual_seed(0)
        noise = torch.randint(80, 150, windows.shape, generator=seeded).to(windows)
        batch = _Batch(noise.repeat(frames, 1, 1, 1), frames)
        # Some kernels split their sums by place. Then a frame always has the first place to itself.
        output = self._run(batch, batch.pixels).unflatten(0, (frames, count))
        if not (output == output[0]).all():
            batch.frames = 1
        return batch

    def _run(self, batch: _Batch, windows: Tensor) -> Tensor:
        batch.pixels[: len(windows)] = windows
        if self._pool and batch.used and not batch.captured:
            batch.captured = self._capture(batch.pixels)
        batch.used = True
        if not batch.captured:
            return self._forward(batch.pixels)[: len(windows)]
        graph, output = batch.captured
        graph.replay()
        return output[: len(windows)].clone()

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
