"""The training runs as the page knows them, and the processes that it started."""

from dataclasses import dataclass
from subprocess import Popen

from ringsight.domain.errors import RingsightError
from ringsight.offline.training.job import end, launch
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Epoch, Run, Status


@dataclass(frozen=True)
class RunState:
    run: Run
    request: Request
    status: Status
    epochs: list[Epoch]
    running: bool
    exit_code: int | None = None
    """Of a process that ended without being asked to."""


class Trainings:
    """Runs that were started from the command line are watched and stopped alike."""

    def __init__(self) -> None:
        self._processes: dict[Run, Popen[bytes]] = {}

    @property
    def busy(self) -> bool:
        """Whether a process that this window started is at work."""
        return any(process.poll() is None for process in self._processes.values())

    def start(self, run: Run) -> None:
        self.stop_own(run)
        try:
            self._processes[run] = launch(run)
        except OSError as error:
            raise RingsightError(f"Cannot start training: {error}") from error

    def stop(self, run: Run) -> None:
        run.stop()
        self.stop_own(run)

    def stop_own(self, run: Run) -> None:
        if process := self._processes.pop(run, None):
            end(process, run)

    def shutdown(self) -> None:
        for run in list(self._processes):
            self.stop_own(run)

    def states(self) -> list[RunState]:
        """Any thread. A run whose settings this release cannot read is left out, untouched."""
        states = []
        for run in Run.all():
            process = self._processes.get(run)
            code = process.poll() if process else None
            try:
                status = run.status
                starting = process is not None and code is None
                running = starting or (status.stage != "done" and run.running)
                states.append(RunState(run, run.request, status, run.epochs, running, code))
            except (RingsightError, OSError):
                continue
        return states
