"""What differs between two recipes, and the last look before one is released."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from ringsight.domain.records import Need
from ringsight.offline.tuning.changes import Change
from ringsight.ui.dialogs import Dialog
from ringsight.ui.theme import colours
from ringsight.ui.tune.figures import Figures
from ringsight.ui.tune.session import Session
from ringsight.ui.tune.wording import Wording
from ringsight.ui.widgets import Label, plain_tip, set_enabled, style_table


class ChangeTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 4)
        self._words = Wording(self)
        style_table(self)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setDefaultSectionSize(104)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_changes(self, changes: Sequence[Change], before: str, after: str) -> None:
        self.setHorizontalHeaderLabels(
            [self.tr("Changes: {n}").format(n=len(changes)), before, after, ""]
        )
        self.setRowCount(len(changes))
        # What could let a bad part through must not need scrolling to.
        for row, change in enumerate(
            sorted(changes, key=lambda c: bool(c.place) and not c.loosens)
        ):
            effect = self.tr("▲ Looser") if change.loosens else self.tr("▼ Stricter")
            cells = (*self._words.change(change), effect if change.place else "")
            for number, text in enumerate(cells):
                self.setItem(row, number, item := QTableWidgetItem(text))
                item.setToolTip(plain_tip(text))
            item.setForeground(QColor(colours().error if change.loosens else colours().muted))

    def fit_rows(self, most: int) -> None:
        rows = min(self.rowCount(), most) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 6)


class ReleaseDialog(Dialog):
    """It follows the session, so figures that are still being worked out arrive here too."""

    def __init__(self, parent: QWidget, session: Session, reason: str = "") -> None:
        assert session.version and session.draft
        action = QCoreApplication.translate("ReleaseDialog", "Release")
        super().__init__(parent, action, action)
        self._session, self._version, self._words = session, session.version, Wording(self)
        title = self.tr("Release a new version of “{name}”").format(name=session.draft.name)
        self.title.setText(title)
        self.setMinimumWidth(700)
        self.changes = ChangeTable()
        self.changes.show_changes(session.changes, f"v{self._version.version}", self.tr("New"))
        self.changes.fit_rows(4)
        self.figures, self.effect = Figures(), Label(wrap=True)
        for widget in (self.changes, self.figures, self.effect):
            self.body.addWidget(widget)
        self.author, self.reason = QLineEdit(maxLength=200), QLineEdit(reason, maxLength=500)
        self._needs_name = session.context.store.recipes.needs(session.draft) is Need.NAME
        if self._needs_name:
            self.add_field(self.tr("Your name"), self.author)
        self.add_field(self.tr("Reason"), self.reason)
        (self.author if self._needs_name else self.reason).setFocus()
        note = self.tr("It takes effect between two parts.")
        self.buttons.insertWidget(0, Label(note, "caption"))
        for signal in (self.author.textChanged, self.reason.textChanged):
            signal.connect(self._refresh)
        session.compared.connect(self._refresh)
        session.trial_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        if session.version is not self._version:  # What is listed is no longer what would change.
            self.reject()
            return
        comparison = session.comparison if session.up_to_date else None
        self.figures.setVisible(comparison is not None)
        if comparison and session.trial:
            self.figures.show_outcome(comparison.after, comparison.before)
            text = self.tr(
                "Of {total} parts tried, {passing} now pass and {rejected} are now rejected."
            )
            effect = text.format(
                total=f"{comparison.after.rejected.total:,}",
                passing=comparison.now_passing,
                rejected=len(comparison.flipped) - comparison.now_passing,
            )
            effect = f"{effect} {self._words.one_station(session.trial.after)}".strip()
        elif session.gathering or session.trial:
            effect = self.tr("Its effect on the parts is still being worked out…")
        else:
            effect = self.tr(
                "⚠ Not tried on any parts, so its escapes and false rejects are unknown."
            )
        self.effect.setText(effect)
        self.effect.set_tone(None if comparison else "error")
        why_not = None
        if self._needs_name and not self.author.text().strip():
            why_not = self.tr("Give your name.")
        elif not self.reason.text().strip():
            why_not = self.tr("Give the reason.")
        set_enabled(self.accept_button, why_not)
