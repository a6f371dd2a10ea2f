"""The thread that does all of the line's work on the store, in order."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Inspection, Pixels, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.records import PartFilter
from ringsight.line.camera_worker import explained
from ringsight.line.snapshot import LoggedPart
from ringsight.line.tally import Tally, pictured, telling_shot
from ringsight.line.tracker import Part, spoilt
from ringsight.store import Store

_RETRY_S = 0.2
_DISK_CHECK_S = 2.0
_DISK_MARGIN = 1.25
"""The alarm comes this far above the free space at which images are removed."""

logger = logging.getLogger(__name__)
Job = Callable[[], None]


class Recorder:
    """A job that fails is tried again until it succeeds, so no row is lost to a passing fault."""

    def __init__(self, store: Store, on_part: Callable[[LoggedPart], None] | None) -> None:
        self.tally = Tally()
        self.problem: str | None = None
        self.low_disk: str | None = None
        self.busy_since_s: float | None = None
        self._store = store
        self._on_part = on_part
        self._failures = 0
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._chores: list[Job] = []
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def record(
        self,
        part: Part,
        inspection: Inspection,
        frames: Sequence[Pixels | None],
        on_logged: Callable[[Inspection], None],
    ) -> None:
        failures = self._failures

        def write() -> None:
            written = inspection
            if self._failures != failures and inspection.judgement.verdict is Verdict.PASS:
                # The PLC may have rejected it for want of a verdict. The log must not say PASS.
                written = _as_error(part, inspection, "The verdict could not be logged in time")
            key = part.log_key = self._store.log.record(written, frames)
            on_logged(written)
            try:
                self._show(key, written, frames)
            except Exception:  # To fail now would log the part a second time.
                logger.exception("Log entry %d could not be shown", key)

        self.submit(write)

    def withdraw(self, part: Part, reason: str) -> None:
        """If the part is logged as PASS by then, its row becomes an ERROR."""

        def write() -> None:
            if (key := part.log_key) is None:
                return
            logged = self._store.log.part(key)
            if logged.judgement.verdict is Verdict.PASS:
                withdrawn = LoggedPart(key, _as_error(part, logged, reason))
                self._store.log.withdraw(key, withdrawn.inspection)
                self.tally = replace(self.tally, latest=withdrawn)
                self._recount(self.tally.scope)
                if self._on_part:
                    self._on_part(withdrawn)

        self.submit(write)

    def count(self, scope: PartFilter) -> None:
        """Starts the tally again from what the log holds."""
        self.submit(partial(self._recount, scope))

    def close(self) -> None:
        """Writes what is waiting. If the log still cannot be written, those rows are lost."""
        self._closing.set()
        self._jobs.put(None)
        self._thread.join(30)

    def _recount(self, scope: PartFilter) -> None:
        self.tally = replace(Tally.restored(self._store, scope), latest=self.tally.latest)
        self._chores = [partial(self._fetch_picture, p.id) for p in self.tally.rejects[::-1]]

    def _show(self, key: int, inspection: Inspection, frames: Sequence[Pixels | None]) -> None:
        part = pictured(key, inspection, frames[telling_shot(inspection)])
        recipe = self._store.recipes.get(inspection.recipe_version_id).recipe
        self.tally = self.tally.added(part, recipe.name)
        if self._on_part:
            self._on_part(part)

    def _fetch_picture(self, key: int) -> None:
        self.tally = self.tally.with_stored_picture(self._store, key)

    def _run(self) -> None:
        check_s = 0.0
        while True:
            if time.monotonic() >= check_s:
                check_s = time.monotonic() + _DISK_CHECK_S
                self._check_disk()
            try:
                job = self._jobs.get(timeout=0 if self._chores else _DISK_CHECK_S)
            except queue.Empty:
                job = self._chores.pop() if self._chores else self._check_disk
            if job is None:
                return
            if not self._insist(job):
                logger.error(
                    "Unlogged at closing: %d entries. %s", self._jobs.qsize(), self.problem
                )
                return

    def _insist(self, job: Job) -> bool:
        while True:
            last_try = self._closing.is_set()
            self.busy_since_s = time.monotonic()
            try:
                job()
            except Exception as error:
                self.problem = explained(error)
                self._failures += 1
            else:
                self.problem = None
                return True
            finally:
                self.busy_since_s = None
            if last_try:
                return False
            self._closing.wait(_RETRY_S)

    def _check_disk(self) -> None:
        with suppress(RingsightError):  # A disk that is gone fails the next row, with its alarm.
            limit_gb = self._store.settings.current.min_free_gb * _DISK_MARGIN
            low = self._store.free_bytes() < limit_gb * 1e9
            warning = f"Less than {limit_gb:g} GB of disk is free" if low else None
            self.low_disk = self._store.images.shortage or warning


def _as_error(part: Part, inspection: Inspection, reason: str) -> Inspection:
    shots = spoilt(inspection.shots, reason)
    return replace(inspection, shots=shots, judgement=judge(shots, part.version.standard))
