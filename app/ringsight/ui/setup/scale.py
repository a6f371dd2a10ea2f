"""The Scale tab: how many millimetres a pixel is."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from ringsight.domain.errors import RingsightError
from ringsight.ui.review.ruler import Ruler
from ringsight.ui.setup.draft import Draft
from ringsight.ui.setup.feed import Feed
from ringsight.ui.setup.form import Form, read_number, read_pair
from ringsight.ui.setup.panel import Panel
from ringsight.ui.widgets import Label, Segments, button, row, set_enabled
from ringsight.vision.calibration import scale_from_checkerboard, scale_from_points, scale_from_ring

_ASKED = {"ring": ("diameter_mm",), "points": ("distance_mm",), "board": ("corners", "square_mm")}


class ScalePanel(Panel):
    what = "scale"
    tool_changed = Signal()

    def __init__(self, draft: Draft, feed: Feed) -> None:
        super().__init__(draft, feed)
        self.ruler = Ruler()
        self._given: dict[str, Any] = {}
        self._ruled_for: object = None
        self.method = Segments(
            {
                "ring": self.tr("Ring diameter"),
                "points": self.tr("Two points"),
                "board": self.tr("Checkerboard"),
            }
        )
        self.method.changed.connect(self._choose_method)
        self.hint = Label(tone="muted", wrap=True)
        self.form = Form(draft, self._note, 2)
        self.form.text("diameter_mm", self.tr("Outer diameter, mm"))
        self.form.text("distance_mm", self.tr("Distance, mm"))
        self.form.text("corners", self.tr("Inner corners, such as 9 × 6"), read_pair)
        self.form.text("square_mm", self.tr("Side of a square, mm"), read_number)
        self.calibrate = button(self.tr("Calibrate"), self.action(self._calibrate), "check")
        for key in ("diameter_mm", "distance_mm", "square_mm"):
            self.form.fields[key].returnPressed.connect(self.calibrate.click)
        self.forget = button(self.tr("Forget it"), lambda: draft.edit_station(scale=None), "trash")
        self.result, self.detail = Label(role="heading", wrap=True), Label(tone="muted", wrap=True)
        buttons = row(self.calibrate, None, self.forget)
        self.lay_out(self.method, self.hint, self.form, buttons, self.result, self.detail, None)

    def refresh(self) -> None:
        scale, reading = self.draft.station.scale, self.feed.reading
        self.show_doubt(self.tr("This scale was taught for another camera or frame size."))
        hints = {
            "ring": self.tr("Put a part of known outer diameter under the camera."),
            "points": self.tr("Drag between two points of known distance. Zoom in to place them."),
            "board": self.tr("Lay a checkerboard at the height of the inspected surface."),
        }
        self.hint.setText(hints[self.method.current])
        self.form.show_values({key: self._given.get(key) for key in _ASKED[self.method.current]})
        self.ruler.scale = scale
        if self._ruled_for != self.draft.station.camera:
            self._ruled_for = self.draft.station.camera
            self.ruler.start = self.ruler.end = (0, 0)
        set_enabled(self.calibrate, self.needs_frame())
        self.forget.setVisible(scale is not None)
        self.result.set_tone(None if scale else "error")
        if scale is None:
            self.result.setText(self.tr("Uncalibrated"))
            self.detail.setText(self.tr("Every detection over its score rejects, however small."))
            return
        x, y = scale.x_mm_per_px, scale.y_mm_per_px
        self.result.setText(self.tr("A pixel is {x:.5g} × {y:.5g} mm").format(x=x, y=y))
        height, width = reading.frame.shape[:2] if reading else (0, 0)
        covers = self.tr("The frame covers {width:.1f} × {height:.1f} mm.")
        self.detail.setText(covers.format(width=width * x, height=height * y) if reading else "")

    def _choose_method(self) -> None:
        self.tool = self.ruler if self.method.current == "points" else None
        self.tool_changed.emit()
        self.refresh()

    def _note(self, key: str, value: Any) -> None:
        self._given[key] = value
        self.refresh()

    def _calibrate(self) -> None:
        method, reading = self.method.current, self.feed.reading
        given = [self._given.get(key) for key in _ASKED[method]]
        if reading is None or None in given:
            raise RingsightError(self.tr("Fill in the known size first."))
        ways: dict[str, Any] = {
            "ring": partial(scale_from_ring, reading.frame),
            "points": partial(scale_from_points, self.ruler.start, self.ruler.end),
            "board": partial(scale_from_checkerboard, reading.frame),
        }
        self.teach(partial(ways[method], *given))
