"""Running, reviewing, training and reporting reach for nothing but the simulated PLC."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from labelled import steel_folder
from ringsight.vision.models import open_model

CONSOLE = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from ringsight.domain.records import EVERYTHING
from ringsight.store import Store
from ringsight.ui.application import open_console
from ringsight.ui.pages import PAGES

with Store() as store:
    window = open_console(store, None)
    while not store.log.counts(EVERYTHING).total:
        QTest.qWait(50)
    review = window.show_page("review")
    review.setups.choose("model:steel")
    review.open(folder=Path(sys.argv[1]))
    while not any(item.finding for item in review.browser.grid.items):
        QTest.qWait(50)
    for page in PAGES:
        window.show_page(page.key)
        QTest.qWait(200)
    window.close_now()
"""
TRAINING = """
import sys
from pathlib import Path
from ringsight.offline.training.job import launch
from ringsight.offline.training.request import Request
from ringsight.offline.training.runs import Run

data, out = map(Path, sys.argv[1:])
asked = Request(data=[data], name="plates", out=out, start_model="steel", epochs=1, batch=4)
sys.exit(launch(Run.create(asked)).wait())
"""
pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "network.log"


@pytest.fixture
def python(tmp_path, log):
    """Runs Python under the guard, and gives its exit status."""
    # OpenVINO keeps quiet by itself when CI is set.
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    environment |= {"PYTHONPATH": str(Path(__file__).parent), "NETWORK_LOG": str(log)}
    environment["PYLON_CAMEMU"] = "4"  # Or looking for cameras would broadcast.

    def run(*words):
        return subprocess.run([sys.executable, *words], cwd=tmp_path, env=environment).returncode

    return run


def attempts(log):
    return re.findall("(?m)^attempt .*", log.read_text("utf-8"))


def test_the_guard_sees_what_a_child_process_hides(python, log):
    # It raises the event alone, and opens no socket.
    child = "import sys; sys.audit('socket.getaddrinfo', 'example.invalid')"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert python("-c", parent) == 0
    assert attempts(log) == ["attempt socket.getaddrinfo 'example.invalid'"]


def test_the_manuals_tour_and_a_report(python, log, tmp_path):
    page = (Path(__file__).parents[2] / "docs/command-line.md").read_text("utf-8")
    (tour,) = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    lines = [*tour.splitlines(), "ringsight report --out shift.pdf"]
    assert [python("-m", *shlex.split(line)) for line in lines] == [0, 1, 0, 0, 0]
    assert len(list((tmp_path / "marked").iterdir())) == 6
    assert len((tmp_path / "parts.csv").read_text("utf-8-sig").splitlines()) == 1 + 3
    assert not attempts(log)


def test_the_console_with_its_line_a_review_and_every_page(python, log, tmp_path):
    assert python("-c", CONSOLE, steel_folder(tmp_path / "plates")) == 0
    assert not attempts(log)


def test_the_training_process_with_its_conversion_and_int8_trial(python, log, tmp_path):
    for split in ("train", "val"):
        steel_folder(tmp_path / "plates" / split)
    assert python("-c", TRAINING, tmp_path / "plates", tmp_path / "model") == 0
    assert open_model(tmp_path / "model").manifest.int8
    assert "'train', '--resume'" in log.read_text("utf-8")
    assert not attempts(log)
