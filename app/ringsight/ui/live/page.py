"""The Live page. It draws the line's latest snapshot, and the line never waits for it."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from ringsight.line.snapshot import AlarmKind, LineState, Mode
from ringsight.ui.context import Context
from ringsight.ui.live.challenge import ChallengeBanner
from ringsight.ui.live.controls import Controls
from ringsight.ui.live.figures import FiguresCard
from ringsight.ui.live.grid import StationGrid
from ringsight.ui.live.latest_reject import RejectCard
from ringsight.ui.live.rejects import RejectStrip
from ringsight.ui.live.verdict import VerdictCard
from ringsight.ui.names import message_text
from ringsight.ui.shell.recipe_menu import RecipeMenu
from ringsight.ui.theme import set_style
from ringsight.ui.widgets import Banner, EmptyState, button, column, row

_SIDE_PX = 372
_WIDE_FROM_PX = 880


class LivePage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        # Or the roomy layout of a large window would keep it from being made small again.
        self.setMinimumSize(880, 590)
        self.grid = StationGrid()
        self.grid.touched.connect(self._touched)
        self.challenge = ChallengeBanner(context)
        self.manual = Banner()
        self.verdict, self.figures = VerdictCard(), FiguresCard()
        self.reject = RejectCard(context.store)
        self.strip, self.controls = RejectStrip(), Controls(context)
        for source in (self.strip, self.reject):
            source.opened.connect(self._open_part)
        self._side = QWidget(minimumWidth=_SIDE_PX)
        self._side.setLayout(
            column(self.verdict, (self.reject, 5), (self.figures, 4), self.controls)
        )
        stations = column(self.challenge, self.manual, (self.grid, 1), self.strip)
        self._line = QWidget()
        self._line.setLayout(row((stations, 73), (self._side, 27)))

        recipes = RecipeMenu(context, self)
        self.choose = button(self.tr("Choose a recipe"), None, "file", "primary")
        self.choose.setMenu(recipes)
        self._replay = button(self.tr("Replay a folder of images…"), recipes.open_folder, "folder")
        self.empty = EmptyState("", "", "live", self.choose, self._replay)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._line)

        # A frame grows stale although the snapshot stays the same.
        timer = QTimer(self, interval=1000)
        for signal in (timer.timeout, context.snapshot_changed, context.opening_changed):
            signal.connect(self.refresh)
        timer.start()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        snapshot, why_empty = self._context.snapshot, self._why_empty()
        self._stack.setCurrentWidget(self.empty if why_empty else self._line)
        if why_empty:
            self.empty.set_text(*why_empty)
            for each in (self.choose, self._replay):
                each.setVisible(not self._context.opening)
        elif snapshot:
            for part in (self.grid, self.verdict, self.reject, self.figures, self.controls):
                part.show_snapshot(snapshot)
            self.strip.show_rejects(snapshot.rejects)
            self.challenge.show_challenge(snapshot.challenge)
            if snapshot.mode is Mode.MANUAL:
                text = self.tr("Manual: touch a station's picture to inspect one frame.")
                self.manual.show_message(text, "accent")
            else:
                self.manual.hide()

    def _why_empty(self) -> tuple[str, str] | None:
        context, snapshot = self._context, self._context.snapshot
        failed = self.tr("The recipe could not be opened")
        if snapshot is None:
            if context.opening:
                return self.tr("Opening the recipe…"), ""
            if context.problem:
                return failed, message_text(context.problem)
            what_next = self.tr("Choose a recipe, or try a model on a folder of your own images.")
            return self.tr("No recipe is open"), what_next
        if snapshot.state is LineState.FAULT and not snapshot.engine:
            for alarm in snapshot.alarms:
                if alarm.active and alarm.kind is AlarmKind.RECIPE:
                    return failed, f"{message_text(alarm.message)}\n{message_text(alarm.cure)}"
        return None

    def _touched(self, station: int) -> None:
        line, snapshot = self._context.line, self._context.snapshot
        if line and snapshot and snapshot.mode is Mode.MANUAL:
            line.inspect_once(station)

    def _open_part(self, log_id: int) -> None:
        self._context.navigate("history", part=log_id)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = "wide" if self.height() >= _WIDE_FROM_PX else None
        for label in (self.verdict.badge, self.figures.yield_.value, self.figures.rate.value):
            set_style(label, room=room)
