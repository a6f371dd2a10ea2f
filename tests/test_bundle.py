"""The frozen bundle, where one has been built. Its libraries load many parts by name."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from labelled import put, steel_folder
from ringsight.vision.models import open_model

BUNDLE = Path(os.environ.get("RINGSIGHT_BUNDLE") or Path(__file__).parents[1] / "dist/ringsight")
BASLER = """name = "Plates"
model = "steel"
[[station]]
name = "Top"
camera = { kind = "basler", serial = "0815-0000", path = "plates/2.png" }
"""
pytestmark = [
    pytest.mark.skipif(not BUNDLE.is_dir(), reason="build it with packaging/bootstrap.py bundle"),
    pytest.mark.timeout(900),
]


@pytest.fixture
def ringsight(tmp_path):
    environment = os.environ | {"RINGSIGHT_CACHE": str(tmp_path / "cache"), "PYLON_CAMEMU": "1"}

    def run(*words):
        command = [BUNDLE / "ringsight", *words]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return run


def test_it_converts_a_model_runs_a_basler_camera_and_reports(ringsight, tmp_path):
    steel_folder(tmp_path / "plates")
    put(tmp_path / "line.toml", BASLER)
    part = json.loads(ringsight("run", "--recipe", "line.toml", "--parts", "1", "--json"))
    assert (part["verdict"], part["class"]) == ("FAIL", "scratches")
    assert "1 simulated parts" in ringsight("report", "--out", "shift.pdf")
    assert "1 parts" in ringsight("export", "--out", "parts.xlsx")


def test_it_trains_and_tries_int8(ringsight, tmp_path):
    for split in ("train", "val"):
        steel_folder(tmp_path / "plates" / split)
    ringsight("train", "plates", "--from", "steel", "--epochs", "1", "--batch", "4", "--out", "new")
    assert open_model(tmp_path / "new").manifest.int8


def test_it_carries_the_licences():
    for name in ("pypylon", "ultralytics", "torch", "openvino"):
        assert any((BUNDLE / "licences" / name).iterdir())
