"""The card's tensor code runs on the CPU everywhere, and on a card where there is one."""

import subprocess
import sys
from collections import OrderedDict
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
import torch

from ringsight.domain.errors import RingsightError
from ringsight.domain.optics import Checks, RingView, TileView
from ringsight.domain.recipe import Recipe, Station
from ringsight.vision.engines import batching, choosing, cuda
from ringsight.vision.engines.cuda import CudaEngine
from ringsight.vision.engines.cutting import uploaded
from ringsight.vision.inspector import Inspector
from ringsight.vision.merging import suppress
from ringsight.vision.models import save_model
from ringsight.vision.views import RingSight, TileSight

needs_card = pytest.mark.skipif(not choosing.has_cuda(), reason="there is no CUDA graphics card")
STATION = Station(name="Any", checks=Checks())


@pytest.fixture(scope="module", params=["cpu", pytest.param("cuda", marks=needs_card)])
def engine(steel, request):
    with pytest.MonkeyPatch.context() as patch:  # Half precision is slow on a processor.
        patch.setattr(batching, "SHARED_WORK", 3e6 * 2 * 96 * 96)
        return CudaEngine(steel, request.param)


@pytest.fixture
def inspector(steel, engine, tmp_path):
    manifest = steel.manifest.changed(window_px=96, fit=True, mirrored=False)
    model = save_model(tmp_path, manifest, steel.weights.read_bytes())
    recipe = Recipe(name="Card", model=str(model.folder), stations=(STATION,))
    return Inspector(recipe, 0.001, lambda _: engine)


@pytest.mark.parametrize("colour", [False, True])
def test_half_precision_gives_what_torch_gives(engine, reference, plates, colour, monkeypatch):
    monkeypatch.setattr(batching, "MAX_BATCH_PIXELS", 2 * 128 * 96)
    windows = plates(3, 128, 96, colour)
    expected = reference.detect(windows, 0)
    for rows, truth in zip(engine.detect(windows, 0), expected, strict=True):
        np.testing.assert_allclose(rows[:, 4:], truth[:, 4:], atol=0.02)
        scoring = truth[:, 4] > 0.05
        np.testing.assert_allclose(rows[scoring, :4], truth[scoring, :4], atol=1)
    assert expected[2][:, 4].max() > 0.05


@pytest.mark.parametrize("channels", [(), (3,)])
@pytest.mark.parametrize("zoom", [0.23, 0.5, 0.8, 1, 1.7])
@pytest.mark.parametrize("view", [TileView(rectangle=(7, 30, 590, 200)), RingView(inner=0.5)])
def test_the_card_cuts_the_windows_that_the_processor_cuts(engine, view, zoom, channels):
    frame = np.random.default_rng(0).integers(0, 256, (520, 600, *channels), np.uint8)
    frame.flags.writeable = False
    ours, theirs = (
        RingSight(frame, view, (310.3, 255.6, 254), zoom, 1.01, 192)
        if isinstance(view, RingView)
        else TileSight(frame, view, (zoom, zoom), 192)
        for _ in range(2)
    )
    windows = engine.cut(ours).squeeze(3).cpu().numpy()
    assert cv2.absdiff(ours.canvas, theirs.canvas).max() <= 2
    np.testing.assert_array_equal(windows, [ours.cut(window) for window in theirs.windows])


@pytest.mark.parametrize("floor", [0.001, 0.05, 1])
def test_the_card_suppresses_as_the_processor_does(engine, plates, floor):
    windows = plates(3, 96, 64)
    (kept,) = engine.start([uploaded(windows, engine._device)], floor, 0.5)()
    for ours, found in zip(kept, engine.detect(windows, floor), strict=True):
        np.testing.assert_allclose(sorted(ours.tolist()), sorted(suppress(found, 0.5).tolist()))
    assert any(map(len, kept)) == (floor < 1)


def test_waiting_frames_share_a_batch_and_get_the_shots_they_get_alone(
    engine, inspector, plates, monkeypatch
):
    if engine._device.type == "cpu":  # AVX-512 kernels round by place, which rules sharing out.
        forward = engine._batches._forward
        monkeypatch.setattr(engine._batches, "_batches", OrderedDict())
        monkeypatch.setattr(
            engine._batches, "_forward", lambda batch: torch.cat([*map(forward, batch.split(1))])
        )
    frames = [*plates(2), *plates(1, 224, 140), plates(3)[2]]
    alone = [replace(inspector.inspect(frame, STATION), timings_ms={}) for frame in frames]
    run, sizes = engine._batches._run, []
    monkeypatch.setattr(engine._batches, "_run", lambda b, w: sizes.append(len(w)) or run(b, w))
    together = inspector.inspect_together([(frame, STATION) for frame in frames])
    assert [replace(shot, timings_ms={}) for shot in together] == alone
    assert not any(shot.error for shot in alone)
    assert alone[0].detections != alone[3].detections
    assert sizes == [2, 1, 1] or engine._device.type == "cuda"


def test_frames_share_no_batch_whose_places_round_differently(engine, plates, monkeypatch):
    forward = engine._batches._forward
    monkeypatch.setattr(
        engine._batches, "_forward", lambda pixels: forward(pixels).cumsum(0) / len(pixels)
    )
    windows = uploaded(plates(1, 32, 64), engine._device)
    assert torch.equal(*engine._batches.run([windows, windows]))


def test_a_frame_that_breaks_a_batch_fails_alone(engine, inspector, plates, monkeypatch):
    start = engine.start

    def failing_on_colour(frames, *limits):
        if any(windows.shape[3] == 3 for windows in frames):
            raise RingsightError("Overflow")
        return start(frames, *limits)

    monkeypatch.setattr(engine, "start", failing_on_colour)
    frames = [(frame, STATION) for frame in plates(1, colour=True) + plates(1)]
    seen = [(shot.error, inspector.failures[:]) for shot in inspector.inspect_together(frames)]
    assert seen == [("Overflow", ["Overflow"]), (None, [])]


def test_a_frame_gives_the_same_again_after_its_shape_was_dropped(engine, plates, monkeypatch):
    monkeypatch.setattr(batching, "MAX_SHAPES", 1)
    windows = plates(1, 128, 96)
    (every,) = engine.detect(windows, 0)
    for _ in range(2):
        np.testing.assert_array_equal(engine.detect(windows, 0.05)[0], every[every[:, 4] >= 0.05])
        engine.detect(plates(1, 32, 32), 0.05)
    assert len(engine._batches._batches) == 1


def test_an_overflow_is_an_error_and_not_a_clean_part(engine, plates):
    def overflow(_module, _inputs, logits):
        return logits - torch.inf

    with (
        engine._batches._trunk.model[-1].cv3[0].register_forward_hook(overflow),
        pytest.raises(RingsightError, match="not a number"),
    ):
        engine.detect(plates(1, 64, 32), 0.05)


@pytest.mark.parametrize(
    ("failure", "words"),
    [(torch.OutOfMemoryError, "out of memory"), (torch.AcceleratorError, "Restart")],
)
def test_a_failing_card_is_named(inspector, plates, monkeypatch, failure, words):
    def fail(*_):
        raise failure("CUDA error")

    monkeypatch.setattr(cuda, "laid_out", fail)
    assert words in inspector.inspect(plates(1)[0], STATION).error
    assert words in inspector.failures[0]


@pytest.mark.parametrize(
    ("module", "step", "wrongly"),
    [
        (batching, "_boxes", lambda boxes: boxes + 0.2),
        (cuda, "laid_out", lambda canvas: canvas.roll(1, 1)),
        (cuda, "batched_nms", lambda chosen: chosen[1::2]),
    ],
)
def test_a_card_that_computes_wrongly_leaves_the_work_to_the_processor(
    steel, monkeypatch, caplog, module, step, wrongly
):
    right = getattr(module, step)
    monkeypatch.setattr(module, step, lambda *given: wrongly(right(*given)))
    monkeypatch.setattr(batching, "SHARED_WORK", 0)
    monkeypatch.setattr(cuda, "CudaEngine", lambda model: CudaEngine(model, "cpu"))
    monkeypatch.setattr(choosing, "has_cuda", lambda: True)
    monkeypatch.setattr(choosing, "open_cpu_engine", lambda _: "the processor")
    assert choosing.open_engine(steel) == "the processor"
    assert "results differ" in caplog.text


@needs_card
def test_a_card_is_chosen_and_replays_its_graphs(steel):
    engine = choosing.open_engine(steel)
    assert engine.name == "CUDA torch fp16"
    assert all(batch.captured for batch in engine._batches._batches.values())


def test_it_and_its_benchmark_need_neither_qt_nor_sqlalchemy_nor_openvino():
    script = """
import sys
sys.modules.update(dict.fromkeys(["PySide6", "sqlalchemy", "alembic", "openvino", "nncf"]))
import peers, ringsight.vision.engines.cuda
"""
    benchmarks = Path(__file__).parents[2] / "benchmarks"
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=benchmarks, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
