"""Every answer from the rollups is checked against plain counting of the same parts."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from log_builders import STANDARD, log_mixed_parts
from ringsight.domain.inspection import Purpose, Verdict
from ringsight.domain.judging import judge, rejecting
from ringsight.domain.plant import Shift
from ringsight.domain.records import EVERYTHING, Counts, PartFilter
from ringsight.domain.shifts import Calendar, Grain
from ringsight.domain.standard import Rule
from ringsight.store import Store, scope
from ringsight.store.settings import StoredSettings

START = datetime(2026, 10, 2, 9, tzinfo=UTC)
ZONE = ZoneInfo("Australia/Adelaide")  # Half an hour off, and its clocks change on 4 October.
CALENDAR = Calendar(
    (Shift(name="Day", start=time(7, 50)), Shift(name="Night", start=time(20))), ZONE
)


def maybe(*values):
    return st.sampled_from((None, None, *values))


instants = st.none() | st.integers(-3600, 61 * 3600).map(lambda s: START + timedelta(seconds=s))
filters = st.builds(
    PartFilter,
    since=instants,
    until=instants,
    shift=maybe("Day", "Night"),
    lot=maybe("L-1"),
    part_id=maybe(None, None, 3),
    recipe=maybe("6305 ring"),
    station=maybe("Bore"),
    verdict=maybe(None, *Verdict),
    label=maybe("scratch", "dent"),
    simulated=maybe(False),
    purpose=maybe(Purpose.PRODUCTION),
)


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, Store(tmp_path_factory.mktemp("log")) as store:
        patch.setattr(scope, "_CHUNK", 7)
        patch.setattr(StoredSettings, "calendar", CALENDAR)
        yield store, log_mixed_parts(store, 700, START)


def defects(part, wanted):
    for shot, flags in zip(part.shots, part.judgement.rejects, strict=True):
        for found, rejects in zip(shot.detections, flags, strict=True):
            if wanted.station in (None, shot.station) and wanted.label in (None, found.label):
                yield found, rejects


def matches(store, part, wanted):
    shift = "Day" if time(7, 50) <= part.time.astimezone(ZONE).time() < time(20) else "Night"
    equal = (
        (wanted.shift, shift),
        (wanted.lot, part.lot),
        (wanted.part_id, part.part_id),
        (wanted.recipe, store.recipes.get(part.recipe_version_id).recipe.name),
        (wanted.verdict, part.judgement.verdict),
        (wanted.simulated, part.simulated),
        (wanted.purpose, part.purpose),
    )
    lost = not wanted.label and any(s.error and s.station == wanted.station for s in part.shots)
    rejected = lost or any(rejects for _, rejects in defects(part, wanted))
    return (
        all(asked in (None, value) for asked, value in equal)
        and (wanted.since is None or wanted.since <= part.time)
        and (wanted.until is None or part.time < wanted.until)
        and (rejected or not (wanted.station or wanted.label))
    )


def chosen(logged, wanted):
    store, parts = logged
    found = [(key, part) for key, part in parts.items() if matches(store, part, wanted)]
    return dict(sorted(found, key=lambda pair: pair[1].time))


def counted(parts):
    verdicts = Counter(part.judgement.verdict for part in parts)
    return [verdicts[verdict] for verdict in Verdict]


@given(wanted=filters)
def test_finding_and_counting(logged, wanted):
    log, expected = logged[0].log, chosen(logged, wanted)
    assert log.counts(wanted) == Counts(*counted(expected.values()))
    assert [row.id for row in log.rows(wanted)] == list(expected)
    assert [row.id for row in log.find(wanted, 20)] == list(expected)[::-1][:20]


@given(wanted=filters, grain=maybe(*list(Grain)[1:]))
def test_statistics(logged, wanted, grain):
    figures, parts = logged[0].statistics(wanted, grain), chosen(logged, wanted).values()
    assert figures.total == Counts(*counted(parts))
    for period, counts in zip(figures.periods, figures.counts.tolist(), strict=True):
        assert counts == counted(part for part in parts if period.start <= part.time < period.end)
    every = chosen(logged, replace(wanted, verdict=None, station=None, label=None)).values()
    assert figures.inspected.sum() == len(every)
    assert {v.id for v in figures.versions} == {part.recipe_version_id for part in every}
    assert figures.cycle_ms.counts.sum() == len(parts)

    seen, rejected = Counter(), Counter()
    for part in chosen(logged, replace(wanted, station=None, label=None)).values():
        found = list(defects(part, wanted))
        seen.update(d.label for d, _ in found if d.score >= STANDARD.base_rule(d.label).score)
        rejected.update({d.label for d, rejects in found if rejects})
    assert Counter({c.label: c.parts for c in figures.classes}) == rejected
    assert {c.label: c.sizes["length_mm"].counts.sum() for c in figures.classes} == seen
    assert {c.label: c.places.sum() for c in figures.classes} == seen


def test_percentiles_limits_and_places(logged):
    store, parts = logged
    figures = store.statistics(EVERYTHING)
    for share in (50, 95, 99):
        exact = np.percentile([p.cycle_ms for p in parts.values()], share, method="inverted_cdf")
        assert figures.cycle_ms.percentile(share) == pytest.approx(exact, rel=0.012)
    sizes = figures.classes[0].sizes["length_mm"]
    assert figures.limit("scratch", "length_mm")[0] == 1
    assert sizes.rejecting.tolist() == np.where(sizes.edges[1:] > 1, sizes.counts, 0).tolist()
    believed = [
        found
        for part in parts.values()
        for found, _ in defects(part, EVERYTHING)
        if found.score >= STANDARD.base_rule(found.label).score
    ]
    assert figures.places()[:6].sum() == sum(found.angle_deg < 90 for found in believed)
    assert figures.places()[:, 45:].sum() == sum(found.radius >= 0.9 for found in believed)
    hours = (figures.last - figures.first) / timedelta(hours=1)
    assert figures.per_hour() == pytest.approx(len(parts) / hours)


@given(wanted=filters, score=st.floats(0.05, 1), allowed=st.integers(0, 1))
def test_a_what_if_on_the_log_equals_judging_each_part(logged, wanted, score, allowed):
    standard = STANDARD.with_rule("scratch", Rule(score=score, width_mm=0.1, allowed=allowed))
    found, parts = logged[0].log.detections(wanted), chosen(logged, wanted)
    inspected = sorted(k for k, p in parts.items() if p.judgement.verdict is not Verdict.ERROR)
    assert found.ids.tolist() == inspected
    assert found.failed.tolist() == [parts[key].defect is not None for key in inspected]
    fails = set(found.ids[found.table.part[rejecting(found.table, standard)]].tolist())
    assert fails == {k for k in inspected if judge(parts[k].shots, standard).decisive}
