"""Finding the ranges of a model's activations, with NNCF."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import nncf
import numpy as np
import rich
from nncf.quantization.range_estimator import RangeEstimatorParametersSet

from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.graphs import PLANES, converted, trunk_graph
from ringsight.vision.engines.int8 import Activation, Port, Ranges
from ringsight.vision.models import Model


def calibrate(model: Model, windows: Sequence[Pixels]) -> Ranges:
    """The windows may differ in shape. The ranges serve mono and colour frames alike."""
    channels = 3 if any(window.ndim == 3 for window in windows) else 1
    graph = trunk_graph(converted(model), channels)
    inputs = [np.broadcast_to(np.atleast_3d(w), (1, *w.shape[:2], channels)) for w in windows]
    # The stem is no faster at 8 bits, and in float32 it sees every grey level.
    planes = next(node for node in graph.get_ops() if node.get_friendly_name() == PLANES)
    stems = [port.get_node().get_friendly_name() for port in planes.output(0).get_target_inputs()]
    with _silenced():
        quantised = nncf.quantize(
            graph,
            nncf.Dataset(inputs, np.ascontiguousarray),
            preset=nncf.QuantizationPreset.MIXED,
            target_device=nncf.TargetDevice.CPU,
            ignored_scope=nncf.IgnoredScope(names=stems),
            subset_size=len(inputs),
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


@contextmanager
def _silenced() -> Iterator[None]:
    """NNCF writes its log and a progress bar to standard output."""
    nncf.disable_logging()
    console = rich.get_console()
    was_quiet, console.quiet = console.quiet, True
    try:
        yield
    finally:
        console.quiet = was_quiet
