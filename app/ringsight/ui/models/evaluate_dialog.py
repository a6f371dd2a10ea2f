"""Asking what to measure a model on, and doing it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from ringsight.domain.recipe import Station
from ringsight.domain.standard import Standard
from ringsight.offline.evaluation.evaluating import (
    Cost,
    Evaluation,
    cost_of,
    evaluate,
    inspect_samples,
)
from ringsight.offline.evaluation.held_out import held_out, learnt_from
from ringsight.offline.labels import LabelOptions, read_labelled
from ringsight.offline.labels.stations import Stations
from ringsight.offline.review.pacing import paced
from ringsight.offline.training.request import Request
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog, choose_folder
from ringsight.ui.models.data_fields import DataFields
from ringsight.ui.tasks import Task
from ringsight.ui.widgets import Label, button, column, row, set_enabled
from ringsight.vision.models import Model, installed_models, open_model


@dataclass(frozen=True)
class Measured:
    folder: Path
    split: str
    unlabelled: int
    models: list[tuple[Evaluation, Cost]]


@dataclass(frozen=True)
class Trial:
    models: tuple[Path, ...]
    folder: Path
    labels: LabelOptions
    stations: tuple[Station, ...] = ()
    standard: Standard | None = None

    def measure(self, task: Task, line_is_running: Callable[[], bool]) -> Measured:
        """Task thread."""
        labelled = read_labelled(self.folder, self.labels, lambda *_: task.check())
        stations = Stations(self.stations)
        wanted = "val" if learnt_from(self.models, [self.folder]) else None
        labelled, split = held_out(labelled, wanted, stations, lambda *_: task.check())
        samples = [(sample, stations.of(sample.path)) for sample in labelled.usable()]
        measured: list[tuple[Evaluation, Cost]] = []
        for model in map(open_model, self.models):
            results = []
            for result in paced(inspect_samples(model, samples), line_is_running, task.stop):
                results.append(result)
                done = len(measured) * len(samples) + len(results)
                task.report((done, len(self.models) * len(samples)))
            task.check()
            evaluation = evaluate(model, results, self.standard or model.manifest.standard)
            measured.append((evaluation, cost_of(model, results)))
        return Measured(self.folder, split, labelled.unlabelled, measured)


class EvaluateDialog(Dialog):
    """For a model that was trained here, classes are renamed as they were then."""

    def __init__(
        self, parent: QWidget, context: Context, model: Model, made: Request | None
    ) -> None:
        title = self.tr("Evaluate {model}").format(model=model.manifest.name)
        super().__init__(parent, title, self.tr("Evaluate"))
        self._model, self._labels = model, made.labels if made else LabelOptions()
        self.folder = QLineEdit()
        self.folder.textChanged.connect(self._update)
        self.data = DataFields(self, context)
        others = {
            f: n for n, f in sorted(installed_models().items()) if f.resolve() != model.folder
        }
        self.other = Choice(self.tr("Side by side with"))
        self.other.fill({None: self.tr("No other model"), **others})
        browse = button(self.tr("Choose…"), self._choose, "folder")
        caption = Label(
            self.tr("Labelled images. Where some are held out from training, only those are used."),
            "caption",
        )
        self.body.addLayout(column(caption, row((self.folder, 1), browse, spacing=8), spacing=4))
        self.body.addLayout(row((self.data.station_field, 1), (self.data.unlabelled_field, 1)))
        self.add_field(self.tr("Side by side with"), self.other)
        self.setMinimumWidth(600)
        self.folder.setFocus()
        self._update()

    def _choose(self) -> None:
        if folder := choose_folder(self, self.tr("Choose a folder of labelled images")):
            self.folder.setText(str(folder))

    def _update(self) -> None:
        why_not = None if self.folder.text().strip() else self.tr("Choose a folder first")
        set_enabled(self.accept_button, why_not)

    def trial(self) -> Trial:
        other = self.other.value
        return Trial(
            (self._model.folder, *([other] if other else [])),
            Path(self.folder.text().strip().strip('"')),
            self._labels.changed(unlabelled=self.data.unlabelled.value),
            *self.data.given(),
        )
