"""Finding the ranges of a model's activations, with NNCF, and the work that it can do without."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import cv2
import numpy as np
import openvino as ov
import rich

from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.cpu import SETTINGS
from ringsight.vision.engines.graphs import PLANES, converted, reading, trunk_graph
from ringsight.vision.engines.int8 import Activation, Port, Ranges, quantise
from ringsight.vision.engines.threads import thread_count
from ringsight.vision.models import Model

_SILENT_LOGIT = -9.2
"""A score of 0.0001."""
_MAGNIFIED_WINDOWS = 16
_MAGNIFIED_PX = 384


def calibrate(model: Model, windows: Sequence[Pixels]) -> Ranges:
    """The windows may differ in shape. The ranges serve mono and colour frames alike."""
    channels = 3 if any(window.ndim == 3 for window in windows) else 1
    inputs = [np.broadcast_to(np.atleast_3d(w), (*w.shape[:2], channels)) for w in windows]
    ranges = _ranges(trunk_graph(converted(model), channels), inputs)
    graph = trunk_graph(converted(model), channels)
    quantise(graph, ranges)
    return ranges.changed(silent=_silent_levels(graph, inputs))


def _ranges(graph: ov.Model, windows: Sequence[Pixels]) -> Ranges:
    # The stem is hardly faster at 8 bits, and in float32 it sees every grey level.
    planes = next(node for node in graph.get_ops() if node.get_friendly_name() == PLANES)
    stems = [port.get_node().get_friendly_name() for port in planes.output(0).get_target_inputs()]
    with _silenced():
        import nncf
        from nncf.quantization.range_estimator import RangeEstimatorParametersSet

        nncf.disable_logging()
        quantised = nncf.quantize(
            graph,
            nncf.Dataset([window[None] for window in windows], np.ascontiguousarray),
            preset=nncf.QuantizationPreset.MIXED,
            target_device=nncf.TargetDevice.CPU,
            ignored_scope=nncf.Scope(names=stems),
            subset_size=len(windows),
            advanced_parameters=nncf.AdvancedQuantizationParameters(
                disable_bias_correction=True,
                # The default averages each window's extremes, and so clips what rare defects cause.
                activations_range_estimator_params=RangeEstimatorParametersSet.MINMAX,
                backend_params={"compress_weights": False},
            ),
        )
    activations, weights = [], list[Port]()
    for node in quantised.get_ordered_ops():
        if node.get_type_name() != "FakeQuantize":
            continue
        source, low, high = (node.input_value(index).get_node() for index in range(3))
        ports = node.output(0).get_target_inputs()
        readers = sorted((port.get_node().get_friendly_name(), port.get_index()) for port in ports)
        if source.get_type_name() == "Constant":
            weights += readers
        else:
            ends = {"low": low.data.ravel().tolist(), "high": high.data.ravel().tolist()}
            activations.append(Activation(readers=tuple(readers), shape=low.data.shape, **ends))
    return Ranges(activations=tuple(activations), weights=tuple(weights))


def _silent_levels(graph: ov.Model, windows: Sequence[Pixels]) -> list[int]:
    """Training can leave a level of the head without a single defect, and it then never scores.

    The windows may hold no large defect, so the clearest ones are also tried much magnified.
    """
    graph, _ = reading(graph, range(len(graph.outputs) // 2))
    settings = SETTINGS | {"INFERENCE_NUM_THREADS": thread_count()}
    trunk = ov.Core().compile_model(graph, "CPU", settings)

    def logits(window: Pixels) -> list[Pixels]:
        outputs = trunk(np.atleast_3d(window)[None].copy()).to_tuple()
        return [output[0].max(0) for output in outputs[::2]]

    seen = [logits(window) for window in windows]
    clearest = np.argsort([-max(level.max() for level in levels) for levels in seen])
    for index in clearest[:_MAGNIFIED_WINDOWS]:
        window, level = windows[index].copy(), max(seen[index], key=np.max)
        y, x = (np.array(divmod(level.argmax(), level.shape[1])) + 0.5) * len(window) / len(level)
        for zoom in (2, 4, 8):
            piece = cv2.getRectSubPix(window, (_MAGNIFIED_PX // zoom,) * 2, (x, y))
            seen.append(logits(np.asarray(cv2.resize(piece, None, fx=zoom, fy=zoom))))
    peaks = np.max([[level.max() for level in levels] for levels in seen], 0)
    return np.flatnonzero(peaks < min(_SILENT_LOGIT, peaks.max())).tolist()


@contextmanager
def _silenced() -> Iterator[None]:
    """NNCF draws a progress bar, and makes torch complain of a CUDA toolkit without a card."""
    logging.getLogger("torch.utils.cpp_extension").setLevel(logging.ERROR)
    console = rich.get_console()
    was_quiet, console.quiet = console.quiet, True
    try:
        yield
    finally:
        console.quiet = was_quiet
