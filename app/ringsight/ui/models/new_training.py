"""Setting a training run up: the survey of a folder, and the few choices that matter."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import name_key
from ringsight.offline.labels import LabelOptions, read_labelled
from ringsight.offline.labels.stations import Stations
from ringsight.offline.labels.survey import Survey, survey
from ringsight.offline.training.defaults import DEFAULT_MINUTES
from ringsight.offline.training.naming import free_name, new_model_folder
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Run
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.dialogs import ask_text, choose_folder
from ringsight.ui.models.data_fields import DataFields
from ringsight.ui.models.survey_card import SurveyCard
from ringsight.ui.names import message_text
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.widgets import Banner, Card, button, captioned, column, row, set_enabled
from ringsight.vision.models import installed_models

_NETWORKS = {
    "ddc n": "Yolov8n-DDC",
    "ddc s": "Yolov8s-DDC",
    "crd n": "CRD-YOLO-n",
    "crd s": "CRD-YOLO-s",
}


class NewTraining(QWidget):
    created = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.folder: Path | None = None
        self.survey: Survey | None = None
        self._labels = LabelOptions()
        self.card = SurveyCard()
        self.card.header.addWidget(button(self.tr("Other folder…"), self.choose, "folder"))
        self.card.rename_asked.connect(self._ask_name)
        self.card.good_asked.connect(self.declare_good)
        self.card.reset.clicked.connect(lambda: self._read(LabelOptions()))
        self.name = QLineEdit(maxLength=80)
        self.network = Choice(self.tr("Network"))
        self.minutes = QSpinBox(minimum=1, maximum=10_000, singleStep=10, suffix=self.tr(" min"))
        self.minutes.setValue(round(DEFAULT_MINUTES))
        self.preset = Choice(self.tr("Settings"))
        self.preset.fill({None: self.tr("Automatic"), "paper": self.tr("The paper's")})
        self.data = DataFields(self, context)
        self.data.changed.connect(lambda: self._read(self._labels))
        self.banner = Banner()
        self.start_button = button(self.tr("Start training"), self.start, "play", "primary")
        settings = Card(self.tr("New model"))
        settings.setFixedWidth(320)
        budget = (
            captioned(self.tr("Time budget"), self.minutes),
            captioned(self.tr("Settings"), self.preset),
        )
        fields = column(
            captioned(self.tr("Name"), self.name),
            captioned(self.tr("Network"), self.network),
            row((budget[0], 1), (budget[1], 1), spacing=8),
            self.data.station_field,
            self.data.unlabelled_field,
            None,
            self.banner,
            self.start_button,
            spacing=8,
        )
        settings.body.addLayout(fields, 1)
        self.setLayout(row((self.card, 1), settings))

    def choose(self) -> bool:
        if folder := choose_folder(self, self.tr("Choose a folder of labelled images")):
            self.open_folder(folder)
        return folder is not None

    def open_folder(self, folder: Path) -> None:
        self.folder = folder
        self.card.title.setText(folder.name or str(folder))
        self.name.setText(free_name(folder))
        self.data.refresh()
        models = sorted(installed_models().items())
        text = self.tr("Fine-tune {model}")
        self.network.fill(_NETWORKS | {str(path): text.format(model=name) for name, path in models})
        self._read(LabelOptions())

    def rename(self, old: str, new: str) -> None:
        renames = {
            a: new if name_key(b) == name_key(old) else b for a, b in self._labels.renames.items()
        }
        self._read(self._labels.changed(renames=renames | {old: new}))

    def declare_good(self, name: str) -> None:
        self._read(self._labels.changed(good_classes=(*self._labels.good_classes, name)))

    def _ask_name(self, old: str) -> None:
        hint = self.tr("Its new name. The name of another class merges the two.")
        if new := ask_text(self, self.tr("Rename a class"), hint, old):
            self.rename(old, new)

    def _read(self, labels: LabelOptions) -> None:
        self._labels = labels = labels.changed(unlabelled=self.data.unlabelled.value)
        folders, stations = [self.folder] if self.folder else [], Stations(self.data.given()[0])

        def work(task: Task) -> Survey:
            labelled = read_labelled(folders, labels, lambda *_: task.check())
            return survey(labelled, lambda *counts: task.report(counts), stations)

        self.card.reset.setVisible(bool(labels.renames or labels.good_classes))
        self._show(None)
        progress = self.card.progress
        progress.start(self.tr("Reading the images and their labels…"), self.tasks.cancel)
        self.tasks.run(
            work, self._show, self._failed, lambda counts: progress.set(*counts), "survey"
        )

    def _failed(self, problem: str) -> None:
        self._show(None)
        self.banner.show_message(message_text(problem))

    def _show(self, found: Survey | None) -> None:
        self.survey = found
        self.card.progress.hide()
        self.banner.hide()
        self.card.show_survey(found)
        why_not = None
        if found is None:
            why_not = self.tr("The folder has not been read")
        elif found.labelled.problems:
            why_not = self.tr("Some files are broken. Correct or remove those marked ⚠.")
        elif not any(each.train_boxes for each in found.classes):
            why_not = self.tr("No defect is labelled. Draw boxes on the Review page first.")
        set_enabled(self.start_button, why_not)
        if found and why_not:
            self.banner.show_message(why_not)

    def request(self) -> Request:
        name, network = self.name.text().strip(), self.network.value
        stations, standard = self.data.given()
        request = Request(
            data=(self.folder,),
            labels=self._labels,
            stations=stations,
            standard=standard,
            out=new_model_folder(name),
            name=name,
            minutes=self.minutes.value(),
            preset=self.preset.value,
        )
        if network not in _NETWORKS:
            return request.changed(start_model=network)
        return request.changed(**dict(zip(("arch", "scale"), network.split(), strict=True)))

    def start(self) -> None:
        try:
            request = self.request()
            if self._context.require_engineer():
                self.created.emit(Run.create(request))
        except RingsightError as error:
            self.banner.show_message(message_text(str(error)))
