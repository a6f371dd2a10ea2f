"""What is drawn over the image under review."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QCoreApplication

from ringsight.domain.correction import Correction, MarkedBox
from ringsight.offline.labels import Label
from ringsight.offline.review.items import Item
from ringsight.ui.image.marks import Mark, MarkKind, marks_of
from ringsight.ui.names import class_name


def label_marks(labels: Sequence[Label]) -> list[Mark]:
    text = QCoreApplication.translate("Review", "Label: {name}")
    return [Mark(one.box, text.format(name=class_name(one.name)), MarkKind.TRUTH) for one in labels]


def overlays(
    item: Item, correction: Correction | None, boxes: bool, labels: bool, words: bool
) -> list[Mark]:
    """Once there is a correction it stands out, and whatever it left behind is drawn faintly."""
    own = correction.marks if correction and boxes else ()
    marks = [Mark(mark.box, class_name(mark.label), MarkKind.TRUTH) for mark in own]
    others = []
    if boxes and (finding := item.finding):
        shot = finding.shot
        spots = {spot.position: spot for spot in finding.spots}
        rejects = [i in spots and spots[i].rejects for i in range(len(shot.detections))]
        for mark in marks_of(shot, rejects, 0):
            if mark.index in spots:
                others.append((MarkedBox(spots[mark.index].label, mark.box), mark))
    given = item.sample.labels if labels and item.sample else ()
    for label, mark in zip(given, label_marks(given), strict=True):
        others.append((MarkedBox(label.name, label.box), mark))
    for same, mark in others:
        if same not in own:
            marks.append(replace(mark, kind=MarkKind.TOLERATED) if correction else mark)
    return marks if words else [replace(mark, text="") for mark in marks]
