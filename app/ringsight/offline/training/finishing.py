"""From trained weights to a model folder that can go on the line."""

import logging
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.domain.manifest import Manifest
from ringsight.domain.optics import Checks
from ringsight.files.atomic import replacing
from ringsight.files.images import read_image
from ringsight.offline.evaluation.evaluating import (
    Evaluation,
    evaluate,
    evidence_of,
    inspect_samples,
    network_size,
)
from ringsight.offline.qualifying import qualify_int8
from ringsight.offline.training.draft import Draft, Seen
from ringsight.offline.training.runs import Run, Stopped
from ringsight.offline.tuning.evidence import Outcome
from ringsight.offline.tuning.learnt import note_learnt
from ringsight.offline.tuning.suggesting import suggest
from ringsight.vision.checks import check_sight, teach_checks
from ringsight.vision.models import MANIFEST, WEIGHTS, Model, open_model, save_model
from ringsight.vision.views import look

_SHOWS_SOMETHING = Checks(min_brightness=6, min_evenness=0)
_log = logging.getLogger(__name__)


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

    checks = _taught(everything, draft.manifest, step)
    model = save_model(staging, draft.manifest.changed(checks=checks), weights)
    results = []
    for result in inspect_samples(model, held):
        results.append(result)
        step()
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
    if draft.val and manifest.figures.get("map50"):
        model = _qualified(model, draft.train, held, run)
    note_learnt(model.folder, (sample.path for sample, _ in draft.train), request.start_model)
    return _install(model, request.out)


def _qualified(model: Model, calibration: Sequence[Seen], held: Sequence[Seen], run: Run) -> Model:
    """INT8 is only a gain in speed, so a trial that fails must not cost the model."""
    try:
        return qualify_int8(model, calibration, held, progress=run.progress("qualify"))
    except Stopped:
        raise
    except Exception as error:
        _log.warning("The model stays in float32, as INT8 could not be tried: %s", error)
        return model


def _taught(images: Sequence[Seen], manifest: Manifest, step: Callable[[], None]) -> Checks:
    """What every frame meets. Sizes in pixels belong to one camera, and are left to a recipe."""
    taught = []
    for sample, station in images:
        try:
            pixels = read_image(sample.path, station.bit_depth)
        except RingsightError as error:
            raise RingsightError(f"{sample.path}: {error}. Put it back, and resume") from error
        # A blank frame among the images must not teach the model that blank frames are fine.
        with suppress(RingsightError):
            check_sight(look(pixels, station, manifest), _SHOWS_SOMETHING)
            taught.append(teach_checks([pixels], station, manifest))
        step()
    taught = taught or [Checks()]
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
        "escape_rate_cross_validated": fair.escapes.share if fair else None,
        "false_reject_rate_cross_validated": fair.false_rejects.share if fair else None,
        "parameters": parameters,
        "gflops": gflops,
    }
    names = ", ".join(dict.fromkeys(path.resolve().name for path in data))
    kind = "validation images" if held else "training images (too few to hold any out)"
    images = f"{len(evaluation.results)} {kind} of {names}"
    errors = f"; {evaluation.errors} could not be inspected" if evaluation.errors else ""
    return model.manifest.changed(
        standard=evaluation.standard,
        figures={name: round(value, 4) for name, value in figures.items() if value is not None},
        measured_on=f"{images}, which also set its scores{errors}",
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
