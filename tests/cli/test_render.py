import json

import cv2
import numpy as np
import pytest

from ringsight.cli.main import main
from ringsight.files.images import read_image
from ringsight.files.recipes import load_recipe


def render(folder, *options, part="bearing"):
    return main(["render", "--part", part, "--size", "400x320", "--out", str(folder), *options])


def truth(folder):
    return [json.loads(line) for line in (folder / "truth.jsonl").read_text().splitlines()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("part", "surface"),
    [("bearing", "face"), ("bearing", "wall"), ("bearing", "bore"), ("gear", "face")],
)
def test_images_labels_truth_and_recipe_agree(tmp_path, part, surface):
    folder = tmp_path / "轴承 é"
    assert render(folder, "--surface", surface, "--count", "12", part=part) == 0
    recipe, rows = load_recipe(folder / "recipe.toml"), truth(folder)
    assert recipe.model == part
    assert sorted(row["verdict"] for row in rows) == ["FAIL"] * 6 + ["PASS"] * 6
    assert any(not row["defects"] for row in rows)
    for row in rows:
        assert read_image(folder / row["path"]).shape == (320, 400)
        label = (folder / row["path"]).with_suffix(".json")
        assert label.exists() == bool(row["defects"])
        shapes = json.loads(label.read_text())["shapes"] if row["defects"] else []
        for shape, defect in zip(shapes, row["defects"], strict=True):
            length_px = max(cv2.minAreaRect(np.array(shape["points"], np.float32))[1])
            assert shape["label"] == defect["class"]
            length_mm = length_px * recipe.stations[0].scale.x_mm_per_px
            assert length_mm == pytest.approx(defect["length_mm"], rel=0.03)


def test_a_seed_gives_the_same_files_and_shares_no_image_with_the_next(tmp_path):
    for name, seed in (("a", "1"), ("b", "1"), ("c", "2")):
        render(tmp_path / name, "--count", "4", "--seed", seed)
    first, again, other = (contents(tmp_path / name) for name in "abc")
    assert first == again
    assert set(first.values()) & set(other.values()) == {first["recipe.toml"]}


def test_defects_crowds_every_part(tmp_path):
    render(tmp_path, "--count", "3", "--defects", "12")
    assert [(row["verdict"], len(row["defects"])) for row in truth(tmp_path)] == [("FAIL", 12)] * 3


def test_a_used_folder_or_a_file_is_left_alone(tmp_path, capsys):
    (tmp_path / "recipe.toml").write_text("mine")
    assert render(tmp_path) == 2
    assert "not empty" in capsys.readouterr().err
    assert render(tmp_path / "recipe.toml") == 2
    assert "Cannot write into" in capsys.readouterr().err
    assert contents(tmp_path) == {"recipe.toml": b"mine"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--size", "99999x99999"), "between 128 and 8192"),
        (("--seed", "-1"), "--seed must be between"),
        (("--count", "100001"), "--count must be at most"),
        (("--defects", "101"), "--defects must be at most"),
        (("--part", "gear", "--surface", "bore"), "no 'bore' surface"),
    ],
)
def test_a_wrong_call_is_explained_and_writes_nothing(tmp_path, capsys, options, message):
    assert render(tmp_path / "out", *options) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_size_that_is_no_size_is_explained(tmp_path, capsys):
    with pytest.raises(SystemExit):
        render(tmp_path, "--size", "1280")
    assert "such as 2024x2020" in capsys.readouterr().err
