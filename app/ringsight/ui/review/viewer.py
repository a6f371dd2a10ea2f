"""The image under review, with its layers and its ruler."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from ringsight.domain.correction import Correction
from ringsight.domain.inspection import Box, Pixels
from ringsight.offline.review.heat import HeatMaps
from ringsight.offline.review.items import Item, Review
from ringsight.ui.image.view import ImageView
from ringsight.ui.names import message_text
from ringsight.ui.review.box_tool import BoxTool
from ringsight.ui.review.overlays import overlays
from ringsight.ui.review.ruler import Ruler
from ringsight.ui.tasks import Tasks
from ringsight.ui.theme import set_style
from ringsight.ui.widgets import Label, button, column, row

_PAN_PX = 80
_NUDGE_PX = 4


def framed(*toggles: QPushButton) -> QFrame:
    """Buttons that are each on or off, in the frame that shows them to be buttons."""
    frame = QFrame()
    set_style(frame, role="segments")
    frame.setLayout(row(*toggles, spacing=2))
    return frame


class Viewer(QWidget):
    changed = Signal()
    """The picture has arrived or gone, or another layer or box was chosen."""
    box_edited = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.item: Item | None = None
        self.pixels: Pixels | None = None
        """Of `item`; None while they load, so that nothing is corrected unseen."""
        self.tasks = Tasks(self)
        self.view = ImageView()
        self.name = Label(role="heading", elide=True)
        self.note = Label(role="caption", elide=True)
        self.box_tool = BoxTool(self.changed.emit, self.box_edited.emit)
        self.ruler = Ruler()
        self._words = True
        self._heat_maps = HeatMaps()
        self._heated: object = None
        self.boxes_button = self._toggle(self.tr("Boxes"), "O", self.changed.emit)
        self.labels_button = self._toggle(self.tr("Labels"), "L", self.changed.emit)
        self.heat_button = self._toggle(self.tr("Heat map"), "H", self.changed.emit)
        self.ruler_button = self._toggle(self.tr("Ruler"), "R", self._choose_tool)
        self.boxes_button.setChecked(True)
        self.labels_button.setChecked(True)
        buttons = (self.boxes_button, self.labels_button, self.heat_button, self.ruler_button)
        self.header = row((column(self.name, self.note, spacing=0), 1), framed(*buttons), spacing=8)
        self.setLayout(column(self.header, (self.view, 1), spacing=8))
        self.view.clicked.connect(lambda x, y: self.box_tool.select_at((x, y)))
        self.view.set_tool(self.box_tool)

    def open(self, review: Review | None, item: Item | None) -> None:
        self.item, self.pixels = item, None
        self.box_tool.set_boxes((), None)
        self.name.setText(item.title if item else "")
        self.tasks.cancel()
        if review is None or item is None:
            self._show(None, self.tr("No image to show. Loosen the filters to see more."))
            return
        review.wanted = item
        self.changed.emit()
        self.tasks.run(
            lambda task: review.picture(item),
            self._show,
            lambda problem: self._show(None, problem),
            key="picture",
        )

    def draw(self, correction: Correction | None) -> None:
        if self.item is None or self.pixels is None:
            return
        layers = (self.boxes_button.isChecked(), self.labels_button.isChecked(), self._words)
        self.view.set_marks(overlays(self.item, correction, *layers))
        self.view.update()
        self._heat(self.item, self.pixels)

    def toggle_words(self) -> None:
        self._words = not self._words
        self.changed.emit()

    def zoom_to_pixels(self) -> None:
        self.view.zoom_by(1 / (self.view.scale * self.view.devicePixelRatioF()))

    def select_next(self) -> None:
        """Steps through the boxes, zooming to each, and then back to the whole image."""
        tool = self.box_tool
        index = 0 if tool.selected is None else tool.selected + 1
        if index < len(tool.boxes):
            tool.select(index)
            self.view.zoom_to(tool.boxes[index])
        else:
            tool.select(None)
            self.view.fit()

    def nudge(self, dx: int, dy: int, resize: bool) -> None:
        """Moves or resizes the ruler or the selected box. With neither, it pans."""
        step = max(1.0, _NUDGE_PX / self.view.scale)
        if self.view.tool is self.ruler:
            self.ruler.nudge(dx * step, dy * step, resize)
        elif self.box_tool.selected is not None:
            self.box_tool.nudge(dx * step, dy * step, resize)
        else:
            middle = QRectF(self.view.rect()).center()
            port = self.view.viewport
            port.drag(port.to_image(middle), middle - QPointF(dx, dy) * _PAN_PX)
            self.view.zoom_by(1)

    def put_ruler_away(self) -> None:
        self.ruler_button.setChecked(False)
        self._choose_tool()

    def _toggle(self, text: str, key: str, toggled: Callable[[], object]) -> QPushButton:
        return button(text, toggled, kind="segment", tip=self.tr("Key: {key}").format(key=key))

    def _choose_tool(self) -> None:
        self.view.set_tool(self.ruler if self.ruler_button.isChecked() else self.box_tool)
        if self.ruler_button.isChecked():
            self.ruler.lay_in_view()

    def _show(self, pixels: Pixels | None, notice: str = "") -> None:
        self.pixels, self._heated = pixels, None
        self.ruler.scale = self.item.scale if self.item else None
        self.view.set_image(pixels, keep_view=False)
        self.view.set_notice(message_text(notice))
        self._choose_tool()
        self._describe()
        self.changed.emit()

    def _describe(self, heat: str = "") -> None:
        size = "" if self.pixels is None else f"{self.pixels.shape[1]} × {self.pixels.shape[0]} px"
        folder = self.item.name.removesuffix(self.item.title).rstrip("/") if self.item else ""
        self.note.setText(message_text(heat) or "  ·  ".join(filter(None, (size, folder))))

    def _heat(self, item: Item, pixels: Pixels) -> None:
        tool = self.box_tool
        box: Box | None = None if tool.selected is None else tool.boxes[tool.selected]
        if not (item.finding and any(spot.box == box for spot in item.finding.spots)):
            box = None
        wanted = (item.finding, box) if self.heat_button.isChecked() else None
        if wanted == self._heated:
            return
        self._heated = wanted
        self.tasks.cancel("heat")
        self._lay(pixels, self.tr("Working out the heat map…") if wanted else "")
        if wanted:
            self.tasks.run(
                lambda task: self._heat_maps.over(item, pixels, box),
                lambda heated: self._lay(heated, self.tr("Warm: what raised the score")),
                self._describe,
                key="heat",
            )

    def _lay(self, pixels: Pixels, note: str) -> None:
        self.view.set_image(pixels, self.view.marks)
        self._describe(note)
