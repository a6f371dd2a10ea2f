from datetime import UTC, datetime

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from builders import detection, shot, steel_plate
from ringsight.domain.inspection import Inspection, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.optics import Scale
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Rule, Standard
from ringsight.files.recipes import save_recipe
from ringsight.offline.labels import read_labelled
from ringsight.offline.labels.stations import Stations
from ringsight.store.reviews import Corrections
from ringsight.ui.image.marks import MarkKind

PASS, FAIL, ERROR = Verdict


def verdicts(page):
    return [item.finding and item.finding.verdict for item in page.browser.grid.items]


def test_a_folder_is_judged_corrected_by_keys_and_left_as_it_was(
    steel_context, folder, open_page, press
):
    (folder / "sub" / "damaged.png").write_bytes(b"no image")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    page = open_page(steel_context, folder=folder)
    assert verdicts(page) == [PASS, FAIL, PASS, ERROR]

    press(page, "Return")
    assert page.editor.verdicts.badge.verdict is FAIL
    assert page.editor.viewer.view.marks[0].kind is MarkKind.REJECT
    press(page, "G", "B", "G")
    assert "damaged" in page.editor.viewer.view.notice
    with Corrections() as corrections:
        given = [(c.machine, c.bad) for c in corrections.all().values()]
    assert given == [(PASS, False), (FAIL, False), (PASS, True)]
    assert "Escapes 1  ·  False rejects 1" in page.browser.counts.text()

    press(page, "Ctrl+Z")
    assert page.browser.grid.current.name == "sub/c.JPG"
    assert "Reviewed 2" in page.browser.counts.text()
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_a_release_is_followed_and_the_heat_map_comes_and_goes(
    steel_context, folder, open_page, press, settle
):
    page = open_page(steel_context, folder=folder)
    viewer = page.editor.viewer
    press(page, "Right", "H")
    assert viewer.view.pixels.shape == (200, 200, 3)
    press(page, "H")
    assert viewer.view.pixels is viewer.pixels

    recipe = steel_context.version.recipe
    loose = Standard(classes=dict.fromkeys(recipe.standard.classes, Rule(score=1)))
    version = steel_context.store.recipes.release(recipe.changed(standard=loose), "Loose", "Ada")
    steel_context.set_version(version)
    settle(page)
    assert verdicts(page) == [PASS] * 3
    assert page.browser.grid.position == 1

    went = []
    steel_context.navigated.connect(lambda *where: went.append(where))
    page.tune_action.trigger()
    assert went == [("tune", {"folder": folder, "station": recipe.stations[0].name})]


def test_a_broken_model_gives_a_message_and_no_verdict(context, home, folder, open_page):
    (home / "models" / "broken").mkdir(parents=True)
    (home / "models" / "broken" / "manifest.json").write_text("{")
    page = open_page(context, "model:broken", folder=folder)
    assert "manifest.json" in page.banner.label.text()
    assert verdicts(page) == []


def test_a_dropped_folder_can_be_cancelled_and_taken_up_again(context, folder, open_page, settle):
    page = open_page(context, "none")
    page.runner.advanced.disconnect()
    start = page.runner.start
    page.runner.start = lambda review: (start(review), page.runner.progress.cancel_button.click())
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(folder))])
    action, button = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton
    page.dropEvent(QDropEvent(QPointF(), action, dropped, button, Qt.KeyboardModifier.NoModifier))
    settle(page)
    assert page.browser.review.done == 0

    page.runner.resume_button.click()
    settle(page)
    assert (page.browser.review.done, len(page.browser.grid.items)) == (3, 3)
    assert not page.runner.isVisible()


def test_an_empty_or_missing_folder_says_so(context, tmp_path, open_page, settle):
    page = open_page(context, "none", folder=tmp_path)
    assert "no JPEG" in page.banner.label.text()
    assert page.stack.currentWidget() is page.empty
    page.open(folder=tmp_path / "gone")
    settle(page)
    assert "Cannot list" in page.banner.label.text()


def test_a_reviewed_image_stays_in_a_filtered_list_and_a_filter_takes_no_verdict_keys(
    context, folder, open_page, press, settle
):
    page = open_page(context, "none", folder=folder)
    filters, grid = page.browser.filters, page.browser.grid
    filters.show_box.setCurrentText("Unreviewed")
    settle(page)
    press(page, "G")
    assert (len(grid.items), grid.position) == (3, 1)

    filters.score_box.setFocus()
    press(page, "B", "Return")
    filters.order_box.setCurrentIndex(1)
    settle(page)
    assert [item.path.stem for item in grid.items] == ["b <b>划痕", "c"]


def test_train_on_these_leads_to_the_models_page(context, folder, open_page, press, settle, qtbot):
    page = open_page(context, "none", folder=folder)
    press(page, "G", "G")
    with qtbot.waitSignal(context.navigated, timeout=60_000) as went:
        page.handing_on.train()
    assert went.args[0] == "models"
    assert [sample.bad for sample in read_labelled(went.args[1]["folder"]).samples] == [False] * 2


def test_logged_parts_keep_the_lines_verdict(steel_context, open_page, press):
    store, version = steel_context.store, steel_context.version
    shots = (shot(detection(), station=version.recipe.stations[0].name),)
    part = Inspection(
        7, datetime.now(UTC), shots, judge(shots, version.standard), version.id, False
    )
    kept, lost = store.log.record(part, [steel_plate()]), store.log.record(part)
    store.images.flush()
    page = open_page(steel_context, parts=[kept, lost])
    assert verdicts(page) == [FAIL]
    assert "no image of them was kept: 1" in page.banner.label.text()
    press(page, "G")
    with Corrections() as corrections:
        assert corrections.logged_truths() == {kept: False}


def two_stations(context):
    scale = Scale(x_mm_per_px=0.1, y_mm_per_px=0.1)
    stations = (Station(name="Top"), Station(name="Side/2", scale=scale))
    recipe = context.version.recipe.changed(stations=stations)
    context.set_version(context.store.recipes.adopt(recipe))
    return stations


def trained_on(page, qtbot):
    with qtbot.waitSignal(page.context.navigated, timeout=60_000) as went:
        page.handing_on.train()
    return read_labelled(went.args[1]["folder"]).usable()


def test_the_station_that_took_the_images_judges_them_and_training_follows(
    steel_context, folder, open_page, press, qtbot
):
    side = two_stations(steel_context)[1]
    page = open_page(steel_context, folder=folder, station=side.name)
    press(page, "G")
    assert [Stations().of(sample.path) for sample in trained_on(page, qtbot)] == [side]


def test_a_station_that_is_not_released_judges_nothing(steel_context, folder, open_page):
    assert verdicts(open_page(steel_context, folder=folder, station="Bore")) == [None] * 3


def test_a_folders_own_recipe_judges_it_and_one_that_fits_no_image_is_not_trained_under(
    steel_context, folder, open_page, press, qtbot
):
    ring = Station(name="Face", view={"kind": "ring"}, checks={"frame_size": (9, 9)})
    save_recipe(folder / "recipe.toml", Recipe(name="Rings", model="steel", stations=(ring,)))
    page = open_page(steel_context, folder=folder)
    assert verdicts(page) == [ERROR] * 3
    qtbot.waitUntil(lambda: "Judge by" in page.banner.label.text())
    press(page, "G")
    assert [Stations().of(sample.path).view for sample in trained_on(page, qtbot)] == [None]


def test_logged_frames_are_trained_on_under_their_own_stations(
    steel_context, open_page, press, qtbot
):
    top, side = two_stations(steel_context)
    store, version = steel_context.store, steel_context.version
    shots = (shot(station=top.name), shot(detection(), station=side.name))
    part = Inspection(
        7, datetime.now(UTC), shots, judge(shots, version.standard), version.id, False
    )
    key = store.log.record(part, [steel_plate(0), steel_plate(1)])
    store.images.flush()
    page = open_page(steel_context, parts=[key])
    assert page.editor.verdicts.reason.text() == "No defect beyond the standard in this frame"
    press(page, "Return", "Return")
    found = [(Stations().of(sample.path), sample.bad) for sample in trained_on(page, qtbot)]
    assert found == [(top, False), (side, True)]
