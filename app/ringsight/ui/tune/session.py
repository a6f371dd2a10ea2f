"""The draft that is being tuned, and the evidence it is tried on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.domain.records import PartFilter
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.offline.labels import LabelOptions, read_labelled
from ringsight.offline.review.pacing import paced
from ringsight.offline.tuning.changes import Change, changes, detects_alike
from ringsight.offline.tuning.comparing import Comparison
from ringsight.offline.tuning.editing import classes_of
from ringsight.offline.tuning.evidence import Outcome, what_if
from ringsight.offline.tuning.studies import Study, folder_study, log_study, reinspected
from ringsight.ui.context import Context
from ringsight.ui.review.runner import line_runs
from ringsight.ui.tasks import Task, Tasks


@dataclass(frozen=True)
class FolderSource:
    folder: Path
    station: str | None = None
    """By default the recipe's first."""
    unlabelled_good: bool = False


@dataclass(frozen=True)
class LogSource:
    period: PartFilter
    title: str


@dataclass(frozen=True)
class Trial:
    """The parts as the released recipe and the draft see them: one study, if they see alike."""

    before: Study
    after: Study
    released: Outcome


class Session(QObject):
    """Nothing here reaches the line. Its signals arrive on the UI thread."""

    draft_changed = Signal()
    trial_changed = Signal()
    compared = Signal()
    progressed = Signal(int, int)

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self.context = context
        self.tasks = Tasks(self)
        self.version: RecipeVersion | None = None
        self.draft: Recipe | None = None
        self.classes: list[str] = []
        self.source: FolderSource | LogSource | None = None
        self.gathering = False
        self.problem: str | None = None
        """Why the source gave no trial."""
        self.trial: Trial | None = None
        self.comparison: Comparison | None = None
        self.up_to_date = True
        """False while `comparison` still speaks of an earlier draft."""
        self._parked: dict[int, Recipe] = {}
        context.version_changed.connect(self._follow)
        self._follow()

    @property
    def standard(self) -> Standard:
        return (self.draft and self.draft.standard) or Standard()

    @property
    def changes(self) -> list[Change]:
        return changes(self.version.recipe, self.draft) if self.version and self.draft else []

    def set_standard(self, standard: Standard) -> None:
        if self.draft:
            self.set_draft(self.draft.changed(standard=standard))

    def set_draft(self, draft: Recipe, gather: bool = False) -> None:
        previous, self.draft = self.draft, draft
        if previous is None or not detects_alike(previous, draft):
            self.classes = list(self.standard.classes)
            # A model that does not open is the line's alarm; the named classes can still be edited.
            self.tasks.run(lambda _: classes_of(draft), self._name, lambda _: None, key="classes")
            gather = True
        if gather:
            self.open(self.source)
        self._compare()
        self.draft_changed.emit()

    def discard(self) -> None:
        if self.version:
            self.set_draft(self.version.recipe)

    def open(self, source: FolderSource | LogSource | None) -> None:
        version, draft = self.version, self.draft
        self.tasks.cancel("gather")
        self.source, self.gathering = source, bool(source and version)
        self._show(None)
        if source and version and draft:
            self.tasks.run(
                lambda task: self._gather(task, source, version, draft),
                self._gathered,
                lambda problem: self._gathered(None, problem),
                lambda steps: self.progressed.emit(*steps),
                key="gather",
            )

    def _follow(self) -> None:
        """The PLC may change the recipe at any moment, and edits must not be lost to that."""
        old, new, draft = self.version, self.context.version, self.draft
        if new is None:
            return
        if old and draft and self.changes:
            self._parked[old.id] = draft
        self.version = new
        wanted = self._parked.pop(new.id, new.recipe)
        if old is None or name_key(old.recipe.name) != name_key(new.recipe.name):
            self.source = None
        elif edited := self._parked.pop(old.id, None):
            wanted = _rebased(edited, old.recipe, new.recipe)
        if old and isinstance(self.source, LogSource) and not detects_alike(old.recipe, new.recipe):
            self.source = None
        self.set_draft(wanted, gather=True)

    def _name(self, classes: list[str]) -> None:
        self.classes = classes
        self.draft_changed.emit()

    def _gather(
        self, task: Task, source: FolderSource | LogSource, version: RecipeVersion, draft: Recipe
    ) -> Trial:
        """Task thread."""
        recipe = version.recipe

        def watch(steps: Iterable[Any], total: int) -> Iterator[Any]:
            for done, step in enumerate(paced(steps, line_runs(self.context), task.stop)):
                task.report((done, total))
                yield step
            task.check()

        if isinstance(source, LogSource):
            study = log_study(self.context.store, version, source.period)
        else:
            options = LabelOptions(unlabelled="good" if source.unlabelled_good else "skip")
            labelled = read_labelled(source.folder, options, lambda *_: task.check())
            named = (station for station in recipe.stations if station.name == source.station)
            station = next(named, recipe.stations[0])
            study = folder_study(labelled, recipe, station, watch, draft)
        alike = detects_alike(recipe, draft)
        before, after = (study, study) if alike else reinspected(study, draft, watch)
        released = what_if(before.evidence, version.standard)
        _ = released.escapes.bound  # Its first use imports SciPy, which must not stall the window.
        return Trial(before, after, released)

    def _gathered(self, trial: Trial | None, problem: str | None = None) -> None:
        self.gathering = False
        self._show(trial, problem)
        self._compare()

    def _show(self, trial: Trial | None, problem: str | None = None) -> None:
        self.tasks.cancel("compare")
        self.trial, self.problem, self.comparison, self.up_to_date = trial, problem, None, not trial
        self.trial_changed.emit()

    def _compare(self) -> None:
        if (trial := self.trial) is None:
            return
        standard, self.up_to_date = self.standard, False
        old, new = trial.before.evidence, trial.after.evidence
        self.tasks.run(
            lambda _: Comparison.of(old, trial.released, new, standard),
            self._compared,
            key="compare",
        )

    def _compared(self, comparison: Comparison) -> None:
        self.comparison, self.up_to_date = comparison, True
        self.compared.emit()


def _rebased(draft: Recipe, old: Recipe, new: Recipe) -> Recipe:
    """Keeps the draft's limits over a release of something else, such as a camera's settings."""
    if new.standard != old.standard or not draft.model == old.model == new.model:
        return new
    try:
        return new.changed(standard=draft.standard)
    except ValueError:  # An override's station or zone is gone.
        return new
