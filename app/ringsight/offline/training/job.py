"""A whole run, from wherever it was left, and the process that works on it for the window."""

import os
import subprocess
import sys
from collections.abc import Callable

from ringsight.domain.errors import RingsightError
from ringsight.offline.labels.survey import Survey
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.runs import Run, Status
from ringsight.paths import program
from ringsight.vision.models import WEIGHTS, Model, open_model


def complete(
    run: Run,
    threads: int | None = None,
    surveyed: Callable[[Survey], object] = lambda _: None,
    planned: Callable[[Plan], object] = lambda _: None,
) -> Model:
    """Does the steps that are left. A failure is also written into the run, for its watchers."""
    request = run.request
    with run.held():
        if run.status.stage == "done":
            return open_model(request.out)
        try:
            run.report(Status(stage=run.status.stage))
            model = _steps(run, threads, surveyed, planned)
        except Exception as error:
            run.check()  # Of several GPUs' processes, only their failure is seen here.
            message = _explained(error)
            run.report(Status(stage=run.status.stage, error=message))
            if isinstance(error, RingsightError | OSError | MemoryError):
                raise RingsightError(message) from error
            raise
        run.report(Status(stage="done"))
        run.tidy()
        return model


def _steps(
    run: Run,
    threads: int | None,
    surveyed: Callable[[Survey], object],
    planned: Callable[[Plan], object],
) -> Model:
    from ringsight.offline.training.preparing import prepare, survey_for

    if not (run.folder / "plan.json").exists():
        surveyed(found := survey_for(run.request, run.progress("survey")))
        prepare(run, found)
    planned(Plan.load(run.folder))
    if not (run.folder / WEIGHTS).exists():
        run.progress("train")
        from ringsight.offline.training.trainer import train

        train(run.folder, threads)
    from ringsight.offline.training.finishing import finish

    return finish(run)


def _explained(error: Exception) -> str:
    if isinstance(error, RingsightError):
        return str(error)
    if isinstance(error, OSError):
        return f"Training cannot use its files: {error}. Free some disk space, and resume"
    if isinstance(error, MemoryError) or "out of memory" in str(error):
        return "Training ran out of memory. Train again with a smaller batch or window"
    return f"Training failed: {type(error).__name__}: {error}"


def launch(run: Run) -> "subprocess.Popen[bytes]":
    """Completes the run in a process of its own, which gives way to the line and the window."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    with (run.folder / "log").open("ab") as log:
        process = subprocess.Popen(
            [*program(), "train", "--resume", str(run.folder)],
            cwd=run.folder,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            creationflags=flags,
        )
    if sys.platform != "win32":
        niceness = os.getpriority(os.PRIO_PROCESS, 0)
        os.setpriority(os.PRIO_PROCESS, process.pid, max(niceness, 10))
    return process


def end(process: "subprocess.Popen[bytes]", run: Run) -> None:
    """Ends a launched process at once. The run loses no more than its current epoch."""
    if process.poll() is None:
        run.stop()  # For the other processes of a run on several GPUs.
        process.kill()
    process.wait()
