"""Choosing a period: a named one that moves with the clock, or two fixed times."""

from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QDateTime, QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QDateTimeEdit, QWidget

from ringsight.domain.shifts import Calendar, Grain
from ringsight.ui.choice import Choice
from ringsight.ui.widgets import Label, row

Times = tuple[datetime | None, datetime | None]
_INSTANT = timedelta(microseconds=1)


def named_period(name: str, calendar: Calendar, now: datetime) -> Times:
    if name == "all":
        return None, None
    grain = Grain.SHIFT if name.endswith("shift") else Grain.DAY
    period = calendar.period_at(grain, now)
    if name in ("last shift", "yesterday"):
        period = calendar.period_at(grain, period.start - _INSTANT)
    start = period.start
    for _ in range({"week": 6, "month": 29}.get(name, 0)):
        start = calendar.period_at(grain, start - _INSTANT).start
    return start, period.end


class PeriodChooser(QObject):
    """`choice` and `fixed` are placed by the owner. `fixed` shows only when it is chosen."""

    changed = Signal()

    def __init__(self, parent: QWidget, calendar: Calendar) -> None:
        super().__init__(parent)
        self.calendar = calendar
        self._times: Times = (None, None)
        self.choice = Choice(self.tr("Period"))
        self.choice.fill(
            {
                "all": self.tr("All time"),
                "this shift": self.tr("This shift"),
                "last shift": self.tr("Last shift"),
                "today": self.tr("Today"),
                "yesterday": self.tr("Yesterday"),
                "week": self.tr("7 days"),
                "month": self.tr("30 days"),
                "fixed": self.tr("From, until"),
            }
        )
        self.choice.activated.connect(self._chosen)
        self.since, self.until = self._editor(self.tr("From")), self._editor(self.tr("Until"))
        self.fixed = QWidget(parent)
        since, until = Label(self.tr("From"), tone="muted"), Label(self.tr("until"), tone="muted")
        self.fixed.setLayout(row(since, self.since, until, self.until, None, spacing=8))
        self.fixed.hide()

    @property
    def times(self) -> Times:
        if self.choice.value == "fixed":
            return self._times
        return named_period(self.choice.value, self.calendar, datetime.now(UTC))

    def set_times(self, since: datetime | None, until: datetime | None) -> None:
        """They stay exact, though the fields show minutes. It does not emit `changed`."""
        self._times = (since, until)
        self.choice.value = "fixed" if since or until else "all"
        self.fixed.setVisible(self.choice.value == "fixed")
        for editor, time in ((self.since, since), (self.until, until)):
            with QSignalBlocker(editor):
                shown = time and QDateTime.fromSecsSinceEpoch(int(time.timestamp()) // 60 * 60)
                editor.setDateTime(shown or editor.minimumDateTime())

    def _editor(self, name: str) -> QDateTimeEdit:
        editor = QDateTimeEdit(calendarPopup=True, displayFormat="yyyy-MM-dd HH:mm")
        editor.setAccessibleName(name)
        editor.setDateTimeRange(QDateTime(2000, 1, 1, 0, 0, 0), QDateTime(2999, 1, 1, 0, 0, 0))
        editor.setSpecialValueText(self.tr("any time"))
        editor.setKeyboardTracking(False)
        editor.setMinimumWidth(190)
        editor.dateTimeChanged.connect(self._edited)
        return editor

    def _chosen(self) -> None:
        self.fixed.setVisible(self.choice.value == "fixed")
        if self.choice.value == "fixed" and self._times == (None, None):
            self.set_times(*named_period("today", self.calendar, datetime.now(UTC)))
        self.changed.emit()

    def _edited(self) -> None:
        self._times = (_time_in(self.since), _time_in(self.until))
        self.changed.emit()


def _time_in(editor: QDateTimeEdit) -> datetime | None:
    if editor.dateTime() == editor.minimumDateTime():
        return None
    return datetime.fromtimestamp(editor.dateTime().toSecsSinceEpoch(), UTC)
