"""The head's box branch, worked out only at the cells where a class scores.

It is a fifth of the network's work, and on a good part hardly a cell needs it. Its convolutions
run as products on gathered neighbourhoods, in float32 whatever the trunk's precision.
"""

from typing import Any

import cv2
import numpy as np
import openvino as ov
from numpy.typing import NDArray
from openvino import opset13 as ops

from ringsight.vision.engines.cache import Arrays

Floats = NDArray[np.float32]

_CELLS = 24
"""Always this many at a time, so that a cell's result does not depend on which others score."""
_DOWN, _RIGHT = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)
_SETTINGS = {
    "INFERENCE_PRECISION_HINT": "f32",
    "INFERENCE_NUM_THREADS": 1,
    "ENABLE_CPU_PINNING": False,
}


class BoxBranch:
    """Of one level."""

    def __init__(self, core: ov.Core, arrays: Arrays, level: int) -> None:
        def layer(cells: ov.Node, step: int) -> ov.Node:
            # Gathered cells come as columns, and a layer gives them back as rows.
            product = ops.matmul(cells, arrays[f"weight.{level}.{step}"], step < 2, True)
            return ops.add(product, arrays[f"bias.{level}.{step}"])

        def request(output: ov.Node, cells: ov.Node) -> ov.InferRequest:
            graph = ov.Model([output], [cells])
            return core.compile_model(graph, "CPU", _SETTINGS).create_infer_request()

        first, second = (
            ops.parameter([arrays[f"weight.{level}.{step}"].shape[1], _CELLS], np.float32)
            for step in range(2)
        )
        self._first = request(ops.swish(layer(first, 0)), first)
        sides = layer(ops.swish(layer(second, 1)), 2)
        if (bins := len(arrays[f"bias.{level}.2"]) // 4) > 1:
            shares = ops.softmax(ops.reshape(sides, [_CELLS, 4, bins], False), 2)
            sides = ops.reduce_sum(ops.multiply(shares, np.arange(bins, dtype=np.float32)), 2)
        self._second = request(sides, second)

    def boxes(self, features: Floats, wanted: NDArray[np.bool_]) -> Floats:
        """The centre and size, in cells, of each wanted cell's box, in reading order."""
        near = np.nonzero(cv2.dilate(wanted.view(np.uint8), np.ones((3, 3), np.uint8)))
        values = _apply(self._first, features, *near)
        hidden = np.zeros((values.shape[1], *wanted.shape), np.float32)
        hidden[:, near[0], near[1]] = values.T
        y, x = np.nonzero(wanted)
        before, after = np.hsplit(_apply(self._second, hidden, y, x), 2)
        centres = np.column_stack([x, y]).astype(np.float32) + 0.5 + (after - before) / 2
        return np.hstack([centres, before + after])


def _apply(request: ov.InferRequest, maps: Floats, y: NDArray[Any], x: NDArray[Any]) -> Floats:
    """The request's output for the zero-padded 3×3 neighbourhood of each cell."""
    channels, height, width = maps.shape
    y, x = y + _DOWN, x + _RIGHT
    outside = (y < 0) | (y >= height) | (x < 0) | (x >= width)
    cells, planes = y * width + x, maps.reshape(channels, -1)
    gathered = request.get_input_tensor().data.reshape(channels, 9, _CELLS)
    outputs = []
    for start in range(0, cells.shape[1], _CELLS):
        chunk = np.arange(start, start + _CELLS).clip(max=cells.shape[1] - 1)
        planes.take(cells[:, chunk], 1, gathered, "clip")
        gathered[:, outside[:, chunk]] = 0
        request.infer(share_outputs=True)
        outputs.append(request.get_output_tensor().data.copy())
    return np.concatenate(outputs)[: cells.shape[1]]
