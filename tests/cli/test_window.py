"""The console as a process."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from builders import steel_plate
from ringsight.domain.errors import RingsightError
from ringsight.domain.records import EVERYTHING
from ringsight.files.images import write_image
from ringsight.store import Store

COMMAND = [sys.executable, "-m", "ringsight"]
RECIPE = """name = "Plates"
model = "steel"
line.cycle_s = 0.2
[[station]]
name = "Top"
camera = { kind = "folder", path = "plates" }
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs signals and X11")


@pytest.fixture
def recipe(tmp_path):
    write_image(tmp_path / "plates" / "scratched.png", steel_plate(scratched=True))
    (tmp_path / "line.toml").write_text(RECIPE)
    return str(tmp_path / "line.toml")


@pytest.fixture
def start():
    started = []

    def process(command, **options):
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options))
        return started[-1]

    yield process
    for each in reversed(started):
        each.terminate()
        each.communicate()


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)


def has_failed_a_part():
    try:
        with Store(writable=False) as store:
            return store.log.counts(EVERYTHING).failed > 0
    except RingsightError:  # The log is still being made.
        return False


def refusal(*arguments, env=None):
    result = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, env=env)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr
    return result.stderr


@linux_only
@pytest.mark.skipif(not shutil.which("Xvfb"), reason="Xvfb is not installed")
def test_it_runs_under_a_real_x_server_until_it_is_terminated(start, recipe, home):
    server = start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE)
    screen = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
    console = start([*COMMAND, "--recipe", recipe, "--kiosk"], env=os.environ | screen)
    wait_for(has_failed_a_part, console)
    console.terminate()
    assert console.wait() == 0
    log = (home / "diagnostics" / "ringsight.log").read_text("utf-8")
    assert "ERROR" not in log
    assert log.endswith("Ringsight closes\n")


@linux_only
def test_ctrl_c_closes_it_while_the_demonstration_loads(start, home):
    console = start(COMMAND)
    wait_for((home / "diagnostics" / "ringsight.log").exists, console)
    time.sleep(1)
    console.send_signal(signal.SIGINT)
    assert console.wait() == 0
    assert "Traceback" not in console.stderr.read()


def test_a_bad_recipe_is_refused_with_its_file_and_key(tmp_path):
    (tmp_path / "line.toml").write_text(RECIPE.replace("cycle_s", "cycel_s"))
    message = refusal("--recipe", str(tmp_path / "line.toml"))
    assert "line.toml" in message
    assert "cycel_s" in message


def test_a_second_console_on_one_data_folder_is_refused(home):
    with Store(home):
        assert str(home) in refusal()


@linux_only
def test_without_a_display_it_says_what_runs_without_one():
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    message = refusal(env={key: value for key, value in os.environ.items() if key not in screens})
    assert "no display" in message
    assert "ringsight run" in message


def test_the_first_window_waits_for_no_heavy_library():
    heavy = ("torch", "ultralytics", "openvino", "pypylon", "pyqtgraph", "scipy")
    code = (
        "import sys, ringsight.ui.application, ringsight.ui.live.page;"
        f"print([name for name in {heavy} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
