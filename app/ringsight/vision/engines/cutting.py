"""A frame's way to its windows on a card. It follows OpenCV to within a grey level or two."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ringsight.domain.inspection import Pixels
from ringsight.vision.layouts import Layout
from ringsight.vision.views import PADDING_GREY, Window


def uploaded(images: Sequence[Pixels], device: torch.device) -> Tensor:
    """Bytes by image, row, column and channel."""
    shape = len(images), *np.atleast_3d(images[0]).shape
    # Torch reuses pinned blocks, and holds each one back until its copy has ended.
    host = torch.empty(shape, dtype=torch.uint8, pin_memory=device.type == "cuda")
    np.stack([np.atleast_3d(image) for image in images], out=host.numpy())
    return host.to(device, non_blocking=True)


def laid_out(frame: Pixels, layout: Layout, device: torch.device) -> Tensor:
    """The canvas, as bytes by row, column and channel."""
    crop = frame[layout.crop]
    pixels = uploaded([crop], device)[0]
    if layout.size != crop.shape[1::-1]:
        for axis, length in enumerate(layout.size[::-1]):
            pixels = _resized(pixels, axis, *_taps(crop.shape[axis], length, layout.averages(crop)))
        pixels = pixels.round().byte()
    if layout.rays:
        maps = zip(layout.maps(partial(torch.tensor, device=device)), layout.size, strict=True)
        grid = torch.stack([(places + 0.5) * (2 / side) - 1 for places, side in maps], 2)
        planes = pixels.permute(2, 0, 1)[None].float()
        planes = functional.grid_sample(planes, grid[None], "bilinear", "border", False)
        pixels = planes[0].permute(1, 2, 0).round().byte()
    return pixels.contiguous()


def windows_of(canvas: Tensor, windows: Sequence[Window]) -> Tensor:
    *_, width, height = windows[0]
    right, below = max(0, width - canvas.shape[1]), max(0, height - len(canvas))
    if right or below:
        canvas = functional.pad(canvas, (0, 0, 0, right, 0, below), value=PADDING_GREY)
    return torch.stack([canvas[y : y + height, x : x + width] for x, y, _, _ in windows])


def _taps(before: int, after: int, averages: bool) -> tuple[NDArray[Any], NDArray[Any]]:
    """The old pixels that each new one reads, and their weights.

    Torch's own area mode takes whole pixels only, which would blur thin defects unevenly.
    """
    step = before / after
    span = step if averages else 1
    starts = (np.arange(after) + 0.5) * step - span / 2
    places = np.floor(starts) + np.arange(math.ceil(span) + 1)[:, None]
    covered = np.minimum(places + 1, starts + span) - np.maximum(places, starts)
    return places.clip(0, before - 1).astype(np.int64), (covered.clip(0) / span).astype(np.float32)


def _resized(pixels: Tensor, axis: int, places: NDArray[Any], weights: NDArray[Any]) -> Tensor:
    indices, shares = (torch.tensor(taps, device=pixels.device) for taps in (places, weights))
    total = pixels.new_zeros((), dtype=torch.float32)
    for index, share in zip(indices, shares, strict=True):
        total = total + pixels.index_select(axis, index) * share.view(-1, *[1] * (2 - axis))
    return total
