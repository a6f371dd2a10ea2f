"""One station: its latest frame, its marks and its verdict."""

from datetime import UTC, datetime

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from ringsight.domain.crops import crop_around
from ringsight.domain.inspection import Verdict
from ringsight.domain.optics import RingView
from ringsight.domain.recipe import Station
from ringsight.domain.standard import Standard
from ringsight.line.snapshot import LineState, Link, Mode, Snapshot, StationView
from ringsight.ui.image.marks import LABEL_ROOM_PX, Mark, marks_of
from ringsight.ui.image.view import ImageView
from ringsight.ui.names import local_time, reason_text
from ringsight.ui.theme import VERDICT_TONES, icon, set_style
from ringsight.ui.widgets import Label, VerdictBadge, button, column, row, set_tip

_NARROW_PX = 330
_FRESH_S = 10
_FRESH_CYCLES = 3
_WORKING = (LineState.RUNNING, LineState.STOPPING)


class StationTile(QFrame):
    enlarge_asked = Signal()

    def __init__(self, number: int, station: Station) -> None:
        super().__init__()
        set_style(self, role="card")
        self.station = station
        self._shown: StationView | None = None
        numbered = str(number) in station.name.split()
        title = station.name if numbered else f"{number}  {station.name}"
        self.name = Label(title, "heading", elide=True)
        self.caption = Label(role="caption", elide=True)
        self.uncalibrated = Label(self.tr("uncalibrated"), "caption", "error")
        why = self.tr("Without a scale, every detection over its score threshold rejects.")
        set_tip(self.uncalibrated, why)
        self.badge = VerdictBadge()
        self.enlarge = button(
            "", self.enlarge_asked.emit, "enlarge", "quiet", self.tr("Enlarge, or show all")
        )
        self.view = ImageView(buttons=False)
        self.view.viewport.margin_px = LABEL_ROOM_PX
        self.inset = ImageView(buttons=False)
        self.inset.setParent(self.view)
        self.inset.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.inset.hide()
        self.view.view_changed.connect(self._place_inset)
        self._captions = QWidget()
        self._captions.setLayout(row(self.uncalibrated, (self.caption, 1), spacing=8))
        self._words = QGridLayout()
        self._words.setHorizontalSpacing(6)
        self._words.setVerticalSpacing(0)
        self._words.setContentsMargins(0, 4, 0, 4)
        self._words.addWidget(self.name, 0, 0)
        self._words.addWidget(self._captions, 1, 0)
        self._words.addWidget(self.badge, 0, 1, 2, 1)
        self._words.setColumnStretch(0, 1)
        header = row((self._words, 1), self.enlarge, spacing=4)
        header.setContentsMargins(12, 1, 1, 1)
        layout = column(header, (self.view, 1), spacing=0)
        layout.setContentsMargins(3, 0, 3, 3)
        self.setLayout(layout)
        self.uncalibrated.setVisible(station.scale is None)
        self.badge.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow tile the captions run on under the badge, to keep the part's number."""
        narrow = self.width() < _NARROW_PX
        self._words.addWidget(self.badge, 0, 1, 1 if narrow else 2, 1)
        self._words.addWidget(self._captions, 1, 0, 1, 2 if narrow else 1)

    def set_enlarged(self, enlarged: bool) -> None:
        self.enlarge.setIcon(icon("grid" if enlarged else "enlarge"))
        self.view.show_buttons(enlarged)
        if not enlarged:
            self.view.fit()

    def show_station(self, now: StationView, snapshot: Snapshot) -> None:
        if self._shown is None or now.sequence != self._shown.sequence:
            self._show_shot(now, snapshot.version.standard)
        self._shown = now
        self.view.set_notice(self._notice(now, snapshot))
        verdict = now.judgement.verdict if now.judgement else None
        idle = snapshot.state not in _WORKING and snapshot.mode is Mode.AUTO
        old_pass = verdict is Verdict.PASS and (idle or bool(self.view.notice))
        self.badge.set_verdict(verdict, faded=old_pass)
        self.badge.setVisible(verdict is not None)
        worst = Verdict.ERROR if now.camera is Link.LOST else verdict or Verdict.PASS
        set_style(self, tone=None if worst is Verdict.PASS else VERDICT_TONES[worst])
        if now.time is None:
            self.caption.setText("")
        else:
            part = "" if now.part_id is None else f"#{now.part_id} · "
            when = self.tr("last frame {time}") if idle else "{time}"
            self.caption.setText(part + when.format(time=local_time(now.time)))

    def _show_shot(self, now: StationView, standard: Standard) -> None:
        shot, judgement = now.shot, now.judgement
        marks = marks_of(shot, judgement.rejects[0], standard) if shot and judgement else []
        self.view.set_image(now.frame, marks)
        self._shown = now
        self.inset.set_image(None)
        if shot and shot.ring and judgement and judgement.decisive and now.frame is not None:
            box = shot.detections[judgement.decisive[1]].box
            crop, (x, y) = crop_around(now.frame, box)
            self.inset.set_image(crop, [Mark((box[0] - x, box[1] - y, box[2] - x, box[3] - y))])
        self._place_inset()

    def _place_inset(self) -> None:
        """The deciding defect, magnified in the ring's hollow, where it hides nothing inspected."""
        ring = self._shown and self._shown.shot and self._shown.shot.ring
        wanted = self.inset.pixels is not None and self.view.viewport.zoom == 1
        if ring and wanted:
            inner = (view if isinstance(view := self.station.view, RingView) else RingView()).inner
            side = 1.1 * inner * ring[2] * self.view.scale
            place = QRectF(0, 0, side, side)
            place.moveCenter(self.view.to_view(ring[:2]))
            self.inset.setGeometry(place.toRect())
            wanted = side >= self.inset.minimumWidth()
        self.inset.setVisible(wanted)

    def _notice(self, now: StationView, snapshot: Snapshot) -> str:
        if now.camera is Link.LOST:
            return self.tr("⚠ Camera lost. Reconnecting…")
        if now.shot and now.shot.error:
            return f"⚠ {reason_text(now.shot.error)}"
        if now.time is None:
            if snapshot.state is LineState.LOADING:
                return self.tr("Loading the model…")
            if now.camera is Link.CONNECTING:
                return self.tr("Connecting to the camera…")
            if snapshot.mode is Mode.MANUAL:
                return self.tr("Touch to inspect one frame")
            if snapshot.state is LineState.FAULT:
                return self.tr("The line is not ready")
            return self.tr("Waiting for a part") if snapshot.started else self.tr("Press Start")
        fresh_s = max(_FRESH_S, _FRESH_CYCLES * snapshot.version.recipe.line.cycle_s)
        stale = (datetime.now(UTC) - now.time).total_seconds() > fresh_s
        if stale and snapshot.started and snapshot.mode is Mode.AUTO:
            return self.tr("No new frame since {time}").format(time=local_time(now.time))
        return ""
