"""The Set-up page."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from ringsight.domain.cameras import FolderSource
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.files.recipes import load_recipe, save_recipe
from ringsight.offline.training.naming import folder_name
from ringsight.ui.context import Context
from ringsight.ui.dialogs import choose_file, choose_save_file, confirm
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import commit_forms
from ringsight.ui.setup.machine import Machine
from ringsight.ui.setup.release import Obstacles, ReleaseSetupDialog
from ringsight.ui.setup.stations import Stations
from ringsight.ui.shell.recipe_menu import version_entry
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import (
    Banner,
    EmptyState,
    Label,
    Segments,
    button,
    column,
    row,
    set_enabled,
    stack,
)
from ringsight.vision.models import completed, recipe_for_model


class SetupPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.draft = draft = Draft(context, self)
        self.feed = Feed(draft, self)
        self._obstacles = Obstacles(self)
        self.mode = Segments({"stations": self.tr("Stations"), "line": self.tr("Recipe and PLC")})
        self.about = Label(tone="muted", elide=True)
        self.start_button = button(self.tr("Start from…"), icon_name="file")
        self.start_menu = QMenu(self.start_button)
        self.start_menu.aboutToShow.connect(self._fill_start_menu)
        self.start_button.setMenu(self.start_menu)
        self.undo_button = button(self.tr("Undo"), self._undo, "undo")
        self.save_button = button(self.tr("Save a file…"), self._save, "save")
        self.release_button = button(self.tr("Release…"), self._release, "check", "primary")
        actions = (self.start_button, self.undo_button, self.save_button, self.release_button)
        self.banner = Banner()
        self.stations, self.machine = Stations(draft, self.feed), Machine(draft)
        self._body, self._work = stack(self.stations, self.machine), QWidget()
        bar = row(self.mode, (self.about, 1), *actions, spacing=8)
        self._work.setLayout(column(bar, self.banner, (self._body, 1)))
        self.log_in = button(self.tr("Log in"), context.require_engineer, "user", "primary")
        why = self.tr("It changes the cameras and the recipe that the line runs.")
        self.locked = EmptyState(self.tr("Set-up is for engineers"), why, "lock", self.log_in)
        self._gate = stack(self._work, self.locked)
        self.setLayout(column(self._gate))
        draft.refused.connect(self.banner.show_message)
        draft.changed.connect(self.banner.hide)
        for signal in (draft.changed, self.mode.changed, context.engineer_changed):
            signal.connect(self._refresh)
        context.version_changed.connect(self._refresh)
        self._refresh()

    def open(self, model: str, folder: Path | None = None) -> None:
        """Begins a new recipe on this model, with a station that replays the folder."""

        def begin(bare: Recipe) -> None:
            empty = self.draft.empty(bare.name)
            camera = FolderSource(path=str(folder)) if folder else None
            stations = [empty.stations[0].changed(camera=camera)]
            recipe = empty.changed(model=bare.model, standard=bare.standard, stations=stations)
            self._start(recipe, "stations")

        self.tasks.run(lambda _: recipe_for_model(model), begin, self.banner.show_message)

    def unfinished(self) -> str | None:
        unsaved = self.tr("Set-up has changes that are neither released nor saved.")
        return unsaved if self.draft.unsaved else None

    def shutdown(self) -> None:
        self.feed.shutdown()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.feed.set_active(False)

    def _refresh(self) -> None:
        context, draft = self._context, self.draft
        locked = context.store.accounts.exists and context.engineer is None
        on_stations = self.mode.current == "stations"
        self._gate.setCurrentWidget(self.locked if locked else self._work)
        self._body.setCurrentWidget(self.stations if on_stations else self.machine)
        self.feed.set_active(self.isVisible() and on_stations and not locked)
        in_force = context.version is not None and context.version.recipe == draft.recipe
        text = self.tr("{name} · in force") if in_force else self.tr("{name} · not released")
        self.about.setText(text.format(name=draft.recipe.name))
        set_enabled(self.undo_button, None if draft.can_undo else self.tr("Nothing to undo."))

    def _undo(self) -> None:
        if commit_forms(self) and self.draft.can_undo:
            self.draft.undo()

    def _fill_start_menu(self) -> None:
        menu = self.start_menu
        menu.clear()
        menu.addAction(self.tr("An empty recipe"), lambda: self._start(self.draft.empty(), "line"))
        menu.addAction(self.tr("A recipe file…"), self._open_file)
        menu.addSeparator()
        for version in self._context.store.recipes.current():
            menu.addAction(version_entry(menu, version), partial(self._start, version.recipe, None))

    def _open_file(self) -> None:
        if path := choose_file(self, self.tr("A recipe file"), self.tr("Recipes (*.toml)")):
            self.tasks.run(lambda _: load_recipe(path), self._start, self.banner.show_message)

    def _start(self, recipe: Recipe, mode: str | None = None) -> None:
        commit_forms(self)
        unsaved = self.unfinished()
        if not unsaved or confirm(
            self, self.tr("Drop the changes?"), unsaved, self.tr("Drop"), True
        ):
            self.mode.set_current(mode or self.mode.current)
            self.draft.start(recipe)

    def _is_ready(self, obstacles: Callable[[Draft], Iterator[tuple[int, str]]]) -> bool:
        """Shows the first obstacle, at its station."""
        if not commit_forms(self):
            return False
        if first := next(obstacles(self.draft), None):
            self.mode.set_current("stations")
            self.draft.select(first[0])
            self.banner.show_message(first[1])
        return first is None

    def _save(self) -> None:
        if not self._is_ready(self._obstacles.to_saving):
            return
        recipe = self.draft.recipe
        name = f"{folder_name(recipe.name)}.toml"
        path = choose_save_file(self, self.tr("Save the recipe"), name, self.tr("Recipes (*.toml)"))
        if path is None:
            return

        def saved(_: None) -> None:
            self.draft.saved = recipe
            self._context.notify(self.tr("Saved as {path}").format(path=path))

        self.tasks.run(
            lambda _: save_recipe(path, completed(recipe)), saved, self.banner.show_message
        )

    def _release(self) -> None:
        if self._is_ready(self._obstacles.to_running):
            asked = self.draft.recipe
            done = partial(self._confirm_release, asked)
            self.tasks.run(
                lambda _: completed(asked), done, self.banner.show_message, key="release"
            )

    def _confirm_release(self, asked: Recipe, recipe: Recipe) -> None:
        def released(version: RecipeVersion) -> None:
            if self.draft.recipe in (asked, recipe):
                self.draft.start(version.recipe, True, self.draft.index)
            text = self.tr("“{name}” v{n} is released. Run it from the Live page.")
            self._context.notify(text.format(name=recipe.name, n=version.version))

        self.feed.set_active(False)  # A line that opens must find its cameras free.
        dialog = ReleaseSetupDialog(self, self._context, recipe)
        if dialog.ask():
            self._context.release(recipe, dialog.reason.text(), released, dialog.author.text())
        self._refresh()
