"""Plain torch in float32: the engine that the others are tested against."""

from collections.abc import Sequence

import numpy as np
import torch

from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.engine import Candidates, candidates
from ringsight.vision.models import Model
from ringsight.vision.networks.loading import load_network


class ReferenceEngine:
    name = "CPU torch fp32"

    def __init__(self, model: Model) -> None:
        self._network = load_network(model).fuse()

    @torch.inference_mode()
    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        found = []
        for window in windows:
            rgb = torch.tensor(np.atleast_3d(window)).expand(-1, -1, 3).flip(2)
            output = self._network(rgb[None].permute(0, 3, 1, 2) / 255)[0]
            found.append(candidates(output[0].numpy(), floor))
        return found
