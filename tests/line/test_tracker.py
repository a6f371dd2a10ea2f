from collections import Counter
from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from ringsight.domain.inspection import Shot, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Recipe, RecipeVersion, Station
from ringsight.line.tracker import MAX_OPEN_PARTS, Tracker, Trigger


def version(*shots):
    stations = [Station(name=f"S{index}", shots=count) for index, count in enumerate(shots)]
    recipe = Recipe(name="r", model="m", stations=stations)
    return RecipeVersion(1, 1, recipe, datetime.now(UTC), "", "")


def inspect(tracker, recipe, part_id, station, number=0, now_s=1.0):
    ticket = tracker.trigger(Trigger(part_id, station, number), recipe, now_s, 1.0)
    if ticket:
        tracker.resolve(ticket, Shot(f"S{station}", number=number))
    return ticket


def verdicts(tracker, settle=True):
    done = tracker.finished()
    for part in done if settle else ():
        tracker.settle(part)
    return [(part.part_id, judge(part.shots, part.version.standard).verdict) for part in done]


def test_stations_hold_different_parts_at_once():
    tracker, recipe = Tracker(), version(1, 2)
    inspect(tracker, recipe, 7, 0)
    inspect(tracker, recipe, 8, 0)
    inspect(tracker, recipe, 7, 1)
    assert verdicts(tracker) == []
    inspect(tracker, recipe, 7, 1, 1)
    assert verdicts(tracker) == [(7, Verdict.PASS)]


def test_a_quick_error_does_not_overtake_the_part_before():
    tracker, recipe = Tracker(), version(1)
    slow, quick = (tracker.trigger(Trigger(n, 0), recipe, 1.0, 1.0) for n in (1, 2))
    tracker.resolve(quick, quick.failed("damaged"))
    assert verdicts(tracker) == []
    tracker.resolve(slow, Shot("S0"))
    assert verdicts(tracker) == [(1, Verdict.PASS), (2, Verdict.ERROR)]


def test_a_skipped_station_is_an_error():
    tracker, recipe = Tracker(), version(1, 1, 1)
    inspect(tracker, recipe, 1, 0)
    inspect(tracker, recipe, 1, 2)
    assert verdicts(tracker) == [(1, Verdict.ERROR)]


def test_a_part_that_was_on_the_machine_before_the_start_is_an_error():
    tracker = Tracker()
    inspect(tracker, version(1, 1), 1, 1)
    assert verdicts(tracker) == [(1, Verdict.ERROR)]


def test_an_id_may_come_round_once_its_verdict_is_delivered():
    tracker, recipe = Tracker(), version(1)
    for _ in range(2):
        inspect(tracker, recipe, 0, 0)
        assert verdicts(tracker) == [(0, Verdict.PASS)]


def test_an_id_that_comes_round_sooner_spoils_both_parts():
    tracker, recipe = Tracker(), version(1)
    first = inspect(tracker, recipe, 5, 0).part
    verdicts(tracker, settle=False)
    inspect(tracker, recipe, 5, 0)
    assert verdicts(tracker) == [(5, Verdict.ERROR)]
    assert first.fault


def test_a_part_that_was_given_up_gets_no_second_verdict():
    tracker, recipe = Tracker(), version(1, 1)
    inspect(tracker, recipe, 3, 0, now_s=1)
    tracker.give_up_idle(2, "taken off")
    assert verdicts(tracker) == [(3, Verdict.ERROR)]
    assert inspect(tracker, recipe, 3, 1) is None
    inspect(tracker, recipe, 3, 0)
    inspect(tracker, recipe, 3, 1)
    assert verdicts(tracker) == [(3, Verdict.PASS)]


def test_an_answer_after_the_deadline_changes_nothing():
    tracker = Tracker()
    ticket = tracker.trigger(Trigger(1, 0), version(1), 1.0, 1.0)
    assert tracker.overdue(1.9) == []
    assert tracker.overdue(2.1) == [ticket]
    tracker.resolve(ticket, ticket.failed("late"))
    assert not tracker.resolve(ticket, Shot("S0"))
    assert verdicts(tracker) == [(1, Verdict.ERROR)]


def test_a_shot_that_the_recipe_lacks_spoils_the_part():
    tracker, recipe = Tracker(), version(1, 1)
    inspect(tracker, recipe, 1, 0)
    assert inspect(tracker, recipe, 1, 0, number=1) is None
    inspect(tracker, recipe, 1, 1)
    assert verdicts(tracker) == [(1, Verdict.ERROR)]


def test_parts_that_never_move_on_do_not_pile_up():
    tracker, recipe = Tracker(), version(1, 1)
    for part_id in range(MAX_OPEN_PARTS + 3):
        inspect(tracker, recipe, part_id, 0)
    tracker.give_up_idle(0, "too many")
    assert verdicts(tracker) == [(n, Verdict.ERROR) for n in range(3)]


@given(
    shots=st.lists(st.integers(1, 2), min_size=1, max_size=4),
    parts=st.lists(
        st.tuples(st.integers(0, 4), st.sets(st.integers(1, 7), max_size=1)), max_size=25
    ),
)
def test_on_an_indexing_machine_only_a_whole_part_passes_and_each_gets_one_verdict(shots, parts):
    """IDs repeat freely, and any trigger but a part's first may be lost."""
    tracker, recipe = Tracker(), version(*shots)
    owners, done = {}, []
    for step in range(len(parts) + len(shots)):
        for number in range(max(shots)):
            for station, count in enumerate(shots):
                serial = step - station
                if 0 <= serial < len(parts) and number < count:
                    part_id, lost = parts[serial]
                    if sum(shots[:station]) + number not in lost:
                        owners[inspect(tracker, recipe, part_id, station, number)] = serial
        for part in tracker.finished():
            tracker.settle(part)
            done.append(part)
    tracker.abandon("stopped")
    done += tracker.finished()
    came = Counter(part_id for part_id, _ in parts)
    if len(came) == len(parts) or not any(lost for _, lost in parts):
        assert Counter(part.part_id for part in done) == came
    for part in done:
        if judge(part.shots, recipe.standard).verdict is Verdict.PASS:
            assert len({owners[ticket] for ticket in part.tickets}) == 1
