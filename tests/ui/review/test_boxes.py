import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ringsight.domain.optics import Scale
from ringsight.store.reviews import Corrections
from ringsight.ui.review import classes


@pytest.fixture
def page(context, folder, open_page, monkeypatch):
    """No model and no labels. The classes that the user names are Dent, and then Rust."""
    names = iter(("Dent", "Rust"))
    monkeypatch.setattr(classes, "ask_text", lambda *_: next(names))
    return open_page(context, "none", folder=folder)


def drag(page, start, end):
    view = page.editor.viewer.view
    start, end = (view.to_view(point).toPoint() for point in (start, end))
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, (start + end) / 2)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)


def saved():
    with Corrections() as corrections:
        return [(mark.label, mark.box) for c in corrections.all().values() for mark in c.marks]


def near(*box):
    return pytest.approx(box, abs=1.5)


def test_a_folder_is_labelled_from_nothing_with_the_pointer(page, press):
    press(page, "D")
    drag(page, (80, 90), (20, 30))
    assert saved() == [("Dent", near(20, 30, 80, 90))]
    drag(page, (50, 60), (70, 65))
    assert saved() == [("Dent", near(40, 35, 100, 95))]
    drag(page, (100, 95), (150, 120))
    assert saved() == [("Dent", near(40, 35, 150, 120))]
    drag(page, (90, 70), (199, 70))
    assert saved() == [("Dent", near(90, 35, 200, 120))]

    press(page, "C")
    assert saved()[0][0] == "Rust"
    press(page, "Esc")
    drag(page, (120, 70), (120, 70))
    press(page, "1")
    assert saved()[0][0] == "Dent"
    press(page, "Del")
    assert saved() == []
    press(page, "Ctrl+Z", "Return")
    assert saved() == [("Dent", near(90, 35, 200, 120))]
    assert page.browser.grid.position == 1


def test_a_box_is_added_moved_and_resized_by_keys_alone(page, press):
    press(page, "A")
    ((_, first),) = saved()
    press(page, "Shift+Right", "Ctrl+Down")
    ((_, box),) = saved()
    step = box[0] - first[0]
    assert step >= 1
    assert box == pytest.approx((first[0] + step, first[1], first[2] + step, first[3] + step))

    view = page.editor.viewer.view
    press(page, "Esc", "Z")
    assert view.viewport.zoom > 1
    press(page, "F", "O")
    assert (view.viewport.zoom, view.marks) == (1, ())


def test_earlier_work_and_its_classes_are_there_on_reopening(page, press, folder, settle):
    press(page, "A")
    page.open(folder=folder)
    settle(page)
    assert page.editor.classes.labels == ["Dent"]
    assert [mark.text for mark in page.editor.viewer.view.marks] == ["Dent"]


def test_the_ruler_reads_millimetres_along_each_axis(page, press):
    ruler = page.editor.viewer.ruler
    press(page, "R")
    drag(page, (10, 20), (40, 60))
    assert ruler.reading == "50 px (no scale)"
    ruler.scale, ruler.start, ruler.end = (
        Scale(x_mm_per_px=0.4, y_mm_per_px=0.125),
        (0, 0),
        (30, 40),
    )
    assert ruler.reading == "13.00 mm"
    assert saved() == []
