import json
import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest

from builders import steel_plate
from ringsight.cli.main import COMMANDS, main
from ringsight.files.images import write_image
from ringsight.paths import bundled

GOOD, BAD = steel_plate(), steel_plate(scratched=True)


@pytest.fixture
def inspect(capsys):
    def run(*words, model="steel"):
        status = main(["inspect", *map(str, words), "--model", str(model), "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_the_exit_status_follows_the_worst_verdict(tmp_path, inspect):
    write_image(tmp_path / "c.png", GOOD)
    (tmp_path / "notes.txt").write_text("passed over")
    assert inspect(tmp_path)[0] == 0
    write_image(tmp_path / "b.png", BAD)
    assert inspect(tmp_path)[0] == 1
    (tmp_path / "a.jpg").write_bytes(cv2.imencode(".jpg", GOOD)[1][:900].tobytes())
    status, records, _ = inspect(tmp_path, tmp_path / "absent.png")
    assert status == 2
    assert [record["verdict"] for record in records] == ["ERROR", "FAIL", "PASS", "ERROR"]
    found = records[1]["detections"][0]
    assert set(found) == {"class", "score", "box", "length_mm", "width_mm", "rejects"}
    assert (found["class"], found["length_mm"], found["rejects"]) == ("scratches", None, True)


def test_how_an_image_is_stored_changes_nothing(tmp_path, inspect):
    write_image(tmp_path / "grey.png", BAD)
    write_image(tmp_path / "彩色.BMP", cv2.cvtColor(BAD, cv2.COLOR_GRAY2BGR))
    write_image(tmp_path / "alpha.png", cv2.cvtColor(BAD, cv2.COLOR_GRAY2BGRA))
    write_image(tmp_path / "deep.tiff", BAD.astype(np.uint16) * 16)
    first, *others = (record["detections"] for record in inspect(tmp_path)[1])
    assert first and others == [first] * 3


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_image_never_passes(tmp_path, inspect, level):
    write_image(tmp_path / "blank.png", np.full((200, 200), level, np.uint8))
    assert inspect(tmp_path)[1][0]["verdict"] == "ERROR"


def test_min_score_changes_the_list_and_nothing_else(tmp_path, inspect):
    write_image(tmp_path / "bad.png", np.tile(BAD, (2, 3)))
    low, usual, high = (inspect(tmp_path, "--min-score", s)[1][0] for s in (0.001, 0.05, 1))
    assert low["reason"] == usual["reason"] == high["reason"]
    assert len(low["detections"]) > len(usual["detections"]) > len(high["detections"])
    assert [d for d in low["detections"] if d["score"] >= 0.05] == usual["detections"]


def test_overlays_replace_neither_each_other_nor_a_source(tmp_path, inspect):
    for name in ("a/x.png", "a/x.bmp", "b/x.png"):
        write_image(tmp_path / name, BAD)
    for _ in range(2):
        assert len(inspect(tmp_path, "--save-overlays", tmp_path / "out")[1]) == 3
    overlays = [cv2.imread(str(path)) for path in (tmp_path / "out").rglob("*.jpg")]
    assert len(overlays) == 3
    assert (overlays[0][..., 2].astype(int) - overlays[0][..., 0]).max() > 60


def test_the_table_shows_a_name_as_it_is(tmp_path, capsys):
    write_image(tmp_path / "[bold]x.png", BAD)
    assert main(["inspect", str(tmp_path), "--model", "steel"]) == 1
    assert f"FAIL     {tmp_path}/[bold]x.png  scratches" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["manifest.json", "weights.safetensors"])
@pytest.mark.parametrize("harm", [os.unlink, lambda path: os.truncate(path, 200)])
def test_a_broken_model_gives_a_message_and_no_verdict(tmp_path, inspect, name, harm):
    write_image(tmp_path / "good.png", GOOD)
    harm(shutil.copytree(bundled("models", "steel"), tmp_path / "model") / name)
    status, records, message = inspect(tmp_path / "good.png", model=tmp_path / "model")
    assert (status, records) == (2, [])
    assert name in message and "Traceback" not in message


def test_a_folder_without_images_is_a_wrong_call(tmp_path, inspect):
    assert inspect(tmp_path)[:2] == (2, [])


def test_help_loads_nothing_slow():
    script = f"""
import contextlib, sys
from ringsight.cli.main import main
for command in [[], *([name] for name in {list(COMMANDS)})]:
    with contextlib.suppress(SystemExit):
        main([*command, "--help"])
sys.exit(", ".join({{"torch", "PySide6", "cv2", "sqlalchemy", "openvino"}} & set(sys.modules)) or 0)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("usage:") == len(COMMANDS) + 1
