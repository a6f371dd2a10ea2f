import queue
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from log_builders import inspection, ring_recipe, scratched
from ringsight.devices.cameras import Camera, make_camera
from ringsight.domain.cameras import BaslerSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Purpose, Verdict
from ringsight.domain.records import EVERYTHING, Counts
from ringsight.domain.standard import Rule
from ringsight.line.selftest.cards import card
from ringsight.line.snapshot import AlarmKind, LineState, Link
from ringsight.vision.models import save_model


def test_each_part_is_judged_over_all_stations_and_logged(plant):
    line = plant.run(plant.recipe("gbgg", "ggxg"), 4)
    plant.state(line, LineState.STOPPED)
    assert plant.verdicts == "PFEP"
    rows = list(plant.store.log.rows(EVERYTHING))
    assert [(row.id, row.part_id) for row in rows] == [
        (p.id, n + 1) for n, p in enumerate(plant.parts)
    ]
    assert all(row.simulated for row in rows)
    assert rows[2].reason.startswith("S2: 02.png: The file is damaged")
    snapshot = plant.until(lambda: (s := line.snapshot()).counts.total == 4 and s)
    assert (snapshot.counts, snapshot.defects) == (Counts(2, 1, 1), {"dent": 1})
    assert (snapshot.engine, snapshot.alarms) == ("test cards", ())
    assert [view.part_id for view in snapshot.stations] == [4, 4]
    left, top, right, bottom = map(round, snapshot.rejects[1].crop_box)
    assert snapshot.rejects[1].crop[top:bottom, left:right].mean() > 200


def test_a_timer_waits_for_the_detector_however_many_frames_a_part_has(plant):
    plant.run(plant.recipe("g", "g", shots=20, queue_frames=8), 2)
    assert plant.verdicts == "PP"
    assert len(plant.parts[0].inspection.shots) == 40


def test_counts_rejects_lot_and_part_ids_outlast_a_restart(plant):
    recipe = plant.recipe("gb")
    with plant.open(recipe, part_limit=3) as line:
        line.set_lot(" 批 7 ")
        line.start()
        plant.until(lambda: len(plant.parts) == 3)
    plant.store.images.flush()
    line = plant.run(recipe, 1)
    plant.until(lambda: (s := line.snapshot()).counts.total == 4 and s.rejects[0].crop is not None)
    assert (line.snapshot().lot, line.snapshot().counts) == ("批 7", Counts(3, 1, 0))
    assert plant.parts[-1].inspection.part_id == 4
    line.set_lot("8")
    plant.until(lambda: line.snapshot().counts.total == 0)


def test_a_new_standard_takes_effect_between_parts(plant):
    recipe = plant.recipe("b", cycle_s=0.02, rejects_in_a_row=10**6)
    line = plant.open(recipe)
    line.start()
    plant.until(lambda: plant.parts)
    lenient = recipe.changed(standard=recipe.standard.with_rule("dent", Rule(score=0.95)))
    released = plant.store.recipes.release(lenient, "test", "me")
    line.apply(released)
    plant.until(lambda: plant.verdicts.endswith("P"))
    line.close()
    for part in plant.parts:
        is_new = part.inspection.recipe_version_id == released.id
        assert part.inspection.judgement.verdict is (Verdict.PASS if is_new else Verdict.FAIL)


def test_other_stations_take_effect_without_an_error(plant):
    line = plant.open(plant.recipe("g", cycle_s=0.02))
    line.start()
    plant.until(lambda: plant.parts)
    line.apply(plant.store.recipes.adopt(plant.recipe("g", "b", name="Other", cycle_s=0.02)))
    plant.until(lambda: plant.verdicts.endswith("F"))
    assert "E" not in plant.verdicts
    assert len(line.snapshot().stations) == 2


def test_the_old_recipe_stays_when_the_new_model_does_not_load(plant):
    recipe = plant.recipe("g")
    line = plant.open(recipe, part_limit=1)
    line.apply(plant.store.recipes.release(recipe.changed(model="absent"), "test", "me"))
    assert "There is no model 'absent'" in plant.alarm(line, AlarmKind.RECIPE).message
    line.start()
    assert plant.until(lambda: plant.verdicts) == "P"
    assert line.snapshot().version.version == 1


@pytest.mark.parametrize("real", [True, False])
def test_a_model_replaced_on_the_disk_judges_no_real_part_until_it_is_released(plant, real):
    folder = plant.camera("g")
    recipe = plant.recipe(BaslerSource(serial="40012345") if real else folder)

    def started():
        line = plant.open(recipe, part_limit=1, camera_for=lambda *_: make_camera(folder, None))
        line.start()
        return line

    for verdicts in ("P", "PP"):
        with started():
            plant.until(lambda verdicts=verdicts: plant.verdicts == verdicts)
    save_model(plant.model.folder, plant.model.manifest, b"other weights")
    line = started()
    if real:
        assert "'model' has changed" in plant.alarm(line, AlarmKind.RECIPE).message
        assert (line.snapshot().state, plant.verdicts) == (LineState.FAULT, "PP")
        line.apply(plant.store.recipes.adopt(recipe.changed(number=2)))
    plant.until(lambda: plant.verdicts == "PPP")
    assert len({part.inspection.shots[0].model_hash for part in plant.parts}) == 2


def test_a_station_without_a_camera_is_an_alarm(plant):
    line = plant.open(plant.recipe(None))
    assert "has no camera" in plant.alarm(line, AlarmKind.RECIPE).message
    assert line.snapshot().state is LineState.FAULT


def test_a_lost_camera_holds_the_line_until_it_is_back(plant):
    camera = plant.camera("g")
    line = plant.open(plant.recipe(camera), part_limit=1)
    plant.state(line, LineState.STOPPED)
    away = Path(camera.path).rename(plant.folder / "away")
    alarm = plant.alarm(line, AlarmKind.CAMERA)
    line.start()
    plant.until(lambda: line.snapshot().started)
    assert (alarm.station, line.snapshot().stations[0].camera) == ("S1", Link.LOST)
    assert line.snapshot().tower.red and not plant.parts
    away.rename(camera.path)
    assert plant.until(lambda: plant.verdicts) == "P"
    line.acknowledge(alarm.id)
    plant.until(lambda: not line.snapshot().alarms)
    line.close()
    (logged,) = plant.store.alarms.latest()
    assert logged.cleared and logged.acknowledged and alarm.cure in logged.text


def test_rejects_in_a_row_and_a_low_yield_raise_alarms(plant):
    line = plant.run(plant.recipe("gggggggbbb", rejects_in_a_row=3, yield_parts=10), 10)
    assert plant.alarm(line, AlarmKind.REJECTS).message.startswith("3 parts")
    assert "70%" in plant.alarm(line, AlarmKind.YIELD).message


def test_a_filling_disk_raises_an_alarm_before_images_are_removed(plant, monkeypatch):
    limit_gb = plant.store.settings.current.min_free_gb
    monkeypatch.setattr(plant.store, "free_bytes", lambda: 1.1 * limit_gb * 10**9)
    assert plant.alarm(plant.open(plant.recipe("g")), AlarmKind.DISK).active


def test_removing_a_real_rejects_image_early_raises_an_alarm(plant):
    store = plant.store
    store.settings.change(store.settings.current.changed(max_images_gb=1e-9, min_free_gb=0))
    key = store.log.record(inspection(store.recipes.adopt(ring_recipe()), scratched()), [card(1)])
    store.images.flush()
    plant.until(lambda: not store.images.of(key))
    assert "removed early" in plant.alarm(plant.open(plant.recipe("g")), AlarmKind.DISK).message


def test_a_detector_that_throws_is_an_error_and_an_alarm(plant):
    line = plant.run(plant.recipe("tg"), 2)
    assert plant.verdicts == "EP"
    assert "injected" in plant.alarm(line, AlarmKind.DETECTOR).message


def test_a_locked_log_holds_the_line_and_loses_no_part(plant):
    line = plant.open(plant.recipe("g"), part_limit=30)
    plant.state(line, LineState.STOPPED)
    with closing(sqlite3.connect(plant.store.path, 60, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        line.start()
        assert "locked" in plant.alarm(line, AlarmKind.LOG).message
        assert line.snapshot().state is LineState.FAULT and not plant.parts
    plant.until(lambda: len(plant.parts) == 30)
    assert plant.verdicts[0] + plant.verdicts[-1] == "EP"
    assert plant.store.log.counts(EVERYTHING).total == 30


def test_a_touch_inspects_one_frame_outside_the_counts(plant):
    line = plant.open(plant.recipe("g", "b"))
    plant.state(line, LineState.STOPPED)
    line.inspect_once(1)
    latest = plant.until(lambda: line.snapshot().latest).inspection
    assert (latest.purpose, plant.verdicts, len(latest.shots)) == (Purpose.MANUAL, "F", 1)
    assert line.snapshot().counts.total == 0


def test_a_misjudged_master_stops_the_line_and_lists_what_passed_since_the_last_check(plant):
    recipe = plant.recipe("g")
    plant.run(recipe, 1).close()
    with plant.open(plant.recipe("bg"), part_limit=2) as line:
        line.start_challenge([Verdict.FAIL, Verdict.PASS])
        line.start()
        plant.until(lambda: (challenge := line.snapshot().challenge) and challenge.good)
        line.apply(plant.store.recipes.adopt(plant.recipe("bg", name="Other")))
        plant.until(lambda: line.snapshot().challenge is None)
    plant.run(recipe, 2).close()
    line = plant.open(recipe, part_limit=1)
    line.start_challenge([Verdict.FAIL])
    line.start()
    assert plant.alarm(line, AlarmKind.CHALLENGE).message.endswith("last good check: 2")
    suspects = plant.store.log.rows(line.snapshot().challenge.suspects)
    assert [row.id for row in suspects] == [part.id for part in plant.parts[3:5]]
    assert not line.snapshot().started
    assert line.snapshot().counts.total == 3
    line.close()
    assert plant.alarm(plant.open(recipe), AlarmKind.CHALLENGE).message.endswith("good check: 2")


def test_a_camera_can_be_watched_while_the_line_is_stopped(plant):
    line = plant.open(plant.recipe("g"), part_limit=1)
    view = line.watch(plant.camera("b"))
    assert (plant.until(lambda: view.latest().number and view.latest()).frame == card(0, 1)).all()
    plant.until(lambda: line.snapshot().stations[0].camera is Link.NONE)
    view.close()
    line.start()
    assert plant.until(lambda: plant.verdicts) == "P"
    with pytest.raises(RingsightError, match="Stop the line"):
        line.watch(plant.camera("b"))


def test_closing_at_any_moment_leaves_no_thread(plant):
    before = set(threading.enumerate())
    recipe = plant.recipe("g", "g", plc={"simulated": True})
    for wanted in (0, 2):
        with plant.open(recipe) as line:
            line.start()
            plant.until(lambda wanted=wanted: len(plant.parts) >= wanted)
        assert line.snapshot().state is LineState.CLOSED
    plant.until(lambda: set(threading.enumerate()) <= before)


class Wired(Camera):
    """The emulator has no trigger input, so a queue stands in for the wire."""

    def __init__(self):
        self.wire = queue.SimpleQueue()

    def grab(self, exposure):
        try:
            return self.wire.get(timeout=exposure.timeout_s)
        except queue.Empty:
            return None


def test_camera_triggers_make_a_part_only_of_one_frame_a_station(plant):
    cameras = [Wired(), Wired()]
    sources = [BaslerSource(serial=f"0815-000{n}", trigger="hardware") for n in range(2)]
    line = plant.open(plant.recipe(*sources, group_s=1), camera_for=lambda _, n: cameras[n])
    line.start()
    plant.state(line, LineState.RUNNING)
    for count, pulses in enumerate([(0, 1), (0,), (0, 1, 0)], 1):
        for station in pulses:
            cameras[station].wire.put(card(count))
        plant.until(lambda count=count: len(plant.parts) == count)
    assert plant.verdicts == "PEE"
    assert not line.snapshot().alarms
