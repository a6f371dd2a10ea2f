import shutil
from dataclasses import replace

import numpy as np
import pytest

from builders import steel_plate
from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Station
from ringsight.files.images import write_image
from ringsight.offline import qualifying
from ringsight.offline.labels import Label, Sample
from ringsight.offline.qualifying import qualify_int8
from ringsight.vision.engines import calibrating
from ringsight.vision.engines.choosing import open_cpu_engine
from ringsight.vision.engines.int8 import qualified_ranges
from ringsight.vision.inspector import Inspector
from ringsight.vision.models import open_model, recipe_for_model, save_model

STATION = Station(name="Any")


@pytest.fixture
def model(tmp_path):
    steel = open_model("steel")
    return save_model(tmp_path / "m", steel.manifest.changed(int8=None), steel.weights.read_bytes())


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """Four scratched plates, marked where the model sees the scratch, and four clean ones."""
    folder, inspector, samples = (
        tmp_path_factory.mktemp("a"),
        Inspector(recipe_for_model("steel")),
        [],
    )
    for seed in range(8):
        path, plate = folder / f"{seed}.png", steel_plate(seed, scratched=seed < 4)
        write_image(path, plate)
        best = inspector.inspect(plate, STATION).detections[: seed < 4]
        samples.append(Sample(path, tuple(Label.of_box(d.label, d.box) for d in best), seed < 4))
    return [(sample, STATION) for sample in samples]


@pytest.fixture(scope="module")
def ranges(examples):
    steel = open_model("steel")
    return calibrating.calibrate(steel, list(qualifying._windows(examples, steel.manifest)))


def test_a_model_that_does_as_well_runs_at_8_bits(
    model, examples, tmp_path, capfd, caplog, monkeypatch
):
    # With four defects, one box that moves by a pixel is worth more than a point of mAP.
    monkeypatch.setattr(qualifying, "MAP_TOLERANCE", 0.2)
    assert open_cpu_engine(model).name == "CPU OpenVINO fp32"
    steps = []
    tried = qualify_int8(model, examples, examples, progress=lambda *step: steps.append(step))
    trial = tried.manifest.int8
    assert (trial.qualified, trial.escapes, trial.flipped) == (True, (0, 0), ())
    assert "is qualified" in trial.summary
    assert tried.hash != model.hash
    assert steps[-1] == (17, 17)
    assert capfd.readouterr().out == ""
    moved = open_model(shutil.move(tried.folder, tmp_path / "moved"))
    assert open_cpu_engine(moved).name == "CPU OpenVINO int8"
    assert (moved.folder / "int8.json").stat().st_size < 100_000

    retrained = replace(moved, manifest=moved.manifest.changed(weights_sha256="other"))
    assert qualified_ranges(retrained) is None
    (moved.folder / "int8.json").write_text("{}")
    assert open_cpu_engine(moved).name == "CPU OpenVINO fp32"
    assert "int8.json is missing or damaged" in caplog.text


def test_a_model_that_lets_parts_escape_stays_in_float32(model, examples, ranges, monkeypatch):
    def crushed(tensor):
        return tensor.changed(
            low=np.divide(tensor.low, 50).tolist(), high=np.divide(tensor.high, 50).tolist()
        )

    poor = ranges.changed(activations=tuple(map(crushed, ranges.activations)))
    monkeypatch.setattr(calibrating, "calibrate", lambda *_: poor)
    tried = qualify_int8(model, examples, examples)
    trial = tried.manifest.int8
    assert (trial.qualified, trial.escapes) == (False, (0, 4))
    assert trial.flipped == ("0.png", "1.png", "2.png", "3.png")
    assert open_cpu_engine(tried).name == "CPU OpenVINO fp32"
    assert not (tried.folder / "int8.json").exists()


def test_good_parts_alone_qualify_nothing(model, examples, ranges, monkeypatch):
    monkeypatch.setattr(calibrating, "calibrate", lambda *_: ranges)
    assert not qualify_int8(model, examples, examples[4:]).manifest.int8.qualified


def test_a_cancelled_trial_leaves_the_model_as_it_was(model, examples, ranges, monkeypatch):
    def cancel(done, _total):
        if done == 3:
            raise InterruptedError

    monkeypatch.setattr(calibrating, "calibrate", lambda *_: ranges)
    with pytest.raises(InterruptedError):
        qualify_int8(model, examples, examples, progress=cancel)
    assert open_model(model.folder) == model


def test_unreadable_calibration_images_are_named_as_the_cause(model, examples, tmp_path):
    with pytest.raises(RingsightError, match="calibrate"):
        qualify_int8(model, [(Sample(tmp_path / "gone.png", (), False), STATION)], examples)


def test_calibration_sees_the_largest_defect_of_a_rare_class(model, examples, monkeypatch):
    rare = [
        (replace(sample, labels=(Label.of_box("rare", (0, 0, side, side)),)), STATION)
        for (sample, _), side in zip(examples[4:6], (20, 150), strict=True)
    ]
    monkeypatch.setattr(qualifying, "_MAX_WINDOWS", 1)
    (taken,) = qualifying._windows([*examples[6:] * 20, *rare], model.manifest)
    np.testing.assert_array_equal(taken, next(qualifying._windows(rare[1:], model.manifest)))


def test_the_first_layers_stay_in_float32_where_rounding_them_loses_defects(
    model, examples, ranges, monkeypatch
):
    first, *others = ranges.activations
    poor = ranges.changed(activations=[first.changed(high=[1e6] * len(first.high)), *others])
    monkeypatch.setattr(calibrating, "calibrate", lambda *_: poor)
    monkeypatch.setattr(qualifying, "MAP_TOLERANCE", 0.2)
    kept = qualified_ranges(qualify_int8(model, examples, examples))
    assert len(others) / 2 < len(kept.activations) < len(others)
