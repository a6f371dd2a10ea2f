from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from ringsight.domain.plant import PlantSettings, Shift
from ringsight.domain.shifts import Calendar, Grain

BERLIN = ZoneInfo("Europe/Berlin")
CHANGES = (datetime(2026, 3, 29, 1, tzinfo=UTC), datetime(2026, 10, 25, 1, tzinfo=UTC))


@pytest.mark.parametrize(
    ("day", "hours"), [(date(2026, 3, 28), 7), (date(2026, 6, 1), 8), (date(2026, 10, 24), 9)]
)
def test_the_night_follows_the_wall_clock(day, hours):
    calendar = Calendar(PlantSettings().shifts, BERLIN)
    night = calendar.shift_on(day, "c")
    assert night.start.astimezone(BERLIN).replace(tzinfo=None) == datetime.combine(day, time(22))
    assert night.end - night.start == timedelta(hours=hours)
    assert calendar.shift_at(night.start + timedelta(hours=5)) == night
    assert calendar.shift_at(night.end).name == "A"


@given(
    st.sets(st.integers(0, 47), min_size=1, max_size=6),
    st.sampled_from(CHANGES),
    st.integers(-2000, 200),
    st.sampled_from(Grain),
)
def test_periods_leave_no_gap_and_no_overlap(half_hours, change, minutes, grain):
    shifts = [Shift(name=str(n), start=time(n // 2, n % 2 * 30)) for n in half_hours]
    since, until = change + timedelta(minutes=minutes), change + timedelta(hours=30)
    periods = list(Calendar(shifts, BERLIN).periods(grain, since, until))
    assert periods[0].start <= since < periods[0].end
    assert periods[-1].start < until <= periods[-1].end
    assert all(a.start < a.end == b.start for a, b in pairwise(periods))


@pytest.mark.parametrize("second", [("a", "07:00"), ("B", "06:00"), ("B", "07:03")])
def test_unclear_shifts_are_refused(second):
    with pytest.raises(ValidationError):
        PlantSettings(shifts=[{"name": n, "start": start} for n, start in (("A", "06:00"), second)])
