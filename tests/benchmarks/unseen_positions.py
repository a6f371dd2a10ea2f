"""How `raceway`'s training and its standards hold on spindle positions that had no part in either.

A third of ball-screw's training positions is left out in turn. A model learns from the rest as
`raceway` did, and a standard is suggested at 2% on `val`. That, and a range of scores, then judge
the positions left out. Runs are kept in runs/positions, and resume.
"""

import argparse
import subprocess
from pathlib import Path

from tuning_margin import DATA, position, scores, show, study_of

from ringsight.offline.tuning.curves import with_score
from ringsight.offline.tuning.evidence import what_if
from ringsight.offline.tuning.suggesting import suggest
from ringsight.paths import program
from ringsight.vision.models import MANIFEST, recipe_for_model

RUNS = Path(__file__).parents[2] / "runs/positions"
OPTIONS = "--zoom 1 --window 160 --scale-jitter 0.2 --no-flips --max-escape 0.05"
FOLDS = 3


def lay_out(fold, folder):
    files = sorted((DATA / "ball-screw").glob("*/*/*"))
    splits = {file: file.parts[-3] for file in files}
    places = {position(file.name) for file in files if splits[file] == "train"}
    left_out = sorted(places - {position("")})[fold::FOLDS]
    for file, split in splits.items():
        split = "test" if position(file.name) in left_out else split
        link = folder / split / file.parent.name / file.name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(file.resolve())


def trained(data, name, *more):
    run, out = RUNS / f"{name}-run", RUNS / f"{name}-model"
    words = ["--resume", run]
    if not run.exists():
        words = [data, *OPTIONS.split(), *more, "--name", "raceway", "--run", run, "--out", out]
    if not (out / MANIFEST).exists():
        subprocess.run([*program(), "train", *map(str, words)], check=True)
    return str(out)


def judge(fold, longer):
    lay_out(fold, data := RUNS / f"{fold}-data")
    model = trained(data, fold, "--epochs", 22)
    if longer:
        model = trained(data, f"{fold}-more", "--from", model, "--epochs", 10, "--seed", 1)
    recipe = recipe_for_model(model)
    suggested = suggest(study_of(data / "val", recipe).evidence, recipe.standard, 0.02).standard
    unseen = study_of(data / "test", recipe).evidence
    show(f"Third {fold}, suggested at 2% (score {scores(suggested)})", what_if(unseen, suggested))
    for score in (0.05, 0.1, 0.15, 0.2, 0.3, 0.4):
        standard = with_score(recipe.standard, "Pitting", score)
        show(f"Third {fold}, score {score}", what_if(unseen, standard))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folds", nargs="*", type=int, default=range(FOLDS), help="0, 1 or 2")
    parser.add_argument("--longer", action="store_true", help="fine-tune for ten more epochs")
    arguments = parser.parse_args()
    for fold in arguments.folds:
        judge(fold, arguments.longer)
