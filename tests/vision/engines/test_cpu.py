import json
import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save

from ringsight.domain.architecture import Architecture
from ringsight.domain.errors import RingsightError
from ringsight.vision.engines.cpu import CpuEngine
from ringsight.vision.engines.reference import ReferenceEngine
from ringsight.vision.models import save_model
from ringsight.vision.networks.network import Network


@pytest.fixture(scope="module")
def engine(steel):
    return CpuEngine(steel, threads=2)


def assert_same(found, expected):
    assert sum(map(len, expected)) > 0
    for rows, truth in zip(found, expected, strict=True):
        np.testing.assert_allclose(rows[:, :4], truth[:, :4], atol=0.02)
        np.testing.assert_allclose(rows[:, 4:], truth[:, 4:], atol=1e-4)


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("shape", [(224, 224), (352, 96), (32, 32)])
def test_every_cell_gives_what_torch_gives(engine, reference, plates, shape, colour):
    windows = plates(2, *shape, colour)
    assert_same(engine.detect(windows, 0), reference.detect(windows, 0))


def test_a_higher_floor_only_leaves_candidates_out(engine, plates):
    every, some = (engine.detect(plates(1), floor)[0] for floor in (0, 0.05))
    assert 0 < len(some) < 200
    np.testing.assert_array_equal(some, every[every[:, 4] >= 0.05])


def test_a_result_does_not_depend_on_batch_threads_or_history(steel, engine, plates):
    windows = plates(5)
    together = engine.detect(windows, 0.01)
    engine.detect(plates(1, 96, 320), 0.01)
    for other in (engine, CpuEngine(steel, threads=1)):
        for window, rows in zip(windows, together, strict=True):
            np.testing.assert_array_equal(other.detect([window], 0.01)[0], rows)


def test_a_window_may_be_a_slice_of_a_read_only_canvas(engine, plates):
    canvas = np.hstack(plates(2))
    canvas.flags.writeable = False
    found = engine.detect([canvas[:, :224]], 0.05)
    np.testing.assert_array_equal(found[0], engine.detect(plates(1), 0.05)[0])
    assert engine.detect([], 0.05) == []


def test_a_failed_frame_does_not_fail_the_next(engine, plates):
    with pytest.raises(RuntimeError):
        engine.detect(plates(4, 200, 200), 0.05)
    assert len(engine.detect(plates(4), 0.05)[0])


def test_crd_gives_what_torch_gives(steel, plates, tmp_path):
    torch.manual_seed(0)
    architecture = Architecture(family="crd")
    network = Network(architecture, len(steel.manifest.classes)).train()
    for module in network.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = 1.0
    windows = plates(3, 96, 64)
    with torch.no_grad():  # An untrained network's output is flat until its norms have seen data.
        network(torch.tensor(np.array(windows))[:, None].expand(-1, 3, -1, -1) / 255)
    manifest = steel.manifest.changed(architecture=architecture)
    model = save_model(tmp_path, manifest, save(network.state_dict()))
    assert_same(CpuEngine(model, 1).detect(windows, 0), ReferenceEngine(model).detect(windows, 0))


def test_weights_that_are_not_numbers_are_refused(steel, tmp_path):
    weights = load_file(steel.weights)
    weights["model.0.conv.weight"][0, 0, 0, 0] = float("nan")
    with pytest.raises(RingsightError, match="damaged"):
        CpuEngine(save_model(tmp_path, steel.manifest, save(weights)), 1)


def test_a_warm_start_is_silent_loads_no_torch_and_keeps_to_the_thread_limit(engine):
    script = """
import json, sys
from ringsight.vision.engines.choosing import open_engine
from ringsight.vision.engines.threads import thread_count
from ringsight.vision.models import open_model
name = open_engine(open_model("steel")).name
print(json.dumps([name[:12], "torch" in sys.modules, "nncf" in sys.modules, thread_count()]))
"""
    environment = os.environ | {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    command = [sys.executable, "-c", script]
    for _ in range(2):
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == ["CPU OpenVINO", False, False, 1]
