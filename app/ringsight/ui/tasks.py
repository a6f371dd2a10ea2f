"""Work off the UI thread, whose results never reach a page that has closed."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from ringsight.domain.errors import RingsightError
from ringsight.ui.dialogs import show_error

_log = logging.getLogger(__name__)
_JOIN_TIMEOUT_S = 10.0


class Cancelled(BaseException):
    """Ends a task's work. It is no Exception, so that the work's own handlers let it through."""


@dataclass(eq=False)
class Task:
    work: Callable[["Task"], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[str], object] | None
    progress: Callable[[Any], object] | None
    key: str | None
    post: Callable[[Callable[[], None]], None]
    stop: threading.Event = field(default_factory=threading.Event)
    _reports: list[Any] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def cancelled(self) -> bool:
        return self.stop.is_set()

    def cancel(self) -> None:
        self.stop.set()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, value: Any) -> None:
        """Task thread. A value that the UI has not taken yet is replaced, so no backlog grows."""
        self.check()
        with self._lock:
            waiting, self._reports = self._reports, [value]
        if not waiting:
            self.post(self._show_progress)

    def _show_progress(self) -> None:
        with self._lock:
            reports, self._reports = self._reports, []
        if self.progress and not self.cancelled:
            self.progress(reports[0])


class Tasks(QObject):
    """Runs each task on a thread, and calls back on the UI thread unless it was cancelled."""

    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[Task, threading.Thread] = {}
        self._waiting: dict[str, Task] = {}
        self._closed = threading.Event()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def run(
        self,
        work: Callable[[Task], Any],
        done: Callable[[Any], object] | None = None,
        failed: Callable[[str], object] | None = None,
        progress: Callable[[Any], object] | None = None,
        key: str | None = None,
    ) -> Task:
        """Of the tasks with one key, one runs at a time and only the newest is delivered."""
        task = Task(work, done, failed, progress, key, self._post)
        if self._closed.is_set():
            task.cancel()
        elif key is not None and any(other.key == key for other in self._running):
            self.cancel(key)
            self._waiting[key] = task
        else:
            self._start(task)
        return task

    def cancel(self, key: str | None = None) -> None:
        for task in (*self._running, *self._waiting.values()):
            if key in (None, task.key):
                task.cancel()

    def shutdown(self) -> None:
        """Cancels all and waits. Work that ignores this is left behind, and cannot block exit."""
        self._closed.set()
        self.cancel()
        deadline = time.monotonic() + _JOIN_TIMEOUT_S
        for thread in self._running.values():
            thread.join(max(0, deadline - time.monotonic()))
        self._running.clear()
        self._waiting.clear()

    def _start(self, task: Task) -> None:
        name = f"task-{type(self.parent()).__name__}"
        self._running[task] = threading.Thread(None, self._work, name, (task,), daemon=True)
        self._running[task].start()

    def _work(self, task: Task) -> None:
        result, problem = None, None
        try:
            task.check()
            result = task.work(task)
        except Cancelled:
            task.cancel()
        except Exception as error:
            problem = describe_failure(error)
        self._post(lambda: self._finish(task, result, problem))

    def _post(self, call: Callable[[], None]) -> None:
        try:
            if not self._closed.is_set():
                self._posted.emit(call)
        except RuntimeError:  # The owner was deleted while the work ran.
            self._closed.set()

    def _call(self, call: Callable[[], None]) -> None:
        if not self._closed.is_set():
            call()

    def _finish(self, task: Task, result: Any, problem: str | None) -> None:
        self._running.pop(task).join()
        if task.key is not None and task.key in self._waiting:
            self._start(self._waiting.pop(task.key))
        if task.cancelled:
            return
        if problem is None:
            if task.done:
                task.done(result)
        elif task.failed:
            task.failed(problem)
        else:
            owner = self.parent()
            show_error(owner if isinstance(owner, QWidget) else None, problem)


def describe_failure(error: BaseException) -> str:
    """What to tell the user. A fault of our own also leaves its traceback in the diagnostic log."""
    if isinstance(error, RingsightError):
        return str(error)
    _log.error("Unexpected failure", exc_info=error)
    return QCoreApplication.translate(
        "Tasks", "Something unexpected went wrong ({cause}). The diagnostic log has the details."
    ).format(cause=f"{type(error).__name__}: {error}")


def shut_down(owner: QObject) -> None:
    """Ends all that a page or window runs: its own `shutdown`, then every task under it."""
    groups = owner.findChildren(Tasks)
    if shutdown := getattr(owner, "shutdown", None):
        shutdown()
    for tasks in groups:
        tasks.cancel()
    for tasks in groups:
        tasks.shutdown()
