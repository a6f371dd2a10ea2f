"""Finding the spots of good surface that a half-trained network takes for defects."""

import copy
import random

import numpy as np
import torch

from ringsight.offline.training.canvases import Canvas
from ringsight.offline.training.windows import Spot
from ringsight.vision.networks.network import Network

_MAX_PIXELS = 150e6
_LURE_SCORE = 0.04
_LURES_A_CANVAS = 3


@torch.inference_mode()
def find_lures(network: Network, canvases: list[Canvas]) -> list[Spot]:
    """The strongest false detections, on as many canvases as a fixed count of pixels allows."""
    network = copy.deepcopy(network).fuse().to(memory_format=torch.channels_last)
    device = next(network.parameters()).device
    lures: list[Spot] = []
    pixels_seen = 0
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
            lures.append((index, float(centre[0]), float(centre[1])))
            scores[np.abs(centres - centre).max(1) < 32] = 0
        pixels_seen += pixels.shape[0] * pixels.shape[1]
        if pixels_seen > _MAX_PIXELS:
            break
    return lures
