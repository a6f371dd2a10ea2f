"""The card's tensor code runs on the CPU everywhere, and on a card where there is one."""

import subprocess
import sys

import numpy as np
import pytest
import torch

from ringsight.domain.errors import RingsightError
from ringsight.vision.engines import choosing, cuda
from ringsight.vision.engines.cuda import CudaEngine

needs_card = pytest.mark.skipif(not choosing.has_cuda(), reason="there is no CUDA graphics card")


@pytest.fixture(scope="module", params=["cpu", pytest.param("cuda", marks=needs_card)])
def engine(steel, request):
    return CudaEngine(steel, request.param)


@pytest.mark.parametrize("colour", [False, True])
def test_half_precision_gives_what_torch_gives(engine, reference, plates, colour, monkeypatch):
    monkeypatch.setattr(cuda, "MAX_BATCH_PIXELS", 2 * 128 * 96)
    windows = plates(3, 128, 96, colour)
    expected = reference.detect(windows, 0)
    for rows, truth in zip(engine.detect(windows, 0), expected, strict=True):
        np.testing.assert_allclose(rows[:, 4:], truth[:, 4:], atol=0.02)
        scoring = truth[:, 4] > 0.05
        np.testing.assert_allclose(rows[scoring, :4], truth[scoring, :4], atol=1)
    assert expected[2][:, 4].max() > 0.05


def test_a_frame_gives_the_same_again_after_its_shape_was_dropped(engine, plates, monkeypatch):
    monkeypatch.setattr(cuda, "MAX_SHAPES", 1)
    windows = plates(1, 128, 96)
    (every,) = engine.detect(windows, 0)
    for _ in range(2):
        np.testing.assert_array_equal(engine.detect(windows, 0.05)[0], every[every[:, 4] >= 0.05])
        engine.detect(plates(1, 32, 32), 0.05)
    assert len(engine._batches) == 1


def test_an_overflow_is_an_error_and_not_a_clean_part(engine, plates):
    def overflow(_module, _inputs, logits):
        return logits - torch.inf

    with (
        engine._trunk.model[-1].cv3[0].register_forward_hook(overflow),
        pytest.raises(RingsightError, match="not a number"),
    ):
        engine.detect(plates(1, 64, 32), 0.05)


@pytest.mark.parametrize(
    ("failure", "words"),
    [(torch.OutOfMemoryError, "out of memory"), (torch.AcceleratorError, "Restart")],
)
def test_a_failing_card_is_named(engine, plates, monkeypatch, failure, words):
    def fail(_batch):
        raise failure("CUDA error")

    monkeypatch.setattr(engine, "_run", fail)
    with pytest.raises(RingsightError, match=words):
        engine.detect(plates(1), 0.05)


def test_a_card_that_computes_wrongly_leaves_the_work_to_the_processor(steel, monkeypatch, caplog):
    right = cuda._boxes
    monkeypatch.setattr(cuda, "_boxes", lambda sides: right(sides) + 0.2)
    monkeypatch.setattr(cuda, "CudaEngine", lambda model: CudaEngine(model, "cpu"))
    monkeypatch.setattr(choosing, "has_cuda", lambda: True)
    monkeypatch.setattr(choosing, "open_cpu_engine", lambda _: "the processor")
    assert choosing.open_engine(steel) == "the processor"
    assert "results differ" in caplog.text


@needs_card
def test_a_card_is_chosen_and_replays_its_graphs(steel):
    engine = choosing.open_engine(steel)
    assert engine.name == "CUDA torch fp16"
    assert all(batch.captured for batch in engine._batches.values())


def test_it_needs_neither_qt_nor_sqlalchemy_nor_openvino():
    script = """
import sys
sys.modules.update(dict.fromkeys(["PySide6", "sqlalchemy", "openvino", "nncf"]))
import ringsight.vision.inspector, ringsight.vision.engines.cuda
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
