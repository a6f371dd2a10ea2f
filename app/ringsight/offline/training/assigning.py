"""Which of a network's cells answer for a defect, and the score that they are taught."""

from typing import Any

from torch import Tensor
from ultralytics.utils.tal import TaskAlignedAssigner

_SMALL_PX = 24
_MOST_CELLS = (6, 12)
"""A box that is this wide and this long, in a level's cells, is left to the coarser levels."""
_LEAST_SCORE = 1e-4


class Assigner(TaskAlignedAssigner):
    """Ultralytics' assigner, with two changes for small windows and small defects.

    It picks the cells that already do best. On small windows the finest level wins every defect
    at the start, and the others never learn. So large boxes are kept from the fine levels.

    It teaches a box to score its own IoU, which a pixel ruins in a small box. A small defect
    would never score above dirt, so its scores are raised to their roots.
    """

    def __init__(self, class_count: int, strides: list[float]) -> None:
        super().__init__(topk=10, num_classes=class_count, alpha=0.5, beta=6.0, stride=strides)

    def forward(self, found: Tensor, *inputs: Any) -> tuple[Tensor, ...]:
        # A level that has fallen silent can then learn again.
        labels, boxes, scores, *rest = super().forward(found.clamp(min=_LEAST_SCORE), *inputs)
        small = (boxes[..., 2:] - boxes[..., :2]).amax(-1, keepdim=True) < _SMALL_PX
        return labels, boxes, scores.sqrt().where(small, scores), *rest

    def select_candidates_in_gts(
        self, xy_centers: Tensor, gt_bboxes: Tensor, mask_gt: Tensor, eps: float = 1e-9
    ) -> Tensor:
        inside = super().select_candidates_in_gts(xy_centers, gt_bboxes, mask_gt, eps)
        width, length = (gt_bboxes[..., 2:] - gt_bboxes[..., :2]).sort().values.chunk(2, -1)
        for stride in self.stride[:-1]:
            large = (width >= _MOST_CELLS[0] * stride) & (length >= _MOST_CELLS[1] * stride)
            # Cells' centres lie at odd multiples of half their stride, so no two levels share one.
            inside &= ~(large & (xy_centers[:, 0] % stride == stride / 2))
        return inside
