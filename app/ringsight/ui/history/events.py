"""The lists of alarms, of challenge checks and of the audit trail."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget

from ringsight.domain.records import Alarm, AuditEntry, Check
from ringsight.store.audit import OPERATOR
from ringsight.ui.context import Context
from ringsight.ui.history.table import PAGE_ROWS, Column, RecordTable
from ringsight.ui.names import local_time, message_text, reason_text
from ringsight.ui.theme import colours
from ringsight.ui.widgets import EmptyState, button, column, row, set_enabled


class EventList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stack = QStackedWidget()
        self.body = column((self.stack, 1))
        self.setLayout(self.body)

    def build(
        self,
        columns: Sequence[Column],
        latest: Callable[[int, int | None], Sequence[Any]],
        empty: EmptyState,
    ) -> None:
        self._latest = latest
        self.table = RecordTable(columns)
        self.table.loaded.connect(lambda: self.stack.setCurrentIndex(bool(self.table.records)))
        self.stack.addWidget(empty)
        self.stack.addWidget(self.table)

    def refresh(self) -> None:
        latest = self._latest
        self.table.load(lambda last: latest(PAGE_ROWS, last and last.id))


def _time(time: datetime | None) -> str:
    return local_time(time, date=True) if time else "–"


def _detail(entry: AuditEntry) -> str:
    """Only these are the line's own words; the others hold what users typed."""
    worded = (
        "alarm acknowledged",
        "check passed",
        "check failed",
        "pass withdrawn",
        "recipe opened",
    )
    return message_text(entry.detail) if entry.action in worded else entry.detail


def _who(name: str | None) -> str:
    return message_text(OPERATOR) if name == OPERATOR else name or ""


class AlarmList(EventList):
    def __init__(self, context: Context) -> None:
        super().__init__()
        columns = [
            Column(self.tr("Raised"), lambda alarm: _time(alarm.raised)),
            Column(self.tr("Cleared"), lambda alarm: _time(alarm.cleared)),
            Column(self.tr("Acknowledged"), self._acknowledged),
            Column(self.tr("Alarm"), lambda alarm: message_text(alarm.text)),
        ]
        text = self.tr("Each alarm is listed here, with who acknowledged it.")
        empty = EmptyState(self.tr("No alarm so far"), text, "check")
        self.build(columns, context.store.alarms.latest, empty)

    def _acknowledged(self, alarm: Alarm) -> str:
        if alarm.acknowledged is None:
            return "–"
        return f"{local_time(alarm.acknowledged)}  {_who(alarm.acknowledged_by)}"


class CheckList(EventList):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        columns = [
            Column(self.tr("Time"), lambda check: _time(check.time)),
            Column(self.tr("Result"), self._result, lambda c: None if c.good else colours().fail),
            Column(self.tr("Masters"), lambda check: message_text(check.detail)),
        ]
        text = self.tr("Run the known good and known bad masters from the Live page.")
        empty = EmptyState(self.tr("No challenge check so far"), text, "shield")
        self.build(columns, context.store.checks.latest, empty)
        self.suspects_button = button(self.tr("Parts passed since the last good check"), self._list)
        self.body.addLayout(row(None, self.suspects_button))
        self.table.selectionModel().selectionChanged.connect(self._offer)
        self.table.loaded.connect(self._choose_failed)
        self._offer()

    def _result(self, check: Check) -> str:
        text = self.tr("✓ Good") if check.good else self.tr("✗ Misjudged")
        return self.tr("{result} (simulated)").format(result=text) if check.simulated else text

    def _choose_failed(self) -> None:
        if failed := [n for n, check in enumerate(self.table.records) if not check.good]:
            self.table.selectRow(failed[0])
        self._offer()

    def _offer(self) -> None:
        failed = any(check.suspects for check in self.table.selected)
        why_not = self.tr("Choose a check in which a master was misjudged.")
        set_enabled(self.suspects_button, None if failed else why_not)
        self.suspects_button.setVisible(bool(self.table.records))

    def _list(self) -> None:
        self._context.navigate("history", filter=self.table.selected[0].suspects)


class AuditList(EventList):
    def __init__(self, context: Context) -> None:
        super().__init__()
        columns = [
            Column(self.tr("Time"), lambda entry: _time(entry.time)),
            Column(self.tr("Who"), lambda entry: _who(entry.who)),
            Column(self.tr("What"), lambda entry: reason_text(entry.action)),
            Column(self.tr("Detail"), _detail),
        ]
        text = self.tr("Releases, overrides, acknowledgements and settings are recorded here.")
        empty = EmptyState(self.tr("Nothing has been changed so far"), text, "lock")
        self.build(columns, context.store.audit.latest, empty)
