"""A model's trunk as an OpenVINO graph that takes a window's own bytes."""

import os
from collections.abc import Sequence

import numpy as np
import openvino as ov
from openvino import opset13 as ops

from ringsight.vision.engines.cache import Arrays, cached
from ringsight.vision.engines.threads import keeping_opencv_threads
from ringsight.vision.models import Model

PLANES = "planes"
"""The name of the node that the stem reads."""

# OpenVINO's kernels for Intel's AMX crash on INT8 graphs whose shape is open.
os.environ.setdefault("ONEDNN_MAX_CPU_ISA", "AVX512_CORE_FP16")


def converted(model: Model) -> Arrays:
    def make() -> Arrays:
        with keeping_opencv_threads():
            from ringsight.vision.engines.converting import convert
        return convert(model)

    return cached(network_key(model), make)


def network_key(model: Model) -> tuple[object, ...]:
    """All that a converted graph depends on."""
    manifest = model.manifest
    layout = manifest.architecture.model_dump_json(), len(manifest.classes)
    return manifest.weights_sha256, layout, ov.get_version()


def trunk_graph(arrays: Arrays, channels: int) -> ov.Model:
    """For mono or BGR windows. The stem's weights do the scaling and the mixing of channels."""
    graph = ov.Core().read_model(arrays["xml"].tobytes(), arrays["bin"].tobytes())
    window = ops.parameter([1, -1, -1, channels], np.uint8, name="window")
    planes = ops.transpose(ops.convert(window, np.float32), [0, 3, 1, 2], name=PLANES)
    mixing = np.eye(3)[::-1] if channels == 3 else np.ones((3, 1))
    mixing = (mixing / 255).astype(np.float32)
    for port in graph.get_parameters()[0].output(0).get_target_inputs():
        stem = port.get_node()
        if stem.get_type_name() == "Convolution":
            kernel = np.einsum("oihw,ic->ochw", stem.input_value(1).get_node().data, mixing)
            stem.input(1).replace_source_output(ops.constant(kernel.copy()).output(0))
            port.replace_source_output(planes.output(0))
        else:
            rgb = ops.convolution(planes, mixing[..., None, None], [1, 1], [0, 0], [0, 0], [1, 1])
            port.replace_source_output(rgb.output(0))
    graph = ov.Model(graph.get_results(), [window])
    graph.validate_nodes_and_infer_types()
    return graph


def reading(graph: ov.Model, levels: Sequence[int]) -> tuple[ov.Model, Arrays]:
    """A graph of these levels' logits and features in turn, without what only the others need.

    Rounded features stay bytes. The arrays hold each level's offset and step, to restore them.
    """
    sources = [result.input_value(0) for result in graph.get_results()]
    outputs, scales = [], {}
    for level in levels:
        logits, features = sources[level :: len(sources) // 2]
        low, high = np.float32(0), np.float32(255)
        if features.get_node().get_type_name() == "FakeQuantize":
            ends = features.get_node().input_values()[1:3]
            features = ops.convert(ops.fake_quantize(features, *ends, low, high, 256), "u8").output(
                0
            )
            low, high = (end.get_node().data for end in ends)
        outputs += [logits, features]
        scales[f"scale.{level}"] = np.stack([np.ravel(low), np.ravel(high - low) / 255])
    return ov.Model(outputs, graph.get_parameters()), scales
