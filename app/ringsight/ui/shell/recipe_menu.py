"""Choosing what the line runs: a released recipe, a demonstration, a file or a folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from ringsight.domain.cameras import FolderSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import Recipe, RecipeVersion, Station
from ringsight.files.images import find_images
from ringsight.files.recipes import load_recipe
from ringsight.paths import bundled
from ringsight.ui.context import Context, is_production
from ringsight.ui.dialogs import Dialog, choose_file, choose_folder, confirm
from ringsight.ui.theme import icon
from ringsight.ui.widgets import Label
from ringsight.vision.models import installed_models, recipe_for_model

_REPLAY_STATIONS = 4
_REPLAY_NUMBER = 65535
"""Out of the way of the numbers by which a PLC asks for recipes."""
_DEMOS = ("bearing", "gear")


def demo_recipe(part: str) -> Recipe:
    return load_recipe(bundled("resources", "recipes", f"{part}.toml"))


def folder_recipe(folder: Path, model: str) -> Recipe:
    """A line whose stations replay a folder of images, under the model's own standard."""
    if next(find_images(folder), None) is None:
        raise RingsightError(f"{folder} holds no JPEG, PNG, BMP or TIFF image; choose another")
    camera = FolderSource(path=str(folder.absolute()))
    stations = [Station(name=f"Station {n + 1}", camera=camera) for n in range(_REPLAY_STATIONS)]
    name = f"{folder.name[:120] or folder.anchor} ({model[:60]})"
    return recipe_for_model(model).changed(name=name, number=_REPLAY_NUMBER, stations=stations)


def version_entry(menu: QMenu, version: RecipeVersion) -> str:
    name = menu.fontMetrics().elidedText(version.recipe.name, Qt.TextElideMode.ElideMiddle, 420)
    return f"{name.replace('&', '&&')} · v{version.version}"


class RecipeMenu(QMenu):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self.aboutToShow.connect(self.fill)

    def fill(self) -> None:
        self.clear()
        self.addAction(icon("live"), self.tr("Bearing demonstration"), lambda: self.demo("bearing"))
        self.addAction(icon("setup"), self.tr("Gear demonstration"), lambda: self.demo("gear"))
        self.addAction(icon("file"), self.tr("Open a recipe file…"), self.open_file)
        self.addAction(icon("folder"), self.tr("Replay a folder of images…"), self.open_folder)
        versions = self._context.store.recipes.current()
        if runnable := [v for v in versions if all(s.camera for s in v.recipe.stations)]:
            self.addSeparator()
            self.addAction(self.tr("Released recipes")).setEnabled(False)
        for version in runnable:
            action = self.addAction(version_entry(self, version), partial(self._released, version))
            if self._context.version and self._context.version.id == version.id:
                action.setIcon(icon("check"))

    def demo(self, part: str) -> None:
        self._open(lambda: demo_recipe(part))

    def open_file(self) -> None:
        # A file may hold any standard, so opening one is a release.
        if self._context.require_engineer():
            title, kinds = self.tr("Open a recipe file"), self.tr("Recipes (*.toml)")
            if path := choose_file(self.parentWidget(), title, kinds):
                self._open(lambda: load_recipe(path))

    def open_folder(self) -> None:
        title = self.tr("Replay a folder of images")
        if not (folder := choose_folder(self.parentWidget(), title)):
            return
        dialog = Dialog(self.parentWidget(), title, self.tr("Start"))
        text = self.tr("Four stations show the images of “{folder}” as if cameras took them.")
        dialog.body.addWidget(Label(text.format(folder=folder.name), tone="muted", wrap=True))
        dialog.add_field(self.tr("Model"), models := QComboBox())
        models.addItems(sorted(installed_models(), key=lambda name: (name in _DEMOS, name)))
        if dialog.ask():
            self._open(partial(folder_recipe, folder, models.currentText()))

    def _released(self, version: RecipeVersion) -> None:
        self._open(lambda: version)

    def _open(self, read: Callable[[], Recipe | RecipeVersion]) -> None:
        snapshot = self._context.snapshot
        if snapshot and snapshot.started and is_production(snapshot.version.recipe):
            text = self.tr("The line is running “{name}”. The next parts will get the new recipe.")
            text = text.format(name=snapshot.version.recipe.name)
            title = self.tr("Change the recipe?")
            if not confirm(self.parentWidget(), title, text, self.tr("Change")):
                return
        self._context.open_recipe(read)
