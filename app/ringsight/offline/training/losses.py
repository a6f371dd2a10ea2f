"""Ultralytics' detection loss, with a term for what decides a verdict: the highest score."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus
from ultralytics.utils.loss import v8DetectionLoss

from ringsight.offline.training.assigning import Assigner

_VERDICT_GAIN = 3.0
_OVERSAMPLED = 10
"""Training windows show a defect about this much more often than a part's windows do. Unless that
is allowed for, mere doubt scores a half."""
_SCORES = 1
"""The place of the class loss among Ultralytics' three."""
_SURE_LOGIT = 30.0


class Loss(v8DetectionLoss):
    """Ultralytics spreads its loss over every cell, and spends most of it on boxes. Yet one cell
    on dirt rejects a good part, and one cell on a pit is enough to catch a bad one.

    With `window_px`, each defect's best cell is also taught to be sure, and each window of that
    size to raise no alarm away from its defects. That is for one class only: with several, it
    costs more in boxes and classes than it gains.
    """

    def __init__(self, network: nn.Module, window_px: int | None) -> None:
        super().__init__(network)
        self.assigner = Assigner(self.nc, self.stride.tolist())
        self._window_px = window_px if self.nc == 1 else None

    def loss(
        self, preds: dict[str, Tensor], batch: dict[str, Any]
    ) -> tuple[Tensor, dict[str, Tensor]]:
        assigned, loss, parts = self.get_assigned_targets_and_loss(preds, batch)
        if self._window_px:
            answers, owners, _, cells, strides = assigned
            logits = preds["scores"][:, 0].float() + math.log(_OVERSAMPLED)
            size = torch.tensor(batch["img"].shape[:1:-1], device=self.device)
            rows = torch.cat([batch["batch_idx"].view(-1, 1), batch["cls"], batch["bboxes"]], 1)
            defects = self.preprocess(rows.to(self.device), len(logits), size.repeat(2))
            centres = cells.float() * strides
            cost = _misses(logits, defects.shape[1], answers, owners)
            cost += _alarms(logits, defects[..., 1:], centres, strides, self._window_px)
            windows = len(logits) * size.prod() / self._window_px**2
            loss[_SCORES] += _VERDICT_GAIN * cost / windows
        return loss * len(preds["boxes"]), parts


def _misses(logits: Tensor, most_defects: int, answers: Tensor, owners: Tensor) -> Tensor:
    """`answers` marks the cells that answer for a defect, and `owners` says for which."""
    image, cell = answers.nonzero(as_tuple=True)
    defect = image * most_defects + owners[image, cell].long()
    best = logits.new_full((len(logits) * most_defects,), _SURE_LOGIT)
    best = best.scatter_reduce(0, defect, logits[image, cell], "amax", include_self=False)
    return softplus(-best).sum()


def _alarms(
    logits: Tensor, boxes: Tensor, centres: Tensor, strides: Tensor, window_px: int
) -> Tensor:
    low, high = boxes[:, :, None].chunk(2, -1)
    near = ((centres > low - strides) & (centres < high + strides) & (high > low)).all(-1)
    odds = logits.clamp(max=_SURE_LOGIT).exp() * ~near.any(1)
    column, row = (centres // window_px).long().T
    window = row * (column.max() + 1) + column
    return odds.new_zeros(len(odds), int(window.max()) + 1).index_add(1, window, odds).log1p().sum()
