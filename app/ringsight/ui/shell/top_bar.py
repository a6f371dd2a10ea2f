"""The bar over every page: the recipe, the machine's state, the user and the time."""

from datetime import datetime

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from ringsight.line.snapshot import LineState, Link, Mode, Snapshot, Tower
from ringsight.ui.context import Context
from ringsight.ui.theme import colours, icon
from ringsight.ui.widgets import Chip, Label, button, row, set_tip


class TowerLamps(QWidget):
    """The machine's signal tower. Its lamps keep their places, so colour is not the only sign."""

    def __init__(self) -> None:
        super().__init__()
        self.tower = Tower()
        self.setFixedSize(20, 38)

    def set_tower(self, tower: Tower) -> None:
        if tower != self.tower:
            self.tower = tower
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, tower = colours(), self.tower
        lamps = ((tower.red, "#f03e44"), (tower.amber, theme.error_fill), (tower.green, "#2fbf71"))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (lit, colour) in enumerate(lamps):
                painter.setPen(QPen(QColor(colour if lit else theme.faint), 1))
                painter.setBrush(QColor(colour if lit else theme.raised))
                painter.drawRoundedRect(QRectF(1.5, 1.5 + 12.5 * place, 17, 9.5), 2.5, 2.5)


class TopBar(QFrame):
    def __init__(self, context: Context, recipes: QMenu, users: QMenu, settings: QMenu) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self._context = context
        logo = Label()
        logo.setPixmap(icon("ringsight").pixmap(32, 32))
        logo.setAlignment(Qt.AlignmentFlag.AlignCenter)
        logo.setFixedWidth(87)
        self.recipe = button(self.tr("Choose a recipe"), kind="quiet")
        self.recipe.setObjectName("recipe")
        self.recipe.setMenu(recipes)
        self.simulated = Chip(self.tr("SIMULATED"), "simulated")
        set_tip(
            self.simulated, self.tr("Drawn or replayed images. They never count as production.")
        )
        self.tower = TowerLamps()
        set_tip(self.tower, self.tr("The signal tower"))
        self.state = Label(role="title")
        self.mode, self.plc, self.engine = Chip(), Chip(), Chip()
        self.engine.setMinimumWidth(96)  # Or the bar would twitch with every digit.
        self.user = button(self.tr("Operator"), None, "user", "quiet")
        self.user.setMenu(users)
        self.clock = Label(role="heading")
        self.settings = button("", None, "menu", "quiet", self.tr("Theme, language and settings"))
        self.settings.setMenu(settings)
        machine = row(self.tower, self.state, row(self.mode, self.plc, self.engine, spacing=6))
        self._product = Label("Ringsight", "title")
        self._product.setContentsMargins(13, 0, 16, 0)
        self._product.hide()
        name = row(logo, self._product, self.recipe, spacing=4)
        layout = row(
            name, self.simulated, None, machine, None, self.user, self.clock, self.settings
        )
        layout.setContentsMargins(0, 0, 12, 1)
        self.setLayout(layout)
        self.setFixedHeight(58)
        timer = QTimer(self, interval=1000)
        for signal in (timer.timeout, context.snapshot_changed, context.version_changed):
            signal.connect(self.refresh)
        context.engineer_changed.connect(self.refresh)
        timer.start()
        self.refresh()

    def refresh(self) -> None:
        context, snapshot = self._context, self._context.snapshot
        version = snapshot.version if snapshot else context.version
        if version:
            name = self._short(version.recipe.name, 230)
            self.recipe.setText(self.tr("{name} · v{n}").format(name=name, n=version.version))
        else:
            self.recipe.setText(self.tr("Choose a recipe"))
        self.user.setText(self._short(context.engineer or self.tr("Operator"), 110))
        self.clock.setText(datetime.now().strftime("%H:%M"))
        self.simulated.setVisible(bool(snapshot and snapshot.simulated))
        self.engine.setVisible(bool(snapshot and snapshot.engine))
        for part in (self.tower, self.state, self.mode, self.plc):
            part.setVisible(snapshot is not None)
        if snapshot:
            self._mirror(snapshot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._product.setVisible(self.width() >= 1500)

    def _short(self, text: str, width_px: int) -> str:
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width_px)
        return short.replace("&", "&&")

    def _mirror(self, snapshot: Snapshot) -> None:
        state = {
            LineState.LOADING: (self.tr("LOADING"), "muted"),
            LineState.RUNNING: (self.tr("RUNNING"), None),
            LineState.STOPPING: (self.tr("STOPPING"), "muted"),
            LineState.FAULT: (self.tr("NOT READY"), "error"),
        }.get(snapshot.state, (self.tr("STOPPED"), "muted"))
        if snapshot.emergency_stop:
            state = (self.tr("EMERGENCY STOP"), "fail")
        elif snapshot.applying and snapshot.state is not LineState.FAULT:
            state = (self.tr("CHANGING RECIPE"), "muted")
        manual = snapshot.mode is Mode.MANUAL
        mode = (self.tr("MANUAL"), "accent") if manual else (self.tr("AUTO"), None)
        plc = {
            Link.NONE: (self.tr("No PLC"), None),
            Link.CONNECTING: (self.tr("PLC connecting"), None),
            Link.OK: (self.tr("PLC ok"), None),
            Link.LOST: (self.tr("⚠ PLC lost"), "error"),
        }[snapshot.plc]
        for label, (text, tone) in ((self.state, state), (self.mode, mode), (self.plc, plc)):
            label.setText(text)
            label.set_tone(tone)
        self.tower.set_tower(snapshot.tower)
        device = snapshot.engine.partition(" ")[0]
        latency = snapshot.latency_ms
        self.engine.setText(device if latency is None else f"{device} {latency:.0f} ms")
        set_tip(
            self.engine, self.tr("The detector runs on {engine}").format(engine=snapshot.engine)
        )
