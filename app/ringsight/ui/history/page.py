"""The History page."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ringsight.domain.records import PartFilter
from ringsight.ui.context import Context
from ringsight.ui.history.events import AlarmList, AuditList, CheckList, EventList
from ringsight.ui.history.parts import PartsTab
from ringsight.ui.history.settings import edit_settings
from ringsight.ui.widgets import Segments, button, column, row, stack


class HistoryPage(QWidget):
    """It stands still while the line runs, so that no row moves from under a finger."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.parts = PartsTab(context)
        self.tabs: dict[str, PartsTab | EventList] = {
            "parts": self.parts,
            "alarms": AlarmList(context),
            "checks": CheckList(context),
            "audit": AuditList(context),
        }
        self.chooser = Segments(
            {
                "parts": self.tr("Parts"),
                "alarms": self.tr("Alarms"),
                "checks": self.tr("Checks"),
                "audit": self.tr("Audit trail"),
            }
        )
        self.chooser.changed.connect(self.refresh)
        self.stack = stack(*self.tabs.values())
        refresh = button(self.tr("Refresh"), self.refresh, "refresh")
        settings = button(self.tr("Settings"), self._edit_settings, "setup")
        top = row(self.chooser, refresh, None, self.parts.tools, settings, spacing=8)
        self.setLayout(column(top, (self.stack, 1)))

    def open(self, part: int | None = None, filter: PartFilter | None = None) -> None:
        self.chooser.set_current("parts")
        self._show_tab()
        if filter is not None:
            self.parts.show_parts(filter)
        if part is not None:
            self.parts.show_part(part)

    def refresh(self) -> None:
        self._show_tab().refresh()

    def unfinished(self) -> str | None:
        return self.parts.exports.unfinished()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _show_tab(self) -> PartsTab | EventList:
        tab = self.tabs[self.chooser.current]
        self.stack.setCurrentWidget(tab)
        self.parts.tools.setVisible(tab is self.parts)
        return tab

    def _edit_settings(self) -> None:
        edit_settings(self._context)
        self.refresh()
