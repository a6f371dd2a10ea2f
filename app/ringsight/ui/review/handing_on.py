"""What corrections are for: an export, training, or tuning."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from ringsight.offline.labels.writing import Format
from ringsight.offline.review.exporting import Exported, export_corrections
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
        forms = QComboBox()
        for form, name in (("yolo", "YOLO"), ("voc", "Pascal VOC"), ("coco", "COCO")):
            forms.addItem(name, form)
        dialog.add_field(self.tr("Format"), forms)
        others = QCheckBox(self.tr("Also the unreviewed images that have labels"))
        dialog.body.addWidget(others)
        if not dialog.ask():
            return
        form, with_labelled = forms.currentData(), others.isChecked()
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

        self._write(place, form, with_labelled, tell)

    def train(self) -> None:
        def go_on(exported: Exported) -> None:
            self._context.navigate("models", folder=exported.folder)

        self._write(self._context.store.folder / "datasets", "yolo", True, go_on)

    def _write(
        self, place: Path, form: Format, with_labelled: bool, done: Callable[[Exported], None]
    ) -> None:
        review, truths = self._browser.review, self._browser.truths
        if review is None:
            return
        folder = place / f"reviewed-{datetime.now():%Y%m%d-%H%M%S}-{form}"

        def work(task: Task) -> Exported:
            return export_corrections(
                review, truths, folder, form, with_labelled, lambda *count: task.report(count)
            )

        def finished(exported: Exported) -> None:
            self.progress.hide()
            done(exported)

        def failed(problem: str) -> None:
            self.progress.hide()
            show_error(self._page, problem, self.tr("The export did not finish"))

        self.progress.start(self.tr("Exporting…"), self.tasks.cancel)
        self.tasks.run(
            work, finished, failed, lambda count: self.progress.set(*count), key="export"
        )
