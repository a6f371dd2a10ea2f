from pathlib import Path

import pytest

from ringsight.domain.errors import RingsightError
from ringsight.files.atomic import write_atomically


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that is held open, as Windows sees it, for so many tries at replacing it."""

    def hold(tries):
        refusals, replace = iter(range(tries)), Path.replace

        def refusing(source, target):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", refusing)
        (tmp_path / "status.json").write_bytes(b"old")
        return tmp_path / "status.json"

    return hold


def test_a_brief_reader_is_waited_for(held):
    write_atomically(path := held(2), b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_held_is_left_as_it_was(held):
    with pytest.raises(RingsightError, match=r"status\.json: Access is denied"):
        write_atomically(path := held(100), b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]
