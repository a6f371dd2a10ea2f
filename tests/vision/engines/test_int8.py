import numpy as np
import openvino as ov
import pytest
from safetensors.numpy import load_file, save

from ringsight.vision.engines.calibrating import calibrate
from ringsight.vision.engines.cpu import CpuEngine
from ringsight.vision.engines.graphs import converted, trunk_graph
from ringsight.vision.engines.int8 import Ranges, quantise
from ringsight.vision.models import open_model, save_model


@pytest.fixture(scope="module")
def calibrated(steel, plates):
    return calibrate(steel, plates(4) + plates(2, 160, 96, colour=True))


@pytest.fixture(scope="module")
def ranges(calibrated):
    return calibrated.changed(silent=())


@pytest.fixture(scope="module")
def engine(steel, ranges):
    return CpuEngine(steel, 2, ranges)


@pytest.mark.parametrize("colour", [False, True])
def test_int8_is_close_to_torch_but_not_the_same(engine, reference, plates, colour):
    windows = plates(1, colour=colour)
    (rows,), (truth,) = engine.detect(windows, 0), reference.detect(windows, 0)
    scoring = truth[:, 4] > 0.2
    assert scoring.any()
    assert 1e-4 < np.abs(rows - truth)[:, 4].max() < 0.15
    np.testing.assert_allclose(rows[scoring, :4], truth[scoring, :4], atol=6)


def test_int8_does_not_depend_on_batch_or_threads(steel, ranges, engine, plates):
    windows, alone = plates(3), CpuEngine(steel, 1, ranges)
    for window, rows in zip(windows, engine.detect(windows, 0.01), strict=True):
        np.testing.assert_array_equal(alone.detect([window], 0.01)[0], rows)


def test_only_a_level_that_never_scores_is_left_out(plates, tmp_path):
    bearing = open_model("bearing")
    weights = load_file(bearing.weights)
    weights["model.23.cv3.1.2.bias"][:] = -90
    weights["model.23.cv3.2.2.weight"][:] = 0  # Its bias alone scores 0.002, far under any floor.
    weights["model.23.cv3.2.2.bias"][:] = -6
    model = save_model(tmp_path, bearing.manifest, save(weights))
    found = calibrate(model, plates(1, 96, 96))
    assert found.silent == (1,)
    some, every = (
        CpuEngine(model, 1, r).detect(plates(1), 0.001)[0]
        for r in (found, found.changed(silent=()))
    )
    assert len(some) >= 7 * 7 * 6
    np.testing.assert_array_equal(some, every)


def test_ranges_of_the_first_format_take_no_short_cut(ranges):
    first = ranges.model_dump(include={"activations", "weights"}) | {"format": 1}
    assert Ranges.model_validate(first) == ranges.changed(format=1)


def test_no_pair_of_products_overflows_16_bits(steel, ranges):
    graph = trunk_graph(converted(steel), 1)
    quantise(graph, ranges)
    constants = [node for node in graph.get_ops() if node.get_type_name() == "Constant"]
    kernels = [c.data for c in constants if c.get_element_type() == ov.Type.i8 and c.data.ndim == 4]
    assert len(kernels) > 40
    assert 2 * 255 * max(int(np.abs(kernel).max()) for kernel in kernels) < 2**15


def test_ranges_for_another_graph_give_float32_and_say_so(steel, ranges, caplog):
    misfit = ranges.changed(weights=(("no such node", 1),))
    assert CpuEngine(steel, 1, misfit).name == "CPU OpenVINO fp32"
    assert "no such node" in caplog.text
