from datetime import UTC, datetime

import pytest

from builders import detection
from ringsight.domain.correction import Correction
from ringsight.domain.inspection import Verdict
from ringsight.offline.review.query import Order, Query, Show, Truths, select, tally

TRUTHS = Truths({"overruled": Correction(False, (), datetime.now(UTC))})


@pytest.fixture
def items(judged):
    return [
        judged("clean", labels=[]),
        judged("missed", detection("dent", 0.45, 0.3), labels=["Dent"]),
        judged("short", detection("scratch", 0.95, 0.9)),
        judged("long", detection("scratch", 0.7, 5), detection("dent", 0.1, 9), labels=["Scratch"]),
        judged("confused", detection("dent", 0.9, 2), labels=["scratch"]),
        judged("overruled", detection("dent", 0.8, 0.5)),
        judged("dark", error="Too dark", labels=["dent"]),
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (Query(verdict=Verdict.FAIL), "long confused overruled"),
        (Query(verdict=Verdict.ERROR), "dark"),
        (Query(label="Dent"), "missed confused overruled dark"),
        (Query(label="dent", min_length=1), "confused"),
        (Query(min_score=0.85), "short confused"),
        (Query(Show.REVIEWED), "overruled"),
        (Query(Show.UNREVIEWED, Verdict.FAIL), "long confused"),
        (Query(Show.NEAR_LIMIT), "missed short"),
        (Query(Show.DISAGREES), "missed confused"),
        (Query(Show.ESCAPES), "missed"),
        (Query(Show.FALSE_REJECTS), "overruled"),
        (Query(order=Order.VERDICT), "dark long confused overruled clean missed short"),
        (Query(order=Order.CLASS), "missed confused overruled short long clean dark"),
        (Query(order=Order.SIZE), "long confused short overruled missed clean dark"),
        (Query(order=Order.SCORE), "short confused overruled long missed clean dark"),
        (Query(order=Order.UNREVIEWED), "clean missed short long confused dark overruled"),
        (Query(order=Order.NEAR_LIMIT), "missed short clean long confused overruled dark"),
        (Query(order=Order.DISAGREES), "missed confused clean short long overruled dark"),
    ],
)
def test_filters_and_orders(items, query, expected):
    assert [item.name for item in select(items, query, TRUTHS)] == expected.split()


def test_an_image_with_no_label_file_is_good_only_if_the_user_says_so(items):
    counts = tally(items, Truths({}))
    assert (counts.unlabelled, counts.escapes, counts.false_rejects) == (2, 1, 0)
    assert tally(items, Truths({}, unlabelled_good=True)).false_rejects == 1


def test_the_queue_holds_every_reject_and_a_steady_sample_of_passes(items, judged):
    passes = [judged(f"pass {n}") for n in range(997)]
    queue = select(items + passes, Query(Show.QUEUE), TRUTHS)
    names = {item.name for item in queue}
    assert names >= {"long", "confused", "dark", "missed", "short"}
    assert "overruled" not in names
    sample = [item for item in queue if item in passes]
    assert 47 <= len(sample) <= 50

    reviewed = Truths({**TRUTHS.corrections, sample[0].key: TRUTHS.corrections["overruled"]})
    assert set(select(items + passes, Query(Show.QUEUE), reviewed)) == set(queue) - {sample[0]}
