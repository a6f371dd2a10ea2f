import itertools
import threading

import pytest

from ringsight.offline.review import pacing


@pytest.mark.parametrize(("running", "rests"), [(True, [2.0] * 3), (False, [])])
def test_work_takes_a_fifth_of_the_time_while_the_line_runs(monkeypatch, running, rests):
    class Clock:
        monotonic = itertools.count(0, 0.5).__next__

    monkeypatch.setattr(pacing, "time", Clock)
    stop, taken = threading.Event(), []
    monkeypatch.setattr(stop, "wait", taken.append)
    assert list(pacing.paced("abc", lambda: running, stop)) == ["a", "b", "c"]
    assert taken == rests


def test_no_step_is_begun_once_it_is_stopped():
    stop, steps = threading.Event(), iter("abc")
    for _ in pacing.paced(steps, lambda: True, stop):
        stop.set()
    assert list(steps) == ["b", "c"]
