"""Running a review in the background: its progress, cancelling it, and going on."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from ringsight.line.snapshot import LineState
from ringsight.offline.review.items import Review
from ringsight.offline.review.pacing import paced
from ringsight.ui.context import Context
from ringsight.ui.review.thumbnails import Thumbnails
from ringsight.ui.tasks import Task, Tasks
from ringsight.ui.widgets import Progress, button, row

_TICK_MS = 100
_THUMBNAILS_FIRST_S = 1.0


def line_runs(context: Context) -> Callable[[], bool]:
    """Tells, on any thread, whether background work must leave the processor to the line."""
    busy = (LineState.RUNNING, LineState.STOPPING)
    return lambda: (snapshot := context.snapshot) is not None and snapshot.state in busy


class Runner(QWidget):
    advanced = Signal()
    ended = Signal(str)
    """With the problem that ended it, or ""."""

    def __init__(self, line_is_running: Callable[[], bool], thumbnails: Thumbnails) -> None:
        super().__init__()
        self.tasks = Tasks(self)
        self.progress = Progress()
        self.resume_button = button("", self.resume, "play")
        self.resume_button.hide()
        self._line_is_running = line_is_running
        self._thumbnails_made = thumbnails.caught_up
        self._review: Review | None = None
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self.setLayout(row((self.progress, 1), self.resume_button))
        self.hide()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, review: Review) -> None:
        self._review = review
        self.resume()

    def resume(self) -> None:
        if (review := self._review) is None:
            return

        def work(task: Task) -> None:
            waited = False
            for _ in paced(review.steps(), self._line_is_running, task.stop):
                if review.items and not waited:
                    # The pictures go first: listing and loading a model slow every thread.
                    self._thumbnails_made.wait(_THUMBNAILS_FIRST_S)
                    waited = True

        self.tasks.run(work, lambda _: self._end(""), self._end, key="review")
        self.resume_button.hide()
        self.progress.start(self.tr("Looking for images…"), self.cancel)
        self._timer.start()
        self.show()

    def cancel(self) -> None:
        self.tasks.cancel()
        self._end("")

    def offer_the_rest(self) -> None:
        """Shows the way to go on, if the work has stopped with some left."""
        if (review := self._review) is not None and not self.running:
            left = review.total - review.done
            self.resume_button.setText(self.tr("Go on ({left:,} left)").format(left=left))
            self.resume_button.setVisible(left > 0 or not review.listed)
            self.setVisible(left > 0 or not review.listed)

    def shutdown(self) -> None:
        self._timer.stop()

    def _tick(self) -> None:
        if (review := self._review) is not None and review.listed:
            text = self.tr("{done:,} of {total:,} done")
            if self._line_is_running():
                text = self.tr("{done:,} of {total:,} done; slowed while the line runs")
            text = text.format(done=review.done, total=review.total)
            self.progress.set(review.done, review.total, text)
        self.advanced.emit()

    def _end(self, problem: str) -> None:
        self._timer.stop()
        self.progress.hide()
        self.offer_the_rest()
        self.ended.emit(problem)
