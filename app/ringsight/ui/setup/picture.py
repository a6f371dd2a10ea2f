"""The live picture, with its histogram, its focus meter and what the checks say of it."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QProgressBar, QWidget

from ringsight.ui.image.view import ImageView
from ringsight.ui.names import message_text
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.editing import basis
from ringsight.ui.setup.feed import Feed
from ringsight.ui.theme import colours
from ringsight.ui.widgets import Label, button, column, row, set_enabled


class Histogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares = np.zeros(256)
        self.setMinimumWidth(128)
        self.setFixedHeight(44)
        self.setAccessibleName(self.tr("Histogram"))

    def paintEvent(self, event: QPaintEvent) -> None:
        # Square roots keep the part's grey levels in sight beside a large, flat background.
        heights = np.sqrt(self.shares / max(self.shares.max(), 1e-9)) * (self.height() - 2)
        step, floor = self.width() / 256, self.height()
        tops = [
            QPointF((n + side) * step, floor - h) for n, h in enumerate(heights) for side in (0, 1)
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours().panel))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().muted))
            painter.drawPolygon(QPolygonF([QPointF(0, floor), *tops, QPointF(self.width(), floor)]))


class Picture(QWidget):
    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__()
        self._draft, self._feed = draft, feed
        self._best_focus = 0.0
        self._best_under: object = None
        self.view = ImageView()
        self.histogram, self.levels = Histogram(), Label(role="caption", elide=True)
        self.meter, self.focus = QProgressBar(textVisible=False), Label(role="caption", elide=True)
        self.status = Label(elide=True)
        tip = self.tr("Keep this frame on the screen, to draw or measure on it")
        self.hold = button(self.tr("Hold"), self._hold, tip=tip)
        self.hold.setCheckable(True)
        self.stop = button(self.tr("Stop the line"), self._stop, "stop")
        readouts = column(self.levels, self.focus, self.meter, spacing=2)
        meters = row((self.histogram, 2), (readouts, 3), self.stop, self.hold)
        self.setLayout(column((self.view, 1), self.status, meters, spacing=8))
        feed.changed.connect(self._refresh)
        self._refresh()

    def _hold(self) -> None:
        self._feed.held = self.hold.isChecked()

    def _stop(self) -> None:
        if line := self._draft.context.line:
            line.stop()

    def _refresh(self) -> None:
        feed, reading = self._feed, self._feed.reading
        self.view.set_image(reading.frame if reading else None)
        self.view.set_notice(message_text(feed.notice))
        self.stop.setVisible(feed.line_runs)
        self.hold.setChecked(feed.held)
        set_enabled(self.hold, None if reading else self.tr("There is no frame yet."))
        self.histogram.shares = reading.histogram if reading else np.zeros(256)
        self.histogram.update()
        if reading is None:
            for label in (self.levels, self.focus, self.status):
                label.setText("")
            self.meter.setValue(0)
            return
        under = basis(self._draft.recipe, self._draft.station, "scale")
        best = max(reading.focus, self._best_focus if under == self._best_under else 0)
        self._best_focus, self._best_under = best, under
        self.meter.setValue(round(100 * reading.focus / max(best, 1e-9)))
        focus = self.tr("Focus {now:.1f} · best so far {best:.1f}")
        self.focus.setText(focus.format(now=reading.focus, best=best))
        height, width = reading.frame.shape[:2]
        levels = self.tr("{width} × {height} · mean {mean:.0f} · {share:.1%} saturated")
        mean, share = reading.histogram @ np.arange(256), reading.histogram[255]
        self.levels.setText(levels.format(width=width, height=height, mean=mean, share=share))
        if reading.problem:
            cause = message_text(reading.problem)
            text = self.tr("⚠ This frame would be ERROR. {cause}").format(cause=cause)
        elif self._draft.station.checks:
            text = self.tr("✓ This frame meets the station's checks.")
        else:
            text = self.tr("✓ This frame meets the model's default checks.")
        self.status.setText(text)
        self.status.set_tone("error" if reading.problem else "ok")
