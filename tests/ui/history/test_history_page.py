from datetime import UTC, datetime, time, timedelta

import numpy as np
import pytest
from PySide6.QtCore import Qt

from builders import shot, steel_plate
from log_builders import NOON, inspection, ring_recipe, scratched
from ringsight.domain.inspection import Verdict
from ringsight.domain.plant import PlantSettings
from ringsight.domain.records import EVERYTHING, PartFilter
from ringsight.domain.shifts import Calendar
from ringsight.ui.history.page import HistoryPage
from ringsight.ui.history.periods import named_period
from ringsight.ui.history.settings import SettingsDialog
from ringsight.ui.tasks import Tasks
from ringsight.vision.inspector import Inspector

WAIT = {"timeout": 60_000}


@pytest.fixture
def version(store):
    return store.recipes.adopt(ring_recipe())


@pytest.fixture
def settle(qtbot):
    def wait(page):
        qtbot.waitUntil(lambda: not any(t.busy for t in page.findChildren(Tasks)), **WAIT)
        return page

    return wait


def listed(page):
    return [row.part_id for row in page.parts.table.records]


def choose(box, value):
    box.value = value
    box.activated.emit(box.currentIndex())


def test_parts_are_found_and_opened(context, version, show, settle, qtbot):
    store, frames = context.store, [steel_plate(0), steel_plate(1)]
    now = datetime.now(UTC)
    found = (shot(), scratched(station="Bore"))
    store.log.record(inspection(version, *found, part_id=1, time=now, lot="<b>7"), frames)
    store.log.record(inspection(version, part_id=2, time=now))
    store.log.record(inspection(version, part_id=3, time=now, simulated=True))
    store.images.flush()
    page = settle(show(HistoryPage(context)))
    view, filters = page.parts.view, page.parts.filters
    assert listed(page) == [2, 1]
    assert not view.replay_button.isEnabled()

    choose(filters.choices["label"], "scratch")
    assert listed(settle(page)) == [1]
    assert np.array_equal(view.image.pixels, frames[1])
    assert len(view.image.marks) == 1
    assert "limit: length 1 mm" in view.reason.text()
    assert "6204 ring v1 · lot <b>7" in view.recipe.text()

    filters.clear()
    qtbot.keyClicks(filters.part_id, "#2")
    assert listed(settle(page)) == [2]
    assert view.image.pixels is None
    qtbot.keyClicks(filters.lot, "none")
    assert settle(page).parts.empty.isVisible()


def test_scrolling_reads_on_and_any_part_opens(context, version, show, settle):
    for number in range(130):
        when = NOON + timedelta(minutes=number)
        context.store.log.record(inspection(version, part_id=number, time=when))
    page = settle(show(HistoryPage(context)))
    assert len(listed(page)) == 100
    page.parts.table.scrollToBottom()
    assert listed(settle(page)) == list(range(130))[::-1]
    page.open(part=1)
    assert settle(page).parts.view.name.text() == "Part 0"


@pytest.mark.parametrize(
    "wanted",
    [
        EVERYTHING,
        PartFilter(
            NOON + timedelta(microseconds=7), None, "B", "L", 5, "x", "y", Verdict.FAIL, "z"
        ),
    ],
)
def test_a_filter_from_another_page_stays_exact(context, show, settle, wanted):
    page = show(HistoryPage(context))
    page.open(filter=wanted)
    assert settle(page).parts.filters.filter == wanted


def test_replay_gives_the_logged_verdict(steel_context, show, settle):
    store, version = steel_context.store, steel_context.version
    frame = steel_plate(scratched=True)
    found = Inspector(version.recipe).inspect(frame, version.recipe.stations[0])
    now = datetime.now(UTC)
    true = store.log.record(inspection(version, found, time=now), [frame])
    swapped = store.log.record(inspection(version, found, time=now), [steel_plate()])
    late = shot(station=found.station, error="The frame came too late")
    missed = store.log.record(inspection(version, late, time=now), [steel_plate()])
    store.images.flush()
    page = show(HistoryPage(steel_context))
    for key, said in (
        (true, "same verdict: ✗ FAIL"),
        (swapped, "another verdict: ✓ PASS"),
        (missed, "same verdict: ⚠ ERROR"),
    ):
        page.open(part=key)
        settle(page).parts.view.replay_button.click()
        assert said in settle(page).parts.view.banner.label.text()


def test_a_selection_goes_to_review_and_out_to_a_file(context, version, show, settle, tmp_path):
    now, went = datetime.now(UTC), []
    part = inspection(version, scratched(), time=now)
    keys = [context.store.log.record(part, frames) for frames in ([], *[[steel_plate()]] * 3)]
    context.store.images.flush()
    context.navigated.connect(lambda page, what: went.append((page, sorted(what["parts"]))))
    page = settle(show(HistoryPage(context)))
    page.parts.review_button.click()
    settle(page).parts.table.selectRow(1)
    table = page.parts.table
    table.setSelectionMode(table.SelectionMode.MultiSelection)
    table.selectRow(2)
    page.parts.review_button.click()
    settle(page).parts.exports.export_to(tmp_path / "parts.csv")
    assert page.unfinished()
    assert settle(page).unfinished() is None
    assert went == [("review", keys[1:]), ("review", keys[1:3])]
    assert len((tmp_path / "parts.csv").read_text("utf-8").splitlines()) == 5


def test_a_failed_check_leads_to_its_suspects(window, context, version, settle):
    context.store.checks.add(True, "", False)
    context.store.log.record(inspection(version, part_id=9, time=datetime.now(UTC)))
    context.store.checks.add(False, "The bad master passed", False)
    context.store.alarms.add("challenge", "A master was misjudged")
    page = window.show_page("history")
    for tab, count in (("alarms", 1), ("audit", 3), ("checks", 2)):
        page.chooser.buttons[tab].click()
        assert len(settle(page).tabs[tab].table.records) == count
    page.tabs["checks"].suspects_button.click()
    assert listed(settle(page)) == [9]
    assert page.parts.isVisible()


def test_the_engineer_edits_shifts_and_retention(context, engineer, show, qtbot):
    engineer(context)
    dialog = show(SettingsDialog(context))
    dialog.shifts[2][0].clear()
    dialog.shifts[1][1].value = time(6)
    dialog.numbers["pass_share"].setValue(10)
    qtbot.mouseClick(dialog.accept_button, Qt.MouseButton.LeftButton)
    assert "same time" in dialog.banner.label.text()
    dialog.shifts[1][1].value = time(17, 50)
    with qtbot.waitSignal(dialog.accepted, **WAIT):
        dialog.accept_button.click()
    saved = context.store.settings.current
    assert [shift.start for shift in saved.shifts] == [time(6), time(17, 50)]
    assert saved.pass_share == 0.1
    assert context.store.audit.latest()[0].who == "Ada"


@pytest.mark.parametrize(
    ("name", "from_h", "until_h"),
    [("this shift", -6, 2), ("last shift", -14, -6), ("yesterday", -36, -12), ("week", -156, 12)],
)
def test_named_periods(name, from_h, until_h):
    times = named_period(name, Calendar(PlantSettings().shifts, UTC), NOON)
    assert times == (NOON + timedelta(hours=from_h), NOON + timedelta(hours=until_h))
