"""The self-test, run from the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from ringsight.ui import apart
from ringsight.ui.context import Context
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import Banner, Card, Label, Progress, button, row, set_enabled

if TYPE_CHECKING:
    from ringsight.line.selftest.report import Report

PARTS = 300


class SelfTest(Card):
    """It takes the processor, so it needs a stopped line, and gives way to one that starts."""

    def __init__(self, context: Context) -> None:
        super().__init__(QCoreApplication.translate("SelfTest", "Self-test"))
        self._context = context
        self._running = False
        self.tasks = Tasks(self)
        self.start = button(self.tr("Run it"), self._start, "play")
        about = self.tr(
            "Injects faults into a simulated line, and sees that no part passes uninspected. It "
            "does not test your machine or model."
        )
        self._offer, self.progress, self.outcome = QWidget(), Progress(), Banner()
        self._offer.setLayout(row((Label(about, tone="muted", wrap=True), 1), self.start))
        for part in (self._offer, self.progress, self.outcome):
            self.body.addWidget(part)
        context.snapshot_changed.connect(self._follow_line)
        self._follow_line()

    def _follow_line(self) -> None:
        started = bool(self._context.snapshot and self._context.snapshot.started)
        set_enabled(self.start, self.tr("Stop the line first.") if started else None)
        if started and self._running:
            self._end()
            self.outcome.show_message(self.tr("It was cancelled, as the line started."), "accent")

    def _start(self) -> None:
        self._running = True
        self._offer.hide()
        self.outcome.hide()
        self.progress.start(self.tr("Testing…"), self._end)
        self.tasks.run(
            lambda task: apart.run_apart(task, apart.selftest, PARTS),
            self._done,
            self._failed,
            lambda done: self.progress.set(done, PARTS),
        )

    def _end(self) -> None:
        self._running = False
        self.tasks.cancel()
        self.progress.hide()
        self._offer.show()

    def _failed(self, problem: str) -> None:
        self._end()
        self.outcome.show_message(problem)

    def _done(self, report: "Report") -> None:
        self._end()
        headline = self.tr("The self-test passed.")
        if not report.sound:
            headline = self.tr("The self-test failed. Do not run production on this computer.")
        findings = self.tr(
            "{parts} parts, {error} of them ERROR, and {faults_injected} faults. Passed "
            "uninspected: {uninspected_passed}. Wrong verdicts: {wrong_verdicts}. Not logged: "
            "{unlogged}."
        )
        text = f"{headline} {findings.format_map(report.as_dict())}"
        self.outcome.show_message(text, "ok" if report.sound else "fail")
