import json

import pytest

from labelled import put, spotted_folder, steel_folder
from ringsight.cli.main import main


def test_it_reports_what_the_line_would_decide(tmp_path, capsys):
    put(steel_folder(tmp_path / "val") / "cut.png", "damaged")
    spotted_folder(tmp_path / "train", 2)
    assert main(["evaluate", "steel", str(tmp_path), "--json"]) == 0
    out, err = capsys.readouterr()
    report = json.loads(out)
    assert (report["split"], report["images"], report["errors"]) == ("val", 6, 1)
    assert (report["escapes"]["count"], report["escapes"]["of"]) == (1, 3)
    assert report["false_rejects"] == {
        "count": 0,
        "of": 2,
        "rate": 0,
        "upper_bound": pytest.approx(0.776, abs=0.001),
    }
    assert 0.2 < report["map50"] < 0.75
    assert report["mistakes"][0]["kind"] == "escape"
    assert report["mistakes"][0]["path"].endswith("4.png")
    assert min(report["parameters"], report["gflops"], report["fps"]) > 0
    assert "no label file: 3, counted as good" in err


def test_two_models_stand_side_by_side_and_a_strange_class_is_named(tmp_path, capsys):
    data = str(steel_folder(tmp_path))
    words = ["--against", "steel", "--rename", "scratches=[red]cut", "--unlabelled", "skip"]
    assert main(["evaluate", "steel", data, *words]) == 0
    out, err = capsys.readouterr()
    assert out.count("1 of 3") == 2
    assert "[red]cut" in out
    assert "has no class [red]cut" in err


def test_a_broken_label_stops_it(tmp_path, capsys):
    put(steel_folder(tmp_path) / "2.xml", "<annotation>\n<object>")
    assert main(["evaluate", "steel", str(tmp_path), "--json"]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert "2.xml, line 2" in err
