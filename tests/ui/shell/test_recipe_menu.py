import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QComboBox

from builders import steel_plate
from ringsight.domain.errors import RingsightError
from ringsight.files.images import write_image
from ringsight.ui.context import is_production
from ringsight.ui.shell import recipe_menu
from ringsight.vision.models import open_model, save_model

WAIT_MS = 60_000


def choose(menu, text):
    menu.fill()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()


def test_a_folder_is_replayed_on_four_stations(window, qtbot, tmp_path, monkeypatch):
    write_image(tmp_path / "钢板" / "A.PNG", steel_plate())
    monkeypatch.setattr(recipe_menu, "choose_folder", lambda *_: tmp_path / "钢板")

    def pick_steel():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QComboBox).setCurrentText("steel")
        dialog.accept()

    QTimer.singleShot(0, pick_steel)
    choose(window.recipe_menu, "Replay a folder")
    live = window.pages["live"]
    qtbot.waitUntil(lambda: live.verdict.badge.verdict == "PASS", timeout=WAIT_MS)
    assert len(live.grid.tiles) == 4
    window.recipe_menu.fill()
    assert window.recipe_menu.actions()[-1].text() == "钢板 (steel) · v1"


def test_a_folder_without_images_is_refused(tmp_path):
    with pytest.raises(RingsightError, match="holds no JPEG"):
        recipe_menu.folder_recipe(tmp_path, "steel")


@pytest.mark.parametrize("part", ["bearing", "gear"])
def test_the_demonstrations_touch_no_real_device(part):
    assert not is_production(recipe_menu.demo_recipe(part))


def test_a_faulty_recipe_file_is_explained_beside_the_recipe_menu(
    window, qtbot, tmp_path, monkeypatch
):
    path = tmp_path / "line.toml"
    path.write_text('name = "A"\nmodel = "nowhere"\n[[station]]\nname = "Top"\n')
    monkeypatch.setattr(recipe_menu, "choose_file", lambda *_: path)
    choose(window.recipe_menu, "Open a recipe file")
    live = window.pages["live"]
    qtbot.waitUntil(lambda: "no model 'nowhere'" in live.empty.text.text(), timeout=WAIT_MS)
    assert live.choose.isVisible()


def test_weights_that_do_not_load_are_explained_beside_the_recipe_menu(window, qtbot, tmp_path):
    save_model(tmp_path / "broken", open_model("steel").manifest, b"not weights")
    write_image(tmp_path / "plate.png", steel_plate())
    recipe = recipe_menu.folder_recipe(tmp_path, str(tmp_path / "broken"))
    window.context.open_recipe(lambda: recipe)
    live = window.pages["live"]
    qtbot.waitUntil(lambda: "broken" in live.empty.text.text(), timeout=WAIT_MS)
    assert live.choose.isVisible()
    assert window.top_bar.state.text() == "NOT READY"
