"""A folded network up to its head's outputs, which each engine decodes in its own way."""

from typing import Any

from torch import Tensor, nn

from ringsight.domain.errors import RingsightError
from ringsight.vision.engines.engine import DAMAGED
from ringsight.vision.models import Model
from ringsight.vision.networks.loading import load_network


class Trunk(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model: Any = load_network(model).fuse().model
        if not all(parameter.isfinite().all() for parameter in self.parameters()):
            raise RingsightError(DAMAGED)
        self.eval()

    @property
    def box_branches(self) -> Any:
        """One for each level, to be applied to its features."""
        return self.model[-1].cv2

    def forward(self, x: Any) -> tuple[Tensor, ...]:
        """From RGB in 0 to 1: each level's class logits, and then each level's features."""
        *layers, head = self.model
        seen: list[Tensor] = []
        for layer in layers:
            if isinstance(layer.f, list):
                x = [seen[index] for index in layer.f]
            elif layer.f != -1:
                x = seen[layer.f]
            x = layer(x)
            seen.append(x)
        features = [seen[index] for index in head.f]
        logits = [branch(level) for branch, level in zip(head.cv3, features, strict=True)]
        return *logits, *features
