"""An evaluation as plain values, for scripts. Shares run from 0 to 1."""

from typing import Any

from ringsight.offline.evaluation.evaluating import Cost, Evaluation
from ringsight.offline.tuning.evidence import Rate

_MISTAKES = 50


def summary(evaluation: Evaluation, cost: Cost) -> dict[str, Any]:
    manifest = evaluation.model.manifest
    return {
        "model": manifest.name,
        "model_hash": evaluation.model.hash,
        "architecture": manifest.architecture.title,
        "engine": evaluation.engine,
        "images": len(evaluation.results),
        "errors": evaluation.errors,
        "map50": evaluation.mean("ap50"),
        "map50_95": evaluation.mean("ap"),
        **{figure: evaluation.mean(figure) for figure in ("precision", "recall", "f1")},
        "escapes": _rate(evaluation.outcome.escapes),
        "false_rejects": _rate(evaluation.outcome.false_rejects),
        "parameters": cost.parameters,
        "gflops": cost.gflops,
        "fps": cost.fps,
        "classes": [
            {
                "class": score.name,
                "labels": score.labels,
                "ap50": score.ap50 if score.labels else None,
                "ap50_95": score.ap if score.labels else None,
                "score": score.score,
                "precision": score.precision,
                "recall": score.recall,
                "f1": score.f1,
                "best_f1": score.best_f1,
                "best_f1_score": score.best_f1_score,
                "pr_curve": [round(precision, 4) for precision in score.curve],
            }
            for score in evaluation.classes
        ],
        "confusion": evaluation.confusion.tolist(),
        "mistakes": [
            {"path": str(mistake.result.sample.path), "kind": mistake.kind, "box": mistake.box}
            for mistake in evaluation.mistakes[:_MISTAKES]
        ],
    }


def _rate(rate: Rate) -> dict[str, Any]:
    return {"count": rate.count, "of": rate.total, "rate": rate.share, "upper_bound": rate.bound}
