"""Timing a recipe on this computer, stage by stage."""

import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from ringsight.domain.cameras import is_wired
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Inspection, Verdict
from ringsight.domain.recipe import Recipe
from ringsight.line.snapshot import Alarm
from ringsight.line.unattended import run_unattended
from ringsight.paths import home
from ringsight.store import Store

WARM_UP_PARTS = 2


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    per: str
    p50_ms: float
    p99_ms: float
    worst_ms: float


@dataclass(frozen=True, slots=True)
class Timing:
    engine: str
    parts: int
    parts_per_minute: float
    errors: int
    """Parts that were ERROR. They skip the detector, which flatters `parts_per_minute`."""
    first_error: str | None
    stages: tuple[Stage, ...]


def time_recipe(recipe: Recipe, parts: int, on_alarm: Callable[[Alarm], None]) -> Timing:
    """Runs the real line flat out, with a scratch log on the data folder's disk."""
    logged: list[tuple[Inspection, datetime]] = []
    try:
        home().mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix="bench-", dir=home())
    except OSError as error:
        raise RingsightError(f"Cannot write to {home()}: {error.strerror}") from error
    with scratch as folder, Store(Path(folder)) as store:
        run_unattended(
            store.recipes.adopt(_flat_out(recipe)),
            store,
            parts + WARM_UP_PARTS,
            lambda part: logged.append((part.inspection, datetime.now(UTC))),
            on_alarm,
        )
    elapsed_s = (logged[-1][0].time - logged[WARM_UP_PARTS - 1][0].time).total_seconds()
    timed = logged[WARM_UP_PARTS:]
    samples_ms: dict[tuple[str, str], list[float]] = defaultdict(list)
    for inspection, _ in timed:
        for shot in inspection.shots:
            for name, duration_ms in shot.timings_ms.items():
                if name != "detector" and shot.error is None:
                    samples_ms[name, "frame"].append(duration_ms)
    for inspection, logged_at in timed:
        log_ms = (logged_at - inspection.time).total_seconds() * 1000
        samples_ms["log", "part"].append(log_ms)
        samples_ms["trigger to verdict", "part"].append(inspection.cycle_ms + log_ms)
    errors = [i.judgement.reason for i, _ in timed if i.judgement.verdict is Verdict.ERROR]
    return Timing(
        next((shot.engine for i, _ in logged for shot in i.shots if shot.engine), ""),
        parts,
        round(60 * parts / max(elapsed_s, 1e-3), 1),
        len(errors),
        errors[0] if errors else None,
        tuple(
            Stage(name, per, *np.percentile(samples, (50, 99, 100)).round(1).tolist())
            for (name, per), samples in samples_ms.items()
        ),
    )


def _flat_out(recipe: Recipe) -> Recipe:
    """Without its PLC, which must not be told of these parts, and triggered by software."""
    stations = tuple(
        station.changed(camera=station.camera.changed(trigger="software"))
        if station.camera and is_wired(station.camera)
        else station
        for station in recipe.stations
    )
    return recipe.changed(plc=None, line=recipe.line.changed(cycle_s=0), stations=stations)
