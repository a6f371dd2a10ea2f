import json

import pytest

from builders import steel_plate
from ringsight.cli.main import main
from ringsight.domain.standard import Rule, Standard
from ringsight.files.images import write_image
from ringsight.files.recipes import load_recipe, save_recipe
from ringsight.vision.models import recipe_for_model

VOC = (
    "<annotation><object><name>scratches</name><bndbox><xmin>40</xmin><ymin>10</ymin>"
    "<xmax>160</xmax><ymax>190</ymax></bndbox></object></annotation>"
)


@pytest.fixture
def data(tmp_path):
    """Three scratched plates with labels, and three clean ones without."""
    folder = tmp_path / "零件"
    for seed in range(6):
        write_image(folder / f"{seed}.png", steel_plate(seed, scratched=seed < 3))
        if seed < 3:
            (folder / f"{seed}.xml").write_text(VOC)
    return folder


def tune(data, *more):
    return main(
        ["tune", str(data), "--model", "steel", "--out", str(data.parent / "r.toml"), *more]
    )


def test_inspect_takes_the_recipe_and_agrees_with_it(data, capsys):
    assert tune(data, "--max-escape", "0.02", "--unlabelled", "good") == 0
    said = capsys.readouterr().out
    assert "6 images: 3 bad, 3 good" in said
    assert "no label file: 3, counted as good" in said
    assert "too small to prove 2%: that takes 149" in said
    assert main(["inspect", str(data), "--recipe", str(data.parent / "r.toml"), "--json"]) == 1
    verdicts = [json.loads(line)["verdict"] for line in capsys.readouterr().out.splitlines()]
    assert verdicts == ["FAIL"] * 3 + ["PASS"] * 3


def test_unlabelled_and_damaged_images_are_left_out_and_named(data, capsys):
    (data / "2.png").write_bytes((data / "2.png").read_bytes()[:900])
    assert tune(data) == 0
    said = capsys.readouterr().out
    assert "2 bad, 0 good" in said
    assert "no label file: 3, left out" in said
    assert "ERROR: 1, left out. 2.png" in said


def test_a_limit_out_of_reach_is_exit_status_1(data, capsys):
    tolerant = recipe_for_model("steel")
    rules = {label: Rule(allowed=999) for label in tolerant.standard.classes}
    save_recipe(
        recipe := data.parent / "r.toml", tolerant.changed(standard=Standard(classes=rules))
    )
    write_image(data / "NG" / "a.png", steel_plate(9, scratched=True))
    assert main(["tune", str(data / "NG"), "--recipe", str(recipe), "--out", str(recipe)]) == 1
    assert "No standard meets 2%" in capsys.readouterr().out
    assert {rule.allowed for rule in load_recipe(recipe).standard.classes.values()} == {999}


def test_it_writes_nothing_without_bad_parts_or_over_other_files(data, capsys):
    image = (data / "0.png").read_bytes()
    assert tune(data, "--out", str(data / "0.png")) == 2
    assert (data / "0.png").read_bytes() == image
    for label in data.glob("*.xml"):
        label.unlink()
    assert tune(data, "--unlabelled", "good") == 2
    assert "known to be bad" in capsys.readouterr().err
    assert not (data.parent / "r.toml").exists()
