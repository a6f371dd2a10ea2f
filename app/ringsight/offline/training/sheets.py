"""A batch's windows side by side, which costs no more than training on them one by one.

In a small window every cell is near the edge. A network that has met no other kind of cell does
badly on the large windows of the line.
"""

from typing import Any

import torch

_ROWS, _COLUMNS = 2, 4


def joined(batch: dict[str, Any]) -> dict[str, Any]:
    """A batch that does not fill two sheets or more exactly stays as it is."""
    count = _ROWS * _COLUMNS
    if len(batch["img"]) % count or len(batch["img"]) == count:
        return batch
    sheets = batch["img"].unflatten(0, (-1, _ROWS, _COLUMNS)).permute(0, 3, 1, 4, 2, 5)
    place, boxes = batch["batch_idx"] % count, batch["bboxes"].clone()
    boxes[:, :2] += torch.stack([place % _COLUMNS, place // _COLUMNS], 1)
    return batch | {
        "img": sheets.flatten(4).flatten(2, 3),
        "bboxes": boxes / torch.tensor([_COLUMNS, _ROWS] * 2),
        "batch_idx": batch["batch_idx"] // count,
    }
