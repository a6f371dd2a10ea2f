"""What corrections are for: an export, training, or tuning."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QWidget

from ringsight.offline.labels.writing import Format
from ringsight.offline.review.exporting import Exported, export_corrections, export_for_training
from ringsight.offline.review.folder import FolderReview
from ringsight.offline.training.naming import folder_name
from ringsight.ui.choice import Choice
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog, choose_folder, show_error
from ringsight.ui.review.browser import Browser
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.widgets import Label, Progress


class HandingOn(QObject):
    def __init__(self, page: QWidget, context: Context, browser: Browser) -> None:
        super().__init__(page)
        self.tasks = Tasks(self)
        self.progress = Progress()
        self._page, self._context, self._browser = page, context, browser

    def ask_export(self) -> None:
        dialog = Dialog(self._page, self.tr("Export the corrections"), self.tr("Choose a place…"))
        text = self.tr("The reviewed images are copied, with their boxes, into a new folder.")
        dialog.body.addWidget(Label(text, wrap=True))
        forms = Choice("", choices={"yolo": "YOLO", "voc": "Pascal VOC", "coco": "COCO"})
        dialog.add_field(self.tr("Format"), forms)
        others = QCheckBox(self.tr("Also the unreviewed images that have labels"))
        dialog.body.addWidget(others)
        if not dialog.ask():
            return
        form, with_labelled = forms.value, others.isChecked()
        if place := choose_folder(self._page, self.tr("Where to put the new folder")):
            self.export(place, form, with_labelled)

    def export(self, place: Path, form: Format, with_labelled: bool) -> None:
        def tell(exported: Exported) -> None:
            text = self.tr("Exported to {folder}. Images: {count:,}.")
            if exported.without_box:
                text = self.tr(
                    "Exported to {folder}. Images: {count:,}, of which bad with no box: {bare:,}."
                )
            self._context.notify(
                text.format(
                    folder=exported.folder, count=exported.images, bare=exported.without_box
                )
            )

        folder = place / f"reviewed-{datetime.now():%Y%m%d-%H%M%S}-{form}"
        write = partial(export_corrections, folder=folder, form=form, with_labelled=with_labelled)
        self._write(write, tell)

    def train(self) -> None:
        review = self._browser.review
        source = folder_name(review.folder.name) if isinstance(review, FolderReview) else "log"
        folder = (
            self._context.store.folder / "datasets" / f"{source}-{datetime.now():%Y%m%d-%H%M%S}"
        )
        self._write(
            partial(export_for_training, folder=folder),
            lambda _: self._context.navigate("models", folder=folder),
        )

    def _write(self, write: Callable[..., Any], done: Callable[[Any], None]) -> None:
        review, truths = self._browser.review, self._browser.truths
        if review is None:
            return

        def work(task: Task) -> Any:
            return write(review, truths, progress=lambda *count: task.report(count))

        def finished(exported: Any) -> None:
            self.progress.hide()
            done(exported)

        def failed(problem: str) -> None:
            self.progress.hide()
            show_error(self._page, problem, self.tr("The export did not finish"))

        self.progress.start(self.tr("Exporting…"), self.tasks.cancel)
        self.tasks.run(
            work, finished, failed, lambda count: self.progress.set(*count), key="export"
        )
