import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import detection, shot
from ringsight.domain.bounds import upper_bound
from ringsight.domain.inspection import SCORE_FLOOR, Verdict
from ringsight.domain.judging import DetectionTable, judge, rejecting
from ringsight.domain.standard import Override, Rule, Standard

BEARING = Standard(
    classes={"scratch": Rule(length_mm=1, width_mm=0.1), "Black spot": Rule(length_mm=0.5)}
)


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (detection("scratch", 0.9, 2.4, 0.16), Verdict.FAIL),
        (detection("scratch", 0.9, 2.4, 0.08), Verdict.PASS),
        (detection("scratch", 0.9, 1.0, 0.16), Verdict.PASS),
        (detection("scratch", 0.25, 2.4, 0.16), Verdict.FAIL),
        (detection("scratch", 0.24, 2.4, 0.16), Verdict.PASS),
        (detection("black_spot", 0.9, 0.51, 0.0), Verdict.FAIL),
        (detection("black_spot", 0.9, 0.5, 0.5), Verdict.PASS),
        (detection("scratch", 0.9), Verdict.FAIL),
        (detection("scratch", float("nan"), float("nan")), Verdict.FAIL),
        (detection("unheard of", SCORE_FLOOR, 0.01), Verdict.FAIL),
    ],
)
def test_one_detection(found, verdict):
    assert judge([shot(found)], BEARING).verdict == verdict


def test_a_fail_states_the_value_the_limit_and_the_station():
    shots = [shot(), shot(detection("scratch", 0.9, 2.4, 0.16), station="Bore")]
    judgement = judge(shots, BEARING)
    assert judgement.reason.startswith(
        "Bore: scratch 2.40 × 0.16 mm (limit: length 1 mm, width 0.1"
    )
    assert judgement.decisive == (1, 0)


def test_an_uninspected_frame_or_no_frame_is_an_error():
    assert judge([], BEARING).verdict == Verdict.ERROR
    assert judge([shot(), shot(error="Too dark")], BEARING).verdict == Verdict.ERROR


def test_the_allowed_count_is_for_the_whole_part():
    standard = Standard(classes={"scratch": Rule(allowed=1)})
    assert judge([shot(detection())], standard).verdict == Verdict.PASS
    both = judge([shot(detection()), shot(detection(), station="Bore")], standard)
    assert both.verdict == Verdict.FAIL
    assert "2 found, 1 allowed" in both.reason


def test_an_override_holds_only_at_its_place():
    standard = BEARING.changed(
        overrides=(
            Override(label="scratch", station="bore", length_mm=3),
            Override(label="scratch", zone="Raceway", length_mm=0.2),
        )
    )

    def verdict(station, zone):
        found = detection("scratch", 0.9, 2, 0.2, zone=zone)
        return judge([shot(found, station=station)], standard).verdict

    assert [verdict("Top", None), verdict("Bore", None), verdict("Bore", "Raceway")] == [
        Verdict.FAIL,
        Verdict.PASS,
        Verdict.FAIL,
    ]


sizes = st.floats(0, 3)
labels = st.sampled_from(["scratch", "dent", "wear"])
detections = st.builds(detection, labels, st.floats(0.05, 1), st.none() | sizes, sizes)
shots = st.builds(
    lambda found, station: shot(*found, station=station),
    st.lists(detections, max_size=4),
    st.sampled_from(["Top", "Bore"]),
)
parts = st.lists(shots, min_size=1, max_size=3)
rules = st.builds(
    Rule, score=st.floats(0.05, 1), length_mm=sizes, width_mm=sizes, allowed=st.integers(0, 2)
)
overrides = st.builds(Override, label=labels, station=st.just("Bore"), allowed=st.integers(0, 2))
standards = st.builds(
    Standard, classes=st.dictionaries(labels, rules), overrides=st.lists(overrides, max_size=2)
)


@given(st.lists(parts, max_size=5), standards)
def test_judging_many_parts_at_once_equals_judging_each(many, standard):
    each = [flag for part in many for row in judge(part, standard).rejects for flag in row]
    assert rejecting(DetectionTable.of(many), standard).tolist() == each


@given(parts, shots, standards)
def test_another_frame_never_turns_a_fail_into_a_pass(part, another, standard):
    before, after = (judge(p, standard).verdict for p in (part, [*part, another]))
    assert (before, after) != (Verdict.FAIL, Verdict.PASS)


def test_exact_bounds():
    assert upper_bound(0, 50) == pytest.approx(1 - 0.05 ** (1 / 50))
    assert upper_bound(0, 0) == upper_bound(7, 7) == 1
