import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt

from ringsight.ui.image.marks import Mark
from ringsight.ui.image.view import ImageView, Tool
from ringsight.ui.image.viewport import Viewport

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(show):
    return show(ImageView(), (400, 300))


@pytest.fixture
def picture(view, qtbot):
    def settled():
        qtbot.waitUntil(lambda: view.settled, timeout=60_000)
        image = view.grab().toImage()
        return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]

    return settled


def has_red(picture):
    return (picture[..., 2].astype(int) - picture[..., 0] > 100).any()


def drag(qtbot, view, start, end):
    qtbot.mousePress(view, LEFT, pos=start)
    qtbot.mouseMove(view, end)
    qtbot.mouseRelease(view, LEFT, pos=end)


def test_zooming_in_shows_the_frames_own_pixels(view, picture):
    frame = np.random.default_rng(0).integers(0, 255, (3000, 4000), np.uint8)
    view.show_buttons(False)
    view.set_image(frame)
    view.zoom_by(10)
    assert view.scale == 1
    assert (picture()[..., 0] == frame[1350:1650, 1800:2200]).all()


def test_marks_never_lie_on_another_frame_than_their_own(view, picture):
    view.set_image(np.full((600, 800), 50, np.uint8))
    picture()
    view.set_image(np.full((600, 800), 200, np.uint8), [Mark((100, 100, 200, 200), "Dent")])
    meanwhile = view.grab().toImage()
    assert meanwhile.pixelColor(200, 200).red() == 50
    assert meanwhile.pixelColor(47, 75).red() == 50
    assert has_red(picture())
    assert picture()[200, 200, 0] == 200


def test_the_last_of_a_burst_of_frames_ends_on_screen(view, picture):
    for grey in range(30):
        view.set_image(np.full((600 + grey % 2, 800, 3), (grey, 0, 0), np.uint8))
    assert tuple(picture()[150, 200]) == (29, 0, 0)


def test_a_tap_picks_the_smallest_mark_and_a_drag_pans(view, picture, qtbot):
    marks = [Mark((0, 0, 800, 600)), Mark((380, 280, 420, 320))]
    view.set_image(np.zeros((600, 800), np.uint8), marks)
    picked = []
    view.mark_clicked.connect(picked.append)
    qtbot.mouseClick(view, LEFT, pos=QPoint(200, 150))
    view.zoom_by(2)
    drag(qtbot, view, QPoint(200, 150), QPoint(150, 130))
    assert picked == [1]
    assert view.to_image(QPointF(150, 130)) == (400, 300)


def test_a_tool_takes_the_drag_in_image_pixels(view, qtbot):
    class Ruler(Tool):
        def press(self, point):
            self.start = point
            return True

        def release(self, point):
            self.end = point

    view.set_image(np.zeros((600, 800), np.uint8))
    view.set_tool(ruler := Ruler())
    drag(qtbot, view, QPoint(10, 20), QPoint(500, 100))
    assert (ruler.start, ruler.end) == ((20, 40), (800, 200))


SIZE = st.tuples(st.integers(1, 6000), st.integers(1, 6000))


@given(SIZE, st.floats(0, 1000), st.integers(0, 400), st.integers(0, 300))
def test_no_zoom_loses_the_image(image, factor, x, y):
    port = Viewport(image, (400, 300))
    port.zoom_at(factor, QPointF(x, y))
    left, top, right, bottom = port.visible()
    assert 0 <= left < right <= image[0]
    assert 0 <= top < bottom <= image[1]
    assert port.to_image(port.to_view((3, 4))) == pytest.approx((3, 4))
