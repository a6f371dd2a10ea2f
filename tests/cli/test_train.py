import json
import socket
import time

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from labelled import put, spotted_folder
from ringsight.cli.main import main
from ringsight.offline.training.job import launch
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Run, seconds_left
from ringsight.offline.tuning.learnt import learnt_keys
from ringsight.vision.models import open_model

TINY = ["--window", "64", "--batch", "4", "--threads", "1"]


@pytest.fixture
def data(tmp_path):
    return spotted_folder(tmp_path / "零件 1", 6)


def test_a_model_is_fine_tuned_onto_new_classes_offline(data, home, capsys, monkeypatch):
    put(data / "black.png", np.zeros((64, 64), np.uint8))
    reached = []
    monkeypatch.setattr(socket.socket, "connect", lambda *call: reached.append(call))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *call: reached.append(call))
    words = ["--from", "steel", "--rename", "spot=dent", "--minutes", "0.0001", *TINY]
    assert main(["train", str(data), *words, "--mirrored"]) == 0
    model, steel = open_model("零件-1"), open_model("steel")
    assert model.manifest.classes == ("dent",)
    assert model.manifest.mirrored
    assert model.manifest.checks.min_brightness > 40
    assert "validation images of 零件 1" in model.manifest.measured_on
    assert {"map50", "escape_rate", "parameters"} <= set(model.manifest.figures)
    stems = (load_file(m.weights)["model.0.conv.weight"].float() for m in (model, steel))
    assert torch.allclose(*stems, atol=0.02)
    (run,) = Run.all()
    assert [epoch["done"] for epoch in run.epochs] == [1]
    assert not (run.folder / "train").exists()
    assert not reached
    assert learnt_keys("零件-1") > learnt_keys("steel")
    assert "no label file: 3, counted as good" in capsys.readouterr().out
    assert main(["evaluate", "零件-1", str(data), "--rename", "spot=dent", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert model.manifest.measured_on.startswith(f"{report['images']} validation")


@pytest.mark.timeout(900)
def test_a_killed_run_resumes_after_its_last_epoch(data, tmp_path, capsys):
    asked = {"epochs": 3, "window": 64, "batch": 4, "arch": "crd", "without": ["dbl"]}
    run = Run.create(Request(data=[data], name="rings", out=tmp_path / "model", **asked))
    process = launch(run)
    try:
        while process.poll() is None and not (run.folder / "checkpoint.pt").exists():
            time.sleep(0.01)
        assert run.running, (run.folder / "log").read_text()
    finally:
        process.kill()
        process.wait()
    first = run.epochs[0]
    assert not run.running
    assert main(["train", "--resume", "--threads", "1"]) == 0
    assert run.epochs[0] == first
    assert [epoch["epoch"] for epoch in run.epochs] == [1, 2, 3]
    assert open_model(tmp_path / "model").manifest.architecture.title == "CRD-YOLO-n −DBL"
    assert main(["train", "--resume"]) == 2
    assert "no unfinished run" in capsys.readouterr().err


def test_a_survey_trains_nothing(data, home, capsys):
    assert main(["train", str(data), "--survey"]) == 0
    assert "6 images: 4 bad and 2 good" in capsys.readouterr().out
    assert not (home / "runs").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--name", "Steel"], "already"),
        (["--name", "../up"], "cannot name a model"),
        (["--out", "."], "not empty"),
        (["--window", "100"], "--window: should be a multiple of 32"),
        (["--minutes", "nan"], "--minutes"),
        (["--without", "caa"], "dsc, dbb, cma"),
        (["--from", "steel", "--arch", "crd"], "keeps its network"),
        (["--from", "absent"], "no model 'absent'"),
        (["--good-class", "spot"], "No training image has a labelled defect"),
    ],
)
def test_a_wrong_call_names_its_cause_and_leaves_no_run(data, capsys, words, message):
    assert main(["train", str(data), *words]) == 2
    assert message in capsys.readouterr().err
    assert not Run.all()


def test_one_process_at_a_time_works_on_a_run(data, tmp_path, capsys):
    run = Run.create(Request(data=[data], name="rings", out=tmp_path / "model"))
    with run.held():
        assert main(["train", "--resume", "Rings"]) == 2
    assert "being trained already" in capsys.readouterr().err


def test_time_left_follows_the_pace_despite_a_torn_line(tmp_path):
    rows = [f'{{"epoch": {n}, "seconds": {60 * n}, "done": {n / 10}}}' for n in (1, 2, 2, 3)]
    put(tmp_path / "progress.jsonl", "\n".join([*rows, '{"epoch": 4, "sec']))
    assert len(Run(tmp_path).epochs) == 3
    assert seconds_left(Run(tmp_path).epochs) == pytest.approx(420)
