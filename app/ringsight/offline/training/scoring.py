"""The scores that a network is taught to give."""

from typing import Any

from torch import Tensor, nn

_SMALL_PX = 24


class SmallDefectAssigner(nn.Module):
    """Ultralytics' assigner teaches a box to score its own IoU, which a pixel ruins in a small box.

    A small defect would then never score above dirt, so its scores are raised to their roots.
    """

    def __init__(self, stock: nn.Module) -> None:
        super().__init__()
        self.stock = stock

    def forward(self, *inputs: Any) -> tuple[Tensor, ...]:
        labels, boxes, scores, *rest = self.stock(*inputs)
        small = (boxes[..., 2:] - boxes[..., :2]).amax(-1, keepdim=True) < _SMALL_PX
        return labels, boxes, scores.sqrt().where(small, scores), *rest
