"""Asking for a suggestion, and reading it before it becomes the draft."""

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ringsight.domain.recipe import Recipe
from ringsight.offline.tuning.evidence import Outcome, what_if
from ringsight.offline.tuning.studies import Study
from ringsight.offline.tuning.suggesting import Suggestion, suggest
from ringsight.ui.dialogs import Dialog
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.tune.fields import NumberBox
from ringsight.ui.tune.figures import Figures
from ringsight.ui.tune.release import ChangeTable
from ringsight.ui.tune.wording import Wording
from ringsight.ui.widgets import Label, Progress, row, set_enabled


class SuggestDialog(Dialog):
    def __init__(self, parent: QWidget, study: Study, draft: Recipe) -> None:
        title = QCoreApplication.translate("SuggestDialog", "Suggest a standard")
        action = QCoreApplication.translate("SuggestDialog", "Use as the draft")
        super().__init__(parent, title, action)
        self.setMinimumWidth(700)
        self._study, self._draft, self._words = study, draft, Wording(self)
        self._window = parent.window()
        self.suggestion: Suggestion | None = None
        self.tasks = Tasks(self)
        self.limit = NumberBox(decimals=2, maximum=50, value=2, singleStep=0.5, suffix=" %")
        self.limit.setFixedWidth(140)
        self.loosen = QCheckBox(self.tr("Millimetre limits may widen"))
        question = Label(self.tr("Fewest false rejects, with escapes at most"))
        self.body.addLayout(row(question, self.limit, None, self.loosen))
        self.loosen.setVisible(any(station.scale for station in draft.stations))
        self.progress, self.changes, self.figures = Progress(), ChangeTable(), Figures()
        self.held_out = Label(wrap=True)
        for widget in (self.changes, self.figures, self.held_out):
            self.body.addWidget(widget)
            widget.hide()
        self.buttons.insertWidget(0, self.progress, 3)
        self.limit.valueChanged.connect(self._search)
        self.loosen.toggled.connect(self._search)
        self.finished.connect(lambda: self.tasks.shutdown())
        self._search()

    def showEvent(self, event: QShowEvent) -> None:
        """It grows downwards as the result comes, so it starts near the top."""
        super().showEvent(event)
        self.move(self.x(), self._window.y() + self._window.height() // 12)

    def _search(self) -> None:
        standard, limit, loosen = self._draft.standard, self.limit.value(), self.loosen.isChecked()
        assert standard is not None
        self.suggestion = None
        set_enabled(self.accept_button, self.tr("Searching…"))
        self.progress.start(self.tr("Searching…"))

        def search(task: Task) -> tuple[Suggestion, Outcome]:
            found = suggest(self._study.evidence, standard, limit / 100, loosen, task.check)
            return found, what_if(self._study.evidence, standard)

        self.tasks.run(search, lambda result: self._show(*result), self._failed, key="suggest")

    def _failed(self, problem: str) -> None:
        self.progress.hide()
        self.banner.show_message(problem)

    def _show(self, suggestion: Suggestion, before: Outcome) -> None:
        self.suggestion = suggestion
        self.progress.hide()
        suggested = self._draft.changed(standard=suggestion.standard)
        self.changes.show_changes(self._draft, suggested, self.tr("Draft"), self.tr("Suggested"))
        differs = self.changes.rowCount() > 0
        self.changes.fit_rows(4)
        self.changes.setVisible(differs)
        self.figures.show_outcome(suggestion.outcome, before)
        text = self.tr("The bad parts all show one defect, so nothing could be cross-validated.")
        if held_out := suggestion.held_out:
            text = self.tr(
                "Cross-validated, which is nearer to what new parts will do:\n"
                "Escapes, {escapes}. False rejects, {false_rejects}."
            ).format(
                escapes=self._words.escapes(held_out.escapes),
                false_rejects=self._words.false_rejects(held_out.false_rejects),
            )
        self.held_out.setText(text)
        self.figures.show()
        self.held_out.show()
        self.banner.hide()
        if cautions := self._cautions(suggestion, differs):
            self.banner.show_message("\n".join(cautions), "error" if suggestion.met else "fail")
        set_enabled(self.accept_button, None if differs else self.tr("It is the draft already."))
        self.adjustSize()

    def _cautions(self, suggestion: Suggestion, differs: bool) -> list[str]:
        cautions = [] if differs else [self.tr("Nothing better than the draft was found.")]
        if not suggestion.met:
            text = self.tr(
                "No standard meets this limit: the model misses too many bad parts. "
                "This one lets the fewest escape, whatever it rejects."
            )
            cautions.append(text)
        if suggestion.bad_needed is None:
            cautions.append(self.tr("No sample can prove that nothing escapes."))
        elif suggestion.too_small:
            text = self.tr(
                "The sample is too small to prove this limit: that takes {needed} bad parts "
                "with none missed, and it has {total}."
            )
            total = suggestion.outcome.escapes.total
            cautions.append(text.format(needed=suggestion.bad_needed, total=total))
        if not suggestion.outcome.false_rejects.total:
            cautions.append(self.tr("No part is known to be good, so no score was raised."))
        return [*cautions, *self._words.cautions(self._study)]
