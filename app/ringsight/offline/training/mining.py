"""Finding the spots of good surface that a half-trained network takes for defects."""

import copy
import random

import numpy as np
import torch
from numpy.typing import NDArray

from ringsight.offline.training.canvases import Canvas, extent_px
from ringsight.offline.training.windows import Spot
from ringsight.vision.networks.network import Network

_MAX_PIXELS = 150e6
_LURE_SCORE = 0.04
_LURES_A_CANVAS = 3
_FIRST_SIGN_PX = 20
_MOST_FIRST_SIGNS = 25
"""Many more would put much of the frame in doubt."""


@torch.inference_mode()
def find_lures(network: Network, canvases: list[Canvas]) -> list[Spot]:
    """The strongest false detections, on as many canvases as a fixed count of pixels allows."""
    network = copy.deepcopy(network).fuse().to(memory_format=torch.channels_last)
    device = next(network.parameters()).device
    lures: list[Spot] = []
    pixels_seen, doubtful = 0, _first_signs(canvases)
    for index in random.sample(range(len(canvases)), len(canvases)):
        pixels = np.atleast_3d(canvases[index].pixels())
        pixels = np.pad(pixels, [(0, -pixels.shape[0] % 32), (0, -pixels.shape[1] % 32), (0, 0)])
        image = torch.from_numpy(pixels).to(device).expand(-1, -1, 3).flip(2)
        output = network(image[None].permute(0, 3, 1, 2) / 255)[0][0].float().cpu().numpy()
        centres, scores = output[:2].T, output[4:].max(0)
        for _, polygon in canvases[index].outlines:
            scores[((centres > polygon.min(0) - 8) & (centres < polygon.max(0) + 8)).all(1)] = 0
        for _ in range(_LURES_A_CANVAS):
            if scores.max() < _LURE_SCORE:
                break
            centre = centres[scores.argmax()]
            if (np.abs(doubtful - centre).max(1) > 16).all():
                lures.append((index, float(centre[0]), float(centre[1])))
            scores[np.abs(centres - centre).max(1) < 32] = 0
        pixels_seen += pixels.shape[0] * pixels.shape[1]
        if pixels_seen > _MAX_PIXELS:
            break
    return lures


def _first_signs(canvases: list[Canvas]) -> NDArray[np.float32]:
    """Where the smallest defects lie. A mark there in another image may be one that the labels
    missed, and a network that is drilled on it as good surface lets such defects escape."""
    outlines = [polygon for canvas in canvases for _, polygon in canvas.outlines]
    lengths = np.array([extent_px(polygon) for polygon in outlines])
    smallest = [n for n in lengths.argsort()[:_MOST_FIRST_SIGNS] if lengths[n] < _FIRST_SIGN_PX]
    return np.array([outlines[n].mean(0) for n in smallest], np.float32).reshape(-1, 2)
