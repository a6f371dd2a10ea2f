"""From trained weights to a model folder that can go on the line."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import Checks
from ringsight.domain.recipe import Station
from ringsight.files.atomic import replacing
from ringsight.files.images import read_image
from ringsight.offline.evaluation.evaluating import (
    Evaluation,
    evaluate,
    evidence_of,
    inspect_samples,
    network_size,
)
from ringsight.offline.training.draft import Draft, Seen
from ringsight.offline.training.runs import Run
from ringsight.offline.tuning.evidence import Outcome
from ringsight.offline.tuning.suggesting import suggest
from ringsight.vision.checks import teach_checks
from ringsight.vision.models import MANIFEST, WEIGHTS, Model, open_model, save_model


def finish(run: Run) -> Model:
    """Needs what `prepare` wrote, and the trainer's weights."""
    request, draft = run.request, Draft.load(run)
    weights = (run.folder / WEIGHTS).read_bytes()
    staging = run.folder / "model"
    shutil.rmtree(staging, ignore_errors=True)
    report, everything = run.progress("measure"), draft.train + draft.val
    # A recipe's own checks may be tighter than the frames that it is given to learn from.
    held = [
        (s, station.model_copy(update={"checks": None})) for s, station in draft.val or draft.train
    ]
    steps = iter(range(1, len(everything) + len(held) + 1))

    def step() -> None:
        report(next(steps), len(everything) + len(held))

    def frames(station: Station, paths: list[Path]) -> Iterator[Pixels]:
        for path in paths:
            yield read_image(path, station.bit_depth)
            step()

    taught = [
        teach_checks(frames(*each), each[0], draft.manifest) for each in _by_station(everything)
    ]
    model = save_model(staging, draft.manifest.changed(checks=_loosest(taught)), weights)
    results = []
    for result in inspect_samples(model, held):
        results.append(result)
        step()
    if failed := next((result for result in results if result.shot.error), None):
        raise RingsightError(f"The model cannot inspect {failed.sample.path}: {failed.shot.error}")
    standard, fair = model.manifest.standard, None
    if (evidence := evidence_of(results, standard)).bad.any():
        suggestion = suggest(evidence, standard, request.max_escape, check=run.check)
        # The limits in millimetres are the user's, so only the scores are taken.
        for name, rule in standard.classes.items():
            standard = standard.with_rule(
                name, rule.changed(score=suggestion.standard.base_rule(name).score)
            )
        fair = suggestion.held_out if standard == suggestion.standard else None
    manifest = _measured(
        model, evaluate(model, results, standard), fair, bool(draft.val), request.data
    )
    model = save_model(staging, manifest, weights)
    return _install(model, request.out)


def _by_station(images: Sequence[Seen]) -> list[tuple[Station, list[Path]]]:
    paths = defaultdict(list)
    for sample, station in images:
        paths[station].append(sample.path)
    return list(paths.items())


def _loosest(taught: Sequence[Checks]) -> Checks:
    """Sizes in pixels belong to one camera, so they are left to a recipe."""
    return Checks(
        min_brightness=min(checks.min_brightness for checks in taught),
        max_brightness=max(checks.max_brightness for checks in taught),
        min_evenness=min(checks.min_evenness for checks in taught),
        min_sharpness=min(checks.min_sharpness for checks in taught),
    )


def _measured(
    model: Model, evaluation: Evaluation, fair: Outcome | None, held: bool, data: Sequence[Path]
) -> Manifest:
    parameters, gflops = network_size(model)
    figures = {
        "map50": evaluation.mean("ap50"),
        "map50_95": evaluation.mean("ap"),
        **{f"ap50 {each.name}": each.ap50 for each in evaluation.classes if each.labels},
        "escape_rate": evaluation.outcome.escapes.share,
        "false_reject_rate": evaluation.outcome.false_rejects.share,
        "escape_rate_cross_validated": fair and fair.escapes.share,
        "false_reject_rate_cross_validated": fair and fair.false_rejects.share,
        "parameters": parameters,
        "gflops": gflops,
    }
    names = ", ".join(dict.fromkeys(path.resolve().name for path in data))
    kind = "validation images" if held else "training images (too few to hold any out)"
    return model.manifest.changed(
        standard=evaluation.standard,
        figures={name: round(value, 4) for name, value in figures.items() if value is not None},
        measured_on=f"{len(evaluation.results)} {kind} of {names}, which also set its scores",
    )


def _install(model: Model, folder: Path) -> Model:
    """The manifest goes last, as it makes the folder a model."""
    weights = model.manifest.weights_sha256
    if (folder / MANIFEST).exists() and open_model(folder).manifest.weights_sha256 != weights:
        raise RingsightError(f"Another model has appeared in {folder}. Move it away, and resume")
    for file in sorted(model.folder.iterdir(), key=lambda file: file.name == MANIFEST):
        with replacing(folder / file.name) as copy:
            shutil.copyfile(file, copy)
    return open_model(folder)
