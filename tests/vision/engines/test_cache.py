import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ringsight.vision.engines import cache
from ringsight.vision.engines.cache import cache_folder, cached


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RINGSIGHT_CACHE", str(tmp_path / "缓存"))


def fetch(key, value):
    return cached((key,), lambda: {"values": np.full(1000, value)})["values"][-1]


def test_an_entry_is_made_once_for_each_key():
    assert [fetch("a", 1), fetch("a", 2), fetch("b", 3)] == [1, 1, 3]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-9], lambda old: old[:-8] + b"\7" + old[-7:]]
)
def test_a_damaged_entry_is_made_again(damage):
    fetch("a", 1)
    (path,) = cache_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [fetch("a", 2), fetch("a", 3)] == [2, 2]


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, caplog):
    (tmp_path / "缓存").write_text("a file in the way")
    assert [fetch("a", 1), fetch("a", 2)] == [1, 2]
    assert "slow" in caplog.text


def test_writers_at_the_same_time_leave_one_whole_entry():
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(fetch, "a" * 32, [1] * 32)) == {1}
    assert len(list(cache_folder().iterdir())) == 1
    assert fetch("a", 2) == 1


def test_the_entry_used_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 20_000)
    fetch("a", 1), fetch("b", 1)
    for path in cache_folder().iterdir():
        os.utime(path, (0, 0))
    fetch("a", 2), fetch("c", 1)
    assert [fetch("a", 3), fetch("b", 3)] == [1, 3]
