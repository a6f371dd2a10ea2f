"""The bar under every page while an alarm stands: what happened, and what to do."""

from PySide6.QtWidgets import QFrame

from ringsight.line.snapshot import Alarm, AlarmKind
from ringsight.ui.context import Context
from ringsight.ui.dialogs import Dialog
from ringsight.ui.names import local_time, message_text
from ringsight.ui.theme import set_style
from ringsight.ui.widgets import Label, button, column, row, scrolled

_LASTING = (AlarmKind.CHALLENGE, AlarmKind.RECIPE, AlarmKind.INTERNAL)
"""These tell of an event, which is over although nothing has been put right."""


class AlarmBar(QFrame):
    """It shows the newest alarm that nobody has acknowledged, or else the newest that stands."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("alarmBar")
        self._context = context
        self._alarms: tuple[Alarm, ...] = ()
        self._shown: Alarm | None = None
        self.what, self.cure = Label(elide=True), Label(elide=True)
        self.cure.setObjectName("cure")
        self.details = button("", self._list)
        self.acknowledge = button(self.tr("Acknowledge"), self._acknowledge)
        words = column(None, self.what, self.cure, None, spacing=1)
        layout = row((words, 1), self.details, self.acknowledge, spacing=8)
        layout.setContentsMargins(20, 7, 16, 7)
        self.setLayout(layout)
        context.snapshot_changed.connect(self.refresh)
        self.hide()
        self.refresh()

    def refresh(self) -> None:
        alarms = self._context.snapshot.alarms if self._context.snapshot else ()
        if alarms == self._alarms:
            return
        self._alarms = alarms
        self._shown = alarm = min(alarms, key=lambda each: each.acknowledged, default=None)
        if alarm:
            self.what.setText(f"{self._heading(alarm)}  ·  {message_text(alarm.message)}")
            over = "" if alarm.active else self._state(alarm)
            self.cure.setText("  ·  ".join(filter(None, (over, message_text(alarm.cure)))))
            everything = self.tr("All {count} alarms").format(count=len(alarms))
            self.details.setText(everything if len(alarms) > 1 else self.tr("Details"))
            self.acknowledge.setVisible(not alarm.acknowledged)
            for part in (self, self.what, self.cure):
                set_style(part, tone="muted" if alarm.acknowledged else None)
        if self.parent():
            self.setVisible(alarm is not None)

    def has_alarms(self) -> bool:
        return bool(self._alarms)

    def _heading(self, alarm: Alarm) -> str:
        title = {
            AlarmKind.CAMERA: self.tr("Camera"),
            AlarmKind.PLC: self.tr("PLC"),
            AlarmKind.EMERGENCY_STOP: self.tr("Emergency stop"),
            AlarmKind.RECIPE: self.tr("Recipe"),
            AlarmKind.DETECTOR: self.tr("Detector"),
            AlarmKind.DEADLINE: self.tr("Missed deadline"),
            AlarmKind.LOG: self.tr("Log"),
            AlarmKind.DISK: self.tr("Disk"),
            AlarmKind.REJECTS: self.tr("Rejects in a row"),
            AlarmKind.YIELD: self.tr("Falling yield"),
            AlarmKind.CHALLENGE: self.tr("Challenge parts"),
        }.get(alarm.kind, self.tr("Internal fault"))
        return f"⚠ {local_time(alarm.time)}  {title}"

    def _state(self, alarm: Alarm) -> str:
        if alarm.active:
            return self.tr("The cause stands")
        return "" if alarm.kind in _LASTING else self.tr("The cause has gone")

    def _acknowledge(self) -> None:
        if self._shown and self._context.line:
            self._context.line.acknowledge(self._shown.id)

    def _list(self) -> None:
        # Not under the bar, whose black text it would take on.
        dialog = Dialog(self.window(), self.tr("Alarms"), self.tr("Acknowledge all"))
        dialog.cancel_button.setText(self.tr("Close"))
        alarms, entries = self._alarms, QFrame()
        entries.setLayout(column(*map(self._entry, alarms), None, spacing=18))
        dialog.body.addWidget(scrolled(entries))
        dialog.resize(680, min(220 + 100 * len(alarms), 600))
        if dialog.ask() and self._context.line:
            for alarm in alarms:  # One that came up meanwhile has not been read.
                self._context.line.acknowledge(alarm.id)

    def _entry(self, alarm: Alarm) -> QFrame:
        state = self._state(alarm)
        heading = Label(self._heading(alarm), "heading", None if alarm.acknowledged else "error")
        message, cure = message_text(alarm.message), message_text(alarm.cure)
        lines = (Label(message, wrap=True), Label(cure, tone="muted", wrap=True))
        entry = QFrame()
        entry.setLayout(column(row(heading, None, Label(state, "caption")), *lines, spacing=3))
        return entry
