"""Gathering evidence: from a folder, from a period of the log, or again with another model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Shot
from ringsight.domain.recipe import Recipe, RecipeVersion, Station
from ringsight.domain.records import PartFilter
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Standard
from ringsight.offline.labels import Label, Labelled, Sample
from ringsight.offline.review.results import CachedInspector, file_keys, file_results
from ringsight.offline.tuning.changes import detects_alike
from ringsight.offline.tuning.evidence import Evidence
from ringsight.offline.tuning.learnt import learnt_keys
from ringsight.offline.tuning.truths import labelled_truth
from ringsight.store import Store
from ringsight.store.reviews import Corrections, ResultCache

Watch = Callable[[Iterable[Any], int], Iterable[Any]]
"""Is given the slow steps and their number, and passes them on. It may raise to cancel."""

MAX_REINSPECTED_LOG_PARTS = 2000


@dataclass(frozen=True)
class Part:
    name: str
    shots: tuple[Shot, ...]
    pictures: Mapping[int, Path]
    """By shot. The log does not keep every frame."""
    labels: tuple[Label, ...] = ()
    """Of a folder's image: its correction's boxes, or else its label file's."""


@dataclass(frozen=True)
class Notes:
    """What a reader must know to trust the figures. The numbers count parts."""

    reviewed: int = 0
    unlabelled: int = 0
    """Neither labelled nor reviewed."""
    unlabelled_good: bool = False
    tolerated: int = 0
    """Labelled with defects, but all within the millimetre limits, so good."""
    errors: int = 0
    """Logged as ERROR, and left out."""
    earlier: int = 0
    """Logged under another model or view, and left out."""
    without_pictures: int = 0
    """Left out when the parts were inspected again."""
    learnt: int = 0
    """The model was trained on them, so they are left out."""
    flattered: int = 0
    """The model was trained on them, but without them no part would be bad."""
    simulated: bool = False
    station: str = ""
    """The one station tried, where the recipe has more."""
    first_error: str = ""
    """The first part that could not be inspected, and why."""


@dataclass(frozen=True, eq=False)
class Study:
    evidence: Evidence
    truths: Sequence[bool | None]
    part: Callable[[int], Part]
    """May read the log, so it belongs off the UI thread."""
    notes: Notes = field(default_factory=Notes)
    length_px: NDArray[np.float64] | None = None
    """For each row of the evidence's table. None for the log, which is read in millimetres."""

    @classmethod
    def of(cls, parts: Sequence[Part], truths: Sequence[bool | None], notes: Notes) -> "Study":
        errors = (f"{p.name}: {shot.error}" for p in parts for shot in p.shots if shot.error)
        notes = replace(notes, first_error=next(errors, ""))
        shots = [part.shots for part in parts]
        lengths = [found.length_px for row in shots for shot in row for found in shot.detections]
        return cls(Evidence.of(shots, truths), truths, parts.__getitem__, notes, np.array(lengths))


def _unwatched(steps: Iterable[Any], total: int) -> Iterable[Any]:
    return steps


def folder_study(
    labelled: Labelled,
    recipe: Recipe,
    station: Station,
    watch: Watch = _unwatched,
    draft: Recipe | None = None,
) -> Study:
    """Each image is one part. A verdict given in Review wins over the folder's labels.

    Images that the station's model, in the recipe or the draft, was trained on are left out.
    """
    labelled.usable()  # Broken labels are refused before any time goes into inference.
    with Corrections() as corrections:
        reviews = corrections.all()
    unlabelled_good = labelled.options.unlabelled == "good"
    models = {recipe.model_of(station), (draft or recipe).model_of(station)}
    samples, standard = labelled.samples, recipe.standard or Standard()
    unseen = _unseen(samples, set().union(*map(learnt_keys, models)), watch)
    learnt, flattered = len(samples) - len(unseen), 0
    if learnt and not any(reviews.get(key, sample).bad for sample, key in unseen):
        learnt, flattered = 0, learnt
    else:
        samples = tuple(sample for sample, _ in unseen)
    results = file_results([sample.path for sample in samples], recipe, station)
    parts, truths = [], []
    reviewed = unlabelled = tolerated = 0
    for result, sample in zip(watch(results, len(samples)), samples, strict=True):
        truth: bool | None
        labels = sample.labels
        if review := reviews.get(result.key):
            truth, reviewed = review.bad, reviewed + 1
            labels = tuple(Label.of_box(mark.label, mark.box) for mark in review.marks)
        elif (truth := labelled_truth(sample, result.shot, station, standard)) is None:
            truth, unlabelled = False if unlabelled_good else None, unlabelled + 1
        else:
            tolerated += bool(sample.labels) and not truth
        parts.append(Part(sample.path.name, (result.shot,), {0: sample.path}, labels))
        truths.append(truth)
    only = station.name if len(recipe.stations) > 1 else ""
    notes = Notes(reviewed, unlabelled, unlabelled_good, tolerated, station=only)
    return Study.of(parts, truths, replace(notes, learnt=learnt, flattered=flattered))


def _unseen(samples: Sequence[Sample], learnt: set[str], watch: Watch) -> list[tuple[Sample, str]]:
    """Each with its content hash, or with "" where no file had to be read."""
    if not learnt:
        return [(sample, "") for sample in samples]
    with closing(ResultCache()) as cache:
        keys = watch((file_keys([sample.path], cache)[0] for sample in samples), len(samples))
        return [(s, key) for key, s in zip(keys, samples, strict=True) if key not in learnt]


def log_study(store: Store, version: RecipeVersion, period: PartFilter) -> Study:
    """The recipe's logged parts whose detections this version's model and view would repeat.

    Only reviewed parts have a truth. Simulated parts are used where there are no real ones.
    """
    recipe = version.recipe
    wanted = replace(period, recipe=recipe.name, simulated=False)
    if not store.log.counts(wanted).total:
        wanted = replace(wanted, simulated=True)
    in_period = store.log.counts(wanted).total
    versions = store.recipes.versions(recipe.name)
    alike = list(takewhile(lambda other: detects_alike(other.recipe, recipe), versions))
    if len(alike) < len(versions):
        since = alike[-1].time if alike else version.time
        wanted = replace(wanted, since=max(since, wanted.since or since))
    logged, counts = store.log.detections(wanted), store.log.counts(wanted)
    if not len(logged.ids):
        raise RingsightError(
            f"In that period the log has no part that {recipe.name!r} inspected with its present "
            "model and views. Choose a longer period, or a folder"
        )
    with Corrections() as corrections:
        reviews = corrections.logged_truths()
    truths = [reviews.get(key) for key in logged.ids.tolist()]

    def part(index: int) -> Part:
        inspection = store.log.part(key := int(logged.ids[index]))
        return Part(f"#{inspection.part_id}", inspection.shots, store.images.of(key))

    unknown = truths.count(None)
    notes = Notes(
        reviewed=len(truths) - unknown,
        unlabelled=unknown,
        errors=counts.errors,
        earlier=max(0, in_period - counts.total),
        simulated=bool(wanted.simulated),
    )
    evidence = Evidence.of_table(logged.table, np.ones(len(truths), bool), truths)
    return Study(evidence, truths, part, notes)


def reinspected(study: Study, recipe: Recipe, watch: Watch = _unwatched) -> tuple[Study, Study]:
    """The parts that have all their pictures: as they were, and as this recipe sees them."""
    stations = {name_key(station.name): station for station in recipe.stations}
    chosen: Sequence[int] = range(len(study.evidence))
    if study.length_px is None:
        reviewed_and_newest_last = sorted(chosen, key=lambda i: study.truths[i] is not None)
        chosen = sorted(reviewed_and_newest_last[-MAX_REINSPECTED_LOG_PARTS:])
    before, after, truths = [], [], []
    with closing(ResultCache()) as cache:
        inspectors = {key: CachedInspector(recipe, s, cache) for key, s in stations.items()}
        for index in watch(chosen, len(chosen)):
            part = study.part(index)
            keys = [name_key(shot.station) for shot in part.shots]
            if len(part.pictures) == len(keys) and stations.keys() >= set(keys):
                shots = (
                    inspectors[key].results([part.pictures[n]])[0].shot
                    for n, key in enumerate(keys)
                )
                after.append(replace(part, shots=tuple(shots)))
                before.append(part)
                truths.append(study.truths[index])
    if not before:
        raise RingsightError(
            "None of these parts has a picture from each station to inspect again. Use a folder"
        )
    notes = replace(study.notes, without_pictures=len(study.evidence) - len(before))
    return Study.of(before, truths, notes), Study.of(after, truths, notes)
