import csv
from datetime import datetime

import openpyxl
import pytest

from log_builders import NOON, inspection, ring_recipe, scratched
from ringsight.domain.errors import RingsightError
from ringsight.domain.records import EVERYTHING
from ringsight.offline.reports import export
from ringsight.offline.reports.export import export_parts
from ringsight.store import Store

PLAIN = ["批次 7", "00123", 'a,"b";\nc', "{=1+1}", "http://example.org", "<r>x</r>", "1E5"]
FORMULAS = ["=1+1", "+49 30", "-2", "@me", "\t=1"]


@pytest.fixture
def store(home):
    with Store(home) as opened:
        version = opened.recipes.adopt(ring_recipe())
        for number, lot in enumerate(PLAIN + FORMULAS):
            part = inspection(version, scratched(), part_id=number, lot=lot, simulated=number == 1)
            opened.log.record(part)
        yield opened


def test_csv_keeps_text_as_text(store, tmp_path):
    path = tmp_path / "零件.CSV"
    assert export_parts(store, EVERYTHING, path) == 12
    assert path.read_bytes().startswith(b"\xef\xbb\xbfid,part_id,time,verdict,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["lot"] for row in rows] == PLAIN + [f"'{text}" for text in FORMULAS]
    assert [row["simulated"] for row in rows[:3]] == ["false", "true", "false"]
    assert datetime.fromisoformat(rows[0]["time"]) == NOON
    assert (rows[0]["verdict"], rows[0]["class"]) == ("FAIL", "scratch")


def test_xlsx_keeps_text_as_text_and_goes_on_in_a_new_sheet(store, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "SHEET_ROWS", 9)
    export_parts(store, EVERYTHING, path := tmp_path / "parts.xlsx")
    sheets = [list(sheet.rows) for sheet in openpyxl.load_workbook(path)]
    assert [len(rows) for rows in sheets] == [9, 5]
    rows = [{h.value: c for h, c in zip(s[0], r, strict=True)} for s in sheets for r in s[1:]]
    assert [row["lot"].value for row in rows] == PLAIN + FORMULAS
    assert {(row["lot"].data_type, row["lot"].hyperlink) for row in rows} == {("s", None)}
    assert rows[1]["local_time"].value == NOON.astimezone().replace(tzinfo=None)
    assert (rows[1]["part_id"].value, rows[1]["simulated"].value) == (1, True)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", ["parts.csv", "parts.xlsx"])
def test_a_cancelled_export_leaves_the_old_file(store, tmp_path, monkeypatch, name):
    def cancel(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(export, "_PROGRESS_ROWS", 3)
    (path := tmp_path / name).write_text("last week")
    with pytest.raises(KeyboardInterrupt):
        export_parts(store, EVERYTHING, path, cancel)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "last week"


def test_an_unknown_format_is_refused(store):
    with pytest.raises(RingsightError, match=r"\.csv or \.xlsx"):
        export_parts(store, EVERYTHING, store.path)
