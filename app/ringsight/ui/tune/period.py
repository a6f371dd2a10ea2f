"""Choosing a period of the log."""

from datetime import UTC, datetime

from PySide6.QtCore import QCoreApplication, QDateTime
from PySide6.QtWidgets import QDateTimeEdit, QWidget

from ringsight.domain.records import PartFilter
from ringsight.ui.dialogs import Dialog
from ringsight.ui.tune.session import LogSource


class PeriodDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        title = QCoreApplication.translate("PeriodDialog", "A period of the log")
        super().__init__(parent, title, QCoreApplication.translate("PeriodDialog", "Use"))
        now = QDateTime.currentDateTime()
        self.since, self.until = QDateTimeEdit(now.addDays(-1)), QDateTimeEdit(now)
        for name, field in ((self.tr("From"), self.since), (self.tr("To"), self.until)):
            field.setDisplayFormat("yyyy-MM-dd HH:mm")
            field.setCalendarPopup(True)
            self.add_field(name, field)

    @property
    def source(self) -> LogSource:
        """Both minutes named are inside it, whichever is given first."""
        first, last = sorted((self.since, self.until), key=_minute)
        since, until = (
            datetime.fromtimestamp(60 * m, UTC) for m in (_minute(first), _minute(last) + 1)
        )
        return LogSource(PartFilter(since=since, until=until), f"{first.text()} – {last.text()}")


def _minute(field: QDateTimeEdit) -> int:
    return field.dateTime().toSecsSinceEpoch() // 60
