import os
import tempfile
from pathlib import Path

# Before the first import of ringsight, Qt or pylon: no test may touch the user's data or screen.
os.environ["RINGSIGHT_HOME"] = (_IMPORT_HOME := tempfile.TemporaryDirectory()).name
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import settings

import ringsight  # noqa: F401  (switches library telemetry off)

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty data folder for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("RINGSIGHT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds neu-det, ball-screw and gear-teeth, which cannot ship."""
    folder = Path(os.environ.get("RINGSIGHT_DATA") or Path(__file__).parents[2] / "shared/data")
    if not folder.is_dir():
        pytest.skip("the public defect images are absent; set RINGSIGHT_DATA to their folder")
    return folder
