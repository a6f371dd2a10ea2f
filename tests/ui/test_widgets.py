import pytest
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QWidget

from builders import detection
from ringsight.domain.records import percent
from ringsight.ui.dialogs import show_error
from ringsight.ui.names import class_name, defect_text
from ringsight.ui.theme import THEMES, TOUCH_PX
from ringsight.ui.widgets import Label, button, plain_tip, row

MARKUP = "<b>A & B</b> <img src='x'>"


def test_users_text_stays_text(show):
    label = show(Label(MARKUP))
    assert label.sizeHint().width() >= label.fontMetrics().horizontalAdvance(MARKUP)
    tip = QTextDocument()
    tip.setHtml(plain_tip(MARKUP))
    assert tip.toPlainText() == MARKUP
    assert button("R&D").shortcut().isEmpty()


def test_a_long_name_does_not_widen_the_window(show):
    assert show(Label("名" * 200, elide=True)).minimumSizeHint().width() < 50


def test_every_control_is_large_enough_for_a_glove(show):
    controls = [button("", None, "plus"), button("", None, "fit", "overlay"), button("OK")]
    controls += [QComboBox(), QLineEdit(), QDoubleSpinBox(), QCheckBox("Ring")]
    panel = QWidget()
    panel.setLayout(row(*controls, None))
    show(panel)
    assert all(min(each.width(), each.height()) >= TOUCH_PX for each in controls)


def luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    inks = (theme.text, theme.muted, theme.accent, theme.ok, theme.fail, theme.error)
    pairs = [(ink, ground) for ink in inks for ground in (theme.base, theme.panel, theme.raised)]
    pairs += [("white", theme.fail_fill), ("white", theme.accent_fill)]
    for pair in [*pairs, (theme.ink, theme.error_fill)]:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_a_fault_that_repeats_opens_one_box(errors):
    for _ in range(3):
        show_error(None, "The disk is full")
    assert errors == ["The disk is full"]


@pytest.mark.parametrize(
    ("label", "shown"),
    [("black_spot", "Black spot"), ("OD nick", "OD nick"), ("划痕", "划痕")],
)
def test_class_names(label, shown):
    assert class_name(label) == shown


def test_a_defect_gives_its_size_or_else_its_score():
    assert defect_text(detection("scratch", 0.9, 2.4, 0.16)) == "Scratch 2.40 × 0.16 mm"
    assert defect_text(detection("scratch", 0.9)) == "Scratch 0.90"


def test_a_yield_reads_100_only_when_nothing_failed():
    shares = (None, 0, 0.00001, 0.974, 0.99999, 1)
    assert [*map(percent, shares)] == ["–", "0.0 %", "0.1 %", "97.4 %", "99.9 %", "100.0 %"]
