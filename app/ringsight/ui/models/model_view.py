"""One model: its card, its evaluation beside another's, and its heat maps."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QTabBar, QWidget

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
from ringsight.ui.names import class_name, message_text
from ringsight.ui.review.runner import line_runs
from ringsight.ui.tasks import Tasks
from ringsight.ui.widgets import (
    Banner,
    EmptyState,
    Label,
    Progress,
    button,
    column,
    row,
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
        self.title = Label(role="title", elide=True)
        self.subtitle = Label(role="caption", elide=True)
        self.try_button = button(self.tr("Use on the line…"))
        self.try_button.setMenu(menu := QMenu(self.try_button))
        self.replace_action = menu.addAction("", partial(self._use, "tune"))
        self.new_action = menu.addAction(self.tr("In a new recipe"), partial(self._use, "setup"))
        self.evaluate_button = button(self.tr("Evaluate…"), self._ask)
        self.progress, self.banner = Progress(), Banner()
        self.about, self.figures = About(), Figures()
        self.explain, self.curves = Explain(), Curves()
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

    @property
    def _folder(self) -> Path | None:
        """The images that it was last evaluated on, or else trained on."""
        if self.measured:
            return self.measured.folder
        data = self._made_by.request.data if self._made_by else ()
        return next((folder for folder in data if folder.is_dir()), None)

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
        def done(measured: Measured) -> None:
            self.progress.hide()
            self._measured[trial.models[0]] = measured
            if self.measured is measured:
                self._show_measured()
                self.open_tab(self.figures)

        def failed(problem: str) -> None:
            self.progress.hide()
            self.banner.show_message(message_text(problem)[:600])

        self.banner.hide()
        text = self.tr("Evaluating on {folder}…").format(folder=trial.folder.name)
        self.progress.start(text, self.tasks.cancel)
        self.tasks.run(
            lambda task: trial.measure(task, line_runs(self._context)),
            done,
            failed,
            lambda counts: self.progress.set(*counts),
            key="evaluate",
        )

    def _ask(self) -> None:
        if self.model:
            made = self._made_by.request if self._made_by else None
            dialog = EvaluateDialog(self, self._context, self.model, made)
            dialog.folder.setText(str(self._folder or ""))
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
        self.replace_action.setVisible(self._context.version is not None)
        if version := self._context.version:
            text = self.tr("In “{recipe}”, in place of {model}").format(
                recipe=version.recipe.name, model=Path(version.recipe.model).name
            )
            self.replace_action.setText(text.replace("&", "&&"))

    def _use(self, page: str) -> None:
        """Tune shows which verdicts the model would change. Set-up starts a recipe with it."""
        if self.model:
            names = (n for n, f in installed_models().items() if f.resolve() == self.model.folder)
            reference = next(names, str(self.model.folder))
            self._context.navigate(page, model=reference, folder=self._folder)
