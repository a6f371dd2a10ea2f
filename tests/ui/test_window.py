import logging
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from ringsight.ui import diagnostics, language
from ringsight.ui.names import class_name
from ringsight.ui.pages import PAGES

TRANSLATION = """<TS version="2.1" language="zh_CN">
<context><name>Pages</name>
<message><source>Live</source><translation>实时</translation></message></context>
<context><name>Classes</name>
<message><source>Black spot</source><translation>黑点</translation></message></context>
<context><name>RejectCard</name>
<message><source>Latest reject</source><translation>最新剔除</translation></message></context>
</TS>"""


@pytest.mark.parametrize("key", [page.key for page in PAGES])
def test_every_page_opens_without_a_recipe_and_fits_the_smallest_screen(window, qtbot, key):
    window.rail.buttons[key].click()
    qtbot.wait(20)
    assert window.pages[key].isVisible()
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() + window.alarm_bar.sizeHint().height() <= 800


def test_pages_that_a_change_of_theme_replaced_hear_nothing_more(window, steel_context, qtbot):
    old = [window.show_page(page.key) for page in PAGES]
    window.set_preference("theme", "light")
    qtbot.waitUntil(lambda: not any(map(isValid, old)), timeout=60_000)
    for name in ("version_changed", "snapshot_changed", "engineer_changed", "opening_changed"):
        getattr(steel_context, name).emit()
    assert list(window.pages) == [PAGES[-1].key]


def test_unfinished_work_is_asked_about_before_closing(window):
    page, ended = QWidget(), []
    page.unfinished, page.shutdown = lambda: "A model is training.", lambda: ended.append(True)
    window.pages["models"] = page
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())
    assert not window.close()
    assert not ended
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    assert window.close()
    assert ended


def test_a_translation_file_adds_its_language(window, tmp_path, monkeypatch):
    (tmp_path / "ringsight_zh_CN.ts").write_text(TRANSLATION, "utf-8")
    lrelease = shutil.which("pyside6-lrelease", path=Path(sys.executable).parent)
    subprocess.run([lrelease, tmp_path / "ringsight_zh_CN.ts"], check=True, capture_output=True)
    monkeypatch.setattr(language, "bundled", lambda *_: tmp_path)
    assert language.languages() == ["en", "zh_CN"]
    window.set_preference("language", "zh_CN")
    assert window.rail.buttons["live"].text() == "实时"
    assert window.pages["live"].reject.title.text() == "最新剔除"
    assert class_name("Black-Spot") == "黑点"


def test_an_uncaught_exception_is_logged_and_shown(window, qtbot, errors):
    with diagnostics.diagnostics():
        QTimer.singleShot(0, lambda: 1 / 0)
        thread = threading.Thread(target=lambda: {}["gauge"])
        thread.start()
        thread.join()
        qtbot.waitUntil(lambda: bool(errors), timeout=60_000)
    assert "ZeroDivisionError" in errors[0]
    text = diagnostics.log_path().read_text("utf-8")
    assert "Traceback" in text
    assert "KeyError: 'gauge'" in text


def test_the_diagnostic_log_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(diagnostics, "LOG_BYTES", 1000)
    with diagnostics.diagnostics():
        for number in range(500):
            logging.getLogger("ringsight.line").warning("Camera lost, time %d", number)
    files = list(diagnostics.log_path().parent.glob("ringsight.log*"))
    assert len(files) == diagnostics.OLD_LOGS + 1
    assert all(file.stat().st_size <= 1100 for file in files)
