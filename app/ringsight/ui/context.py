"""What the pages share: the store, the line, the recipe in force, and ways to reach each other."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ringsight.domain.cameras import is_simulated
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.domain.records import Need
from ringsight.line import Line
from ringsight.line.snapshot import Snapshot
from ringsight.store import Store
from ringsight.ui.dialogs import show_error
from ringsight.ui.shell.accounts import AccountDialog, LoginDialog
from ringsight.ui.tasks import Tasks
from ringsight.vision.models import completed

_POLL_MS = 100
_HEARD_WITHIN_S = 2.0
"""A snapshot taken sooner after `Line.apply` may not show it yet."""


class Context(QObject):
    """It lives on the UI thread. It closes the line that it opened, but not the store."""

    version_changed = Signal()
    snapshot_changed = Signal()
    engineer_changed = Signal()
    opening_changed = Signal()
    navigated = Signal(str, object)
    notified = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.line: Line | None = None
        self.version: RecipeVersion | None = None
        self.snapshot: Snapshot | None = None
        self.opening = False
        """A recipe is being read and checked."""
        self.problem: str | None = None
        """Why there is no line."""
        self.tasks = Tasks(self)
        self._to_start: int | None = None
        self._heard_by_s = 0.0
        self._known_engineer = self.engineer
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    @property
    def engineer(self) -> str | None:
        return self.store.accounts.engineer

    @property
    def user_name(self) -> str:
        return self.engineer or "operator"

    def navigate(self, page: str, **what: Any) -> None:
        self.navigated.emit(page, what)

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def require_engineer(self) -> str | None:
        """Who acts, or None if the login is cancelled. Until an account exists, anyone may."""
        if self.store.accounts.exists and self.engineer is None:
            LoginDialog(None, self.store).ask()
            self.poll()
            return self.engineer
        return self.user_name

    def release(
        self,
        recipe: Recipe,
        reason: str,
        done: Callable[[RecipeVersion], object] | None = None,
        author: str = "",
    ) -> bool:
        """Stores a new version and puts it in force. False if the user cancels the login."""
        if self.store.recipes.needs(recipe) is Need.ACCOUNT:
            AccountDialog(None, self.store).ask()
            self.poll()
            if self.engineer is None:
                return False
        if (who := self.require_engineer()) is None:
            return False

        def released(version: RecipeVersion) -> None:
            if self.line or all(station.camera for station in version.recipe.stations):
                self._run(version)
            else:
                self.set_version(version)
            if done:
                done(version)

        recipes = self.store.recipes
        self.tasks.run(
            lambda _: recipes.release(completed(recipe), reason, author or who), released
        )
        return True

    def open_recipe(self, read: Callable[[], Recipe | RecipeVersion]) -> None:
        """Puts what `read` gives on the line; it is called on a thread.

        A line that only simulates starts by itself. A real one waits for Start.
        """

        def adopt() -> RecipeVersion:
            given = read()
            if isinstance(given, RecipeVersion):
                completed(given.recipe)
                return given
            return self.store.recipes.adopt(completed(given))

        def opened(version: RecipeVersion) -> None:
            self._run(version, start=not is_production(version.recipe))
            self._set_opening(False)

        def failed(problem: str) -> None:
            if self.line:
                show_error(None, problem, self.tr("The recipe could not be opened"))
            self._set_opening(False, None if self.line else problem)

        self._set_opening(True)
        self.tasks.run(lambda _: adopt(), opened, failed, key="open")

    def _set_opening(self, opening: bool, problem: str | None = None) -> None:
        self.opening, self.problem = opening, problem
        self.opening_changed.emit()

    def _run(self, version: RecipeVersion, start: bool = False) -> None:
        if self.line is None:
            self.line = Line(version, self.store)
        else:
            if self.version and is_production(version.recipe) > is_production(self.version.recipe):
                self.line.stop()  # A demonstration that is running must not start a real machine.
            self.line.apply(version)
        self._to_start = version.id if start else None
        self._heard_by_s = time.monotonic() + _HEARD_WITHIN_S
        self.set_version(version)
        self.poll()

    def set_version(self, version: RecipeVersion) -> None:
        if self.version is None or version.id != self.version.id:
            self.version = version
            self.version_changed.emit()

    def poll(self) -> None:
        if self.engineer != self._known_engineer:
            self._known_engineer = self.engineer
            self.engineer_changed.emit()
        if self.line is None or (now := self.line.snapshot()) is self.snapshot:
            return
        self.snapshot = now
        # Only once it is in force: before that, Start would run the recipe that it replaces.
        if now.version.id == self._to_start:
            self._to_start = None
            self.line.start()
        # The PLC may choose another recipe, and one that fails to load leaves the old in force.
        if not now.applying and time.monotonic() > self._heard_by_s:
            self.set_version(now.version)
        self.snapshot_changed.emit()

    def shutdown(self) -> None:
        self._timer.stop()
        self.tasks.cancel()
        if self.line:
            self.line.close()
        self.tasks.shutdown()


def is_production(recipe: Recipe) -> bool:
    """Whether it speaks to a real camera or a real PLC."""
    real_plc = recipe.plc is not None and not recipe.plc.simulated
    return real_plc or not all(is_simulated(station.camera) for station in recipe.stations)
