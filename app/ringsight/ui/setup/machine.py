"""The recipe's own settings, the line's and the PLC's, beside the PLC's signals."""

from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from ringsight.devices.plc.simulator import LOOPBACK
from ringsight.domain.line_settings import PlcSettings
from ringsight.line.snapshot import Link
from ringsight.offline.tuning.editing import with_model
from ringsight.ui.context import Context
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.form import Form
from ringsight.ui.setup.selftest import SelfTest
from ringsight.ui.widgets import Card, Chip, Label, column, row, scrolled, style_table
from ringsight.vision.models import installed_models


class Machine(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.recipe = recipe = Form(draft, self._edit_recipe, 5)
        recipe.text("name", self.tr("Name"), str, span=2)
        recipe.text("number", self.tr("Number for the PLC"))
        recipe.choice("model", self.tr("Model"), {}, 2)
        self.plc = plc = Form(draft, self._edit_plc, 5)
        links = {
            "none": self.tr("No PLC: a timer or camera triggers"),
            "simulated": self.tr("Simulated PLC"),
            "modbus": self.tr("Modbus TCP"),
        }
        plc.choice("link", self.tr("Link"), links, 2)
        plc.text("host", self.tr("Address"), str)
        for key, caption in (
            ("port", self.tr("Port")),
            ("unit", self.tr("Unit")),
            ("read_address", self.tr("First register read")),
            ("write_address", self.tr("First register written")),
            ("poll_ms", self.tr("Poll every, ms")),
            ("timeout_s", self.tr("Answer within, s")),
            ("heartbeat_timeout_s", self.tr("Heartbeat within, s")),
        ):
            plc.text(key, caption)
        orders = {False: self.tr("High word first"), True: self.tr("Low word first")}
        plc.choice("low_word_first", self.tr("Part IDs"), orders, 2)
        self.line = line = Form(draft, self._edit_line, 5)
        for key, caption in (
            ("cycle_s", self.tr("Timer's cycle, s")),
            ("frame_timeout_s", self.tr("Frame within, s")),
            ("deadline_s", self.tr("Inspected within, s")),
            ("part_timeout_s", self.tr("Part is gone after, s")),
            ("group_s", self.tr("Triggers within, s")),
            ("queue_frames", self.tr("Frames in the queue")),
            ("rejects_in_a_row", self.tr("Alarm: rejects in a row")),
            ("min_yield", self.tr("Alarm: yield, 0 to 1")),
            ("yield_parts", self.tr("Yield over, parts")),
        ):
            line.text(key, caption)
        cards = [Card(title) for title in (self.tr("Recipe"), self.tr("PLC"), self.tr("Line"))]
        for card, form in zip(cards, (recipe, plc, line), strict=True):
            card.body.addWidget(form)
        settings = QWidget()
        self.selftest = SelfTest(draft.context)
        settings.setLayout(column(*cards, None))
        self.signals = Signals(draft.context)
        side = column((self.signals, 1), self.selftest)
        self.setLayout(row((scrolled(settings), 2), (side, 1)))
        draft.changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        recipe, plc = self._draft.recipe, self._draft.recipe.plc
        self.recipe.fields["model"].fill({name: name for name in sorted(installed_models())})
        self.recipe.show_values(dict(recipe))
        self.line.show_values(dict(recipe.line))
        if plc is None or plc.simulated:
            self.plc.show_values({"link": "simulated" if plc else "none"})
        else:
            self.plc.show_values({"link": "modbus"} | dict(plc))

    def _edit_recipe(self, key: str, value: Any) -> None:
        if key != "model":
            self._draft.edit(self._draft.recipe.changed(**{key: value}))
        elif value != self._draft.recipe.model:
            self._draft.edit_slowly(partial(with_model, reference=value))

    def _edit_line(self, key: str, value: Any) -> None:
        self._edit_recipe("line", self._draft.recipe.line.changed(**{key: value}))

    def _edit_plc(self, key: str, value: Any) -> None:
        plc = self._draft.recipe.plc or PlcSettings(simulated=True)
        changes = {key: value}
        if key == "link":
            changes = {"simulated": True}
            if value == "modbus":
                changes = {"simulated": False, "host": plc.host or LOOPBACK}
        is_none = (key, value) == ("link", "none")
        self._edit_recipe("plc", None if is_none else plc.changed(**changes))


class Signals(Card):
    """Of the recipe in force, not of the draft."""

    def __init__(self, context: Context) -> None:
        super().__init__(QCoreApplication.translate("Signals", "PLC signals"))
        self._context = context
        self.link, self.about = Chip(), Label(tone="muted", wrap=True)
        self.table = table = QTableWidget(0, 2)
        style_table(table)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.verticalHeader().setDefaultSectionSize(26)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().hide()
        self.header.addWidget(self.link)
        self.body.addWidget(self.about)
        self.body.addWidget(table, 1)
        context.snapshot_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        snapshot = self._context.snapshot
        link, signals = (snapshot.plc, snapshot.signals) if snapshot else (Link.NONE, {})
        word, tone = {
            Link.NONE: (self.tr("No PLC"), None),
            Link.CONNECTING: (self.tr("Connecting"), None),
            Link.OK: (self.tr("✓ Connected"), "ok"),
            Link.LOST: (self.tr("⚠ Lost"), "error"),
        }[link]
        self.link.setText(word)
        self.link.set_tone(tone)
        if snapshot and signals:
            text = self.tr("As “{name}” v{n} sees them.")
            version = snapshot.version
            self.about.setText(text.format(name=version.recipe.name[:60], n=version.version))
        else:
            self.about.setText(self.tr("Release a recipe with a PLC to watch its signals here."))
        self.table.setEnabled(link is Link.OK)  # Without the link, the values are old.
        self.table.setRowCount(len(signals))
        for number, cells in enumerate(signals.items()):
            for place, text in enumerate(map(str, cells)):
                if (item := self.table.item(number, place)) is None:
                    self.table.setItem(number, place, item := QTableWidgetItem())
                item.setText(text)
