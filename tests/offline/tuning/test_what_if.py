import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builders import detection, shot
from ringsight.domain.inspection import Verdict
from ringsight.domain.judging import judge
from ringsight.domain.standard import Override, Rule, Standard
from ringsight.offline.tuning.curves import SCORES, trade_off, with_score
from ringsight.offline.tuning.evidence import Evidence, what_if
from ringsight.offline.tuning.grouping import folds, repeat_groups

# Few distinct values, so that detections often lie exactly on a limit.
scores = st.sampled_from([0.05, 0.25, 0.3, 0.555, 0.9, 1.0])
sizes = st.sampled_from([0, 0.1, 0.5, 1.0])
labels = st.sampled_from(["scratch", "dent", "unnamed"])
stations = st.sampled_from(["Top", "Bore"])
detections = st.builds(
    detection, labels, scores, st.none() | sizes, zone=st.sampled_from([None, "Edge"])
)
shots = st.builds(
    lambda found, station, error: shot(*found, station=station, error=error),
    st.lists(detections, max_size=4),
    stations,
    st.sampled_from([None] * 7 + ["Too dark"]),
)
parts = st.lists(st.tuples(st.lists(shots, max_size=3), st.none() | st.booleans()), max_size=8)
rules = st.builds(
    Rule, score=scores, length_mm=sizes, width_mm=sizes, area_mm2=sizes, allowed=st.integers(0, 2)
)
overrides = st.builds(
    lambda label, station, zone, score, allowed: Override(
        label=label, station=station, zone=zone, score=score, allowed=allowed
    ),
    labels,
    stations,
    st.sampled_from([None, "Edge"]),
    st.none() | scores,
    st.none() | st.integers(0, 2),
)
standards = st.builds(
    lambda scratch, dent, more: Standard(
        classes={"scratch": scratch, "Dent": dent}, overrides=more
    ),
    rules,
    rules,
    st.lists(overrides, max_size=2),
)


def evidence_of(pairs):
    return Evidence.of([shots for shots, _ in pairs], [truth for _, truth in pairs])


@given(parts, standards)
def test_a_what_if_equals_judging_every_part_again(pairs, standard):
    outcome = what_if(evidence_of(pairs), standard)
    judged = [(judge(shots, standard).verdict, truth) for shots, truth in pairs]
    assert outcome.fails.tolist() == [verdict is Verdict.FAIL for verdict, _ in judged]
    assert outcome.escapes.count == judged.count((Verdict.PASS, True))
    assert outcome.false_rejects.count == judged.count((Verdict.FAIL, False))
    assert outcome.rejected.count == sum(verdict is not Verdict.PASS for verdict, _ in judged)


@given(parts, standards, labels, st.sampled_from([0, 20, 21, 25, 50, 51, 85, 95]))
def test_each_point_of_the_curve_is_a_what_if(pairs, standard, label, step):
    evidence = evidence_of(pairs)
    curve = trade_off(evidence, standard, label)
    outcome = what_if(evidence, with_score(standard, label, SCORES[step]))
    assert curve.escapes[step] == outcome.escapes.count
    assert curve.false_rejects[step] == outcome.false_rejects.count
    assert curve.rejected[step] == outcome.rejected.count


def test_uninspected_parts_do_not_shrink_the_bound():
    pairs = [([shot(detection())], True)] * 50 + [([shot(error="Too dark")], True)] * 50
    escapes = what_if(evidence_of(pairs), Standard()).escapes
    assert (escapes.count, escapes.total) == (0, 50)
    assert escapes.bound == pytest.approx(0.058, abs=5e-4)


def test_interleaved_pictures_of_one_defect_share_a_fold():
    def seen(place, frame):
        x = 100.0 * place + frame
        return [shot(detection(box=(x, 10.0, x + 20, 30.0)))]

    groups = np.array(repeat_groups([seen(p, frame) for frame in range(30) for p in range(3)]))
    assert groups.tolist() == [0, 1, 2] * 30
    fold = folds(groups, np.ones(90, bool)).reshape(30, 3)
    assert (fold == fold[0]).all()
    assert len(set(fold[0])) == 3
