"""The Models page: a list of models and unfinished runs, and whichever of them is chosen."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from ringsight.domain.errors import RingsightError
from ringsight.offline.training.naming import free_name, new_model_folder
from ringsight.offline.training.runs import Run
from ringsight.ui.context import Context
from ringsight.ui.dialogs import ask_text, choose_file, confirm, show_error
from ringsight.ui.models.model_view import ModelView
from ringsight.ui.models.new_training import NewTraining
from ringsight.ui.models.run_view import RunView
from ringsight.ui.models.training import RunState, Trainings
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.widgets import Card, EmptyState, button, plain_tip, row, stack
from ringsight.vision.models import Model, installed_models, open_model

_POLL_MS = 1000


class ModelsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.trainings = Trainings()
        self._states: list[RunState] = []
        self._entries: dict[Path | Run, str] = {}
        self.chosen: Path | Run | None = None
        """A model's folder or a run."""
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Not the current row, which Qt sets by itself whenever the list gains the focus.
        self.list.itemSelectionChanged.connect(self._choose_row)
        self.new, self.run_view = NewTraining(context), RunView()
        self.model_view = ModelView(context)
        self.notice = EmptyState("", "", "models")
        self.stack = stack(self.notice, self.model_view, self.run_view, self.new)
        self.new.created.connect(self._start)
        self.run_view.stop.clicked.connect(self._stop)
        self.run_view.resume.clicked.connect(self._resume)
        self.run_view.delete.clicked.connect(self._delete)
        shelf = Card(self.tr("Models"))
        shelf.setFixedWidth(224)
        shelf.body.addWidget(self.list, 1)
        shelf.body.addWidget(button(self.tr("Train a model…"), self._ask_data, "plus"))
        shelf.body.addWidget(button(self.tr("Import a .pt file…"), self._ask_import, "file"))
        self.setLayout(row(shelf, (self.stack, 1)))
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def open(self, folder: Path) -> None:
        self.new.open_folder(folder)
        self._show_new()

    def unfinished(self) -> str | None:
        text = self.tr("A model is being trained. It will stop, and can be resumed later.")
        return text if self.trainings.busy else None

    def shutdown(self) -> None:
        self._timer.stop()
        self.trainings.shutdown()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _poll(self) -> None:
        if not self.tasks.busy:
            self.refresh()

    def refresh(self) -> None:
        # In this order, so that the model of a run that is done is among the models.
        self.tasks.run(
            lambda _: (self.trainings.states(), installed_models()), self._list, key="list"
        )

    def _list(self, found: tuple[list[RunState], dict[str, Path]]) -> None:
        self._states, models = found
        entries: dict[Path | Run, str] = {}
        for state in self._states:
            if state.status.stage != "done":
                word = (
                    self.tr("{name} · training") if state.running else self.tr("{name} · stopped")
                )
                entries[state.run] = word.format(name=state.request.name)
            elif state.run == self.chosen:
                self._context.notify(self.tr("{name} is trained").format(name=state.request.name))
                self._show_made(state.request.out)
        entries |= {folder: name for name, folder in sorted(models.items())}
        if entries != self._entries:
            self._entries = entries
            with QSignalBlocker(self.list):
                self.list.clear()
                for text in entries.values():
                    QListWidgetItem(text, self.list).setToolTip(plain_tip(text))
        if self.chosen is None and self.stack.currentWidget() is not self.new:
            self.choose(next(iter(entries), None))
        self._sync()

    def _sync(self) -> None:
        keys = list(self._entries)
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(keys.index(self.chosen) if self.chosen in keys else -1)
        if state := next((each for each in self._states if each.run == self.chosen), None):
            self.run_view.show_state(state)
            self.stack.setCurrentWidget(self.run_view)

    def _choose_row(self) -> None:
        for index in self.list.selectedIndexes():
            self.choose(list(self._entries)[index.row()])

    def choose(self, entry: Path | Run | None) -> None:
        self.chosen = entry
        self.tasks.cancel("open")
        if isinstance(entry, Path):
            title = self.tr("This model cannot be opened")
            self.tasks.run(
                lambda _: open_model(entry), self._opened, lambda p: self._say(title, p), key="open"
            )
        elif entry is None:
            self._say(
                self.tr("No models yet"), self.tr("Train one on labelled images, or import one.")
            )
        self._sync()

    def _opened(self, model: Model) -> None:
        done = (each for each in self._states if each.status.stage == "done")
        made_by = next((each for each in done if each.request.out.resolve() == model.folder), None)
        self.model_view.show_model(model, made_by)
        self.stack.setCurrentWidget(self.model_view)

    def _say(self, title: str, text: str) -> None:
        self.notice.set_text(title, text)
        self.stack.setCurrentWidget(self.notice)

    def _ask_data(self) -> None:
        if self.new.choose():
            self._show_new()

    def _show_new(self) -> None:
        self.choose(None)
        self.stack.setCurrentWidget(self.new)

    def _start(self, run: Run) -> None:
        try:
            self.trainings.start(run)
        except RingsightError as error:
            show_error(self, str(error))
        self._say(self.tr("Starting…"), "")
        self.choose(run)
        self.refresh()

    def _stop(self) -> None:
        if isinstance(self.chosen, Run):
            self.trainings.stop(self.chosen)
            self.refresh()

    def _resume(self) -> None:
        if isinstance(run := self.chosen, Run) and self._context.require_engineer():
            self._start(run)

    def _delete(self) -> None:
        text = self.tr("What it has learnt so far is lost. The labelled images stay.")
        if (
            isinstance(run := self.chosen, Run)
            and self._context.require_engineer()
            and confirm(self, self.tr("Delete this run?"), text, self.tr("Delete"), danger=True)
        ):
            self.tasks.run(lambda _: run.delete(), self._deleted)

    def _deleted(self, _: None) -> None:
        self.choose(None)
        self.refresh()

    def _show_made(self, folder: Path) -> None:
        self.model_view.open_tab(self.model_view.about)
        self.choose(folder)
        self.refresh()

    def _ask_import(self) -> None:
        title = self.tr("Import an Ultralytics model")
        file = self._context.require_engineer() and choose_file(self, title, "PyTorch (*.pt)")
        if file and (name := ask_text(self, title, self.tr("Its name here"), free_name(file))):
            self.import_file(file, name)

    def import_file(self, file: Path, name: str) -> None:
        def work(_: Task) -> Path:
            from ringsight.vision.importing import import_model

            import_model(file, folder := new_model_folder(name), name)
            return folder

        self._context.notify(self.tr("Importing {name}…").format(name=file.name))
        self.tasks.run(work, self._show_made)
