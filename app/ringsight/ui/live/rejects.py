"""The strip of recent rejects. Touching one opens it."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton

from ringsight.domain.inspection import Purpose, Verdict
from ringsight.line.snapshot import LoggedPart
from ringsight.ui.image.scaling import to_qimage
from ringsight.ui.names import class_name, local_time, reason_text, verdict_text
from ringsight.ui.theme import colours
from ringsight.ui.widgets import Card, Label, set_tip

_SIDE_PX, _WIDTH_PX, _SPACING_PX = 80, 104, 8


class Thumbnail(QAbstractButton):
    """It opens when pressed: by the time the finger lifts, a new reject may have moved it."""

    def __init__(self, part: LoggedPart) -> None:
        super().__init__()
        inspection = part.inspection
        self.crop = part.crop
        self._verdict = inspection.judgement.verdict
        self._image: QImage | None = None if part.crop is None else to_qimage(part.crop)
        box = part.crop_box
        self._middle = (box[1] + box[3]) / 2 / self._image.height() if box and self._image else 0.5
        defect = inspection.defect
        text = class_name(defect.label) if defect else verdict_text(self._verdict)
        is_master = inspection.purpose is Purpose.CHALLENGE
        self.setText(self.tr("Master: {what}").format(what=text) if is_master else text)
        reason = reason_text(inspection.judgement.reason)
        set_tip(self, f"#{inspection.part_id} · {local_time(inspection.time)}\n{reason}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(_WIDTH_PX, _SIDE_PX)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = colours(), QRectF(self.rect())
        picture, band = area.adjusted(0, 0, 0, -20), area.adjusted(0, _SIDE_PX - 20, 0, 0)
        outline = QPainterPath()
        outline.addRoundedRect(area, 5, 5)
        font = QFont()
        font.setPixelSize(12)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setClipPath(outline)
            painter.setFont(font)
            painter.fillRect(area, QColor(theme.canvas))
            if self._image:
                fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
                place = QRectF(picture)
                place.setSize(self._image.size().toSizeF().scaled(picture.size(), fill))
                spare = place.height() - picture.height()
                above = self._middle * place.height() - picture.height() / 2
                place.moveCenter(picture.center())
                place.moveTop(-min(max(above, 0), spare))
                painter.drawImage(place, self._image)
            else:
                painter.setPen(QColor("#98a2b1"))
                painter.drawText(picture, Qt.AlignmentFlag.AlignCenter, self.tr("No picture"))
            error = self._verdict is Verdict.ERROR
            plain = theme.accent_fill if self.isDown() or self.hasFocus() else theme.border
            painter.fillRect(band, QColor(theme.error_fill if error else plain))
            painter.setPen(QColor(theme.ink if error else theme.text))
            text = painter.fontMetrics().elidedText(
                self.text(), Qt.TextElideMode.ElideRight, _WIDTH_PX - 8
            )
            painter.drawText(band, Qt.AlignmentFlag.AlignCenter, text)


class RejectStrip(Card):
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.thumbnails: dict[int, Thumbnail] = {}
        self._hint = Label(self.tr("Rejects appear here. Touch one to open it."), tone="muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.body.addWidget(self._hint)
        self.setFixedHeight(_SIDE_PX + 2 * _SPACING_PX)

    def show_rejects(self, parts: tuple[LoggedPart, ...]) -> None:
        """After a restart a part comes first without its picture, and then again with it."""
        old = self.thumbnails
        kept = {p.id: old[p.id] for p in parts if p.id in old and old[p.id].crop is p.crop}
        if [part.id for part in parts] == list(old) == list(kept):
            return
        self.thumbnails = {p.id: kept.get(p.id) or self._thumbnail(p) for p in parts}
        for gone in (thumbnail for key, thumbnail in old.items() if key not in kept):
            gone.hide()
            gone.deleteLater()
        self._hint.setVisible(not parts)
        self._place()

    def _thumbnail(self, part: LoggedPart) -> Thumbnail:
        thumbnail = Thumbnail(part)
        thumbnail.setParent(self)
        thumbnail.pressed.connect(partial(self.opened.emit, part.id))
        return thumbnail

    def _place(self) -> None:
        room = self.width() - _SPACING_PX
        count = max(1, room // (_WIDTH_PX + _SPACING_PX))
        for place, thumbnail in enumerate(self.thumbnails.values()):
            thumbnail.setFixedWidth(room // count - _SPACING_PX)
            thumbnail.move(_SPACING_PX + place * room // count, _SPACING_PX)
            thumbnail.setVisible(place < count)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
