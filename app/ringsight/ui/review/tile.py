"""One tile of the grid: the picture, the machine's verdict, and the person's beside it."""

from PySide6.QtCore import QCoreApplication, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from ringsight.domain.correction import Correction
from ringsight.offline.review.findings import Finding
from ringsight.offline.review.items import Item
from ringsight.ui.image.marks import MarkKind
from ringsight.ui.names import verdict_text
from ringsight.ui.theme import colours

CAPTION_PX = 46
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def call_word(bad: bool) -> str:
    if bad:
        return QCoreApplication.translate("Review", "Bad")
    return QCoreApplication.translate("Review", "Good")


def paint_tile(
    painter: QPainter,
    area: QRectF,
    item: Item,
    image: QImage | None,
    correction: Correction | None,
    current: bool,
) -> None:
    theme, finding = colours(), item.finding
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setPen(QPen(QColor(theme.accent), 3) if current else QPen(QColor(theme.border), 1))
    painter.setBrush(QColor(theme.panel))
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    font = QFont()
    font.setPixelSize(12)
    painter.setFont(font)
    picture = area.adjusted(4, 4, -4, -CAPTION_PX + 6)
    painter.fillRect(picture, QColor(theme.canvas))
    if image is not None and image.isNull():
        painter.setPen(QColor(theme.faint))
        text = QCoreApplication.translate("Review", "Cannot be read")
        painter.drawText(picture, Qt.AlignmentFlag.AlignCenter, text)
    elif image is not None:
        size = QSizeF(image.size()).scaled(picture.size(), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRectF(picture.topLeft(), size)
        place.moveCenter(picture.center())
        painter.drawImage(place, image)
        if finding:
            _paint_rejects(painter, place, finding)

    line = QRectF(area.left() + 8, picture.bottom() + 3, area.width() - 16, 17)
    name = item.title
    painter.setPen(QColor(theme.muted))
    name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(line.width()))
    painter.drawText(line, _LEFT, name)
    line.translate(0, 17)
    font.setWeight(QFont.Weight.DemiBold)
    painter.setFont(font)
    if finding:
        painter.setPen(QColor(theme.of_verdict(finding.verdict)))
        painter.drawText(line, _LEFT, verdict_text(finding.verdict))
    if correction:
        sign = "≠" if correction.overrules(finding.verdict if finding else None) else "✓"
        painter.setPen(QColor(theme.accent))
        painter.drawText(line, _RIGHT, f"{sign} {call_word(correction.bad)}")
    elif item.contradicts_label:
        painter.setPen(QColor(theme.text))
        painter.drawText(line, _RIGHT, QCoreApplication.translate("Review", "≠ label"))
    elif finding is None and item.sample and item.sample.bad is not None:
        text = QCoreApplication.translate("Review", "Label: {name}")
        painter.drawText(line, _RIGHT, text.format(name=call_word(item.sample.bad)))


def _paint_rejects(painter: QPainter, place: QRectF, finding: Finding) -> None:
    if finding.frame_size is None:
        return
    scale = place.width() / finding.frame_size[0]
    painter.setPen(QPen(QColor(MarkKind.REJECT.value[0]), 1.2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for spot in finding.spots:
        if spot.rejects:
            x1, y1, x2, y2 = (value * scale for value in spot.box)
            box = QRectF(x1, y1, x2 - x1, y2 - y1).translated(place.topLeft())
            painter.drawRect(box.adjusted(-2, -2, 2, 2) & place)
