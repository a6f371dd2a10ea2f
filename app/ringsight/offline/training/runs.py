"""A run's folder: all that the process which trains and those which watch it share."""

import json
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from filelock import FileLock, Timeout
from pydantic import ValidationError

from ringsight.domain.errors import RingsightError
from ringsight.domain.settings import Settings
from ringsight.files.atomic import write_atomically
from ringsight.files.problems import describe
from ringsight.offline.labels.values import Progress
from ringsight.offline.training.naming import folder_name, refuse_used
from ringsight.offline.training.request import Request
from ringsight.paths import home

Stage = Literal["survey", "prepare", "train", "measure", "qualify", "done"]
Epoch = dict[str, float]
"""A line of `progress.jsonl`: epoch, seconds, done, the losses and sometimes map50 and map."""

_BULK = ("train", "val", "ultralytics", "model")


class Stopped(RingsightError):
    pass


class Status(Settings):
    stage: Stage = "survey"
    done: int = 0
    total: int = 0
    error: str | None = None


@dataclass(frozen=True)
class Run:
    folder: Path

    @classmethod
    def create(cls, request: Request, folder: Path | None = None) -> Self:
        """A new run. No earlier one is touched: a name that is taken gets a number."""
        refuse_used(request.out)
        if folder is None:
            name = folder_name(request.name)
            names = (f"{name}-{number}" if number > 1 else name for number in range(1, 10**6))
            folder = next(f for n in names if not (f := home() / "runs" / n).exists())
        elif request.out.resolve().is_relative_to(folder.resolve()):
            raise RingsightError("The model's folder must lie outside the run's")
        elif any(folder.glob("*")):
            raise RingsightError(f"{folder} is not empty. Resume that run, or choose a new folder")
        paths = {"data": [path.absolute() for path in request.data], "out": request.out.absolute()}
        text = request.changed(**paths).model_dump_json(indent=2, exclude_none=True)
        write_atomically(folder / "request.json", text.encode())
        return cls(folder.absolute())

    @classmethod
    def all(cls) -> list[Self]:
        """The runs in the data folder, the newest first."""
        files = sorted(home().glob("runs/*/request.json"), key=lambda f: -f.stat().st_mtime_ns)
        return [cls(file.parent) for file in files]

    @classmethod
    def unfinished(cls) -> list[Self]:
        return [run for run in cls.all() if run.status.stage != "done"]

    @classmethod
    def that_made(cls, model: Path) -> Self | None:
        for run in cls.all():
            with suppress(RingsightError):
                if run.status.stage == "done" and run.request.out.resolve() == model.resolve():
                    return run
        return None

    @property
    def request(self) -> Request:
        file = self.folder / "request.json"
        try:
            return Request.model_validate_json(file.read_bytes())
        except OSError as error:
            raise RingsightError(f"{self.folder} is not a training run's folder") from error
        except ValidationError as error:
            raise RingsightError(f"{file}: {describe(error, Request)}") from error

    @property
    def status(self) -> Status:
        try:
            return Status.model_validate_json((self.folder / "status.json").read_bytes())
        except (OSError, ValidationError):
            return Status()

    def report(self, status: Status) -> None:
        # Windows refuses to replace a file that a watcher is reading. The next report will do.
        with suppress(RingsightError):
            write_atomically(self.folder / "status.json", status.model_dump_json().encode())

    def progress(self, stage: Stage) -> Progress:
        """Reports the stage now and its counts twice a second, and raises once asked to stop."""
        self.report(Status(stage=stage))
        due_s = 0.0

        def report(done: int, total: int) -> None:
            nonlocal due_s
            if time.monotonic() >= due_s:
                self.check()
                self.report(Status(stage=stage, done=done, total=total))
                due_s = time.monotonic() + 0.5

        return report

    @property
    def epochs(self) -> list[Epoch]:
        """A killed run can leave half a line, and repeats the epoch that it had not saved."""
        rows = {}
        with suppress(OSError):
            for line in (self.folder / "progress.jsonl").read_bytes().splitlines():
                with suppress(ValueError):
                    row = json.loads(line)
                    rows[row["epoch"]] = row
        return list(rows.values())

    @contextmanager
    def held(self) -> Iterator[None]:
        """Only one process works on a run. The lock ends with it, however it ends."""
        lock = FileLock(self.folder / "lock")
        try:
            lock.acquire(timeout=2)  # A watcher takes the lock for an instant.
        except Timeout as error:
            raise RingsightError(f"The run in {self.folder} is being trained already") from error
        try:
            (self.folder / "stop").unlink(missing_ok=True)
            yield
        finally:
            lock.release()

    @property
    def running(self) -> bool:
        try:
            with FileLock(self.folder / "lock", timeout=0):
                return False
        except Timeout:
            return True

    def stop(self) -> None:
        """Asks whichever processes work on the run to end at their next step."""
        (self.folder / "stop").touch()

    def check(self) -> None:
        if (self.folder / "stop").exists():
            raise Stopped("Training was stopped")

    def tidy(self) -> None:
        """Frees the disk once the model is made. The settings and the curves stay."""
        for name in _BULK:
            shutil.rmtree(self.folder / name, ignore_errors=True)
        for pattern in ("checkpoint.*", "*.safetensors", "draft.json"):
            for file in self.folder.glob(pattern):
                file.unlink()

    def delete(self) -> None:
        with self.held():
            (self.folder / "request.json").unlink()
        shutil.rmtree(self.folder, ignore_errors=True)


def seconds_left(epochs: list[Epoch]) -> float | None:
    """From the pace of the last few epochs, as of the end of the last."""
    if not epochs:
        return None
    before = epochs[-4] if len(epochs) > 3 else {"seconds": 0.0, "done": 0.0}
    pace = (epochs[-1]["seconds"] - before["seconds"]) / (epochs[-1]["done"] - before["done"])
    return (1 - epochs[-1]["done"]) * pace
