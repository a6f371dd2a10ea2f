"""The Review page: what is open, and how its parts are wired."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from ringsight.domain.inspection import Verdict
from ringsight.domain.records import PartFilter
from ringsight.offline.review.correcting import Corrector
from ringsight.offline.review.folder import FolderReview
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.logged import LogReview
from ringsight.offline.review.query import Tally
from ringsight.ui.context import Context, is_production
from ringsight.ui.dialogs import choose_folder
from ringsight.ui.names import message_text
from ringsight.ui.review.browser import Browser
from ringsight.ui.review.editor import Editor
from ringsight.ui.review.handing_on import HandingOn
from ringsight.ui.review.keys import Keys
from ringsight.ui.review.runner import Runner, line_runs
from ringsight.ui.review.setups import SetupChooser
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.theme import GAP
from ringsight.ui.widgets import Banner, EmptyState, Label, button, column, row, set_enabled, stack

_MISFITS = 5
"""A folder that begins with this many ERRORs is likely another station's."""


class ReviewPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.tasks = Tasks(self)
        self.corrector = Corrector(context.store, lambda: context.user_name)
        self.browser = Browser(self.corrector.corrections, line_runs(context))
        self.editor = Editor(self.corrector)
        self.runner = Runner(line_runs(context), self.browser.thumbnails)
        self.handing_on = HandingOn(self, context, self.browser)
        self.keys = Keys(self, self.browser, self.editor)
        self.setups = SetupChooser()
        self.banner = Banner()
        self._folder: Path | None = None
        self._version = context.version
        self._build()
        self._connect()
        self.setups.offer(context.version)
        self.setAcceptDrops(True)
        self._show_nothing()

    def _build(self) -> None:
        periods = QMenu(self)
        for days, text in ((1, self.tr("The last 24 hours")), (7, self.tr("The last 7 days"))):
            periods.addAction(text, partial(self.open_queue, days))
        queue = button(self.tr("Queue from the log"), icon_name="history")
        queue.setMenu(periods)
        uses = QMenu(self)
        uses.addAction(self.tr("Export as YOLO, VOC or COCO…"), self.handing_on.ask_export)
        uses.addAction(self.tr("Train on these"), self.handing_on.train)
        self.tune_action = uses.addAction(self.tr("Tune the standard on these"), self._tune)
        self.use_button = button(self.tr("Use these"), icon_name="export")
        self.use_button.setMenu(uses)
        self.title = Label(tone="muted", elide=True)
        self.judge_by = QWidget()
        self.judge_by.setLayout(row(Label(self.tr("Judge by"), tone="muted"), self.setups))
        header = row(
            button(self.tr("Open folder"), self.ask_folder, "folder"),
            queue,
            (self.title, 1),
            self.judge_by,
            self.use_button,
            spacing=8,
        )
        keys = button(self.tr("Keys"), self.keys.show_sheet, kind="quiet")
        self.editor.viewer.header.addWidget(keys)
        left = QWidget()
        left.setLayout(column((self.browser, 1), self.runner, self.handing_on.progress, spacing=6))
        self.work = QSplitter(childrenCollapsible=False, handleWidth=GAP)
        for stretch, part in ((1, left), (2, self.editor)):
            self.work.addWidget(part)
            self.work.setStretchFactor(self.work.count() - 1, stretch)
        self.work.setSizes([430, 720])
        self.empty = EmptyState(
            self.tr("Drop a folder of images here"),
            self.tr(
                "Its sub-folders and label files are read too, and nothing in it is changed. "
                "Choose above what to judge it by. To review logged parts, take the queue from "
                "the log, or pick them in History."
            ),
            "review",
            button(self.tr("Open a folder"), self.ask_folder, "folder", "primary"),
        )
        self.stack = stack(self.empty, self.work)
        self.setLayout(column(header, self.banner, (self.stack, 1)))

    def _connect(self) -> None:
        browser, editor, grid = self.browser, self.editor, self.browser.grid
        grid.current_changed.connect(lambda item: editor.viewer.open(browser.review, item))
        browser.counted.connect(self._counted)
        editor.corrected.connect(self._corrected)
        editor.finished.connect(lambda: grid.step(1))
        editor.viewer.changed.connect(self.runner.offer_the_rest)
        editor.viewer.view.setFocusProxy(grid)
        editor.viewer.view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        editor.classes.activated.connect(lambda: grid.setFocus())
        browser.filters.picked.connect(grid.setFocus)
        self.runner.advanced.connect(self._advanced)
        self.runner.ended.connect(self._ended)
        self.setups.activated.connect(self._reopen)
        self.context.version_changed.connect(self._follow_recipe)
        QShortcut(QKeySequence("Ctrl+O"), self).activated.connect(self.ask_folder)

    def open(
        self,
        folder: Path | None = None,
        parts: Sequence[int] | None = None,
        station: str | None = None,
    ) -> None:
        """`station` took the folder's images. Unless the recipe in force has it, nothing judges."""
        if station is not None:
            self.setups.offer(self.context.version)
            self.setups.choose(f"station:{station}")
        if folder is not None:
            self.open_folder(folder)
        elif parts is not None:
            self._open_log(list(parts), self.tr("Parts from the log"))

    def ask_folder(self) -> None:
        if folder := choose_folder(self, self.tr("Choose a folder of images")):
            self.open_folder(folder)

    def open_folder(self, folder: Path) -> None:
        self._folder, self._version = folder, self.context.version
        self.setups.offer(self._version, folder)
        setup, corrections = self.setups.reader(), self.corrector.corrections
        self._open(
            lambda: FolderReview(folder, setup(), {c.path for c in list(corrections.values())}),
            f"{folder.absolute().name}  ·  {folder.absolute().parent}",
        )

    def open_queue(self, days: int) -> None:
        """Simulated parts are offered only while the recipe in force is itself a simulation."""
        version, since = self.context.version, datetime.now(UTC) - timedelta(days=days)
        simulated = version is not None and not is_production(version.recipe)
        period = PartFilter(since=since, simulated=None if simulated else False)
        self._open_log(period, self.tr("Every reject, and a sample of the passes"))

    def unfinished(self) -> str | None:
        return self.tr("An export is running.") if self.handing_on.tasks.busy else None

    def shutdown(self) -> None:
        self.runner.shutdown()
        self.tasks.shutdown()
        self.corrector.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_recipe()
        self.browser.refresh()
        self.editor.catch_up()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()
            event.setDropAction(Qt.DropAction.CopyAction)  # After a move, the source may delete.

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if len(folders := {path if path.is_dir() else path.parent for path in paths}) == 1:
            self.open_folder(folders.pop())
        else:
            self.banner.show_message(self.tr("Drop one folder. Its sub-folders are read too."))

    def _open_log(self, parts: Sequence[int] | PartFilter, title: str) -> None:
        self._folder = None
        self._open(lambda: LogReview(self.context.store, parts), title)

    def _open(self, make: Callable[[], Review], title: str) -> None:
        def work(task: Task) -> Review:
            self.corrector.load()
            return make()

        def opened(review: Review) -> None:
            same_images = self._folder is not None and title == self.title.text()
            self.title.setText(title)
            self.corrector.forget_steps()
            self.editor.classes.forget()
            self.browser.set_review(review, same_images)
            self.editor.viewer.view.set_notice("")
            self.stack.setCurrentWidget(self.work)
            self.browser.grid.setFocus()
            self.runner.start(review)
            set_enabled(self.use_button, None)

        def failed(problem: str) -> None:
            self._show_nothing()  # Old results would seem to be the new ones.
            self.banner.show_message(message_text(problem))

        self.runner.tasks.cancel()
        self.runner.shutdown()
        self.banner.hide()
        self.judge_by.setVisible(self._folder is not None)  # Logged parts keep the line's verdict.
        self.tune_action.setVisible(bool(self._folder and self.context.version))
        self.tasks.run(work, opened, failed, key="open")

    def _show_nothing(self) -> None:
        self.stack.setCurrentWidget(self.empty)
        self.title.setText("")
        self.judge_by.show()
        set_enabled(self.use_button, self.tr("Open a folder first"))

    def _reopen(self) -> None:
        if self._folder is not None:
            self.open_folder(self._folder)

    def _follow_recipe(self) -> None:
        if self.isVisible():
            before = self.setups.currentData()
            self.setups.offer(self.context.version, self._folder)
            newer = self.setups.station and self._version is not self.context.version
            if newer or self.setups.currentData() != before:
                self._reopen()

    def _advanced(self) -> None:
        if self.isVisible():
            self.browser.catch_up()
            self.editor.catch_up()

    def _ended(self, problem: str) -> None:
        review = self.browser.review
        self.browser.refresh()
        self.editor.catch_up()
        if (
            review
            and not review.items
            and (problem or (review.listed and review.done == review.total))
        ):
            self._show_nothing()
        if problem:
            self.banner.show_message(message_text(problem))
        elif isinstance(review, LogReview) and review.without_image:
            text = self.tr("Parts left out because no image of them was kept: {count:,}.")
            self.banner.show_message(text.format(count=review.without_image), "accent")
        elif review and review.listed and not review.total:
            text = self.tr("There are no JPEG, PNG, BMP or TIFF images in this folder.")
            none_logged = self.tr("The log holds nothing to review for this period.")
            self.banner.show_message(text if self._folder else none_logged, "accent")

    def _counted(self, counts: Tally) -> None:
        if (review := self.browser.review) is not None:
            self.editor.classes.learn((*review.classes, *sorted(counts.classes)))
            self.browser.filters.add_classes(self.editor.classes.labels)
        misfit = self.tr(
            "None of these images could be inspected so far. If another station or model should "
            "judge them, or none, choose it under “Judge by”."
        )
        errors, total = counts.verdicts.get(Verdict.ERROR, 0), review.total if review else 0
        only_errors = bool(self._folder) and list(counts.verdicts) == [Verdict.ERROR]
        if not only_errors and self.banner.label.text() == misfit:
            self.banner.hide()
        if not self.banner.isHidden():
            return
        if only_errors and errors >= min(total, _MISFITS):
            self.banner.show_message(misfit)
        elif counts.problems:
            text = self.tr("Some labels cannot be read, and do not count. The first: {problem}")
            self.banner.show_message(text.format(problem=counts.problems[0]))

    def _corrected(self, item: Item) -> None:
        self.browser.reveal(item)
        self.browser.corrected(item)

    def _tune(self) -> None:
        self.context.navigate("tune", folder=self._folder, station=self.setups.station)
