import shutil
from datetime import UTC, datetime

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox

from builders import detection, shot, steel_plate
from ringsight.domain.inspection import Inspection
from ringsight.domain.judging import judge
from ringsight.domain.optics import Scale
from ringsight.domain.recipe import Station
from ringsight.domain.standard import Rule
from ringsight.files.images import write_image
from ringsight.offline.tuning.curves import with_score
from ringsight.offline.tuning.editing import with_model
from ringsight.ui.tune.page import TunePage
from ringsight.ui.tune.pictures import PartDialog
from ringsight.ui.tune.release import ChangeTable
from ringsight.vision.models import open_model, recipe_for_model, save_model

SCRATCHES = ("scratches", None, None)
SLOW = {"timeout": 120_000}


@pytest.fixture
def recipe():
    scale = Scale(x_mm_per_px=0.01, y_mm_per_px=0.01)
    steel = recipe_for_model("steel")
    return steel.changed(
        stations=tuple(Station(name=name, scale=scale) for name in ("Top", "Bore")),
        standard=steel.standard.with_rule("scratches", Rule(score=0.3)),
    )


@pytest.fixture
def page(context, recipe, show):
    context.set_version(context.store.recipes.adopt(recipe))
    made = show(TunePage(context))
    made.limits.choose(SCRATCHES)
    return made


@pytest.fixture
def answer(qtbot):
    """Clicks a button, and has `act` work the dialog that it opens."""

    def click(button, act):
        problems = []

        def work():
            dialog = QApplication.activeModalWidget()
            try:
                act(dialog)
            except BaseException as problem:
                problems.append(problem)
                dialog.reject()

        assert button.isEnabled()
        QTimer.singleShot(0, work)
        button.click()
        if problems:
            raise problems[0]

    return click


@pytest.fixture
def folder(tmp_path):
    for seed in range(3):
        write_image(tmp_path / "NG" / f"{seed}.png", steel_plate(seed, scratched=True))
        write_image(tmp_path / "OK" / f"{seed}.png", steel_plate(seed))
    write_image(tmp_path / "new.png", steel_plate(7))
    return tmp_path


def sign(dialog, reason="Oil marks"):
    assert not dialog.accept_button.isEnabled()
    dialog.author.setText("Ada")
    if not dialog.reason.text():
        dialog.reason.setText(reason)
    dialog.accept_button.click()


def settle(qtbot, page):
    session = page.session
    qtbot.waitUntil(lambda: session.up_to_date and not session.gathering, **SLOW)
    return session.comparison


def log(context, *found, frame=None):
    shots, version = (shot(*found),), context.version
    judgement = judge(shots, version.standard)
    part = Inspection(1, datetime.now(UTC), shots, judgement, version.id, simulated=False)
    context.store.log.record(part, [frame])


def test_a_picture_closes_once_its_verdicts_are_an_earlier_drafts(page, folder, qtbot):
    page.open(folder)
    settle(qtbot, page)
    strip = page.evidence.strip
    for label in page.session.classes:
        page.session.set_standard(with_score(page.session.standard, label, 1))
    settle(qtbot, page)
    assert (strip.which.current, len(strip.parts.numbers) >= 3) == ("flipped", True)
    strip.view.clicked.emit(strip.parts.index(0))
    qtbot.waitUntil(lambda: strip.findChild(PartDialog) is not None, **SLOW)
    page.session.discard()
    settle(qtbot, page)
    assert not any(dialog.isVisible() for dialog in strip.findChildren(PartDialog))


def test_limits_are_released_without_evidence_and_persist(page, context, recipe, answer, qtbot):
    assert not page.release_button.isEnabled()
    page.limits.fields["score"].slider.setValue(60)
    box = page.limits.fields["length_mm"].box
    box.selectAll()
    qtbot.keyClicks(box, "0,5")
    assert page.unfinished()
    assert context.version.version == 1
    answer(page.release_button, sign)
    qtbot.waitUntil(lambda: context.version.version == 2, **SLOW)
    restarted = context.store.recipes.adopt(recipe)
    assert restarted.standard.base_rule("scratches") == Rule(score=0.6, length_mm=0.5)
    assert (restarted.author, restarted.reason) == ("Ada", "Oil marks")
    assert page.unfinished() is None


def test_an_override_is_added_edited_and_removed(page, answer):
    def choose_bore(dialog):
        dialog.findChild(QComboBox).setCurrentText("Bore")
        dialog.accept()

    answer(page.limits.add_button, choose_bore)
    page.limits.fields["allowed"].slider.setValue(2)
    rule = page.session.standard.rule
    assert [rule("scratches", station, None)[0].allowed for station in ("Top", "Bore")] == [0, 2]
    page.limits.fields["allowed"].own.click()
    assert page.session.standard.overrides[0].allowed is None
    page.limits.remove_button.click()
    assert (page.session.standard.overrides, page.limits.place) == ((), SCRATCHES)


def test_a_roll_back_is_a_new_version(page, context, recipe, answer, qtbot):
    looser = recipe.changed(standard=with_score(recipe.standard, "scratches", 0.9))
    context.set_version(context.store.recipes.release(looser, "Trial", "Ada"))
    page.mode.buttons["versions"].click()
    versions = page.versions
    qtbot.waitUntil(lambda: versions.table.rowCount() == 2, **SLOW)
    assert [versions.changes.item(0, n).text() for n in (1, 2, 3)] == ["0.30", "0.90", "▲ Looser"]
    versions.table.selectRow(1)
    answer(versions.roll_back_button, lambda dialog: dialog.reject())
    assert page.session.changes == []
    answer(versions.roll_back_button, sign)
    qtbot.waitUntil(lambda: versions.table.rowCount() == 3, **SLOW)
    assert (context.version.recipe, context.version.reason) == (recipe, "Roll back to v1")


def test_edits_outlast_a_change_of_recipe(page, context, recipe):
    first = context.version
    page.limits.fields["score"].slider.setValue(60)
    context.set_version(context.store.recipes.adopt(recipe.changed(name="Other")))
    assert page.session.changes == []
    context.set_version(first)
    context.set_version(context.store.recipes.release(recipe.changed(number=7), "Number", "Ada"))
    assert [(change.key, change.after) for change in page.session.changes] == [("score", 0.6)]


def test_dragging_on_the_log_shows_the_yield_and_the_flips(page, context, qtbot):
    for length_mm in (0.2, 0.4, 1.5, 2.0):
        log(context, detection("scratches", 0.8, length_mm), frame=steel_plate(0, True))
    log(context)
    context.store.images.flush()
    page.open_log(1, "The last hour")
    settle(qtbot, page)
    assert page.evidence.figures.passed.value.text() == "20.0 %"
    assert not page.suggest_button.isEnabled()

    plot = page.evidence.sizes.plot
    qtbot.wait(50)
    start, end = (
        plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(0.6, mm))) for mm in (0, 1)
    )
    qtbot.mouseMove(plot.viewport(), start)
    qtbot.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=start)
    for point in ((start + end) / 2, end):
        qtbot.wait(30)  # pyqtgraph drops moves that come faster than it draws.
        qtbot.mouseMove(plot.viewport(), point)
    qtbot.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=end)
    assert page.limits.fields["length_mm"].box.value() == pytest.approx(1, abs=0.1)
    assert settle(qtbot, page).flipped.tolist() == [0, 1]
    assert page.evidence.figures.passed.value.text() == "60.0 %"

    strip = page.evidence.strip
    qtbot.waitUntil(lambda: 0 in strip.parts.pictures, **SLOW)
    assert not strip.parts.pictures[0][1].isNull()
    strip.view.clicked.emit(strip.parts.index(0))
    qtbot.waitUntil(lambda: strip.findChild(PartDialog) is not None, **SLOW)
    dialog = strip.findChild(PartDialog)
    qtbot.waitUntil(lambda: dialog.view.pixels is not None, **SLOW)
    dialog.close()


def test_parts_logged_under_another_view_are_left_out(page, context, recipe, qtbot):
    log(context)
    unscaled = recipe.changed(stations=(Station(name="Top"),))
    context.set_version(context.store.recipes.release(unscaled, "New lens", "Ada"))
    page.open_log(1, "The last hour")
    settle(qtbot, page)
    assert "no part" in page.empty.text.text()
    log(context)
    page.open_log(1, "The last hour")
    assert settle(qtbot, page).after.rejected.total == 1
    assert "1 from an earlier model or view, left out" in page.evidence.notes.text()


def test_a_folder_gives_escapes_and_a_suggestion(page, folder, answer, qtbot):
    page.open(folder=folder)
    page.limits.fields["score"].slider.setValue(100)
    for label in page.session.standard.classes:
        page.session.set_standard(with_score(page.session.standard, label, 1))
    settle(qtbot, page)
    assert page.evidence.figures.escapes.detail.text().startswith("3 of 3 missed")
    assert "3 good · 1 unlabelled, counted in the yield only" in page.evidence.notes.text()
    page.evidence.unlabelled_good.click()
    settle(qtbot, page)
    assert "4 good · 1 unlabelled, counted as good" in page.evidence.notes.text()

    def use(dialog):
        qtbot.waitUntil(dialog.accept_button.isEnabled, **SLOW)
        assert "too small" in dialog.banner.label.text()
        dialog.accept_button.click()

    answer(page.suggest_button, use)
    settle(qtbot, page)
    assert page.evidence.figures.escapes.detail.text() == "0 of 3 missed: under 63.2 %"


def test_a_new_model_shows_its_flips_before_it_is_released(
    page, context, folder, home, answer, qtbot
):
    steel = open_model("steel")
    picky = steel.manifest.changed(checks=steel.manifest.checks.changed(min_brightness=200))
    save_model(home / "models" / "picky", picky, steel.weights.read_bytes())
    shutil.rmtree(folder / "OK")
    page.open(folder=folder, model="picky")
    qtbot.waitUntil(lambda: page.session.draft.model == "picky", **SLOW)
    assert len(settle(qtbot, page).flipped) == 4
    assert page.evidence.strip.parts.index(0).data().startswith("ERROR")

    def check_and_sign(dialog):
        assert "Of 4 parts tried" in dialog.effect.text()
        sign(dialog)

    answer(page.release_button, check_and_sign)
    qtbot.waitUntil(lambda: context.version.recipe.model == "picky", **SLOW)


def test_without_a_recipe_it_says_so(context, show):
    page = show(TunePage(context))
    assert not page.folder_button.isEnabled()
    assert "Open a recipe" in page.release_button.toolTip()


def test_the_classes_that_a_new_model_lacks_are_listed_first_as_looser(steel_context, show):
    version, table = steel_context.version, show(ChangeTable())
    table.show_changes(version.recipe, with_model(version.recipe, "raceway"), "v1", "New")
    rows = [[table.item(row, n).text() for n in range(4)] for row in range(table.rowCount())]
    assert [row[1:] for row in rows[:6]] == [["Looked for", "Ignored", "▲ Looser"]] * 6
    assert rows[6:] == [
        ["Model", "steel", "raceway", ""],
        ["Pitting", "Ignored", "Looked for", "▼ Stricter"],
    ]
