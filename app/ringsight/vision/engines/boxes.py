"""The head's box branch, worked out only at the cells where a class scores.

It is a fifth of the network's work, and on a good part hardly a cell needs it. Its convolutions
run as products on gathered neighbourhoods, in float32 whatever the trunk's precision.
"""

from typing import Any

import numpy as np
import openvino as ov
from numpy.typing import NDArray
from openvino import opset13 as ops

from ringsight.vision.engines.cache import Arrays

Floats = NDArray[np.float32]
Cells = NDArray[np.intp]
"""Places on a level's map, in reading order."""

_CELLS = 48
"""Always this many at a time, so that a cell's result does not depend on which others score."""
_DOWN, _RIGHT = np.mgrid[-1:2, -1:2].reshape(2, 9)
_SETTINGS = {
    "INFERENCE_PRECISION_HINT": "f32",
    "INFERENCE_NUM_THREADS": 1,
    "ENABLE_CPU_PINNING": False,
}


class BoxBranch:
    """Of one level."""

    def __init__(self, core: ov.Core, arrays: Arrays, level: int) -> None:
        def layer(cells: ov.Node, step: int) -> ov.Node:
            product = ops.matmul(cells, arrays[f"weight.{level}.{step}"], False, True)
            return ops.add(product, arrays[f"bias.{level}.{step}"])

        def request(output: ov.Node, cells: ov.Node) -> ov.InferRequest:
            graph = ov.Model([output], [cells])
            return core.compile_model(graph, "CPU", _SETTINGS).create_infer_request()

        first, second = (
            ops.parameter([_CELLS, arrays[f"weight.{level}.{step}"].shape[1]], np.float32)
            for step in range(2)
        )
        self._first = request(ops.swish(layer(first, 0)), first)
        sides = layer(ops.swish(layer(second, 1)), 2)
        if (bins := len(arrays[f"bias.{level}.2"]) // 4) > 1:
            shares = ops.softmax(ops.reshape(sides, [_CELLS, 4, bins], False), 2)
            sides = ops.reduce_sum(ops.multiply(shares, np.arange(bins, dtype=np.float32)), 2)
        self._second = request(sides, second)

    def boxes(self, features: NDArray[Any], scale: Floats, cells: Cells) -> Floats:
        """The centre and size, in cells, of each one's box. `scale` is an offset and a step."""
        channels, height, width = features.shape
        near, of_cells = _around(cells, height, width)
        far, of_near = _around(near, height, width)
        values = features.reshape(channels, -1).take(far, 1).T * scale[1] + scale[0]
        sides = _apply(self._second, _apply(self._first, values, of_near), of_cells)
        before, after = sides[:, :2], sides[:, 2:]
        corners = np.column_stack([cells % width, cells // width]).astype(np.float32)
        return np.hstack([corners + 0.5 + (after - before) / 2, before + after])


def _around(cells: Cells, height: int, width: int) -> tuple[Cells, Cells]:
    """All the cells' neighbours, and each cell's nine as indices into them, with -1 off the map."""
    y, x = cells[:, None] // width + _DOWN, cells[:, None] % width + _RIGHT
    inside, places = (y >= 0) & (y < height) & (x >= 0) & (x < width), y * width + x
    neighbours = np.flatnonzero(np.bincount(places[inside]))
    return neighbours, np.where(inside, neighbours.searchsorted(places), -1)


def _apply(request: ov.InferRequest, values: Floats, around: Cells) -> Floats:
    """The request's output for each neighbourhood of rows in `values`."""
    padded = np.zeros((len(values) + 1, values.shape[1]), np.float32)
    padded[:-1] = values
    gathered = request.get_input_tensor().data.reshape(_CELLS, 9, -1)
    outputs = []
    for start in range(0, len(around), _CELLS):
        some = around[start : start + _CELLS]
        padded.take(some, 0, gathered[: len(some)], "wrap")
        outputs.append(request.infer()[0][: len(some)])
    return np.concatenate(outputs)
