"""Filtering, sorting and counting the images under review."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from ringsight.domain.correction import Correction
from ringsight.domain.inspection import Verdict
from ringsight.domain.settings import name_key
from ringsight.offline.review.findings import Spot
from ringsight.offline.review.items import Item
from ringsight.offline.review.queue import sample_of_passes

_class_key = lru_cache(maxsize=1024)(name_key)
_URGENCY = {Verdict.ERROR: 0, Verdict.FAIL: 1, Verdict.PASS: 2}


class Show(StrEnum):
    ALL = auto()
    QUEUE = auto()
    UNREVIEWED = auto()
    REVIEWED = auto()
    NEAR_LIMIT = auto()
    DISAGREES = auto()
    ESCAPES = auto()
    FALSE_REJECTS = auto()


class Order(StrEnum):
    NAME = auto()
    VERDICT = auto()
    CLASS = auto()
    SIZE = auto()
    SCORE = auto()
    UNREVIEWED = auto()
    NEAR_LIMIT = auto()
    DISAGREES = auto()


@dataclass(frozen=True)
class Query:
    """Class, score and length must all be met by one defect."""

    show: Show = Show.ALL
    verdict: Verdict | None = None
    label: str | None = None
    min_score: float = 0.0
    min_length: float = 0.0
    order: Order = Order.NAME


@dataclass(frozen=True)
class Tally:
    verdicts: Mapping[Verdict, int]
    reviewed: int
    escapes: int
    false_rejects: int
    labelled: int
    unlabelled: int
    classes: frozenset[str]
    """Those of the label files and the corrections."""
    problems: tuple[str, ...]
    """Label files that could not be read."""


@dataclass(frozen=True)
class Truths:
    """What people say of the images: in a correction first, else in the labels."""

    corrections: Mapping[str, Correction]
    unlabelled_good: bool = False

    def labelled_bad(self, item: Item) -> bool | None:
        if item.sample is None or item.sample.problem:
            return None
        return False if item.sample.bad is None and self.unlabelled_good else item.sample.bad

    def bad(self, item: Item) -> bool | None:
        correction = self.corrections.get(item.key)
        return correction.bad if correction else self.labelled_bad(item)

    def is_escape(self, item: Item) -> bool:
        return _verdict(item) is Verdict.PASS and self.bad(item) is True

    def is_false_reject(self, item: Item) -> bool:
        return _verdict(item) is Verdict.FAIL and self.bad(item) is False

    def disagrees(self, item: Item) -> bool:
        """Whether the machine and the labels differ on the verdict, or on the classes present."""
        finding, sample, bad = item.finding, item.sample, self.labelled_bad(item)
        if finding is None or sample is None or bad is None or finding.verdict is Verdict.ERROR:
            return False
        if bad != (finding.verdict is Verdict.FAIL):
            return True
        labelled = {_class_key(label.name) for label in sample.labels}
        seen = {_class_key(spot.label) for spot in finding.spots if spot.certain}
        return bool(labelled) and labelled != seen


def select(
    items: Sequence[Item], query: Query, truths: Truths, keep: Collection[Item] = ()
) -> list[Item]:
    """The items that meet the query, and those to `keep` whether they still do or not."""
    tests = []
    if query.show is not Show.ALL:
        tests.append(_test(query.show, items, truths))
    if query.verdict is not None:
        tests.append(lambda item: _verdict(item) == query.verdict)
    if query.label is not None or query.min_score or query.min_length:
        tests.append(lambda item: _has_defect(item, query, truths))
    chosen = list(items)
    for test in tests:
        chosen = [item for item in chosen if test(item) or item in keep]
    match query.order:
        case Order.VERDICT:
            chosen.sort(key=lambda item: _URGENCY[item.finding.verdict] if item.finding else 3)
        case Order.CLASS:
            chosen.sort(key=lambda item: [not _spots(item), *(s.label for s in _spots(item)[:1])])
        case Order.SIZE:
            chosen.sort(key=lambda item: -max((spot.length for spot in _spots(item)), default=0))
        case Order.SCORE:
            chosen.sort(key=lambda item: -item.finding.top_score if item.finding else 1)
        case Order.UNREVIEWED | Order.NEAR_LIMIT | Order.DISAGREES:
            chosen.sort(key=_test(Show(query.order.value), items, truths), reverse=True)
    return chosen


def tally(items: Sequence[Item], truths: Truths) -> Tally:
    samples = [item.sample for item in items if item.sample]
    problems = [sample.problem for sample in samples if sample.problem]
    labelled = sum(sample.bad is not None for sample in samples)
    given = [found for item in items if (found := truths.corrections.get(item.key))]
    classes = {label.name for sample in samples for label in sample.labels}
    return Tally(
        verdicts=Counter(finding.verdict for item in items if (finding := item.finding)),
        reviewed=len(given),
        escapes=sum(map(truths.is_escape, items)),
        false_rejects=sum(map(truths.is_false_reject, items)),
        labelled=labelled,
        unlabelled=len(samples) - labelled - len(problems),
        classes=frozenset(
            classes | {mark.label for correction in given for mark in correction.marks}
        ),
        problems=tuple(problems),
    )


def _test(show: Show, items: Sequence[Item], truths: Truths) -> Callable[[Item], bool]:
    corrections = truths.corrections
    if show is Show.QUEUE:
        passes = [item for item in items if _verdict(item) is Verdict.PASS]
        sample = set(sample_of_passes(passes, lambda item: item.key))
        return lambda item: (
            item.finding is not None
            and item.key not in corrections
            and (_verdict(item) is not Verdict.PASS or _near_limit(item) or item in sample)
        )
    tests: dict[Show, Callable[[Item], bool]] = {
        Show.UNREVIEWED: lambda item: item.key not in corrections,
        Show.REVIEWED: lambda item: item.key in corrections,
        Show.NEAR_LIMIT: _near_limit,
        Show.DISAGREES: truths.disagrees,
        Show.ESCAPES: truths.is_escape,
        Show.FALSE_REJECTS: truths.is_false_reject,
    }
    return tests[show]


def _has_defect(item: Item, query: Query, truths: Truths) -> bool:
    label = query.label and _class_key(query.label)
    for spot in _spots(item):
        large = spot.score >= query.min_score and spot.length >= query.min_length
        if large and label in (None, _class_key(spot.label)):
            return True
    if query.min_score or query.min_length:  # People's boxes have no score and are not measured.
        return False
    if correction := truths.corrections.get(item.key):
        return any(_class_key(mark.label) == label for mark in correction.marks)
    return item.sample is not None and any(_class_key(b.name) == label for b in item.sample.labels)


def _verdict(item: Item) -> Verdict | None:
    return finding.verdict if (finding := item.finding) else None


def _near_limit(item: Item) -> bool:
    return finding.near_limit if (finding := item.finding) else False


def _spots(item: Item) -> tuple[Spot, ...]:
    return finding.spots if (finding := item.finding) else ()
