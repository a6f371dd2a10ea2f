"""One model: its card, its evaluation beside another's, and its heat maps."""

from pathlib import Path

from PySide6.QtWidgets import QTabBar, QWidget

from ringsight.line.snapshot import LineState
from ringsight.offline.evaluation.evaluating import Evaluation
from ringsight.offline.evaluation.mistakes import Mistake
from ringsight.ui.context import Context
from ringsight.ui.models.about import About
from ringsight.ui.models.charts import ConfusionMatrix, PrecisionPlot, SideBySide
from ringsight.ui.models.evaluate_dialog import EvaluateDialog, Measured, Trial
from ringsight.ui.models.explain import Explain
from ringsight.ui.models.figures import Figures
from ringsight.ui.models.gallery import Gallery
from ringsight.ui.models.run_view import Curves
from ringsight.ui.models.training import RunState
from ringsight.ui.names import class_name
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import (
    Banner,
    EmptyState,
    Label,
    Progress,
    button,
    column,
    row,
    set_enabled,
    stack,
)
from ringsight.vision.models import Model, installed_models


class ModelView(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.tasks = Tasks(self)
        self.model: Model | None = None
        self._made_by: RunState | None = None
        self._measured: dict[Path, Measured] = {}
        self.title, self.subtitle = (
            Label(role="title", elide=True),
            Label(role="caption", elide=True),
        )
        self.try_button = button(self.tr("Use on the line…"), self._try)
        self.evaluate_button = button(self.tr("Evaluate…"), self._ask)
        self.progress, self.banner = Progress(), Banner()
        self.about, self.figures, self.explain, self.curves = (
            About(),
            Figures(),
            Explain(),
            Curves(),
        )
        self.precision, self.confusion = SideBySide(PrecisionPlot), SideBySide(ConfusionMatrix)
        self.mistakes = SideBySide(Gallery)
        for gallery in self.mistakes.charts:
            gallery.chosen.connect(self._explain)
        self._unmeasured = EmptyState(
            self.tr("Not evaluated yet"),
            self.tr("Measure it on labelled images that it has not seen, alone or beside another."),
            "statistics",
            button(self.tr("Evaluate…"), self._ask, kind="primary"),
        )
        self._views = {
            self.tr("About"): self.about,
            self.tr("Figures"): self.figures,
            self.tr("PR curves"): self.precision,
            self.tr("Confusion"): self.confusion,
            self.tr("Mistakes"): self.mistakes,
            self.tr("Explain"): self.explain,
            self.tr("Training"): self.curves,
        }
        self.tabs = QTabBar(expanding=False)
        for name in self._views:
            self.tabs.addTab(name)
        self.stack = stack(*self._views.values(), self._unmeasured)
        self.tabs.currentChanged.connect(self._show_tab)
        names = column(self.title, self.subtitle, spacing=0)
        header = row((names, 1), self.evaluate_button, self.try_button, spacing=8)
        self.setLayout(
            column(header, self.progress, self.banner, self.tabs, (self.stack, 1), spacing=8)
        )
        context.version_changed.connect(self._update_try)
        self._update_try()

    @property
    def measured(self) -> Measured | None:
        return self._measured.get(self.model.folder) if self.model else None

    def show_model(self, model: Model, made_by: RunState | None) -> None:
        self.model, self._made_by = model, made_by
        self.title.setText(model.manifest.name)
        self.about.show_model(model)
        self.explain.set_model(model)
        self.tabs.setTabVisible(self.stack.indexOf(self.curves), made_by is not None)
        self.curves.show_epochs(made_by.epochs if made_by else [])
        self._show_measured()

    def open_tab(self, view: QWidget) -> None:
        self.tabs.setCurrentIndex(self.stack.indexOf(view))

    def evaluate(self, trial: Trial) -> None:
        def line_is_running() -> bool:
            snapshot = self._context.snapshot
            return snapshot is not None and snapshot.state is LineState.RUNNING

        def done(measured: Measured) -> None:
            self.progress.hide()
            self._measured[trial.models[0]] = measured
            if self.measured is measured:
                self._show_measured()
                self.open_tab(self.figures)

        def failed(problem: str) -> None:
            self.progress.hide()
            self.banner.show_message(problem)

        self.banner.hide()
        text = self.tr("Evaluating on {folder}…").format(folder=trial.folder.name)
        self.progress.start(text, self.tasks.cancel)
        self.tasks.run(
            lambda task: trial.measure(task, line_is_running),
            done,
            failed,
            lambda counts: self.progress.set(*counts),
            key="evaluate",
        )

    def _ask(self) -> None:
        if self.model:
            made = self._made_by.request if self._made_by else None
            dialog = EvaluateDialog(self, self._context, self.model, made)
            dialog.folder.setText(str(self.measured.folder) if self.measured else "")
            if dialog.ask():
                self.evaluate(dialog.trial())

    def _show_measured(self) -> None:
        self.banner.hide()
        facts = [self.model.manifest.architecture.title if self.model else ""]
        if measured := self.measured:
            evaluations = [evaluation for evaluation, _ in measured.models]
            self.figures.show_figures(measured.models)
            for charts in (self.precision, self.confusion, self.mistakes):
                charts.show_evaluations(evaluations)
            where = measured.folder.name + (
                "" if measured.split == "all" else f" ({measured.split})"
            )
            text = self.tr("Evaluated on {count} images of {folder}")
            facts.append(text.format(count=len(evaluations[0].results), folder=where))
            if measured.unlabelled:
                facts.append(
                    self.tr("{count} with no label file").format(count=measured.unlabelled)
                )
            for evaluation in evaluations:
                if unknown := ", ".join(map(class_name, evaluation.unknown_classes[:8])):
                    text = self.tr("{model} has no class {names}, so those labels count as missed.")
                    self.banner.show_message(
                        text.format(model=evaluation.model.manifest.name, names=unknown)
                    )
        self.subtitle.setText(" · ".join(facts))
        self._show_tab()

    def _show_tab(self) -> None:
        view = self.stack.widget(self.tabs.currentIndex())
        needs_evaluation = view in (self.figures, self.precision, self.confusion, self.mistakes)
        if view:
            self.stack.setCurrentWidget(
                self._unmeasured if needs_evaluation and not self.measured else view
            )

    def _explain(self, evaluation: Evaluation, mistake: Mistake) -> None:
        sample, station = mistake.result.sample, mistake.result.station
        self.explain.open_image(evaluation.model, sample.path, station, sample.labels)
        self.open_tab(self.explain)

    def _update_try(self) -> None:
        set_enabled(
            self.try_button, None if self._context.version else self.tr("Open a recipe first")
        )

    def _try(self) -> None:
        """Tune shows which verdicts the model would change, and releases it."""
        if self.model:
            names = (n for n, f in installed_models().items() if f.resolve() == self.model.folder)
            reference = next(names, str(self.model.folder))
            folder = self.measured.folder if self.measured else None
            self._context.navigate("tune", model=reference, folder=folder)
