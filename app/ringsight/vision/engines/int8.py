"""A model at 8 bits. Its folder keeps only where to round and over what range, in a small file."""

import hashlib
import logging
import re
from contextlib import suppress
from typing import Literal, Self

import numpy as np
import openvino as ov
from openvino import opset13 as ops
from pydantic import ValidationError

from ringsight.domain.settings import Settings
from ringsight.vision.models import Model

RANGES = "int8.json"
_FIRST_LAYERS = re.compile(r"__module\.model\.[0-4]\b")
_log = logging.getLogger(__name__)

Port = tuple[str, int]
"""A node's name, and the index of one of its inputs."""


class Activation(Settings):
    """A tensor that is rounded to 256 levels, over one range or over one for each channel."""

    readers: tuple[Port, ...]
    shape: tuple[int, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]


class Ranges(Settings):
    format: Literal[1, 2] = 2
    activations: tuple[Activation, ...]
    weights: tuple[Port, ...]
    silent: tuple[int, ...] = ()
    """The head's levels that never learnt to score. They are not computed."""

    def sparing_first_layers(self) -> Self:
        """Those that make the finest map stay in float32, as a faint defect is lost there first."""

        def late(port: Port) -> bool:
            return not _FIRST_LAYERS.match(port[0])

        activations = [tensor for tensor in self.activations if any(map(late, tensor.readers))]
        return self.changed(activations=activations, weights=list(filter(late, self.weights)))


class MisfitError(Exception):
    """The ranges name nodes that this release's graph does not have."""


def qualified_ranges(model: Model) -> Ranges | None:
    trial = model.manifest.int8
    if not (trial and trial.qualified and trial.weights_sha256 == model.manifest.weights_sha256):
        return None
    path = model.folder / RANGES
    with suppress(OSError, ValidationError):
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() == trial.ranges_sha256:
            return Ranges.model_validate_json(content)
    _log.warning(
        "%s is missing or damaged, or is a newer release's. The model runs in float32, more slowly",
        path,
    )
    return None


def quantise(graph: ov.Model, ranges: Ranges) -> None:
    """In place. The outputs that share a rounded tensor's source are rounded with it."""
    nodes = {node.get_friendly_name(): node for node in graph.get_ordered_ops()}
    ports = [*ranges.weights, *(port for tensor in ranges.activations for port in tensor.readers)]
    if missing := {name for name, _ in ports} - set(nodes):
        raise MisfitError(f"the graph has no node {min(missing)}")
    for tensor in ranges.activations:
        readers = [nodes[name].input(index) for name, index in tensor.readers]
        source = readers[0].get_source_output()
        readers += [p for p in source.get_target_inputs() if _is(p.get_node(), "Result")]
        low, high = (np.array(end, "f4").reshape(tensor.shape) for end in (tensor.low, tensor.high))
        rounded = ops.fake_quantize(source, low, high, low, high, 256).output(0)
        for reader in readers:
            reader.replace_source_output(rounded)
    for name, index in ranges.weights:
        _round_weights(nodes[name], index)
    graph.validate_nodes_and_infer_types()


def _round_weights(node: ov.Node, index: int) -> None:
    weights = node.input_value(index).get_node().data
    depthwise = _is(node, "GroupConvolution") and weights.shape[2] == 1
    axes = tuple(range(2 if _is(node, "GroupConvolution") else 1, weights.ndim))
    if _is(node, "MatMul") and not node.get_attributes()["transpose_b"]:
        axes = (-2,)
    # Processors without VNNI add pairs of products in 16 bits, which 8-bit weights can overflow.
    # With 7 bits every processor gives the exact sum. Depthwise kernels are not added in pairs.
    largest = 127 if depthwise else 64
    step = np.maximum(np.abs(weights).max(axes, keepdims=True), 1e-12) / np.float32(largest)
    whole = ops.constant((weights / step).round().astype(np.int8))
    restored = ops.multiply(ops.convert(whole, np.float32), step)
    node.input(index).replace_source_output(restored.output(0))


def _is(node: ov.Node, kind: str) -> bool:
    return bool(node.get_type_name() == kind)
