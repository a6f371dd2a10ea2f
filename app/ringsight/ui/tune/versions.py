"""A recipe's released versions: comparing two, and going back to one."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidget, QWidget

from ringsight.domain.recipe import RecipeVersion
from ringsight.offline.tuning.changes import changes
from ringsight.ui.context import Context
from ringsight.ui.names import local_time, message_text
from ringsight.ui.tasks import Tasks
from ringsight.ui.theme import TOUCH_PX
from ringsight.ui.tune.release import ChangeTable
from ringsight.ui.widgets import (
    Card,
    Label,
    button,
    row,
    set_enabled,
    set_row,
    style_table,
)


class VersionsPanel(QWidget):
    try_asked = Signal(object)
    roll_back_asked = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._versions: list[RecipeVersion] = []
        self.tasks = Tasks(self)
        self.table = QTableWidget(0, 4)
        titles = [self.tr("Version"), self.tr("Released"), self.tr("By"), self.tr("Reason")]
        self.table.setHorizontalHeaderLabels(titles)
        style_table(self.table)
        for number in (0, 1):
            header = self.table.horizontalHeader()
            header.setSectionResizeMode(number, QHeaderView.ResizeMode.ResizeToContents)
        self.table.currentCellChanged.connect(self._chosen)
        listing = Card(self.tr("Versions"))
        listing.title.setMinimumHeight(TOUCH_PX)
        listing.body.addWidget(self.table)
        self.other = QComboBox()
        self.other.setAccessibleName(self.tr("Compared with"))
        self.other.setMinimumWidth(96)
        self.other.currentIndexChanged.connect(self._compare)
        self.changes, self.same = ChangeTable(), Label(tone="muted", wrap=True)
        self.try_button = button(
            self.tr("Try as the draft"), lambda: self.try_asked.emit(self.chosen)
        )
        self.roll_back_button = button(
            self.tr("Roll back to this…"), lambda: self.roll_back_asked.emit(self.chosen), "undo"
        )
        self._detail = Card(self.tr("Version"))
        self._detail.header.addWidget(Label(self.tr("Compared with"), tone="muted"))
        self._detail.header.addWidget(self.other)
        self.reason = Label(wrap=True)
        self._detail.body.addWidget(self.reason)
        self._detail.body.addWidget(self.same)
        self._detail.body.addWidget(self.changes, 1)
        self._detail.body.addLayout(row(None, self.try_button, self.roll_back_button))
        self.setLayout(row((listing, 1), (self._detail, 1)))
        context.version_changed.connect(self._load)

    @property
    def chosen(self) -> RecipeVersion:
        return self._versions[self.table.currentRow()]

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _load(self) -> None:
        if self.isVisible() and (version := self._context.version):
            recipes = self._context.store.recipes
            self.tasks.run(lambda _: recipes.versions(version.recipe.name), self._show, key="list")

    def _show(self, versions: list[RecipeVersion]) -> None:
        self._versions, current = versions, self._context.version
        with QSignalBlocker(self.table), QSignalBlocker(self.other):
            self.table.setRowCount(len(versions))
            self.other.clear()
            for number, version in enumerate(versions):
                self.other.addItem(name := f"v{version.version}")
                if current and current.id == version.id:
                    name = self.tr("{version} · in force").format(version=name)
                signed = map(message_text, (version.author, version.reason))
                set_row(self.table, number, (name, local_time(version.time, date=True), *signed))
            self.table.selectRow(0)
        self._chosen()

    def _chosen(self) -> None:
        """The newest is compared with the one before it, and an older one with the newest."""
        with QSignalBlocker(self.other):
            self.other.setCurrentIndex(
                0 if self.table.currentRow() else min(1, self.other.count() - 1)
            )
        self._compare()

    def _compare(self) -> None:
        if not self._versions:
            return
        chosen, other = self.chosen, self._versions[self.other.currentIndex()]
        self._detail.title.setText(self.tr("Version {n}").format(n=chosen.version))
        self.reason.setText(message_text(chosen.reason))
        self.changes.show_changes(
            other.recipe, chosen.recipe, f"v{other.version}", f"v{chosen.version}"
        )
        only_one = self.tr("This is the only version so far. Each release adds one.")
        self.same.setText(self.tr("Nothing differs.") if len(self._versions) > 1 else only_one)
        self.same.setVisible(not self.changes.rowCount())
        current = self._context.version
        in_force = current is None or not changes(current.recipe, chosen.recipe)
        for each in (self.try_button, self.roll_back_button):
            set_enabled(each, self.tr("This is what is in force.") if in_force else None)
