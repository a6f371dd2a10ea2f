import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

from builders import detection, shot
from log_builders import NOON, inspection, scratched
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Purpose, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.records import EVERYTHING, Counts, PartFilter
from ringsight.store import Store, database, log


def test_a_part_comes_back_whole_after_a_restart(store, version):
    found = detection("划痕", 0.1 + 0.2, 2.5, 0.1, angle_deg=12.5, radius=0.9, zone="rim")
    frame = shot(
        found,
        detection("dent", 0.05),
        number=1,
        frame_size=(5472, 3468),
        ring=(10.5, 20.5, 30.0),
        timings_ms={"infer": 12.5},
        model_hash="abc",
        engine="CPU torch fp32",
    )
    parts = [
        inspection(version, frame, shot(station="Bore"), lot="批次 '7'", cycle_ms=80.0),
        inspection(version, shot(error="The frame is too dark"), simulated=True),
        replace(inspection(version), shots=(), judgement=judge((), version.standard)),
    ]
    keys = [store.log.record(part) for part in parts]
    store.close()
    with Store() as reopened:
        assert [reopened.log.part(key) for key in keys] == parts
        assert reopened.log.counts(EVERYTHING) == Counts(0, 1, 2)
        row = reopened.log.row(keys[0])
        assert (row.label, row.station, row.models) == ("划痕", "Top", "abc")


def test_a_withdrawn_pass_counts_as_if_it_had_been_logged_as_an_error(store, version, tmp_path):
    passed = inspection(version, scratched(0.5), shot(station="Bore"), cycle_ms=80.0)
    spoilt = (replace(passed.shots[0], error="Repeated ID"), passed.shots[1])
    error = inspection(version, *spoilt, cycle_ms=80.0)
    store.log.record(passed)
    store.log.withdraw(key := store.log.record(passed), error)
    assert store.log.part(key) == error
    with Store(tmp_path) as direct:
        direct.recipes.adopt(version.recipe)
        direct.log.record(passed)
        direct.log.record(error)
    for table in ("parts", "shots", "causes", "rollups"):
        with closing(sqlite3.connect(store.path)) as a, closing(sqlite3.connect(direct.path)) as b:
            assert list(a.execute(f"SELECT * FROM {table}")) == list(
                b.execute(f"SELECT * FROM {table}")
            )
    with pytest.raises(RingsightError, match="only be added"):
        store.log.withdraw(key, passed)


def test_odd_values_do_not_lose_a_part(store, version):
    odd = detection(score=np.float32(0.5), length_mm=float("inf"), radius=float("nan"), angle_deg=0)
    frames = (shot(odd), shot(error="Cannot read \udcff.png"))
    key = store.log.record(inspection(version, *frames, part_id=np.int64(7)))
    assert [row.id for row in store.log.find(PartFilter(part_id=7))] == [key]
    assert store.log.part(key).shots[0].detections[0].score == 0.5


def test_only_production_parts_count_by_default(store, version):
    store.log.record(inspection(version, simulated=True))
    assert store.log.only_simulated()
    for purpose in Purpose:
        store.log.record(inspection(version, scratched(), purpose=purpose))
    assert store.log.counts(PartFilter()) == Counts(failed=1)
    assert store.log.counts(PartFilter(simulated=True)) == Counts(passed=1)
    assert not store.log.only_simulated()


def test_names_match_as_people_type_them(store, version):
    store.log.record(inspection(version, shot(detection("black_spot")), lot="AB-12"))
    typed = PartFilter(lot=" ab-１２ ", label="Black Spot", station="TOP", recipe="6204 RING")
    assert store.log.counts(typed).failed == 1
    for lot in ("AB12", "AB%", "' OR 1=1 --"):
        assert not store.log.find(PartFilter(lot=lot))


def test_paging_loses_no_part_of_the_same_instant(store, version, monkeypatch):
    monkeypatch.setattr(log, "_CHUNK", 2)
    times = [NOON] * 5 + [NOON - timedelta(hours=3)] * 2
    keys = [store.log.record(inspection(version, time=time)) for time in times]
    seen = store.log.find(PartFilter(), 2)
    while page := store.log.find(PartFilter(), 2, seen[-1]):
        seen += page
    oldest_first = keys[5:] + keys[:5]
    assert [row.id for row in seen] == oldest_first[::-1]
    assert [row.id for row in store.log.rows(PartFilter())] == oldest_first


def test_reading_rows_ends_although_the_line_goes_on(store, version, monkeypatch):
    monkeypatch.setattr(log, "_CHUNK", 1)
    keys = [store.log.record(inspection(version)) for _ in range(3)]
    read = []
    with Store(writable=False) as reader:
        for row in reader.log.rows(EVERYTHING):
            read.append(row.id)
            store.log.record(inspection(version))
    assert read == keys


def test_a_locked_log_says_why_and_recovers(monkeypatch, store, version):
    store.close()
    monkeypatch.setattr(database, "BUSY_TIMEOUT_S", 0.01)
    with Store() as store:
        store.settings.remember("lot", "7")
        with closing(sqlite3.connect(store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(RingsightError, match=r"locked\. Close the other program"):
                store.log.record(inspection(version))
        store.log.record(inspection(version))
        assert store.log.counts(EVERYTHING).total == 1


def test_a_full_log_says_why_and_keeps_no_half_part(store, version):
    with store.log._database.writing() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
    crowded = inspection(version, shot(*[detection()] * 300))
    with pytest.raises(RingsightError, match="Free some space"):
        store.log.record(crowded)
    assert store.log.counts(EVERYTHING).total == len(store.log.find(EVERYTHING)) == 0


def test_a_what_if_past_its_limit_is_refused(store, version):
    for _ in range(3):
        store.log.record(inspection(version))
    with pytest.raises(RingsightError, match="shorter period"):
        store.log.detections(PartFilter(), limit=2)
    assert store.log.detections(PartFilter(verdict=Verdict.FAIL)).ids.size == 0


def test_kills_lose_no_announced_verdict():
    script = Path(__file__).parents[1] / "benchmarks" / "kill_log.py"
    done = subprocess.run([sys.executable, script, "--kills", "3"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout)["announced"] >= 3
