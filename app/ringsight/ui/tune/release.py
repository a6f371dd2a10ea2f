"""What differs between two recipes, and the last look before one is released."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QWidget

from ringsight.domain.recipe import Recipe
from ringsight.domain.records import Need
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.offline.tuning.changes import changes
from ringsight.ui.dialogs import Dialog
from ringsight.ui.names import class_name
from ringsight.ui.theme import colours
from ringsight.ui.tune.figures import Figures
from ringsight.ui.tune.session import Session
from ringsight.ui.tune.wording import Wording
from ringsight.ui.widgets import Label, column, set_enabled, set_row, style_table


def _classes_lost(old: Recipe, new: Recipe) -> dict[str, str]:
    """Those that the standard no longer names after a change of model, by their keys."""
    if set(map(old.model_of, old.stations)) == set(map(new.model_of, new.stations)):
        return {}
    had, has = (
        {name_key(label): label for label in (recipe.standard or Standard()).classes}
        for recipe in (old, new)
    )
    return {key: label for key, label in had.items() if key not in has}


class ChangeTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 4)
        self._words = Wording(self)
        style_table(self)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        header = self.horizontalHeader()
        header.setStretchLastSection(False)
        header.setDefaultSectionSize(128)
        header.resizeSection(3, 104)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_changes(self, old: Recipe, new: Recipe, *headings: str) -> None:
        """A class that comes or goes with the model is one row: its limits have nothing to be
        compared with, and without it no limit rejects that defect."""
        lost, gained = _classes_lost(old, new), _classes_lost(new, old)
        sought, unsought = self.tr("Looked for"), self.tr("Ignored")
        rows: list[tuple[str, str, str, bool | None]]
        rows = [(class_name(label), sought, unsought, True) for label in lost.values()]
        rows += [(class_name(label), unsought, sought, False) for label in gained.values()]
        for change in changes(old, new):
            if change.place is None:
                rows.append((*self._words.change(change), None))
            elif name_key(change.place[0]) not in lost | gained:
                rows.append((*self._words.change(change), change.loosens))
        # What could let a bad part through must not need scrolling to.
        rows.sort(key=lambda row: (True, None, False).index(row[3]))
        count = self.tr("Changes: {n}").format(n=len(rows))
        self.setHorizontalHeaderLabels([count, *headings, ""])
        self.setRowCount(len(rows))
        effects = {True: self.tr("▲ Looser"), False: self.tr("▼ Stricter"), None: ""}
        for index, (what, before, after, loosens) in enumerate(rows):
            effect = set_row(self, index, (what, before, after, effects[loosens]))[-1]
            effect.setForeground(QColor(colours().error if loosens else colours().muted))

    def fit_rows(self, most: int) -> None:
        rows = min(self.rowCount(), most) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 6)


class SignedDialog(Dialog):
    """A release. It takes a reason and, where no login will say who acts, a name."""

    def __init__(self, parent: QWidget, need: Need) -> None:
        action = QCoreApplication.translate("SignedDialog", "Release")
        super().__init__(parent, action, action)
        self.setMinimumWidth(700)
        self.details = column()
        self.body.addLayout(self.details)
        self.author, self.reason = QLineEdit(maxLength=200), QLineEdit(maxLength=500)
        self._asked = {self.reason: self.tr("Give the reason.")}
        if need is Need.NAME:
            self._asked = {self.author: self.tr("Give your name.")} | self._asked
            self.add_field(self.tr("Your name"), self.author)
        self.add_field(self.tr("Reason"), self.reason)
        next(iter(self._asked)).setFocus()
        self.buttons.insertWidget(
            0, Label(self.tr("It takes effect between two parts."), "caption")
        )
        for field in self._asked:
            field.textChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        missing = (why for field, why in self._asked.items() if not field.text().strip())
        set_enabled(self.accept_button, next(missing, None))


class ReleaseDialog(SignedDialog):
    """It follows the session, so figures that are still being worked out arrive here too."""

    def __init__(self, parent: QWidget, session: Session, reason: str = "") -> None:
        assert session.version and session.draft
        super().__init__(parent, session.context.store.recipes.needs(session.draft))
        self._session, self._version, self._words = session, session.version, Wording(self)
        title = self.tr("Release a new version of “{name}”").format(name=session.draft.name)
        self.title.setText(title)
        self.reason.setText(reason)
        self.changes = ChangeTable()
        self.changes.show_changes(
            session.version.recipe, session.draft, f"v{session.version.version}", self.tr("New")
        )
        self.changes.fit_rows(4)
        self.figures, self.effect = Figures(), Label(wrap=True)
        for widget in (self.changes, self.figures, self.effect):
            self.details.addWidget(widget)
        session.compared.connect(self._refresh)
        session.trial_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._session
        if session.version is not self._version:  # What is listed is no longer what would change.
            self.reject()
            return
        studies = (session.trial.before, session.trial.after) if session.trial else ()
        tried = any(study.evidence.inspected.any() for study in studies)
        comparison = session.comparison if session.up_to_date and tried else None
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
            effect = " ".join([effect, *self._words.cautions(session.trial.after)])
        elif session.gathering or not session.up_to_date:
            effect = self.tr("Its effect on the parts is still being worked out…")
        else:
            effect = self.tr(
                "⚠ Not tried on any parts, so its escapes and false rejects are unknown."
            )
        self.effect.setText(effect)
        self.effect.set_tone(None if comparison else "error")
