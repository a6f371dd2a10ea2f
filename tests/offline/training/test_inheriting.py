import numpy as np
from safetensors.numpy import load_file

from ringsight.offline.training.inheriting import inherit
from ringsight.vision.models import open_model


def test_a_known_class_keeps_its_output_wherever_it_now_stands(tmp_path):
    steel = open_model("steel")
    inherit(steel, ("Scratches", "dent"), tmp_path / "start")
    before, after = load_file(steel.weights), load_file(tmp_path / "start")
    changed = [layer for layer in before if before[layer].shape != after[layer].shape]
    assert len(changed) == 6
    for layer in changed:
        assert np.array_equal(after[layer], [before[layer][5], before[layer].mean(0)])
