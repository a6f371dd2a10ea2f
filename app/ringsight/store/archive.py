"""The image archive: every rejected part's frames, and a share of the passed parts'."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import cv2
from sqlalchemy import select

from ringsight.domain.inspection import Inspection, Pixels, Purpose, Verdict
from ringsight.files.atomic import write_atomically
from ringsight.store.database import Database
from ringsight.store.retention import Retention, Worth, worth_of
from ringsight.store.schema import images
from ringsight.store.settings import StoredSettings

HURRY_BYTES = 128 * 2**20
"""With this much waiting, frames are written uncompressed, which is some twenty times as quick."""
BEHIND_BYTES = 512 * 2**20
"""With this much waiting, no more passes are taken and the line is asked to stop."""
MAX_WAITING_BYTES = 2 * 2**30
RETRY_S = 1.0
SWEEP_S = 30.0

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Frame:
    part: int
    shot: int
    time: datetime
    verdict: Verdict
    worth: Worth
    pixels: Pixels


class Archive:
    """Its own thread writes and removes the files. A frame that fails to be written is kept."""

    def __init__(self, database: Database, settings: StoredSettings, folder: Path) -> None:
        self.folder = folder
        self._database = database
        self._settings = settings
        self._retention = Retention(database, folder)
        self._changed = threading.Condition()
        self._waiting: deque[_Frame] = deque()
        self._waiting_bytes = 0
        self._failure: str | None = None
        self._closing = False
        self._thread: threading.Thread | None = None

    @property
    def problem(self) -> str | None:
        """Why the line should wait before it makes more images."""
        with self._changed:
            # One part alone may be that large, on a machine with many shots of large frames.
            behind = self._waiting_bytes > BEHIND_BYTES
            if behind and not self._failure and self._waiting[0].part != self._waiting[-1].part:
                return f"Images come faster than the disk of {self.folder} takes them"
            return self._failure

    @property
    def shortage(self) -> str | None:
        """Holds for a day after evidence was lost, so that it is one alarm and not one an image."""
        short_at = self._retention.short_at
        if short_at is None or datetime.now(UTC) - short_at > timedelta(days=1):
            return None
        return "Images of rejects were removed early, for lack of space"

    def start(self) -> None:
        self._thread = threading.Thread(target=self._work, name="image archive", daemon=True)
        self._thread.start()

    def offer(self, part: int, inspection: Inspection, frames: Sequence[Pixels | None]) -> None:
        """Never waits."""
        verdict, share = inspection.judgement.verdict, self._settings.current.pass_share
        routine = verdict is Verdict.PASS and inspection.purpose is Purpose.PRODUCTION
        if routine and math.ceil(part * share) == math.ceil((part - 1) * share):
            return
        with self._changed:
            if self._waiting_bytes > (BEHIND_BYTES if routine else MAX_WAITING_BYTES):
                logger.warning("The images of log entry %d are lost: too many are waiting", part)
                return
            for shot, pixels in enumerate(frames):
                if pixels is not None and pixels.size:
                    frame = _Frame(
                        part, shot, inspection.time, verdict, worth_of(inspection), pixels
                    )
                    self._waiting.append(frame)
                    self._waiting_bytes += pixels.nbytes
            self._changed.notify_all()

    def of(self, part: int) -> dict[int, Path]:
        """A part's images that are on the disk, by the index of their shot."""
        query = select(*images.c["shot", "path"]).filter_by(part=int(part)).order_by(images.c.shot)
        with self._database.reading() as connection:
            listed = {shot: self.folder / name for shot, name in connection.execute(query)}
        return {shot: path for shot, path in listed.items() if path.is_file()}

    def pin(self, path: Path) -> None:
        """Keeps a reviewed image for good. A file outside the archive is in no danger."""
        path, folder = path.resolve(), self.folder.resolve()
        if path.is_relative_to(folder):
            change = images.update().filter_by(path=path.relative_to(folder).as_posix())
            with self._database.writing() as connection:
                connection.execute(change.values(pinned=True))

    def flush(self) -> None:
        """Waits until every frame is written, or until writing fails."""
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting or self._failure)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        if self._thread is not None:
            self._thread.join()

    def _work(self) -> None:
        sweep_at = time.monotonic() + SWEEP_S
        while True:
            with self._changed:
                idle = not self._waiting and not self._closing
                if idle or (self._failure and not self._closing):
                    self._changed.wait(sweep_at - time.monotonic() if idle else RETRY_S)
                closing = self._closing
            if wrote := bool(self._waiting):
                self._write_next()
            if closing and (self._failure or not self._waiting):
                if self._waiting:
                    logger.error("%d images are lost: %s", len(self._waiting), self._failure)
                return
            if not closing and (wrote or time.monotonic() >= sweep_at):
                sweep_at = time.monotonic() + (0 if self._sweep() else SWEEP_S)

    def _write_next(self) -> None:
        frame, failure = self._waiting[0], None
        try:
            self._write(frame)
        except cv2.error:
            logger.exception("A frame of log entry %d is not an image", frame.part)
        except Exception as error:  # The thread must outlive any fault, and report it.
            failure = f"Images cannot be saved. {error}"
        with self._changed:
            self._failure = failure
            if failure is None:
                self._waiting.popleft()
                self._waiting_bytes -= frame.pixels.nbytes
            self._changed.notify_all()

    def _write(self, frame: _Frame) -> None:
        suffix = ".bmp" if self._waiting_bytes > HURRY_BYTES else ".png"
        content = cv2.imencode(suffix, frame.pixels)[1].tobytes()
        stamp = f"{frame.time.astimezone(UTC):%Y-%m-%d/%H%M%S}"
        name = f"{stamp}-{frame.part}-{frame.shot}-{frame.verdict}{suffix}"
        # The row comes first: after a crash between the two, a file without one would never go.
        row = images.insert().prefix_with("OR REPLACE")
        row = row.values(part=frame.part, shot=frame.shot, path=name, bytes=len(content))
        with self._database.writing() as connection:
            connection.execute(row.values(time=frame.time, worth=frame.worth.value, pinned=False))
        write_atomically(self.folder / name, content)
        self._retention.added(len(content))

    def _sweep(self) -> bool:
        try:
            return self._retention.step(self._settings.current, datetime.now(UTC))
        except Exception:
            logger.exception("Old images could not be removed")
            return False
