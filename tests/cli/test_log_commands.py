import csv
from datetime import datetime

import pytest

from log_builders import inspection, ring_recipe, scratched
from ringsight.cli.main import main
from ringsight.domain.records import EVERYTHING
from ringsight.store import Store


@pytest.fixture
def store(home):
    """It stays open for writing, as beside a running line."""
    with Store(home) as opened:
        version = opened.recipes.adopt(ring_recipe())
        for part_id, time in enumerate(("02 05:00", "02 12:00", "02 23:00", "03 01:00")):
            local = datetime.fromisoformat(f"2026-03-{time}").astimezone()
            found = scratched(2.0 if part_id == 1 else 0.5)
            opened.log.record(
                inspection(version, found, part_id=part_id, time=local, simulated=True)
            )
        yield opened


@pytest.mark.parametrize(
    ("words", "part_ids"),
    [
        ([], "0123"),
        (["--day", "2026-03-02"], "012"),
        (["--day", "2026-03-02", "--shift", "c"], "23"),
        (["--since", "2026-03-02 12:00", "--until", "2026-03-02"], "12"),
        (["--verdict", "fail", "--class", "Scratch", "--station", "top"], "1"),
        (["--parts", "production"], ""),
    ],
)
def test_export_chooses_parts(store, tmp_path, words, part_ids):
    path = tmp_path / "parts.csv"
    assert main(["export", "--out", str(path), *words]) == 0
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert "".join(row["part_id"] for row in rows) == part_ids


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--shift", "Night"], "choose one of: A, B, C"),
        (["--class", "scrach"], "it has: scratch"),
        (["--since", "2026-03-03", "--until", "2026-03-01"], "earlier"),
    ],
)
def test_a_wrong_choice_is_explained(store, tmp_path, capsys, words, message):
    assert main(["export", "--out", str(tmp_path / "parts.csv"), *words]) == 2
    assert message in capsys.readouterr().err


def test_an_ambiguous_date_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--out", "parts.csv", "--since", "01/02/2026"])
    assert "as 2026-03-02" in capsys.readouterr().err


def test_report_takes_the_latest_shift_of_the_demonstration(store, tmp_path, capsys):
    path = tmp_path / "shift.pdf"
    assert main(["report", "--out", str(path)]) == 0
    assert "2 simulated parts" in capsys.readouterr().out
    assert b"Shift report: C" in path.read_bytes()


def test_backup(store, tmp_path):
    assert main(["backup", "--out", str(tmp_path / "log.db")]) == 0
    with Store(tmp_path) as copy:
        assert copy.log.counts(EVERYTHING).total == 4


@pytest.mark.parametrize("command", ["report", "export", "backup"])
def test_without_a_log_nothing_is_made(command, home, capsys):
    assert main([command, "--out", str(home / "out.csv")]) == 2
    assert "There is no log" in capsys.readouterr().err
    assert not list(home.iterdir())
