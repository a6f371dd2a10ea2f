"""On Basler's emulator and the simulated PLC."""

import cv2
import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit

from builders import steel_plate
from ringsight.domain.cameras import BaslerSource, FolderSource, SimulatedSource
from ringsight.domain.line_settings import PlcSettings
from ringsight.domain.optics import Checks, RingView, Scale, Zone
from ringsight.domain.recipe import Station
from ringsight.domain.records import EVERYTHING
from ringsight.domain.standard import Override, Rule
from ringsight.files.images import find_images, read_image
from ringsight.files.recipes import load_recipe
from ringsight.line.snapshot import LineState
from ringsight.ui.setup import camera, checks, page, selftest
from ringsight.vision.models import recipe_for_model

SCALE = Scale(x_mm_per_px=0.1, y_mm_per_px=0.1)
TRIANGLE = ((20, 20), (80, 20), (20, 80))


def ring(radius=150):
    frame = np.random.default_rng(0).integers(10, 20, (400, 400)).astype(np.uint8)
    face = cv2.circle(np.zeros_like(frame), (210, 190), radius, 120, -1)
    return frame + cv2.circle(face, (210, 190), radius // 2, 0, -1)


def fill_in(*texts):
    def act(dialog):
        fields = [field for field in dialog.findChildren(QLineEdit) if field.isVisible()]
        for field, text in zip(fields, texts, strict=True):
            field.setText(text)
        dialog.accept_button.click()

    return act


def test_from_an_empty_recipe_to_a_running_line(window, integrator, folder_of, monkeypatch):
    user, context = integrator(window.show_page("setup")), window.context
    draft, machine = user.draft, user.page.machine
    user.page.mode.buttons["line"].click()
    user.type(machine.recipe, "name", "Plates")
    user.pick(machine.recipe, "model", "steel")
    user.wait(lambda: draft.recipe.model == "steel")
    user.pick(machine.plc, "link", "simulated")
    user.type(machine.line, "cycle_s", "0,2")
    user.type(machine.line, "frame_timeout_s", "30")
    user.page.mode.buttons["stations"].click()
    user.tabs.camera.find_button.click()
    user.wait(user.tabs.camera.find_button.isEnabled)
    for number, name in enumerate(("Top", "底面")):
        if number:
            user.tabs.add.click()
        panel = user.tab("camera")
        user.type(panel.station_form, "name", name)
        user.choose(panel.menu, f"0815-000{number}")
        plates = folder_of(str(number), steel_plate(number))
        monkeypatch.setattr(camera, "choose_folder", lambda *_, plates=plates: plates)
        panel.form.fields["path"].choose.click()
        user.pick(panel.form, "pixel_format", "Mono12")
        user.type(panel.form, "exposure_us", "800")
        assert np.array_equal(user.see().frame, steel_plate(number))
        panel = user.tab("scale")
        panel.method.buttons["points"].click()
        user.drag((20, 100), (180, 100))
        user.type(panel.form, "distance_mm", "16", enter=False)
        panel.calibrate.click()
        user.wait(lambda: draft.station.scale)
        assert draft.station.scale.x_mm_per_px == pytest.approx(0.1, rel=0.02)
        panel = user.tab("checks")
        panel.add.click()
        panel.teach_button.click()
        user.wait(lambda: draft.station.checks)
        assert user.see().problem is None
    assert user.page.unfinished()

    user.answer(fill_in("First"), fill_in("Ada", "correct horse", "correct horse"))
    user.page.release_button.click()
    user.wait(lambda: context.line and not user.page.unfinished())
    recipe = context.version.recipe
    assert [station.camera.serial for station in recipe.stations] == ["0815-0000", "0815-0001"]
    assert (context.version.author, recipe.line.cycle_s) == ("Ada", 0.2)

    # The page has the stopped line's cameras, and gives them back at Start.
    user.wait(lambda: all(view.camera == "none" for view in context.snapshot.stations))
    context.line.start()
    user.wait(lambda: context.snapshot.counts.total >= 2)
    assert context.snapshot.counts.passed == context.snapshot.counts.total
    assert user.feed.line_runs and np.array_equal(user.see().frame, steel_plate(1))
    user.tabs.picture.stop.click()
    user.page.mode.buttons["line"].click()
    user.wait(lambda: context.snapshot.state is LineState.STOPPED)
    table = machine.signals.table
    signals = {table.item(n, 0).text(): table.item(n, 1).text() for n in range(table.rowCount())}
    assert int(signals["PartId 2"]) >= 2 and "Connected" in machine.signals.link.text()

    user.page.mode.buttons["stations"].click()
    scratched = folder_of("bad", steel_plate(scratched=True))
    monkeypatch.setattr(camera, "choose_folder", lambda *_: scratched)
    user.tab("camera").form.fields["path"].choose.click()
    user.see()
    user.tab("scale").keep.click()
    user.tab("checks").forget.click()
    user.answer(fill_in("Another camera picture"))
    user.page.release_button.click()
    user.wait(lambda: context.snapshot.version.version == 2)
    window.show_page("live")
    context.line.start()
    user.wait(lambda: context.snapshot.counts.failed)
    assert context.store.log.counts(EVERYTHING).errors == 0


def test_a_video_is_a_source_and_a_faulty_settings_file_is_named(user, tmp_path, monkeypatch):
    video, panel = tmp_path / "parts.avi", user.tabs.camera
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 5, (200, 200), False)
    writer.write(steel_plate())
    writer.release()
    monkeypatch.setattr(camera, "choose_file", lambda *_: video)
    user.choose(panel.menu, "video")
    assert user.see(200).problem is None
    user.draft.edit_station(camera=BaslerSource(serial="0815-0000"))
    panel.form.fields["settings_file"].choose.click()
    user.wait(lambda: "cannot load" in user.feed.notice)
    panel.form.fields["settings_file"].clear.click()
    user.type(panel.form, "size", "３２０ X 240")
    assert user.see().frame.shape == (240, 320)


def test_a_modbus_link_is_set_up_and_overlapping_blocks_are_refused(user):
    form = user.page.machine.plc
    user.pick(form, "link", "modbus")
    user.type(form, "port", "5020")
    user.pick(form, "low_word_first", True)
    user.type(form, "read_address", "90")
    assert "apart" in user.page.banner.label.text()
    assert user.draft.recipe.plc == PlcSettings(host="127.0.0.1", port=5020, low_word_first=True)
    user.pick(form, "link", "none")
    assert user.draft.recipe.plc is None


def test_tiles_masks_and_zones_are_drawn_and_removed(user, watch):
    watch(steel_plate())
    panel, draft = user.tab("view"), user.draft
    panel.pens["rectangle"].click()
    user.drag((180, 170), (10, 30))
    assert draft.view.rectangle == pytest.approx((10, 30, 180, 170), abs=1)
    user.answer(fill_in("Edge"))
    for pen in ("polygon", "mask", "zone"):
        panel.pens[pen].click()
        user.tap(*TRIANGLE, TRIANGLE[0])
    (zone,), (mask,) = draft.station.zones, draft.view.ignore
    assert draft.view.rectangle is None and zone.name == "Edge"
    assert np.allclose([draft.view.polygon, mask, zone.polygon], TRIANGLE, atol=1)
    assert "Nothing to inspect" in user.see().problem
    for left in (2, 1, 0):
        panel.list.setCurrentRow(left)
        panel.remove.click()
        assert panel.list.count() == left
    assert not (draft.view.polygon or draft.view.ignore or draft.station.zones)
    user.page.undo_button.click()
    assert draft.view.polygon


def test_ring_radii_are_dragged_on_the_part_and_its_diameter_gives_the_scale(user, watch):
    watch(ring())
    panel = user.tab("view")
    user.pick(panel.form, "kind", "ring")
    assert user.see().ring == pytest.approx((210, 190, 150), abs=1.5)
    panel.pens["radii"].click()
    user.drag((210 + 147, 190), (210, 190 - 90))
    assert (user.draft.view.inner, user.draft.view.outer) == pytest.approx((0.6, 0.98), abs=0.02)
    panel = user.tab("scale")
    panel.calibrate.click()
    assert "known size" in user.page.banner.label.text()
    user.type(panel.form, "diameter_mm", "30")
    panel.calibrate.click()
    user.wait(lambda: user.draft.station.scale)
    assert user.draft.station.scale.y_mm_per_px == pytest.approx(0.1, rel=0.01)


def test_a_checkerboard_gives_x_and_y_apart(user, watch):
    squares = np.indices((5, 6)).sum(0) % 2 * 200 + 20
    watch(np.pad(np.kron(squares, np.ones((40, 50))), 40, constant_values=220).astype(np.uint8))
    panel = user.tab("scale")
    panel.method.buttons["board"].click()
    user.type(panel.form, "corners", "5x4")
    user.type(panel.form, "square_mm", "2")
    panel.calibrate.click()
    user.wait(lambda: user.draft.station.scale)
    assert tuple(dict(user.draft.station.scale).values()) == pytest.approx((0.04, 0.05), rel=0.01)


def test_taught_checks_catch_a_dim_frame_and_a_black_one_teaches_nothing(
    user, watch, folder_of, monkeypatch
):
    assert watch(steel_plate() // 2).problem is None
    panel, good = user.tab("checks"), folder_of("good", steel_plate(1), steel_plate(2))
    monkeypatch.setattr(checks, "choose_folder", lambda *_: good)
    panel.folder.click()
    user.wait(lambda: user.draft.station.checks)
    taught = user.draft.station.checks
    assert "Too dark" in user.see().problem and "ERROR" in user.tabs.picture.status.text()
    folder_of("good", steel_plate(1), steel_plate(2) * 0)
    panel.folder.click()
    user.wait(user.page.banner.isVisible)
    assert "1.png: Too dark" in user.page.banner.label.text()
    assert user.draft.station.checks == taught


@pytest.mark.parametrize(
    ("change", "doubts"),
    [
        ({"size": (640, 480)}, ["view", "scale", "checks"]),
        ({"serial": "0815-0001"}, ["view", "scale", "checks"]),
        ({"exposure_us": 500}, ["checks"]),
        ({"trigger": "hardware"}, []),
    ],
)
def test_a_camera_change_puts_in_doubt_what_rests_on_it(user, change, doubts):
    source, draft = BaslerSource(serial="0815-0000"), user.draft
    user.page.hide()
    draft.edit_station(camera=source)
    draft.edit_station(scale=SCALE, view=RingView(ignore=[TRIANGLE]))
    draft.edit_station(checks=Checks())
    assert draft.doubts() == []
    draft.edit_station(camera=source.changed(**change))
    assert draft.doubts() == doubts
    draft.add_station()
    draft.move_station_up()
    assert (draft.doubts(0), draft.doubts(1)) == ([], doubts)
    draft.select(1)
    draft.edit_station(camera=source)
    assert draft.doubts() == []


def test_a_doubt_holds_back_the_release_and_the_file_until_it_is_settled(
    user, watch, tmp_path, monkeypatch
):
    path = tmp_path / "line.toml"
    monkeypatch.setattr(page, "choose_save_file", lambda *_: path)
    watch(steel_plate())
    user.draft.edit_station(checks=Checks(min_brightness=50))
    user.pick(user.tab("view").form, "kind", "ring")
    assert user.draft.doubts() == ["checks"] and "⚠" in user.tabs.tabs.tabText(3)
    for action in (user.page.release_button, user.page.save_button):
        user.page.banner.hide()
        action.click()
        assert user.page.banner.isVisible() and "checks" in user.page.banner.label.text()
        assert not user.page.tasks.busy
    user.tab("checks").keep.click()
    user.type(user.tabs.checks.form, "min_evenness", "0.4", enter=False)
    user.page.save_button.click()
    user.wait(lambda: not user.page.unfinished())
    assert load_recipe(path) == user.draft.recipe
    assert user.draft.station.checks == Checks(min_brightness=50, min_evenness=0.4)


@pytest.mark.parametrize(
    ("second", "words"),
    [
        (None, "no camera"),
        (BaslerSource(serial="0815-0000", trigger="hardware"), "earlier station"),
        (BaslerSource(serial="0815-0001"), "hardware trigger"),
    ],
)
def test_a_line_that_cannot_run_is_not_released(user, second, words):
    user.page.hide()
    user.draft.edit_station(camera=BaslerSource(serial="0815-0000", trigger="hardware"))
    user.draft.add_station()
    user.draft.edit_station(camera=second)
    user.draft.select(0)
    user.page.release_button.click()
    assert words in user.page.banner.label.text() and user.draft.index == 1
    assert not user.page.tasks.busy


@pytest.mark.parametrize(
    ("key", "text"),
    [("shots", "0"), ("shots", "1.5"), ("shots", "1,000"), ("shots", ""), ("name", "station_1")],
)
def test_a_faulty_entry_is_named_and_changes_nothing(user, key, text):
    user.tabs.add.click()
    before, form = user.draft.recipe, user.tabs.camera.station_form
    user.type(form, key, text)
    assert form.fields[key].accessibleName() in user.page.banner.label.text()
    assert user.draft.recipe == before
    assert form.fields[key].text() == str(getattr(user.draft.station, key))


def test_overrides_follow_a_renamed_station_and_go_with_their_place(user):
    recipe, draft = recipe_for_model("steel"), user.draft
    label = next(iter(recipe.standard.classes))
    places = [{"station": "top"}, {"zone": "Rim"}]
    overrides = [Override(label=label, score=0.1, **place) for place in places]
    stations = [
        Station(name="Top"),
        Station(name="Side", zones=[Zone(name="Rim", polygon=TRIANGLE)]),
    ]
    draft.start(
        recipe.changed(stations=stations, standard=recipe.standard.changed(overrides=overrides))
    )
    user.type(user.tabs.camera.station_form, "name", "<b>Face</b>")
    assert [o.station for o in draft.recipe.standard.overrides] == ["<b>Face</b>", None]
    draft.select(1)
    user.tabs.remove.click()
    assert [o.station for o in draft.recipe.standard.overrides] == ["<b>Face</b>"]
    assert not user.tabs.remove.isEnabled()


def test_a_station_with_its_own_model_adds_that_models_classes(user):
    before = user.draft.recipe.standard.classes
    user.tabs.add.click()
    user.pick(user.tabs.camera.station_form, "model", "raceway")
    user.wait(lambda: user.draft.station.model == "raceway")
    added = recipe_for_model("raceway").standard.classes
    assert user.draft.recipe.standard.classes == before | added


def test_a_standard_released_meanwhile_is_not_taken_back(user, steel_context):
    user.draft.edit_station(camera=SimulatedSource(size=(128, 128)))
    recipe = steel_context.version.recipe
    stricter = recipe.standard.with_rule(next(iter(recipe.standard.classes)), Rule(score=0.06))
    released = steel_context.store.recipes.release(recipe.changed(standard=stricter), "Why", "Ada")
    steel_context.set_version(released)
    assert user.draft.recipe.standard == stricter and user.draft.station.camera


def test_a_lost_source_leaves_no_old_frame_to_teach_from(user, watch, tmp_path):
    watch(steel_plate())
    user.draft.edit_station(camera=FolderSource(path=str(tmp_path / "absent")))
    assert user.tabs.picture.view.pixels is None and not user.tabs.checks.add.isEnabled()
    user.wait(lambda: "absent" in user.tabs.picture.view.notice)


def test_the_focus_meter_falls_on_a_blurred_frame(user, watch):
    watch(steel_plate(), cv2.GaussianBlur(steel_plate(), (0, 0), 3))
    user.wait(lambda: user.tabs.picture.meter.value() < 50)
    assert user.tabs.picture.histogram.shares.argmax() == pytest.approx(90, abs=2)


def test_captures_pile_up_and_lead_to_review(user, watch, steel_context):
    watch(steel_plate())
    user.draft.edit_station(name="../Top: 1")
    panel, visits = user.tab("capture"), []
    steel_context.navigated.connect(lambda *visit: visits.append(visit))
    assert not panel.review.isEnabled()
    panel.once.click()
    panel.every.click()
    user.wait(lambda: panel.count.text()[-1] not in "01")
    panel.every.click()
    user.wait(lambda: not panel.tasks.busy)
    files = list(find_images(panel.folder))
    assert panel.count.text().endswith(f" {len(files)}")
    assert all(np.array_equal(read_image(file), steel_plate()) for file in files)
    assert panel.folder.parent == steel_context.store.folder / "captures"
    panel.review.click()
    assert visits == [("review", {"folder": panel.folder, "station": "../Top: 1"})]


def test_the_page_locks_with_the_console_and_keeps_its_draft(user, steel_context, engineer):
    engineer(steel_context)
    user.tabs.add.click()
    steel_context.store.accounts.logout()
    steel_context.poll()
    assert user.page.locked.isVisible() and not user.page.release_button.isVisible()
    user.answer(fill_in("Ada", "correct horse"))
    user.page.log_in.click()
    assert user.page.release_button.isVisible() and len(user.draft.recipe.stations) == 2


def test_an_emulated_camera_shows_large_images_whole(user, folder_of, monkeypatch):
    user.draft.edit_station(camera=BaslerSource(serial="0815-0000"))
    wide = folder_of("wide", np.tile(steel_plate(), (1, 6)))
    monkeypatch.setattr(camera, "choose_folder", lambda *_: wide)
    user.tabs.camera.form.fields["path"].choose.click()
    assert user.see().frame.shape == (200, 1200)


def test_the_self_test_runs_from_the_page(user, monkeypatch):
    monkeypatch.setattr(selftest, "PARTS", 3)
    card = user.page.machine.selftest
    card.start.click()
    user.wait(card.outcome.label.text)
    assert card.outcome.label.text().startswith("The self-test passed. 3 parts")


def test_a_model_and_its_folder_begin_a_new_recipe(user, folder_of):
    user.page.open(model="steel", folder=folder_of("plates", steel_plate()))
    assert user.see(200).problem is None
    assert (user.draft.recipe.name, user.draft.recipe.model) == ("steel 1", "steel")
    assert user.draft.recipe.number != user.draft.context.version.recipe.number
