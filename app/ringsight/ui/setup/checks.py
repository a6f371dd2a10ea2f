"""The Checks tab: what a frame must meet before it is judged."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import Checks
from ringsight.domain.recipe import Station
from ringsight.files.images import find_images, read_image
from ringsight.ui.dialogs import choose_folder
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.editing import picture_basis
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import Form
from ringsight.ui.setup.panel import Panel
from ringsight.ui.widgets import Label, button, row, set_enabled
from ringsight.vision.checks import check_sight, teach_checks
from ringsight.vision.views import look

MAX_FRAMES = 20
"""They are held in memory, at up to 60 MB each."""


class ChecksPanel(Panel):
    what = "checks"

    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__(draft, feed)
        self.frames: list[Pixels] = []
        self._taken_under: object = None
        text = self.tr("Add frames of a few good parts, well lit and in focus. Then teach.")
        self.add = button(self.tr("Add this frame"), self._add, "plus")
        self.clear = button("", self._clear, "trash", tip=self.tr("Drop the added frames"))
        self.teach_button = button(self.tr("Teach"), self.action(self._from_frames), "check")
        self.folder = button(
            self.tr("Teach from a folder…"), self.action(self._from_folder), "folder"
        )
        self.forget = button(
            self.tr("Forget them"), lambda: draft.edit_station(checks=None), "trash"
        )
        self.state, self.seen = Label(role="heading", wrap=True), Label(tone="muted", wrap=True)
        self.form = Form(draft, self._apply, 2)
        self.form.text("min_brightness", self.tr("Least grey level"))
        self.form.text("max_brightness", self.tr("Greatest grey level"))
        self.form.text("min_evenness", self.tr("Least evenness"))
        self.form.text("min_sharpness", self.tr("Least sharpness"))
        self.lay_out(
            Label(text, tone="muted", wrap=True),
            row((self.add, 1), self.clear, self.teach_button, spacing=8),
            row(self.folder, None, self.forget, spacing=8),
            self.state,
            self.form,
            self.seen,
            None,
        )

    def refresh(self) -> None:
        station, model, reading = self.draft.station, self.draft.model, self.feed.reading
        if self._taken_under != picture_basis(station):
            self._taken_under, self.frames = picture_basis(station), []
        self.show_doubt(
            self.tr("This teaching was done with another camera setting, view, scale or model.")
        )
        self.add.setText(self.tr("Add this frame ({n} added)").format(n=len(self.frames)))
        full = self.tr("{n} frames are enough.").format(n=MAX_FRAMES)
        set_enabled(self.add, full if len(self.frames) >= MAX_FRAMES else self.needs_frame())
        no_model = None if isinstance(model, Manifest) else model or self.tr("Reading the model…")
        no_frames = None if self.frames else self.tr("Add a frame first.")
        set_enabled(self.teach_button, no_frames or no_model)
        set_enabled(self.folder, no_model)
        self.clear.setVisible(bool(self.frames))
        self.forget.setVisible(station.checks is not None)
        self.form.show_values(dict(station.checks or {}))
        self.state.setText(self._state(station.checks))
        self.state.set_tone(None if station.checks else "error")
        if seen := reading and reading.quality:
            text = self.tr(
                "This frame: grey level {grey:.0f}, evenness {even:.2f}, sharpness {sharp:.2f}"
            )
            self.seen.setText(
                text.format(grey=seen.brightness, even=seen.evenness, sharp=seen.sharpness)
            )
        else:
            self.seen.setText("")

    def _state(self, checks: Checks | None) -> str:
        if checks is None:
            return self.tr("Not taught: only the model's default checks hold.")
        words = [self.tr("Taught")]
        if size := checks.frame_size:
            words.append(self.tr("frame {0} × {1} px").format(*size))
        if radii := checks.radius_px:
            words.append(self.tr("radius {0:.0f} to {1:.0f} px").format(*radii))
        return " · ".join(words)

    def _apply(self, key: str, value: Any) -> None:
        if checks := self.draft.station.checks:
            self.draft.edit_station(checks=checks.changed(**{key: value}))

    def _add(self) -> None:
        if (reading := self.feed.reading) and all(f is not reading.frame for f in self.frames):
            self.frames.append(reading.frame)
        self.refresh()

    def _clear(self) -> None:
        self.frames = []
        self.refresh()

    def _from_frames(self) -> None:
        frames = list(enumerate(self.frames, 1))
        name = self.tr("Frame {n}")
        self._teach_from((name.format(n=n), frame.view) for n, frame in frames)

    def _from_folder(self) -> None:
        bits = self.draft.station.bit_depth

        def named(path: Path) -> tuple[str, Callable[[], Pixels]]:
            return path.name, lambda: read_image(path, bits)

        if folder := choose_folder(self, self.tr("Good frames from this camera")):
            self._teach_from(map(named, islice(find_images(folder), MAX_FRAMES)))

    def _teach_from(self, frames: Iterable[tuple[str, Callable[[], Pixels]]]) -> None:
        station, model = self.draft.station, self.draft.model
        if isinstance(model, Manifest):
            self.teach(lambda: teach_checks(_usable(frames, station, model), station, model))


def _usable(
    frames: Iterable[tuple[str, Callable[[], Pixels]]], station: Station, model: Manifest
) -> Iterator[Pixels]:
    """One frame that shows nothing would teach limits that let such frames through."""
    for name, read in frames:
        try:
            check_sight(look(pixels := read(), station, model), Checks())
        except RingsightError as error:
            raise RingsightError(f"{name}: {error}") from error
        yield pixels
