from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRectF, QSizeF

from builders import detection, shot
from ringsight.domain.standard import Rule, Standard
from ringsight.ui.image.marks import MarkKind, marks_of, outline, place_label

AREA = QRectF(0, 0, 400, 300)
BOXES = st.builds(
    QRectF, st.integers(0, 395), st.integers(0, 295), st.integers(1, 120), st.integers(1, 120)
)


@given(st.lists(BOXES, min_size=1, max_size=10))
def test_labels_stay_in_view_and_cover_neither_a_defect_nor_each_other(defects):
    boxes, labels = [outline(defect) for defect in defects], []
    for box in boxes:
        if place := place_label(box, QSizeF(90, 20), boxes + labels, AREA):
            labels.append(place)
    assert labels or len(defects) > 1
    assert all(AREA.contains(label) for label in labels)
    assert not any(label.intersects(defect) for label in labels for defect in defects)
    assert not any(a.intersects(b) for a, b in combinations(labels, 2))


def test_a_rejecting_detection_is_marked_however_low_its_score():
    found = shot(detection("dent", 0.06), detection("wear", 0.1), detection("black_spot", 0.8, 0.3))
    marks = marks_of(found, (True, False, False), 0.25)
    assert [(mark.index, mark.kind, mark.text) for mark in marks] == [
        (2, MarkKind.TOLERATED, "Black spot 0.80 · 0.30 × 0.30 mm"),
        (0, MarkKind.REJECT, "Dent 0.06"),
    ]


def test_a_detection_under_its_class_score_is_not_drawn_as_tolerated():
    standard = Standard(classes={"dent": Rule(score=0.8), "wear": Rule(score=0.1, length_mm=1)})
    found = shot(detection("dent", 0.6), detection("wear", 0.2, 0.3))
    assert [mark.index for mark in marks_of(found, (False, False), standard)] == [1]
