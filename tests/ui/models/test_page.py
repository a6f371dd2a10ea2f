import json
import shutil

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication

from labelled import put, spotted_folder, steel_folder
from ringsight.offline.labels import LabelOptions
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Run, Status
from ringsight.ui.models import page as page_module
from ringsight.ui.models.evaluate_dialog import Trial
from ringsight.ui.models.page import ModelsPage
from ringsight.vision.models import installed_models

PATIENCE_MS = 280_000


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def page(context, show, until):
    shown = show(ModelsPage(context))
    until(lambda: shown.list.count())
    return shown


def cells(table):
    rows, columns = range(table.rowCount()), range(table.columnCount())
    return {table.item(r, 0).text(): [table.item(r, c).text() for c in columns][1:] for r in rows}


def test_the_survey_follows_the_users_choices(page, tmp_path, until):
    page.open(folder=spotted_folder(tmp_path / "rings", 15))
    new, card = page.new, page.new.card
    until(lambda: new.survey)
    assert cells(card.table) == {"Spot": ["8", "2", "18 × 18", "18 × 18"]}
    assert "no label file: 5" in card.notes.toPlainText()
    new.rename("spot", "dent")
    until(lambda: new.survey)
    assert new.request().labels.renames == {"spot": "dent"}
    card.table.selectRow(0)
    card.good.click()
    until(lambda: new.survey)
    assert not new.start_button.isEnabled()
    put(tmp_path / "rings" / "1.xml", "<annotation>")
    card.reset.click()
    until(lambda: new.survey)
    assert "1.xml, line 1" in card.notes.toPlainText()
    assert not new.start_button.isEnabled()


def test_the_form_stays_when_the_list_gains_the_focus(page, tmp_path, until, qtbot):
    page.open(folder=spotted_folder(tmp_path / "rings", 6))
    focus = QFocusEvent(QEvent.Type.FocusIn, Qt.FocusReason.OtherFocusReason)
    QApplication.sendEvent(page.list, focus)
    assert page.chosen is None
    first = page.list.visualItemRect(page.list.item(0)).center()
    qtbot.mouseClick(page.list.viewport(), Qt.MouseButton.LeftButton, pos=first)
    until(page.model_view.isVisible)


def test_training_starts_stops_resumes_and_ends_with_the_page(page, tmp_path, until):
    page.open(folder=spotted_folder(tmp_path / "rings", 6))
    until(lambda: page.new.survey)
    page.new.name.setText("steel")
    page.new.start_button.click()
    assert "already" in page.new.banner.label.text()
    page.new.name.setText("rings")
    page.new.start_button.click()
    until(page.run_view.stop.isVisible)
    assert page.unfinished()
    page.run_view.stop.click()
    until(page.run_view.resume.isVisible)
    assert not page.unfinished()
    assert not page.run_view.banner.isVisible()
    page.run_view.resume.click()
    until(page.run_view.stop.isVisible)
    page.shutdown()
    assert not page.trainings.busy
    assert [run.request.name for run in Run.unfinished()] == ["rings"]


def test_a_run_of_another_process_is_watched(page, tmp_path, until, monkeypatch):
    run = Run.create(Request(data=[tmp_path], name="<b>rings", out=tmp_path / "model"))
    rows = [{"epoch": n, "seconds": 600 * n, "done": n / 10, "box_loss": 3 / n} for n in (1, 2)]
    view = page.run_view
    with run.held():
        run.report(Status(stage="train"))
        put(run.folder / "progress.jsonl", "\n".join(map(json.dumps, rows)))
        page.choose(run)
        until(view.stop.isVisible)
        assert view.left.value.text() == "1 h 20 min"
        assert view.curves.lines["box_loss"].getData()[1].tolist() == [3, 1.5]
        view.stop.click()
        assert (run.folder / "stop").exists()
        run.report(Status(stage="train", error="The disk is full"))
    until(view.banner.isVisible)
    assert view.banner.label.text() == "The disk is full"
    monkeypatch.setattr(page_module, "confirm", lambda *_, **__: True)
    view.delete.click()
    until(page.model_view.isVisible)
    assert not run.folder.exists()


def test_a_run_that_ends_gives_way_to_its_model(page, context, tmp_path, home, until):
    run = Run.create(Request(data=[tmp_path], name="rings", out=home / "models" / "rings"))
    page.choose(run)
    until(page.run_view.isVisible)
    shutil.copytree(installed_models()["steel"], run.request.out)
    run.report(Status(stage="done"))
    until(lambda: page.model_view.isVisible() and page.model_view.model.folder.name == "rings")
    assert page.list.currentItem().text() == "rings"
    asked = []
    context.navigated.connect(lambda *where: asked.append(where))
    page.model_view.new_action.trigger()
    assert asked == [("setup", {"model": "rings", "folder": tmp_path})]


def test_two_models_are_evaluated_and_a_mistake_is_explained(page, tmp_path, until):
    steel, view = installed_models()["steel"], page.model_view
    page.choose(steel)
    until(lambda: view.model and view.model.folder == steel.resolve())
    view.evaluate(Trial((view.model.folder,) * 2, steel_folder(tmp_path), LabelOptions()))
    until(view.figures.isVisible)
    assert cells(view.figures.totals)["Escapes"] == ["1 of 3", "1 of 3"]
    assert cells(view.figures.classes)["Scratches"][2] == "+0.0"
    view.open_tab(view.confusion)
    assert not view.grab().isNull()
    assert view.confusion.charts[0].counts[:-1].sum() == 3
    gallery = view.mistakes.charts[0].list
    assert gallery.item(0).text() == "Escape"
    gallery.itemClicked.emit(gallery.item(0))
    until(lambda: view.explain.maps.pixels is not None)
    assert view.explain.caption.text() == "steel · 4.png"
    view.explain.open_image(view.model, tmp_path / "2.png")
    until(lambda: view.explain.heat.pixels is not None)
    assert view.explain.heat.pixels.std(2).max() > 10


def test_a_bad_import_and_a_damaged_model_give_messages(page, tmp_path, home, until, errors):
    page.import_file(put(tmp_path / "best.pt", "text"), "best")
    until(lambda: errors)
    assert "not a PyTorch checkpoint" in errors[0]
    page.choose(put(home / "models" / "torn" / "manifest.json", "{").parent)
    until(lambda: "manifest.json" in page.notice.text.text())
    assert page.notice.isVisible()
