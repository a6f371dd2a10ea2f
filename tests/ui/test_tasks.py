import threading

import pytest
from PySide6.QtWidgets import QWidget

from ringsight.domain.errors import RingsightError
from ringsight.ui.tasks import Tasks, shut_down

WAIT_MS = 60_000


@pytest.fixture
def page(show):
    widget = show(QWidget())
    widget.tasks = Tasks(widget)
    return widget


def test_work_runs_on_a_thread_and_its_result_comes_back_on_the_ui_thread(page, qtbot):
    threads = []
    page.tasks.run(
        lambda _: threading.current_thread(),
        lambda worker: threads.extend((worker, threading.current_thread())),
    )
    qtbot.waitUntil(lambda: bool(threads), timeout=WAIT_MS)
    assert threads[0] is not threading.main_thread()
    assert threads[1] is threading.main_thread()


@pytest.mark.parametrize(
    ("error", "told"),
    [(RingsightError("The disk is full"), "The disk is full"), (KeyError("x"), "KeyError: 'x'")],
)
def test_a_failure_that_nobody_handles_is_shown(page, qtbot, errors, error, told):
    def work(task):
        raise error

    page.tasks.run(work)
    qtbot.waitUntil(lambda: bool(errors), timeout=WAIT_MS)
    assert told in errors[0]


def test_of_one_key_only_the_newest_is_delivered_and_those_between_never_run(page, qtbot):
    gate, began, ran, delivered = threading.Event(), threading.Event(), [], []

    def work(number):
        ran.append(number)
        began.set()
        gate.wait()
        return number

    for number in range(5):
        page.tasks.run(lambda _, number=number: work(number), delivered.append, key="query")
        began.wait()
    gate.set()
    qtbot.waitUntil(lambda: not page.tasks.busy, timeout=WAIT_MS)
    assert (ran, delivered) == ([0, 4], [4])


def test_progress_builds_no_backlog_and_its_last_value_arrives(page, qtbot):
    seen, finished = [], threading.Event()

    def work(task):
        for number in range(10_000):
            task.report(number)
        finished.set()

    page.tasks.run(work, progress=seen.append)
    finished.wait()
    qtbot.waitUntil(lambda: not page.tasks.busy, timeout=WAIT_MS)
    assert seen == [9999]


def test_nothing_is_called_back_after_the_page_has_closed(page, qapp):
    calls, finished = [], threading.Event()

    def endless(task):
        while True:
            task.report("busy")

    page.tasks.run(lambda _: finished.set(), calls.append)
    page.tasks.run(endless, calls.append, calls.append, calls.append)
    finished.wait()
    shut_down(page)
    late = page.tasks.run(calls.append)
    qapp.processEvents()
    assert late.cancelled
    assert not calls
    assert not page.tasks.busy
