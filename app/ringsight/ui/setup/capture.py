"""The Capture tab: saving frames to be labelled."""

import re
import shutil
import uuid
from datetime import datetime
from pathlib import Path

from PySide6.QtGui import QHideEvent

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.files.images import write_image
from ringsight.ui.dialogs import choose_folder
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.panel import Panel
from ringsight.ui.widgets import Label, button, row, set_enabled


def save_frame(folder: Path, frame: Pixels, min_free_gb: float) -> None:
    """Under a name that no file has. It leaves the log the room that the line needs."""
    existing = next(
        path for path in (folder, *folder.parents) if path.exists() or path == path.parent
    )
    if existing.exists() and shutil.disk_usage(existing).free < min_free_gb * 1e9:
        raise RingsightError(f"The disk of {folder} is nearly full; make room or choose another")
    write_image(folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:8]}.png", frame)


class CapturePanel(Panel):
    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__(draft, feed)
        self._root = draft.context.store.folder / "captures"
        self._saved: dict[Path, int] = {}
        self._last: Pixels | None = None
        self._shown_folder: Path | None = None
        text = self.tr("Save frames of good and bad parts, then mark their defects in Review.")
        self.place, self.count = Label(elide=True), Label(role="heading")
        choose = button(self.tr("Folder…"), self._choose, "folder")
        self.once = button(self.tr("Capture"), self._capture, "camera")
        self.every = button(self.tr("Every new frame"), self.refresh, "play")
        self.every.setCheckable(True)
        self.review = button(self.tr("Open in Review"), self._review, "review")
        self.lay_out(
            Label(text, tone="muted", wrap=True),
            row((self.place, 1), choose),
            row((self.once, 1), (self.every, 1), spacing=8),
            row((self.count, 1), self.review),
            None,
        )

    @property
    def folder(self) -> Path:
        """Each station has its own, since its images are labelled and trained under its view."""
        names = (self.draft.recipe.name, self.draft.station.name)
        return self._root / " - ".join(re.sub(r"[^\w -]", "_", name)[:36].strip() for name in names)

    def refresh(self) -> None:
        folder = self.folder
        if folder != self._shown_folder:
            self._shown_folder = folder
            self.every.setChecked(False)
        self.place.setText(str(Path(*folder.parts[-2:])))
        saved = self._saved.get(folder, 0)
        self.count.setText(self.tr("Captured now: {n}").format(n=saved))
        reading = self.feed.reading
        is_saved = reading and reading.frame is self._last
        set_enabled(self.once, self.tr("This frame is saved.") if is_saved else self.needs_frame())
        if self.isVisible():
            none = None if saved or folder.is_dir() else self.tr("Capture an image first.")
            set_enabled(self.review, none)
        if self.every.isChecked() and not is_saved and not self.tasks.busy:
            self._capture()

    def hideEvent(self, event: QHideEvent) -> None:
        self.every.setChecked(False)

    def _choose(self) -> None:
        if folder := choose_folder(self, self.tr("Where captured images go")):
            self._root = folder
            self.refresh()

    def _capture(self) -> None:
        if (reading := self.feed.reading) is None:
            return
        folder, self._last = self.folder, reading.frame
        room_gb = self.draft.context.store.settings.current.min_free_gb

        def saved(_: None) -> None:
            self._saved[folder] = self._saved.get(folder, 0) + 1
            self.refresh()

        def failed(problem: str) -> None:
            self._last = None
            self.every.setChecked(False)
            self.draft.refused.emit(problem)
            self.refresh()

        self.tasks.run(lambda _: save_frame(folder, reading.frame, room_gb), saved, failed)
        self.refresh()

    def _review(self) -> None:
        """Another recipe's station of the same name has no say over these images."""
        context, draft = self.draft.context, self.draft
        in_force = context.version and context.version.recipe.name == draft.recipe.name
        station = draft.station.name if in_force else ""
        context.navigate("review", folder=self.folder, station=station)
