"""The Tune page."""

from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QWidget

from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.domain.records import PartFilter
from ringsight.offline.tuning.editing import with_model
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog, choose_folder
from ringsight.ui.names import message_text
from ringsight.ui.tasks import Tasks
from ringsight.ui.tune.evidence import EvidencePanel
from ringsight.ui.tune.limits import LimitsCard
from ringsight.ui.tune.period import PeriodDialog
from ringsight.ui.tune.release import ReleaseDialog
from ringsight.ui.tune.session import FolderSource, LogSource, Session
from ringsight.ui.tune.suggest import SuggestDialog
from ringsight.ui.tune.versions import VersionsPanel
from ringsight.ui.widgets import (
    EmptyState,
    Label,
    Progress,
    Segments,
    button,
    column,
    row,
    set_enabled,
    stack,
)
from ringsight.vision.models import installed_models


class TunePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.session = session = Session(context, self)
        self.mode = Segments({"limits": self.tr("Limits"), "versions": self.tr("Versions")})
        self.mode.changed.connect(self._refresh)
        self.folder_button = button(self.tr("Folder…"), self._choose_folder, "folder")
        self.log_button = self._log_button(self.tr("Log…"))
        self.model_button = button(self.tr("Model…"), self._choose_model, "models")
        self.about = Label(tone="muted", elide=True)
        self.suggest_button = button(self.tr("Suggest…"), self._suggest, "tune")
        self.discard_button = button(self.tr("Discard"), session.discard, "undo")
        self.release_button = button(self.tr("Release…"), self._release, "check", "primary")
        sources = (self.folder_button, self.log_button, self.model_button)
        actions = (self.suggest_button, self.discard_button, self.release_button)
        bar = row(self.mode, *sources, (self.about, 1), *actions, spacing=8)

        self.limits = LimitsCard(session)
        self.limits.setMinimumWidth(468)
        self.evidence = EvidencePanel(session, self.limits)
        open_folder = button(self.tr("Open a folder…"), self._choose_folder, "folder")
        self.empty = EmptyState(
            "", "", "tune", open_folder, self._log_button(self.tr("Use the log…"))
        )
        self.progress = Progress()
        self._waiting, self._workspace = QWidget(), QWidget()
        self._waiting.setLayout(row(None, (self.progress, 4), None))
        self._right = stack(self.empty, self._waiting, self.evidence)
        self._workspace.setLayout(row((self.limits, 1), (self._right, 2)))
        self.versions = VersionsPanel(context)
        self.versions.try_asked.connect(self._try_version)
        self.versions.roll_back_asked.connect(self._roll_back)
        cure = self.tr("Open a recipe from the top bar. Its defect standard is tuned here.")
        self._no_recipe = EmptyState(self.tr("No recipe is open"), cure, "tune")
        self._body = stack(self._no_recipe, self._workspace, self.versions)
        self.setLayout(column(bar, (self._body, 1)))

        for signal in (session.draft_changed, session.trial_changed, session.compared):
            signal.connect(self._refresh)
        session.progressed.connect(self._show_progress)
        self._refresh()

    def open(
        self, folder: Path | None = None, station: str | None = None, model: str | None = None
    ) -> None:
        """A folder to load, the station that took it, and another model to try."""
        self.mode.set_current("limits")
        if folder:
            self.session.open(FolderSource(folder, station))
        if model and (version := self.session.version):
            edited = version.recipe.changed(standard=self.session.standard)
            self.tasks.run(
                lambda _: with_model(edited, model), partial(self._try, version), key="model"
            )
        self._refresh()

    def unfinished(self) -> str | None:
        return self.tr("Tune has changes that are not released.") if self.session.changes else None

    def _log_button(self, text: str) -> QPushButton:
        made = button(text, icon_name="history")
        made.setMenu(menu := QMenu(made))
        for hours, title in (
            (1, self.tr("The last hour")),
            (8, self.tr("The last 8 hours")),
            (24, self.tr("The last 24 hours")),
            (7 * 24, self.tr("The last 7 days")),
            (30 * 24, self.tr("The last 30 days")),
        ):
            menu.addAction(title, partial(self.open_log, hours, title))
        menu.addAction(self.tr("Between two times…"), self._choose_period)
        return made

    def open_log(self, hours: float, title: str) -> None:
        since = datetime.now(UTC) - timedelta(hours=hours)
        self.mode.set_current("limits")
        self.session.open(LogSource(PartFilter(since=since), title))

    def _choose_period(self) -> None:
        if (dialog := PeriodDialog(self)).ask():
            self.mode.set_current("limits")
            self.session.open(dialog.source)

    def _choose_folder(self) -> None:
        if folder := choose_folder(self, self.tr("A labelled or reviewed folder")):
            self.open(folder)

    def _choose_model(self) -> None:
        dialog = Dialog(self, self.tr("Try another model"), self.tr("Try"))
        text = self.tr(
            "The parts are inspected again, and you see which verdicts flip before you release it. "
            "Sizes and counts stay; each score becomes the new model's own."
        )
        dialog.body.addWidget(Label(text, tone="muted", wrap=True))
        dialog.add_field(self.tr("Model"), models := QComboBox())
        present = self.session.draft and self.session.draft.model
        models.addItems(sorted(name for name in installed_models() if name != present))
        if dialog.ask():
            self.open(model=models.currentText())

    def _try(self, basis: RecipeVersion | None, recipe: Recipe) -> None:
        session = self.session
        if session.version is basis:
            session.set_draft(recipe)
            if session.source is None and any(change.place is None for change in session.changes):
                session.open(LogSource(PartFilter(), self.tr("The log")))

    def _try_version(self, version: RecipeVersion) -> None:
        self.mode.set_current("limits")
        self._try(self.session.version, version.recipe)

    def _roll_back(self, version: RecipeVersion) -> None:
        basis, edited = self.session.version, self.session.draft
        self.session.set_draft(version.recipe)
        released = self._release(self.tr("Roll back to v{n}").format(n=version.version))
        if not released and edited and self.session.version is basis:
            self.session.set_draft(edited)

    def _suggest(self) -> None:
        if (trial := self.session.trial) and (draft := self.session.draft):
            dialog = SuggestDialog(self, trial.after, draft)
            if dialog.ask() and dialog.suggestion and self.session.draft is draft:
                self.session.set_standard(dialog.suggestion.standard)

    def _release(self, reason: str = "") -> bool:
        draft, dialog = self.session.draft, ReleaseDialog(self, self.session, reason)
        if not (dialog.ask() and draft):
            return False
        reason, author = dialog.reason.text(), dialog.author.text()
        return self._context.release(draft, reason, self._released, author)

    def _released(self, version: RecipeVersion) -> None:
        self._context.notify(self.tr("Version {n} is released.").format(n=version.version))

    def _show_progress(self, done: int, total: int) -> None:
        text = self.tr("Inspecting {done} of {total}…")
        self.progress.set(done, total, text.format(done=f"{done + 1:,}", total=f"{total:,}"))

    def _refresh(self) -> None:
        session = self.session
        mode = self.versions if self.mode.current == "versions" else self._workspace
        self._body.setCurrentWidget(mode if session.version else self._no_recipe)
        if session.comparison:
            self._right.setCurrentWidget(self.evidence)
        elif session.gathering or session.trial:
            if self._right.currentWidget() is not self._waiting or self.progress.isHidden():
                self.progress.start(self.tr("Reading the parts…"), lambda: session.open(None))
            self._right.setCurrentWidget(self._waiting)
        else:
            self._show_empty()
        self.about.setText(self._about())
        no_recipe = None if session.version else self.tr("Open a recipe first.")
        for each in (self.folder_button, self.log_button, self.model_button):
            set_enabled(each, no_recipe)
        unchanged = (
            None if session.changes else self.tr("Nothing differs from the released version.")
        )
        for each in (self.discard_button, self.release_button):
            set_enabled(each, no_recipe or unchanged)
        has_bad = session.trial and session.trial.after.evidence.bad.any()
        needs_bad = self.tr("It needs parts that are labelled or reviewed as bad.")
        set_enabled(self.suggest_button, None if has_bad else needs_bad)

    def _show_empty(self) -> None:
        if problem := self.session.problem:
            self.empty.set_text(self.tr("These parts cannot be used"), message_text(problem)[:600])
        else:
            text = self.tr(
                "Limits can be edited and released as they are. With a labelled or reviewed "
                "folder, or a period of the log, the escapes and false rejects follow as you drag."
            )
            self.empty.set_text(self.tr("See what a change will cost"), text)
        self._right.setCurrentWidget(self.empty)

    def _about(self) -> str:
        source, version, draft = self.session.source, self.session.version, self.session.draft
        words = []
        if version and draft and draft.model != version.recipe.model:
            words.append(self.tr("Trying {model}").format(model=Path(draft.model).name))
        if source:
            words.append(source.title if isinstance(source, LogSource) else source.folder.name)
        return " · ".join(words)
