"""The real window, line, log and steel model, worked as an operator would."""

import shutil

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from ringsight.domain.inspection import Purpose, Verdict
from ringsight.domain.records import EVERYTHING, PartFilter
from ringsight.line.snapshot import LineState
from ringsight.ui.context import Context
from ringsight.ui.image.marks import MarkKind
from ringsight.ui.theme import colours
from ringsight.ui.window import MainWindow


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def touch(qtbot):
    return lambda widget: qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


@pytest.fixture
def run(window, until):
    def opened(recipe):
        window.context.open_recipe(lambda: recipe)
        until(lambda: window.top_bar.state.text() == "RUNNING")
        return window.pages["live"]

    return opened


def answer(fill=lambda dialog: None):
    """Fills in and accepts the next dialog."""

    def act():
        dialog = QApplication.activeModalWidget()
        fill(dialog)
        dialog.accept_button.click()

    QTimer.singleShot(0, act)


def stop(window, touch, until):
    touch(window.pages["live"].controls.stop)
    until(lambda: window.context.snapshot.state is LineState.STOPPED)


def test_from_start_to_a_logged_fail(window, store, plates, run, until, touch):
    live = run(plates(False, True, False, False))
    until(lambda: live.verdict.badge.verdict is Verdict.FAIL)
    stop(window, touch, until)

    assert window.top_bar.simulated.isVisible()
    assert window.top_bar.engine.text().startswith(("CPU", "CUDA"))
    verdicts = [tile.badge.verdict for tile in live.grid.tiles]
    assert verdicts == [Verdict.PASS, Verdict.FAIL, Verdict.PASS, Verdict.PASS]
    assert all(tile.uncalibrated.isVisible() for tile in live.grid.tiles)
    assert MarkKind.REJECT in [mark.kind for mark in live.grid.tiles[1].view.marks]
    assert live.reject.facts["place"][1].text() == "Side 2"
    assert live.reject.crop.pixels is not None
    rows = store.log.find(EVERYTHING)
    assert {(row.verdict, row.station, row.simulated) for row in rows} == {("FAIL", "Side 2", True)}
    until(lambda: live.figures.failed.value.text() == str(len(rows)))
    assert live.figures.yield_.value.text() == "0.0 %"

    asked = []
    window.context.navigated.disconnect()
    window.context.navigated.connect(lambda *what: asked.append(what))
    touch(next(iter(live.strip.thumbnails.values())))
    assert asked == [("history", {"part": rows[0].id})]

    touch(live.controls.start)
    until(lambda: store.log.counts(EVERYTHING).failed > len(rows))


def test_counts_and_the_lot_survive_a_restart(window, store, plates, run, until, touch):
    recipe = plates(False)
    live = run(recipe)
    answer(lambda dialog: dialog.findChild(QLineEdit).setText(" A&B 7 "))
    touch(live.controls.lot)
    in_lot = PartFilter(lot="A&B 7", simulated=True)
    until(lambda: store.log.counts(in_lot).passed >= 2)
    stop(window, touch, until)
    assert live.verdict.badge.property("tone") is None, "an old PASS must not look like a new one"
    window.close_now()

    again = MainWindow(Context(store))
    try:
        again.show()
        again.context.open_recipe(lambda: recipe)
        live, before = again.pages["live"], store.log.counts(in_lot).passed
        until(lambda: live.figures.passed.value.text() not in ("–", "0"))
        assert int(live.figures.passed.value.text()) >= before
        until(lambda: live.controls.lot.text() == "A&&B 7")
    finally:
        again.close_now()
        again.deleteLater()


def test_in_manual_a_touch_inspects_one_frame(window, store, plates, run, until, touch):
    live = run(plates(False, True, plc={"simulated": True}))
    assert window.top_bar.plc.text() == "PLC ok"
    touch(live.controls.manual)
    until(lambda: window.top_bar.mode.text() == "MANUAL")
    until(lambda: window.context.snapshot.state is LineState.STOPPED)
    touch(live.grid.tiles[1].view)
    by_hand = PartFilter(simulated=True, purpose=Purpose.MANUAL)
    until(lambda: live.verdict.part.text() == "Manual")
    assert [row.verdict for row in store.log.find(by_hand)] == [Verdict.FAIL]


def test_a_bad_master_that_passes_raises_an_alarm_and_lists_the_suspects(
    window, store, plates, run, until, touch
):
    live = run(plates(False))
    until(lambda: store.log.counts(EVERYTHING).passed)
    answer()
    touch(live.controls.challenge)
    until(live.challenge.suspects.isVisible)
    assert "master 1 should be FAIL and was PASS" in live.challenge.label.text()
    assert "Challenge parts" in window.alarm_bar.what.text()
    assert window.alarm_bar.cure.text().startswith("Hold the parts")

    asked = []
    window.context.navigated.disconnect()
    window.context.navigated.connect(lambda page, what: asked.append(what["filter"]))
    touch(live.challenge.suspects)
    assert store.log.counts(asked[0]).passed > 0
    touch(window.alarm_bar.acknowledge)
    until(window.alarm_bar.isHidden)


def test_a_lost_camera_shows_on_its_station_and_in_the_alarm_bar(window, plates, run, until):
    recipe = plates(False, False)
    live = run(recipe)
    shutil.rmtree(recipe.stations[1].camera.path)
    until(lambda: window.top_bar.state.text() == "NOT READY")
    until(lambda: "Camera lost" in live.grid.tiles[1].view.notice)
    assert live.grid.tiles[1].property("tone") == "error"
    assert window.alarm_bar.isVisible()
    assert window.top_bar.tower.tower.red

    def read_the_list():
        dialog = QApplication.activeModalWidget()
        inks.append(dialog.title.palette().windowText().color().name())
        dialog.reject()

    inks = []
    QTimer.singleShot(0, read_the_list)
    window.alarm_bar.details.click()
    assert inks == [colours().text]


def test_a_release_takes_effect_while_the_line_runs(window, plates, run, until):
    live = run(recipe := plates(True))
    until(lambda: live.verdict.badge.verdict is Verdict.FAIL)
    rules = {name: rule.changed(score=1) for name, rule in recipe.standard.classes.items()}
    window.context.release(recipe.changed(standard={"classes": rules}), "Accept everything")
    until(lambda: live.verdict.badge.verdict is Verdict.PASS)
    assert window.top_bar.recipe.text() == "Plates · v2"
    assert window.context.version.version == 2


def test_a_recipe_that_cannot_run_leaves_the_stopped_line_stopped(
    window, plates, run, until, touch
):
    run(recipe := plates(False))
    stop(window, touch, until)
    blind = recipe.changed(name="Blind", stations=[{"name": "No camera"}])
    window.context.open_recipe(lambda: blind)
    until(lambda: "Blind" in window.alarm_bar.what.text())
    until(lambda: window.context.version.recipe == recipe)
    assert not window.context.snapshot.started


def test_the_theme_changes_while_the_line_runs_on(window, store, plates, run, until):
    run(plates(False))
    window.set_preference("theme", "light")
    before = store.log.counts(EVERYTHING).passed
    until(lambda: window.pages["live"].verdict.badge.verdict is Verdict.PASS)
    until(lambda: store.log.counts(EVERYTHING).passed > before)
    until(lambda: store.settings.recall("theme") == "light")
    assert window.grab().toImage().pixelColor(5, 500).name() == "#ffffff"


@pytest.mark.parametrize("after_ms", [0, 30, 300])
def test_it_closes_cleanly_at_any_moment(window, store, plates, qtbot, after_ms):
    recipe = plates(False, True)
    window.context.open_recipe(lambda: recipe)
    qtbot.wait(after_ms)
    assert window.close()
    qtbot.wait(20)
    line = window.context.line
    assert line is None or line.snapshot().state is LineState.CLOSED
