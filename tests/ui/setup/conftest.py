import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ringsight.domain.cameras import FolderSource
from ringsight.files.images import write_image
from ringsight.ui.dialogs import Dialog
from ringsight.ui.setup.page import SetupPage


class Integrator:
    """Works the page as its user does."""

    def __init__(self, page, qtbot):
        self.page, self.draft, self.feed, self.tabs = page, page.draft, page.feed, page.stations
        self._qtbot = qtbot

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)

    def see(self, width=None):
        """Waits for a frame, measured under the station's present settings."""
        self.wait(lambda: self.feed.reading and width in (None, self.feed.reading.frame.shape[1]))
        self.wait(lambda: self.feed.is_current)
        return self.feed.reading

    def tab(self, name):
        panel = getattr(self.tabs, name)
        self.tabs.tabs.setCurrentWidget(panel.parent().parent())
        return panel

    def type(self, form, key, text, enter=True):
        field = form.fields[key]
        field.selectAll()
        field.insert(text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def pick(self, form, key, value):
        field = form.fields[key]
        field.value = value
        field.activated.emit(field.currentIndex())

    def choose(self, menu, words):
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if words in action.text()).trigger()

    def tap(self, *points):
        for point in points:
            QTest.mouseClick(self.tabs.picture.view, Qt.MouseButton.LeftButton, pos=self._at(point))

    def drag(self, start, end):
        view = self.tabs.picture.view
        QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=self._at(start))
        QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=self._at(end))

    def answer(self, *acts):
        """Each act is given the next dialog that opens."""
        waiting, timer = list(acts), QTimer(self.page, interval=20)

        def look():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, Dialog) and not dialog.property("answered"):
                dialog.setProperty("answered", True)
                waiting.pop(0)(dialog)
            if not waiting:
                timer.stop()

        timer.timeout.connect(look)
        timer.start()

    def _at(self, point) -> QPoint:
        return self.tabs.picture.view.to_view(point).toPoint()


@pytest.fixture(autouse=True)
def _emulated_cameras_only(monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "4")


@pytest.fixture
def integrator(qtbot):
    return lambda page: Integrator(page, qtbot)


@pytest.fixture
def user(steel_context, show, integrator):
    return integrator(show(SetupPage(steel_context)))


@pytest.fixture
def folder_of(tmp_path):
    def write(name, *frames):
        for number, frame in enumerate(frames):
            write_image(tmp_path / name / f"{number}.png", frame)
        return tmp_path / name

    return write


@pytest.fixture
def watch(user, folder_of):
    """Points the station at a folder of these frames."""

    def point(*frames):
        user.draft.edit_station(camera=FolderSource(path=str(folder_of("frames", *frames))))
        return user.see()

    return point
