"""The buttons that write a filter's parts as a report or a spreadsheet."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from ringsight.domain.records import PartFilter
from ringsight.ui import apart
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog, choose_save_file, show_error
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import Label, Progress, button, row, set_enabled


class Exports(QWidget):
    """The owner places `progress`."""

    def __init__(self, context: Context, wanted: Callable[[], PartFilter]) -> None:
        super().__init__()
        self._context = context
        self._wanted = wanted
        self._count = 0
        self._busy = False
        self.tasks = Tasks(self)
        self.progress = Progress()
        self.report_button = button(self.tr("Report"), self._choose_report, "file")
        self.export_button = button(self.tr("Export"), icon_name="export")
        menu = QMenu(self)
        menu.addAction(self.tr("Excel workbook (.xlsx)…"), lambda: self._choose_export("xlsx"))
        menu.addAction(self.tr("CSV file (.csv)…"), lambda: self._choose_export("csv"))
        self.export_button.setMenu(menu)
        self.setLayout(row(self.report_button, self.export_button, spacing=8))
        self.set_count(0)

    def unfinished(self) -> str | None:
        return self.tr("A report or an export is still being written.") if self._busy else None

    def set_count(self, count: int) -> None:
        """How many parts the filter finds."""
        self._count = count
        why_not = self.unfinished() or (None if count else self.tr("No part matches the filter."))
        set_enabled(self.export_button, why_not)
        if why_not is None and self._wanted().simulated is None:
            why_not = self.tr("A report covers one kind of parts. Choose one in the filter.")
        set_enabled(self.report_button, why_not)

    def export_to(self, path: Path) -> None:
        total, text = self._count, self.tr("Exported {count:,} parts to {path}")
        self._start(
            apart.export,
            path,
            lambda count: self._context.notify(text.format(count=count, path=path)),
            lambda done: self.progress.set(done, max(done, total)),
        )

    def report_to(self, path: Path) -> None:
        self._start(apart.report, path, partial(self._offer_report, path))

    def _start(
        self,
        job: Callable[..., object],
        path: Path,
        written: Callable[[Any], object],
        progress: Callable[[int], object] | None = None,
    ) -> None:
        def end() -> None:
            self.tasks.cancel()
            self.progress.hide()
            self._busy = False
            self.set_count(self._count)

        def done(result: object) -> None:
            end()
            written(result)

        def failed(problem: str) -> None:
            end()
            show_error(self, problem)

        self._busy = True
        self.set_count(self._count)
        self.progress.start(self.tr("Writing {name}…").format(name=path.name), end)
        given = (self._context.store.folder, self._wanted(), path)
        self.tasks.run(lambda task: apart.run_apart(task, job, *given), done, failed, progress)

    def _offer_report(self, path: Path, lacks_font: bool) -> None:
        dialog = Dialog(self, self.tr("The report is written"), self.tr("Open it to print"))
        dialog.cancel_button.setText(self.tr("Close"))
        dialog.body.addWidget(Label(str(path), elide=True))
        if lacks_font:
            advice = self.tr(
                "No font on this computer has some of its characters. For Chinese, install "
                "fonts-wqy-microhei and write it again."
            )
            dialog.banner.show_message(advice)
        dialog.accepted.connect(partial(self._open, path))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()  # Not modal: Stop must stay in reach.

    def _open(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            problem = self.tr("This computer has no PDF viewer. Print {path} from another one.")
            show_error(self, problem.format(path=path))

    def _choose_report(self) -> None:
        name = f"report-{datetime.now():%Y-%m-%d-%H%M}.pdf"
        if path := choose_save_file(self, self.tr("Save the report"), name, "PDF (*.pdf)"):
            self.report_to(path)

    def _choose_export(self, suffix: str) -> None:
        name, kind = (
            f"parts-{datetime.now():%Y-%m-%d-%H%M}.{suffix}",
            f"{suffix.upper()} (*.{suffix})",
        )
        if path := choose_save_file(self, self.tr("Export the parts"), name, kind):
            self.export_to(path)
