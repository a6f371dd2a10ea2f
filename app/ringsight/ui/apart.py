"""Long work in a process of its own, which imports this module and no Qt.

On a thread, such work would hold the interpreter's lock against the line's recorder.
"""

import logging
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ringsight.domain.errors import RingsightError
from ringsight.domain.records import PartFilter
from ringsight.store import Store

if TYPE_CHECKING:
    from ringsight.line.selftest.report import Report
    from ringsight.ui.tasks import Task

Tell = Callable[[int], None]
_LOOK_S = 0.1
_NICENESS = 5


def run_apart(task: "Task", job: Callable[..., Any], *arguments: object) -> Any:
    """Gives what `job(tell, *arguments)` returns. What it tells is the task's progress.

    Once the task is cancelled, `tell` raises, so that the job can tidy up as it ends.
    """
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe(duplex=False)
    process = spawning.Process(target=_serve, args=(theirs, job, arguments), daemon=True)
    with theirs:
        process.start()
    try:
        while True:
            task.check()
            if ours.poll(_LOOK_S):
                kind, value = ours.recv()
                if kind == "result":
                    return value
                if kind == "error":
                    raise value
                task.report(value)
    except (EOFError, BrokenPipeError) as error:
        raise RingsightError("The process that did this work ended early. Try it again") from error
    finally:
        ours.close()
        process.join()


def _serve(pipe: Any, job: Callable[..., Any], arguments: tuple[object, ...]) -> None:
    with suppress(BrokenPipeError):
        try:
            pipe.send(("result", job(lambda done: pipe.send(("progress", done)), *arguments)))
        except Exception as error:
            known = isinstance(error, RingsightError)
            pipe.send(("error", error if known else RuntimeError(repr(error))))


def export(tell: Tell, folder: Path, wanted: PartFilter, path: Path) -> int:
    from ringsight.offline.reports.export import export_parts

    with _reading(folder) as store:
        tell(0)
        return export_parts(store, wanted, path, tell)


def report(tell: Tell, folder: Path, wanted: PartFilter, path: Path) -> bool:
    """Whether a font was lacking."""
    from ringsight.offline.reports.report import write_report

    with _reading(folder) as store:
        return write_report(store, wanted, path, lambda: tell(0)).lacks_font


def selftest(tell: Tell, parts: int) -> "Report":
    from ringsight.line.selftest.trial import run_selftest

    logging.disable(logging.ERROR)  # The injected faults are no news.
    return run_selftest(parts, 0, tell)


def _reading(folder: Path) -> Store:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    return Store(folder, writable=False)
