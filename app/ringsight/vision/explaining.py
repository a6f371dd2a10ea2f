"""Showing what a network looked at: Grad-CAM for one detection, and a block's feature maps."""

import math
import threading
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torchvision.ops import box_convert, box_iou

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Detection, Pixels
from ringsight.domain.recipe import Station
from ringsight.vision.models import Model
from ringsight.vision.networks.loading import load_network
from ringsight.vision.views import Sight, Window, look

Heat = NDArray[np.float32]

_CHANNELS_SHOWN = 16
_TILE_PX = 256
_MAP_PIXELS = 1e6
"""Heat is smooth, so it is mapped back to a large frame at this size and then enlarged."""


class Explainer:
    """Holds its own copy of the network, on the CPU. Making one takes a second or more."""

    def __init__(self, model: Model) -> None:
        self._manifest = model.manifest
        self._network = load_network(model).requires_grad_(False)
        self._lock = threading.Lock()
        self._layers = {
            f"{index} {type(layer).__name__}": layer
            for index, layer in enumerate(self._network.model[:-1])
            if any(True for _ in layer.parameters())
        }

    @property
    def blocks(self) -> list[str]:
        """The layers that learn, by number and kind, such as `3 DSC`."""
        return list(self._layers)

    def heat_map(self, pixels: Pixels, station: Station, detection: Detection) -> Heat:
        """From 0 to 1, at the frame's size: how much each place raised the detection's score.

        It sums the backbone's maps that the neck reads. Each place is weighted by its own gradient,
        since Grad-CAM's mean over the map would light up every defect of the class alike.
        """
        if detection.label not in self._manifest.classes:
            raise RingsightError(f"The model has no class {detection.label!r}")
        sight = look(pixels, station, self._manifest)
        window, box = _window_on(sight, detection)
        backbone = len(self._network.yaml["backbone"])
        taps = sorted({index for index in self._network.save if index < backbone} | {backbone - 1})
        layers = [self._network.model[index] for index in (*taps, -1)]
        with self._lock, torch.inference_mode(False), torch.enable_grad():
            *feeds, last = self._outputs(sight.cut(window), layers)
            output = last[0][0]
            scores = output[4 + self._manifest.classes.index(detection.label)]
            boxes = box_convert(output[:4].T.detach(), "cxcywh", "xyxy")
            overlap = box_iou(boxes, torch.tensor([box], dtype=torch.float32))[:, 0]
            # All the cells that propose this box, and not only the one that won.
            target = (scores * (overlap >= 0.6 * overlap.max())).sum()
            gradients = torch.autograd.grad(target, feeds)
        heat = np.zeros((window[3], window[2]), np.float32)
        for feed, gradient in zip(feeds, gradients, strict=True):
            level = (feed.detach() * gradient).relu().sum(1)[0].numpy()
            heat += cv2.resize(level, window[2:], interpolation=cv2.INTER_CUBIC).clip(0)
        heat = _on_frame(heat, sight, window)
        return heat / max(float(heat.max()), 1e-20)

    def feature_maps(
        self, pixels: Pixels, station: Station, block: str, around: Detection | None = None
    ) -> Pixels:
        """The block's most varied channels, as a sheet of tiles, on the window of a detection."""
        if block not in self._layers:
            raise RingsightError(
                f"There is no block {block!r}; choose from {', '.join(self.blocks)}"
            )
        sight = look(pixels, station, self._manifest)
        window, box = _window_on(sight, around) if around else (sight.windows[0], None)
        with self._lock, torch.no_grad():
            maps = self._outputs(sight.cut(window), [self._layers[block]])[0][0].numpy()
        # Of a long window, a square is shown, so that the tiles stay large.
        height, width = maps.shape[1:]
        side, stride = min(height, width), window[2] / width
        centre = np.reshape(box, (2, 2)).mean(0) / stride if box else (width / 2, height / 2)
        x, y = np.clip(np.subtract(centre, side / 2), 0, (width - side, height - side)).astype(int)
        maps = maps[:, y : y + side, x : x + side]
        return _sheet(maps[np.argsort(-maps.std((1, 2)))[:_CHANNELS_SHOWN]])

    def _outputs(self, window: Pixels, layers: list[Any]) -> list[Tensor]:
        image = torch.from_numpy(np.atleast_3d(window).copy()).expand(-1, -1, 3).flip(2)
        seen: dict[Any, Tensor] = {}
        hooks = [
            layer.register_forward_hook(lambda module, _, out: seen.update({module: out}))
            for layer in layers
        ]
        try:
            self._network((image.permute(2, 0, 1)[None] / 255).requires_grad_())
        finally:
            for hook in hooks:
                hook.remove()
        return [seen[layer] for layer in layers]


def _window_on(sight: Sight, detection: Detection) -> tuple[Window, list[float]]:
    """The window that holds the detection furthest from its edges, and the box in that window."""
    x1, y1, x2, y2 = detection.box
    sides = [((x1 + x2) / 2, y1), (x2, (y1 + y2) / 2), ((x1 + x2) / 2, y2), (x1, (y1 + y2) / 2)]
    points = sight.to_canvas(sides)
    box = np.concatenate([points.min(0), points.max(0)])
    turns = (0, sight.period, -sight.period) if sight.period else (0,)
    choices = [
        (window, box + np.tile((turn - window[0], -window[1]), 2))
        for window in sight.windows
        for turn in turns
    ]
    window, moved = max(choices, key=lambda c: sorted([*c[1][:2], *(c[0][2:] - c[1][2:])]))
    return window, moved.tolist()


def _on_frame(heat: Heat, sight: Sight, window: Window) -> Heat:
    height, width = sight.frame.shape[:2]
    step = max(1.0, math.sqrt(height * width / _MAP_PIXELS))
    columns, rows = max(1, round(width / step)), max(1, round(height / step))
    xs, ys = (np.arange(columns) + 0.5) * width / columns, (np.arange(rows) + 0.5) * height / rows
    places = sight.to_canvas(np.stack(np.meshgrid(xs, ys), -1)) - window[:2]
    starts = places[..., 0] % sight.period if sight.period else places[..., 0]
    x, y = ((values - 0.5).astype(np.float32) for values in (starts, places[..., 1]))
    small = cv2.remap(heat, x, y, cv2.INTER_LINEAR)
    if sight.period:  # A window can be longer than one turn.
        small = np.maximum(small, cv2.remap(heat, x + sight.period, y, cv2.INTER_LINEAR))
    return np.asarray(cv2.resize(small, (width, height)), np.float32)


def _sheet(maps: NDArray[np.float32]) -> Pixels:
    across, pitch = math.ceil(math.sqrt(len(maps))), _TILE_PX + 6
    sheet = np.zeros((math.ceil(len(maps) / across) * pitch, across * pitch, 3), np.uint8)
    for index, channel in enumerate(maps):
        levels = (255 * (channel - channel.min()) / max(np.ptp(channel), 1e-9)).astype(np.uint8)
        tile = cv2.resize(levels, (_TILE_PX, _TILE_PX), interpolation=cv2.INTER_NEAREST_EXACT)
        top, left = (pitch * place + 3 for place in divmod(index, across))
        colour = cv2.applyColorMap(tile, cv2.COLORMAP_VIRIDIS)
        sheet[top : top + _TILE_PX, left : left + _TILE_PX] = colour
    return sheet


def overlay_heat(pixels: Pixels, heat: Heat) -> Pixels:
    """The frame in colour, untouched where there is no heat."""
    frame = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR) if pixels.ndim == 2 else pixels
    colour = cv2.applyColorMap((heat * 255).astype(np.uint8), cv2.COLORMAP_TURBO)
    weight = np.minimum(2 * heat, np.float32(0.55))
    return np.asarray(cv2.blendLinear(colour, frame, weight, 1 - weight), np.uint8)
