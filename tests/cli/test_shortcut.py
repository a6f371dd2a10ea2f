import shutil
import subprocess
import sys

import pytest

from ringsight.cli.main import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")


@pytest.fixture
def entries(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return [tmp_path / folder / "ringsight.desktop" for folder in ("applications", "autostart")]


def test_the_kiosk_starts_only_when_asked_and_follows_a_moved_program(entries, monkeypatch):
    menu, autostart = entries
    monkeypatch.delenv("RINGSIGHT_HOME")
    assert main(["shortcut"]) == 0
    assert " -m ringsight\n" in menu.read_text("utf-8")
    assert not autostart.exists()
    assert main(["shortcut", "--kiosk"]) == 0
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/opt/new/ringsight")
    assert main(["shortcut"]) == 0
    assert "Exec=/opt/new/ringsight --kiosk\n" in autostart.read_text("utf-8")
    assert main(["shortcut", "--remove"]) == 0
    assert not menu.exists()
    assert not autostart.exists()


def test_an_odd_data_folder_is_quoted_by_the_specification(entries, monkeypatch):
    monkeypatch.setenv("RINGSIGHT_HOME", '/srv/产线 "A" 100% $x')
    assert main(["shortcut", "--kiosk"]) == 0
    expected = r'Exec=env "RINGSIGHT_HOME=/srv/产线 \\"A\\" 100%% \\$x" '
    assert expected in entries[1].read_text("utf-8")
    if shutil.which("desktop-file-validate"):
        assert not subprocess.check_output(["desktop-file-validate", *entries])
