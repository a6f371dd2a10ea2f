"""What the operator can do: start, stop, name the lot, run masters and go to manual."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from ringsight.line.snapshot import Mode, Snapshot
from ringsight.ui.context import Context
from ringsight.ui.dialogs import ask_text
from ringsight.ui.live.challenge import ChallengeDialog
from ringsight.ui.widgets import button, column, row, set_enabled


class Controls(QWidget):
    """Start and Stop are two buttons, so that a bouncing touch cannot undo itself."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.lot = button(self.tr("Lot"), self._ask_lot, "tag")
        self.lot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.challenge = button(self.tr("Challenge"), self._ask_challenge)
        self.manual = button(self.tr("Manual"), self._toggle_manual)
        self.manual.setCheckable(True)
        self.start = button(self.tr("Start"), self._start, "play", "primary")
        self.stop = button(self.tr("Stop"), self._stop, "stop")
        occasional = row((self.lot, 1), self.challenge, self.manual, spacing=8)
        self.setLayout(column(occasional, row(self.start, self.stop, spacing=8), spacing=8))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        lot = self.fontMetrics().elidedText(
            snapshot.lot, Qt.TextElideMode.ElideLeft, self.lot.width() - 60
        )
        self.lot.setText(lot.replace("&", "&&") if snapshot.lot else self.tr("Lot"))
        self.manual.setChecked(snapshot.mode is Mode.MANUAL)
        plc = snapshot.version.recipe.plc
        selector = self.tr("Use the machine's own manual and auto selector.")
        set_enabled(self.manual, selector if plc and not plc.simulated else None)
        busy = snapshot.challenge is not None and not snapshot.challenge.done
        set_enabled(self.challenge, self.tr("A challenge is under way.") if busy else None)
        set_enabled(self.start, self.tr("The line is started.") if snapshot.started else None)
        set_enabled(self.stop, None if snapshot.started else self.tr("The line is stopped."))

    def _start(self) -> None:
        if line := self._context.line:
            line.start()

    def _stop(self) -> None:
        if line := self._context.line:
            line.stop()

    def _toggle_manual(self) -> None:
        if line := self._context.line:
            line.set_mode(Mode.MANUAL if self.manual.isChecked() else Mode.AUTO)

    def _ask_lot(self) -> None:
        if line := self._context.line:
            label = self.tr("Type or scan the lot. The counts on this page are the lot's.")
            lot = ask_text(self, self.tr("Lot"), label, line.snapshot().lot)
            if lot is not None:
                line.set_lot(lot)

    def _ask_challenge(self) -> None:
        if line := self._context.line:
            dialog = ChallengeDialog(self, line.snapshot().version.recipe)
            if dialog.ask():
                line.start_challenge(dialog.expected)
