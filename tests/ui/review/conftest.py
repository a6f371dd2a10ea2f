import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from builders import steel_plate
from ringsight.files.images import write_image
from ringsight.ui.review.page import ReviewPage
from ringsight.ui.tasks import Tasks


@pytest.fixture
def folder(tmp_path):
    """Two clean plates and a scratched one, which comes second."""
    for seed, name in enumerate(("a.png", "b <b>划痕.png", "sub/c.JPG")):
        write_image(tmp_path / "week 7" / name, steel_plate(seed, scratched=seed == 1))
    return tmp_path / "week 7"


@pytest.fixture
def settle(qtbot):
    def wait(page):
        qtbot.waitUntil(lambda: not any(t.busy for t in page.findChildren(Tasks)), timeout=120_000)

    return wait


@pytest.fixture
def open_page(show, settle, qtbot):
    def opened(context, choice=None, **what):
        page = show(ReviewPage(context))
        page.activateWindow()
        qtbot.waitUntil(page.isActiveWindow, timeout=60_000)
        if choice:
            page.setups.choose(choice)
        page.open(**what)
        settle(page)
        return page

    return opened


@pytest.fixture
def press(settle):
    """Types keys at whatever has the focus, and lets the page finish after each."""

    def type_keys(page, *keys):
        for key in keys:
            QTest.keySequence(page.focusWidget(), QKeySequence(key))
            settle(page)

    return type_keys
