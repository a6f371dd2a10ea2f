"""`run` and `bench`, with the shipped steel model."""

import json
import subprocess
import sys

import pytest

from builders import steel_plate
from ringsight.cli.main import main
from ringsight.domain.records import EVERYTHING
from ringsight.files.images import write_image
from ringsight.store import Store

WITHOUT_QT = """
import sys
from ringsight.cli.main import main
status = main(sys.argv[1:])
sys.exit(9 if "PySide6" in sys.modules else status)
"""


@pytest.fixture
def recipe(tmp_path):
    write_image(tmp_path / "图像" / "1.png", steel_plate())
    write_image(tmp_path / "图像" / "2.png", steel_plate(scratched=True))
    (tmp_path / "图像" / "3.jpg").write_bytes(b"damaged")
    path = tmp_path / "line.toml"
    path.write_text(
        'name = "Plates"\nmodel = "steel"\nline.cycle_s = 0\n'
        '[[station]]\nname = "Top"\ncamera = { kind = "folder", path = "图像" }\n',
        encoding="utf-8",
    )
    return path


def test_run_prints_exactly_the_parts_that_it_logged(recipe):
    words = ["run", "--recipe", str(recipe), "--parts", "4", "--json"]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_QT, *words], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    printed = [
        (p["id"], p["part_id"], p["verdict"]) for p in map(json.loads, done.stdout.splitlines())
    ]
    assert [verdict for *_, verdict in printed] == ["PASS", "FAIL", "ERROR", "PASS"]
    with Store(writable=False) as store:
        assert [(row.id, row.part_id, row.verdict) for row in store.log.rows(EVERYTHING)] == printed


def test_run_ends_with_a_message_when_its_folder_is_missing(recipe, capsys):
    (recipe.parent / "图像").rename(recipe.parent / "moved")
    assert main(["run", "--recipe", str(recipe), "--parts", "1"]) == 2
    assert "Top: Cannot list the folder" in capsys.readouterr().err


def test_bench_times_each_stage_and_leaves_the_log_alone(recipe, capsys, home):
    assert main(["bench", "--recipe", str(recipe), "--parts", "3", "--json"]) == 0
    output = capsys.readouterr()
    timing = json.loads(output.out)
    stages = {stage["name"]: stage for stage in timing["stages"]}
    assert {"camera", "queue", "detect", "log", "trigger to verdict"} <= set(stages)
    assert all(s["p50_ms"] <= s["p99_ms"] <= s["worst_ms"] for s in stages.values())
    assert (timing["parts"], timing["errors"]) == (3, 1)
    assert "flattered" in output.err
    assert not list(home.rglob("log.db"))
