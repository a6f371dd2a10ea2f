"""`ringsight tune`: suggest a defect standard from labelled images, and write it as a recipe."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.cli.label_options import add_label_options, label_options
from ringsight.cli.options import add_model_or_recipe, chosen_station, share, with_progress
from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.domain.recipe import Recipe
    from ringsight.offline.tuning.evidence import Outcome, Rate
    from ringsight.offline.tuning.studies import Study
    from ringsight.offline.tuning.suggesting import Suggestion


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", type=Path, help="a labelled or reviewed folder of images")
    add_model_or_recipe(parser)
    add(
        "--max-escape",
        metavar="SHARE",
        type=share,
        default=0.02,
        help="the share of bad parts that may pass (default: 0.02)",
    )
    add("--loosen", action="store_true", help="let the millimetre limits widen too")
    add("--out", metavar="RECIPE.toml", type=Path, required=True, help="the recipe to write")
    add_label_options(parser, unlabelled="skip")
    parser.epilog = "Exit status: 0 if the sample meets the limit, 1 if not, 2 on an error."


def run(arguments: argparse.Namespace) -> int:
    from ringsight.files.recipes import save_recipe
    from ringsight.offline.labels import read_labelled
    from ringsight.offline.tuning.evidence import what_if
    from ringsight.offline.tuning.studies import folder_study
    from ringsight.offline.tuning.suggesting import suggest

    if arguments.out.is_dir() or arguments.out.suffix.lower() != ".toml":
        raise RingsightError(f"--out must name a .toml file, not {arguments.out}")
    recipe, station = chosen_station(arguments)
    assert recipe.standard is not None
    labelled = read_labelled(arguments.data, label_options(arguments))
    study = folder_study(labelled, recipe, station, with_progress)
    print(*_about(study), sep="\n")
    suggestion = suggest(study.evidence, recipe.standard, arguments.max_escape, arguments.loosen)
    tuned = recipe.changed(standard=suggestion.standard)
    save_recipe(arguments.out, tuned)
    print("", *_changed(recipe, tuned), "", sep="\n")
    print(_figures("Before", what_if(study.evidence, recipe.standard)))
    print(_figures("Suggested", suggestion.outcome))
    if suggestion.held_out:
        print(_figures("Cross-validated", suggestion.held_out))
    print("", *_cautions(suggestion), f"Wrote {arguments.out}", sep="\n")
    return 0 if suggestion.met else 1


def _about(study: "Study") -> Iterator[str]:
    evidence, notes = study.evidence, study.notes
    yield f"{len(evidence)} images: {evidence.bad.sum()} bad, {evidence.good.sum()} good."
    if notes.station:
        yield f"Only {notes.station} is tried, but a class's limits hold at every station."
    if notes.learnt:
        yield f"Images that the model was trained on: {notes.learnt}, left out."
    if notes.flattered:
        yield f"The model was trained on {notes.flattered} of these, so new parts will do worse."
    if notes.reviewed:
        yield f"Verdicts given in Review, which win over labels: {notes.reviewed}."
    if notes.tolerated:
        yield f"Images with only tolerated defects: {notes.tolerated}, counted as good."
    if notes.unlabelled:
        left_out = "left out. If they are good parts, add --unlabelled good"
        fate = "counted as good" if notes.unlabelled_good else left_out
        yield f"Images with no label file: {notes.unlabelled}, {fate}."
    if errors := (~evidence.inspected).sum():
        yield f"Images with an ERROR: {errors}, left out. {notes.first_error}"


def _changed(before: "Recipe", after: "Recipe") -> list[str]:
    from ringsight.offline.tuning.changes import changes

    lines = [
        f"{change.place[0]}: {change.key} {change.before:g} -> {change.after:g}"
        for change in changes(before, after)
        if change.place
    ]
    return lines or ["The standard stays as it is."]


def _figures(title: str, outcome: "Outcome") -> str:
    def told(rate: "Rate") -> str:
        bound = f"under {rate.bound:.1%}" if rate.total else "unknown"
        return f"{rate.count} of {rate.total} ({bound})"

    return (
        f"{title:16} escapes {told(outcome.escapes):26} false rejects {told(outcome.false_rejects)}"
    )


def _cautions(suggestion: "Suggestion") -> Iterator[str]:
    limit = f"{100 * suggestion.max_escape:g}%"
    yield 'Each "under" is an exact 95% bound.'
    if not suggestion.met:
        yield (
            f"No standard meets {limit} on this sample: the model misses too many bad parts. "
            "This one lets the fewest escape, whatever it rejects. Check the labels of those "
            "parts, train on them, or allow more escapes."
        )
    if suggestion.bad_needed is None:
        yield "No sample can prove that nothing escapes."
    elif suggestion.too_small:
        yield (
            f"The sample is too small to prove {limit}: that takes {suggestion.bad_needed} bad "
            f"parts with none missed, and it has {suggestion.outcome.escapes.total}."
        )
    if not suggestion.outcome.false_rejects.total:
        yield "No part is known to be good, so false rejects are unknown and no score was raised."
    if suggestion.held_out is None:
        yield "The bad parts all show one defect, so nothing could be cross-validated."
