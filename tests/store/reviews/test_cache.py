from contextlib import closing

from hypothesis import given
from hypothesis import strategies as st

from builders import detection, shot
from ringsight.store.reviews import ResultCache, cache, pack, unpack

SHOT = shot(detection(length_mm=1.5, zone="edge"), frame_size=(4, 3), timings_ms={"infer": 2.5})


@given(st.floats(0, 1), st.floats(0, 1e4))
def test_numbers_come_back_exactly(score, length_mm):
    original = shot(detection(score=score, length_mm=length_mm), ring=(length_mm, 1.0, 2.0))
    assert unpack(pack(original)) == original


def test_results_outlive_the_process_and_the_oldest_go_first(monkeypatch):
    with closing(ResultCache()) as results:
        for key in "abc":
            results.keep_shot(key, SHOT)
    monkeypatch.setattr(cache, "MAX_ROWS", 2)
    with closing(ResultCache()) as results:
        assert results.shots(list("abc")) == dict.fromkeys("bc", (SHOT, pack(SHOT)))


def test_a_damaged_cache_is_begun_anew(home):
    (home / "cache").mkdir()
    (home / "cache" / "results.db").write_bytes(b"not a database" * 500)
    with closing(ResultCache()) as results:
        results.keep_shot("a", SHOT)
        assert results.shots(["a"])["a"][0] == SHOT


def test_a_cache_that_cannot_be_made_is_done_without(home):
    (home / "cache").write_text("a file in the way")
    with closing(ResultCache()) as results:
        results.keep_shot("a", SHOT)
        assert not results.shots(["a"])
