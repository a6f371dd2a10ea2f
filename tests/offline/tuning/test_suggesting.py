import numpy as np
import pytest
from scipy.special import expit

from builders import detection, shot
from ringsight.domain.errors import RingsightError
from ringsight.domain.standard import Override, Rule, Standard
from ringsight.offline.tuning.evidence import Evidence, what_if
from ringsight.offline.tuning.suggesting import suggest

PLAIN = Standard(classes={"scratch": Rule(), "dent": Rule(score=0.333)})


def evidence_of(bad, good, groups=None):
    """Each part is a list of detections, and a group of its own unless told otherwise."""
    parts = [[shot(*found)] for found in (*bad, *good)]
    truths = [True] * len(bad) + [False] * len(good)
    return Evidence.of(parts, truths, groups or range(len(parts)))


def scored(scores, label="scratch", **sizes):
    return [[detection(label, float(score), **sizes)] if score >= 0.05 else [] for score in scores]


def drawn(seed, count, drift=0.0):
    rng = np.random.default_rng(seed)
    bad, good = rng.normal(1 - drift, 0.9, count), rng.normal(-3, 1.1, 2 * count)
    return evidence_of(scored(expit(bad)), scored(expit(good)))


def test_the_score_lands_well_inside_a_gap():
    suggestion = suggest(evidence_of(scored([0.8] * 40), scored([0.3] * 40)), PLAIN, 0.02)
    assert 0.4 < suggestion.standard.classes["scratch"].score < 0.65
    assert suggestion.outcome.escapes.count == suggestion.outcome.false_rejects.count == 0
    assert suggestion.met


def test_the_margin_holds_on_parts_that_score_lower():
    fresh = drawn(99, 2000, drift=0.4)
    outcomes = [what_if(fresh, suggest(drawn(seed, 80), PLAIN, 0.02).standard) for seed in range(9)]
    assert max(outcome.escapes.share for outcome in outcomes) < 0.05
    assert np.mean([outcome.false_rejects.share for outcome in outcomes]) < 0.10


def test_a_wider_limit_buys_fewer_false_rejects():
    rng = np.random.default_rng(0)
    evidence = evidence_of(*(scored(expit(rng.normal(mean, 1, 300))) for mean in (0.5, -1)))
    outcomes = {limit: suggest(evidence, PLAIN, limit).outcome for limit in (0, 0.02, 0.1, 0.3)}
    assert all(outcome.escapes.share <= limit for limit, outcome in outcomes.items())
    false_rejects = [outcome.false_rejects.count for outcome in outcomes.values()]
    assert false_rejects == sorted(set(false_rejects), reverse=True)


def test_a_class_without_bad_examples_is_never_made_more_lenient():
    good = scored([0.6] * 10, "dent") + scored([0.1] * 30)
    assert suggest(evidence_of(scored([0.8] * 40), good), PLAIN, 0.02).standard.classes[
        "dent"
    ] == Rule(score=0.333)


def test_a_class_that_another_covers_for_still_catches_its_defects():
    bad = [[detection("scratch", 0.95), detection("dent", 0.7)]] * 40
    suggestion = suggest(evidence_of(bad, scored([0.2] * 40, "dent")), PLAIN, 0.02)
    assert suggestion.standard.classes["dent"].score <= 0.7


def test_without_good_parts_no_score_rises():
    suggestion = suggest(evidence_of(scored([0.9] * 40), []), PLAIN, 0.02)
    assert suggestion.standard.classes["scratch"].score == 0.25


def test_sizes_counts_and_overrides_are_loosened_only_when_asked():
    override = Override(label="scratch", station="Bore", score=0.7)
    standard = Standard(classes={"scratch": Rule(length_mm=1)}, overrides=(override,))
    evidence = evidence_of(scored([0.9] * 40, length_mm=3), scored([0.9] * 40, length_mm=1.2))
    kept = suggest(evidence, standard, 0.02)
    assert kept.standard.classes["scratch"].length_mm == 1
    assert kept.standard.classes["scratch"].allowed == 0
    assert kept.standard.overrides == (override,)
    loosened = suggest(evidence, standard, 0.02, loosen=True)
    assert loosened.standard.classes["scratch"].length_mm == 1.25
    assert loosened.outcome.false_rejects.count == loosened.outcome.escapes.count == 0


def test_a_size_tightens_where_no_score_catches_the_bad_parts():
    standard = Standard(classes={"scratch": Rule(length_mm=1)})
    evidence = evidence_of(scored([0.9] * 40, length_mm=0.93), scored([0.9] * 40, length_mm=0.5))
    suggestion = suggest(evidence, standard, 0.02)
    assert suggestion.standard.classes["scratch"].length_mm == 0.9
    assert suggestion.met


def test_it_says_when_the_limit_is_out_of_reach_or_the_sample_too_small():
    suggestion = suggest(evidence_of(scored([0.9] * 45 + [0] * 5), scored([0.1] * 50)), PLAIN, 0.02)
    assert not suggestion.met
    assert (suggestion.outcome.escapes.count, suggestion.outcome.false_rejects.count) == (5, 0)
    assert (suggestion.too_small, suggestion.bad_needed) == (True, 149)
    assert not suggest(drawn(0, 149), PLAIN, 0.02).too_small


def test_cross_validation_exposes_a_group_that_scores_unlike_the_rest():
    bad, good = scored([0.9] * 40 + [0.3] * 10), scored([0.2] * 50)
    groups = [index // 10 for index in range(100)]
    suggestion = suggest(evidence_of(bad, good, groups), PLAIN, 0.02)
    assert (suggestion.outcome.escapes.count, suggestion.held_out.escapes.count) == (0, 10)
    assert suggest(evidence_of(bad, good, [0] * 100), PLAIN, 0.02).held_out is None


def test_it_refuses_a_sample_without_bad_parts():
    with pytest.raises(RingsightError, match="known to be bad"):
        suggest(evidence_of([], scored([0.2] * 5)), PLAIN, 0.02)


def test_a_model_that_finds_nothing_leaves_the_standard_alone():
    suggestion = suggest(evidence_of([[]] * 5, [[]] * 5), PLAIN, 0.02)
    assert (suggestion.standard, suggestion.met) == (PLAIN, False)
