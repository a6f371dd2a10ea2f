"""The buttons that write a filter's parts as a report or a spreadsheet."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from ringsight.domain.records import PartFilter
from ringsight.offline.reports.export import export_parts
from ringsight.ui.context import Context
from ringsight.ui.dialogs import choose_save_file, show_error, show_message
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.widgets import Progress, button, row, set_enabled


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
        store, wanted, total = self._context.store, self._wanted(), self._count
        text = self.tr("Exported {count:,} parts to {path}")
        self._start(
            path,
            lambda task: text.format(
                count=export_parts(store, wanted, path, task.report), path=path
            ),
            lambda done: self.progress.set(done, max(done, total)),
        )

    def report_to(self, path: Path) -> None:
        store, wanted = self._context.store, self._wanted()
        text = self.tr("The report is in {path}").format(path=path)

        def write(task: Task) -> str | None:
            from ringsight.offline.reports.report import write_report  # matplotlib loads slowly.

            return None if write_report(store, wanted, path, task.check).lacks_font else text

        self._start(path, write)

    def _start(
        self,
        path: Path,
        work: Callable[[Task], str | None],
        progress: Callable[[int], object] | None = None,
    ) -> None:
        def end() -> None:
            self.tasks.cancel()
            self.progress.hide()
            self._busy = False
            self.set_count(self._count)

        def done(text: str | None) -> None:
            end()
            if text:
                self._context.notify(text)
                return
            advice = self.tr(
                "The report is written, but no font on this computer has some of its characters. "
                "For Chinese, install fonts-wqy-microhei and write it again."
            )
            show_message(self, self.tr("A font is missing"), advice)

        def failed(problem: str) -> None:
            end()
            show_error(self, problem)

        self._busy = True
        self.set_count(self._count)
        self.progress.start(self.tr("Writing {name}…").format(name=path.name), end)
        self.tasks.run(work, done, failed, progress)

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
