from types import SimpleNamespace

import pytest

from log_builders import inspection, ring_recipe
from ringsight.domain.errors import RingsightError
from ringsight.domain.records import EVERYTHING
from ringsight.ui import apart
from ringsight.ui.tasks import Cancelled


def export(store, path, check=lambda: None):
    task = SimpleNamespace(check=check, report=lambda done: None)
    return apart.run_apart(task, apart.export, store.folder, EVERYTHING, path)


def test_a_refusal_comes_back_in_its_own_words(store, tmp_path):
    with pytest.raises(RingsightError, match="to choose the format"):
        export(store, tmp_path / "parts.txt")


def test_a_cancelled_export_leaves_the_old_file(store, tmp_path):
    def cancel():
        raise Cancelled

    store.log.record(inspection(store.recipes.adopt(ring_recipe())))
    (path := tmp_path / "parts.csv").write_text("old")
    with pytest.raises(Cancelled):
        export(store, path, cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
