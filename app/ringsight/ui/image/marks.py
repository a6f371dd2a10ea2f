"""Boxes over an image, with labels that cover neither a defect nor each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from ringsight.domain.inspection import Box, Detection, Shot
from ringsight.domain.standard import Standard
from ringsight.ui.names import class_name, size_text

LABEL_ROOM_PX = 28
_CLEARANCE_PX = 3
_SMALLEST_PX = 14
_MOST_LABELS = 10


class MarkKind(Enum):
    """The value is the line's colour, the label's and its text's: the same in both themes."""

    REJECT = ("#ff3b41", "#d42f35", "white")
    SUGGESTED = ("#f5b324", "#f5b324", "#17130a")
    TRUTH = ("#5ea1ff", "#2563d6", "white")
    TOLERATED = ("#b4c4d6", "#c0181c23", "#d5dce5")


@dataclass(frozen=True, slots=True)
class Mark:
    box: Box
    text: str = ""
    kind: MarkKind = MarkKind.REJECT
    selected: bool = False
    index: int = -1


def marks_of(shot: Shot, rejects: Sequence[bool], least: Standard | float) -> list[Mark]:
    """Every detection that rejects, and the others that reach a score. The surest come first."""

    def least_score(found: Detection) -> float:
        if isinstance(least, Standard):
            return least.rule(found.label, shot.station, found.zone)[0].score
        return least

    marks = []
    for index, found in sorted(enumerate(shot.detections), key=lambda pair: -pair[1].score):
        if rejects[index] or found.score >= least_score(found):
            words = (f"{class_name(found.label)} {found.score:.2f}", size_text(found))
            kind = MarkKind.REJECT if rejects[index] else MarkKind.TOLERATED
            marks.append(Mark(found.box, " · ".join(filter(None, words)), kind, index=index))
    return marks


def outline(box: QRectF) -> QRectF:
    """Where a box's line runs: outside the defect, and large enough to be seen."""
    x = max(_CLEARANCE_PX, (_SMALLEST_PX - box.width()) / 2)
    y = max(_CLEARANCE_PX, (_SMALLEST_PX - box.height()) / 2)
    return QRectF(box.adjusted(-x, -y, x, y).toAlignedRect())


def place_label(box: QRectF, size: QSizeF, taken: Sequence[QRectF], area: QRectF) -> QRectF | None:
    """The nearest place in `area` that touches nothing taken, if there is one."""
    if size.width() > area.width() or size.height() > area.height():
        return None
    for x, y in _places(box, size):
        x = min(max(x, area.left()), area.right() - size.width())
        y = min(max(y, area.top()), area.bottom() - size.height())
        place = QRectF(QPointF(x, y), size)
        if not any(place.intersects(other) for other in taken):
            return place
    return None


def _places(box: QRectF, size: QSizeF) -> Iterator[tuple[float, float]]:
    width, height = size.width(), size.height()
    for step in range(5):
        gap = 2 + step * (height + 2)
        for y in (box.top() - gap - height, box.bottom() + gap):
            yield box.left() - 1, y
            yield box.right() + 1 - width, y
        for x in (box.right() + gap, box.left() - gap - width):
            yield x, box.top()
            yield x, box.bottom() - height


def paint_marks(
    painter: QPainter,
    marks: Sequence[tuple[Mark, QRectF]],
    area: QRectF,
    keep_clear: Sequence[QRectF] = (),
) -> None:
    """Each mark comes with its box in view coordinates."""
    kinds = list(MarkKind)
    seen = [(mark, outline(box)) for mark, box in marks if outline(box).intersects(area)]
    seen.sort(key=lambda pair: (not pair[0].selected, kinds.index(pair[0].kind)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for mark, box in reversed(seen):
        quiet = mark.kind is MarkKind.TOLERATED
        width = 3 if mark.selected else 1 if quiet else 2
        dashed = quiet or mark.kind is MarkKind.SUGGESTED
        painter.setPen(QPen(QColor(0, 0, 0, 110 if quiet else 60), width + 2))
        painter.drawRoundedRect(box, 2, 2)
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(mark.kind.value[0]), width, style))
        painter.drawRoundedRect(box, 2, 2)
    font = QFont()
    font.setPixelSize(12)
    taken = [*keep_clear, *(box for _, box in seen)]
    for mark, box in [pair for pair in seen if pair[0].text][:_MOST_LABELS]:
        quiet = mark.kind is MarkKind.TOLERATED
        font.setWeight(QFont.Weight.Normal if quiet else QFont.Weight.DemiBold)
        painter.setFont(font)
        # Where the whole label finds no room, its first words may.
        for text in dict.fromkeys((mark.text, mark.text.split(" · ")[0])):
            size = QSizeF(painter.fontMetrics().horizontalAdvance(text) + 12, 20)
            if place := place_label(box, size, taken, area):
                taken.append(place)
                _paint_label(painter, text, mark.kind, place, box)
                break


def _paint_label(painter: QPainter, text: str, kind: MarkKind, place: QRectF, box: QRectF) -> None:
    line, fill, ink = map(QColor, kind.value)
    if not place.intersects(box.adjusted(-6, -6, 6, 6)):
        start = _nearest(place, box.center())
        painter.setPen(QPen(line, 1))
        painter.drawLine(start, _nearest(box, start))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(place, 3, 3)
    painter.setPen(ink)
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(
        min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom())
    )
