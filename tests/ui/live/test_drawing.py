"""What the page makes of a snapshot."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect

from builders import detection, shot
from ringsight.domain.inspection import Inspection, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Recipe
from ringsight.domain.standard import Standard
from ringsight.line.snapshot import (
    Alarm,
    AlarmKind,
    Challenge,
    LineState,
    Link,
    LoggedPart,
    Mode,
    Snapshot,
    StationView,
)
from ringsight.ui.live.figures import TREND_PARTS, moving_yield
from ringsight.ui.live.grid import arrange
from ringsight.ui.names import reason_text

NOW = datetime.now(UTC)
SCRATCH = detection("scratch", 0.9, 2.4, 0.16, box=(700, 90, 760, 110))


@pytest.fixture
def draw(window):
    def snapshot(stations=1, name="Top", found=(), age_s=0, plc=None, **changes):
        rules = {"classes": {"scratch": {"length_mm": 1, "width_mm": 0.1}}}
        places = [{"name": f"{name} {number}"} for number in range(stations)]
        recipe = Recipe(name=name, model="steel", stations=places, standard=rules, plc=plc)
        version = window.context.store.recipes.adopt(recipe)
        seen = shot(*found, station=places[0]["name"], ring=(500, 500, 440))
        judgement, frame = judge([seen], version.standard), np.zeros((1000, 1000), np.uint8)
        time = datetime.now(UTC) - timedelta(seconds=age_s)
        part = LoggedPart(1, Inspection(7, time, (seen,), judgement, version.id, False))
        view = StationView(name, Link.OK, 1, 7, time, frame, seen, judgement)
        made = Snapshot(version, LineState.RUNNING, True, engine="CUDA fp16", latency_ms=4.2)
        made = replace(
            made, stations=(view,) * stations, latest=part, rejects=(part,) * bool(found)
        )
        window.context.snapshot = replace(made, **changes)
        window.context.snapshot_changed.emit()
        return window.pages["live"]

    return snapshot


@given(st.lists(st.floats(0.2, 8), min_size=1, max_size=8), st.integers(770, 3000))
def test_stations_share_the_room_without_overlap(aspects, width):
    room = QRect(0, 0, width, width * 2 // 3)
    places = arrange(aspects, room.width(), room.height())
    assert len(places) == len(aspects)
    assert all(room.contains(place) and place.height() > 60 for place in places)
    assert not any(a.intersects(b) for a, b in combinations(places, 2))


def test_the_trend_is_the_yield_of_the_last_parts():
    shares = moving_yield([Verdict.ERROR] + [Verdict.PASS] * TREND_PARTS)
    assert list(shares[[0, 1, -2, -1]]) == [0, 50, 98, 100]


def test_a_fail_states_what_was_measured_and_the_limit(draw):
    live = draw(found=[SCRATCH])
    assert live.verdict.badge.text() == "✗ FAIL"
    assert {key: value.text() for key, (_, value) in live.reject.facts.items()} == {
        "size": "2.40 × 0.16 mm",
        "limit": "1 mm long\n0.1 mm wide",
        "score": "0.90, limit 0.25",
        "place": "Top 0",
    }


def test_the_magnified_defect_lies_in_the_rings_hollow(draw):
    tile = draw(found=[SCRATCH]).grid.tiles[0]
    assert tile.inset.isVisible()
    corner = tile.view.to_image(tile.inset.geometry().topLeft().toPointF())
    assert np.hypot(corner[0] - 500, corner[1] - 500) < 0.78 * 440
    tile.view.zoom_by(2)
    assert not tile.inset.isVisible()


def test_a_view_with_no_fresh_frame_says_so(draw):
    tile = draw(age_s=60).grid.tiles[0]
    assert tile.view.notice.startswith("No new frame since")
    assert tile.badge.property("tone") is None


def test_the_window_mirrors_a_real_machine(window, draw):
    plc = {"host": "127.0.0.1"}
    live = draw(plc=plc, mode=Mode.MANUAL, emergency_stop=True, state=LineState.FAULT)
    bar = window.top_bar
    shown = (bar.state.text(), bar.mode.text(), bar.engine.text())
    assert shown == ("EMERGENCY STOP", "MANUAL", "CUDA 4 ms")
    assert not bar.simulated.isVisible()
    assert not live.controls.manual.isEnabled()
    assert "selector" in live.controls.manual.toolTip()


def test_an_alarm_that_nobody_has_seen_comes_before_a_newer_one(window, draw):
    newer = Alarm(2, AlarmKind.DISK, NOW, "The disk is nearly full", "Free it", acknowledged=True)
    draw(alarms=(newer, Alarm(1, AlarmKind.PLC, NOW, "The PLC is silent", "Check its cable")))
    assert window.alarm_bar.what.text().endswith("The PLC is silent")
    assert window.alarm_bar.cure.text() == "Check its cable"


@pytest.mark.parametrize(
    ("found", "words"),
    [
        ((), "master 1 of 2, a known bad part"),
        (("FAIL",), "master 2 of 2, a known good part"),
        (("FAIL", "PASS"), "Challenge passed"),
        (("ERROR", "PASS"), "not inspected"),
        (("FAIL", "FAIL"), "Challenge failed: master 2"),
    ],
)
def test_the_steps_of_a_challenge(draw, found, words):
    challenge = Challenge((Verdict.FAIL, Verdict.PASS), tuple(map(Verdict, found)))
    assert words in draw(challenge=challenge).challenge.label.text()


def test_eight_stations_with_the_longest_texts_fit_the_smallest_screen(window, draw, qtbot):
    alarm = Alarm(1, AlarmKind.CAMERA, NOW, "<b>Lost</b> " * 80, "Check it " * 80)
    challenge = Challenge((Verdict.FAIL,), (Verdict.PASS,))
    changes = {"lot": "L" * 200, "emergency_stop": True, "simulated": True, "mode": Mode.MANUAL}
    live = draw(8, "名" * 190, [SCRATCH], alarms=(alarm,), challenge=challenge, **changes)
    qtbot.wait(20)
    assert len(live.grid.tiles) == 8
    assert window.size().toTuple() == (1280, 800)
    for tile in live.grid.tiles:
        assert tile.rect().contains(tile.view.geometry())


def test_a_reject_from_before_a_restart_gets_its_picture_once_it_is_read(draw, window):
    assert draw(found=[SCRATCH]).strip.thumbnails[1].crop is None
    pictured = replace(window.context.snapshot.latest, crop=np.zeros((40, 40), np.uint8))
    assert draw(rejects=(pictured,)).strip.thumbnails[1].crop is pictured.crop


@pytest.mark.parametrize("sizes", [(), (2.4, 0.16)])
def test_a_reason_writes_its_class_in_words_and_leaves_the_station_alone(sizes):
    shots = [shot(station="A"), shot(detection("black_spot", 0.9, *sizes), station="Top_face")]
    assert reason_text(judge(shots, Standard()).reason).startswith("Top_face: black spot")
