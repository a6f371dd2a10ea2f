"""`ringsight evaluate`: measure a model on labelled images."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.cli.label_options import (
    add_label_options,
    add_station_options,
    given_stations,
    label_options,
)
from ringsight.cli.options import with_progress
from ringsight.domain.errors import RingsightError

if TYPE_CHECKING:
    from ringsight.offline.evaluation.evaluating import Cost, Evaluation

_MISTAKES_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a model's name or folder")
    add("data", metavar="DATA", type=Path, nargs="+", help="labelled folders, or a data.yaml")
    add(
        "--split",
        type=str.lower,
        choices=("train", "val", "test", "all"),
        help="which images (default: val if there is one, else test, else all)",
    )
    add("--against", metavar="MODEL", help="measure a second model on the same images")
    add("--json", action="store_true", help="print one line of JSON a model, and nothing else")
    add_label_options(parser)
    add_station_options(parser)


def run(arguments: argparse.Namespace) -> int:
    from ringsight.offline.evaluation.evaluating import cost_of, evaluate, inspect_samples
    from ringsight.offline.evaluation.held_out import held_out, learnt_from
    from ringsight.offline.evaluation.summary import summary
    from ringsight.offline.labels import read_labelled
    from ringsight.offline.labels.stations import Stations
    from ringsight.vision.models import open_model

    models = [open_model(name) for name in (arguments.model, arguments.against) if name is not None]
    given, standard = given_stations(arguments)
    stations, labelled = Stations(given), read_labelled(arguments.data, label_options(arguments))
    learnt = learnt_from([model.folder for model in models], arguments.data)
    labelled, split = held_out(labelled, arguments.split or ("val" if learnt else None), stations)
    samples = [(sample, stations.of(sample.path)) for sample in labelled.usable()]
    print(f"{len(samples)} images ({split}). {labelled.note}".strip(), file=sys.stderr)
    measured = []
    for model in models:
        results = list(with_progress(inspect_samples(model, samples), len(samples)))
        if all(result.shot.error for result in results):
            first = results[0]
            raise RingsightError(
                f"No image could be inspected. {first.sample.path}: {first.shot.error}"
            )
        evaluation = evaluate(model, results, standard or model.manifest.standard)
        measured.append((evaluation, cost_of(model, results)))
        if unknown := evaluation.unknown_classes:
            print(
                f"{model.manifest.name} has no class {', '.join(unknown)}, so those labels count "
                "as missed. See --rename and --good-class.",
                file=sys.stderr,
            )
    for evaluation, cost in measured:
        if arguments.json:
            print(json.dumps(summary(evaluation, cost) | {"split": split}))
        else:
            _print_details(evaluation)
    if not arguments.json:
        _print_totals(measured)
    return 0


def _points(share: float | None) -> str:
    return "–" if share is None else f"{100 * share:.1f}"


def _print_details(evaluation: "Evaluation") -> None:
    from ringsight.cli.train_output import print_table

    rows = []
    for each in evaluation.classes:
        shares = (each.ap50, each.ap, each.precision, each.recall, each.f1)
        figures = [_points(share if each.labels else None) for share in shares]
        rows.append([each.name, str(each.labels), *figures, f"{each.score:g}"])
    headings = ["Labels", "AP@0.5", "AP@0.5:0.95", "Precision", "Recall", "F1", "At score"]
    print_table([evaluation.model.manifest.name, *headings], rows)
    print()
    names = [f"{number} {each.name}" for number, each in enumerate(evaluation.classes, 1)]
    counts = zip([*names, "nothing"], evaluation.confusion.tolist(), strict=True)
    numbers = [str(number) for number in range(1, len(names) + 1)]
    print_table(["Labelled, found as", *numbers, "missed"], [[n, *map(str, c)] for n, c in counts])
    print()
    for mistake in evaluation.mistakes[:_MISTAKES_SHOWN]:
        cause = f" ({mistake.result.shot.error})" if mistake.result.shot.error else ""
        print(f"{mistake.kind.capitalize()}: {mistake.result.sample.path}{cause}")
    print()


def _print_totals(measured: "list[tuple[Evaluation, Cost]]") -> None:
    from ringsight.cli.train_output import print_table

    means = {"mAP@0.5": "ap50", "mAP@0.5:0.95": "ap", "Precision": "precision", "Recall": "recall"}
    columns = []
    for evaluation, cost in measured:
        column = {
            name: _points(evaluation.mean(key)) for name, key in (means | {"F1": "f1"}).items()
        }
        outcome = evaluation.outcome
        for name, rate in (("Escapes", outcome.escapes), ("False rejects", outcome.false_rejects)):
            column[name] = f"{rate.count} of {rate.total}" if rate.total else "–"
            column[f"{name}, 95 % bound"] = f"{_points(rate.bound)} %" if rate.total else "–"
        column["Not inspected"] = str(evaluation.errors)
        column["Parameters"] = f"{cost.parameters:,}"
        column["GFLOPs at 640 px"] = f"{cost.gflops:.1f}"
        column["FPS"] = f"{cost.fps or 0:.1f}"
        columns.append(column | {"Engine": evaluation.engine})
    names = [evaluation.model.manifest.name for evaluation, _ in measured]
    print_table(["", *names], [[key, *(column[key] for column in columns)] for key in columns[0]])
