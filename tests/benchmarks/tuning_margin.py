"""Whether a standard suggested at 2% on ball-screw/val holds on other spindle positions.

Each validation position is judged by a standard suggested on the others.
"""

import argparse
import os
import re
from pathlib import Path

import numpy as np

from ringsight.offline.labels import LabelOptions, read_labelled
from ringsight.offline.tuning.evidence import Evidence, Outcome, what_if
from ringsight.offline.tuning.studies import folder_study
from ringsight.offline.tuning.suggesting import suggest
from ringsight.vision.models import recipe_for_model

DATA = Path(os.environ.get("RINGSIGHT_DATA") or Path(__file__).parents[3] / "shared/data")


def study_of(folder, recipe):
    labelled = read_labelled(folder, LabelOptions(unlabelled="good"))
    return folder_study(labelled, recipe, recipe.stations[0])


def position(name):
    series = re.match(r"\d+_\d+_(\d+_\d+)_", name)
    return series[1] if series else "other spindles"


def show(title, outcome):
    escapes, false_rejects = (
        f"{rate.count} of {rate.total}" for rate in (outcome.escapes, outcome.false_rejects)
    )
    print(f"{title:44} escapes {escapes:10} false rejects {false_rejects}")


def scores(standard):
    return ", ".join(f"{rule.score:g}" for rule in standard.classes.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="raceway")
    parser.add_argument("--max-escape", type=float, default=0.02)
    arguments = parser.parse_args()
    recipe = recipe_for_model(arguments.model)
    study = study_of(DATA / "ball-screw/val", recipe)
    parts = [study.part(number) for number in range(len(study.evidence))]
    shots, places = [part.shots for part in parts], [position(part.name) for part in parts]

    def only(chosen):
        pairs = zip(study.truths, chosen, strict=True)
        return Evidence.of(shots, [truth if kept else None for truth, kept in pairs])

    fails = np.zeros(len(parts), bool)
    for place in sorted(set(places)):
        here = np.array(places) == place
        standard = suggest(only(~here), recipe.standard, arguments.max_escape).standard
        outcome = what_if(only(here), standard)
        fails[here] = outcome.fails[here]
        show(f"{place}, held out (score {scores(standard)})", outcome)
    show("All positions, each held out", Outcome.of(study.evidence, fails))
    suggestion = suggest(study.evidence, recipe.standard, arguments.max_escape)
    show(f"Suggested on all of val (score {scores(suggestion.standard)})", suggestion.outcome)


if __name__ == "__main__":
    main()
