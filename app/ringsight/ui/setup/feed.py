"""The chosen station's frames, and what is measured in them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import cv2
from numpy.typing import NDArray
from PySide6.QtCore import QObject, QTimer, Signal

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.recipe import Station
from ringsight.line.live_view import LiveView
from ringsight.line.snapshot import LineState
from ringsight.ui.setup.draft import Draft
from ringsight.ui.tasks import Tasks
from ringsight.vision.checks import Quality, check_sight, check_size, quality, sharpness
from ringsight.vision.locating import Circle, grey
from ringsight.vision.views import look

_POLL_MS = 100


@dataclass(frozen=True, eq=False)
class Reading:
    frame: Pixels
    histogram: NDArray[Any]
    """The share of the pixels at each grey level."""
    focus: float
    ring: Circle | None = None
    quality: Quality | None = None
    problem: str | None = None
    """Why the line would not judge this frame."""


def read_frame(frame: Pixels, station: Station, model: Manifest | str) -> Reading:
    counts = cv2.calcHist([grey(frame)], [0], None, [256], [0, 256]).ravel()
    reading = Reading(frame, counts / counts.sum(), sharpness(frame))
    if isinstance(model, str):
        return replace(reading, problem=model)
    try:
        sight = look(frame, station, model)
        reading = replace(reading, ring=sight.ring, quality=quality(sight))
        check_size(frame, station.checks or model.checks)
        check_sight(sight, station.checks or model.checks)
    except RingsightError as error:
        return replace(reading, problem=str(error))
    return reading


class Feed(QObject):
    """While active, it borrows the camera from a stopped line, or shows a running line's frames."""

    changed = Signal()

    def __init__(self, draft: Draft, parent: QObject) -> None:
        super().__init__(parent)
        self.reading: Reading | None = None
        """None whenever there is no good frame under the station's present camera settings."""
        self.notice = ""
        self.held = False
        self.line_runs = False
        self._draft, self._context = draft, draft.context
        self._analysis, self._closer = Tasks(self), Tasks(self)
        self._view: LiveView | None = None
        self._closing: LiveView | None = None
        self._watched: object = None
        self._frame: Pixels | None = None
        self._source: object = None
        self._read_under: object = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        draft.changed.connect(self._follow_draft)
        self._follow_draft()

    @property
    def is_current(self) -> bool:
        """Whether the reading was made under the station's present view, scale and checks."""
        return self._read_under == (self._draft.station, self._draft.model)

    def set_active(self, active: bool) -> None:
        if active:
            self._timer.start()
        else:
            self._timer.stop()
            self._close_view()

    def shutdown(self) -> None:
        self._timer.stop()
        for view in (self._view, self._closing):
            if view:
                view.close()

    def _follow_draft(self) -> None:
        station = self._draft.station
        if (source := (station.camera, station.bit_depth)) != self._source:
            self._source, self.held = source, False
            self._close_view()
            self._show_nothing(self._waiting_text())

    def _waiting_text(self) -> str:
        if self._draft.station.camera is None:
            return self.tr("Choose where this station's frames come from.")
        return self.tr("Waiting for a frame…")

    def _poll(self) -> None:
        snapshot = self._context.snapshot
        runs = bool(snapshot and (snapshot.started or snapshot.state is LineState.STOPPING))
        if runs != self.line_runs:
            self.line_runs = runs
            self.changed.emit()
        frame, notice = self._from_line() if runs else self._from_camera()
        if not (self.held and self._frame is not None):
            if frame is not None:
                self._frame = frame
            elif notice:
                self._show_nothing(notice)
        self._analyse()

    def _from_line(self) -> tuple[Pixels | None, str]:
        self._close_view()
        snapshot = self._context.snapshot
        assert snapshot is not None
        views = [
            view
            for station, view in zip(
                snapshot.version.recipe.stations, snapshot.stations, strict=True
            )
            if (station.camera, station.bit_depth) == self._source
        ]
        if not views:
            return None, self.tr("Stop the line to see this camera.")
        return views[0].frame, self.tr("Waiting for the line's next frame…")

    def _from_camera(self) -> tuple[Pixels | None, str]:
        station, line = self._draft.station, self._context.line
        # A line that is about to open, or has just opened, has the first claim on the cameras.
        if line is not self._watched or (line is None and self._context.tasks.busy):
            self._close_view()
            self._watched = line
        elif station.camera and not self._view and not self._closer.busy:
            with suppress(RingsightError):  # The line has started since the last snapshot.
                self._view = (line.watch if line else LiveView)(station.camera, station.bit_depth)
        if self._view and (glimpse := self._view.latest()).number:
            return glimpse.frame, glimpse.problem or ""
        return None, self._waiting_text()

    def _close_view(self) -> None:
        if view := self._view:
            self._view, self._closing = None, view
            self._closer.run(lambda _: view.close())

    def _show_nothing(self, notice: str) -> None:
        self._analysis.cancel()
        self._frame = self._read_under = None
        if self.reading or notice != self.notice:
            self.reading, self.notice = None, notice
            self.changed.emit()

    def _analyse(self) -> None:
        frame, station, model = self._frame, self._draft.station, self._draft.model
        if frame is None or model is None or self._analysis.busy:
            return

        def show(reading: Reading) -> None:
            self.reading, self.notice, self._read_under = reading, "", (station, model)
            self.changed.emit()

        if not (self.reading and self.reading.frame is frame and self.is_current):
            self._analysis.run(
                lambda _: read_frame(frame, station, model), show, self._show_nothing
            )
