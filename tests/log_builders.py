"""Logged parts for tests."""

import random
from datetime import UTC, datetime, timedelta

from builders import detection, shot
from ringsight.domain.inspection import Inspection, Purpose
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Rule, Standard

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
STANDARD = Standard(classes={"scratch": Rule(score=0.4, length_mm=1), "dent": Rule(score=0.5)})


def ring_recipe(name="6204 ring", **others):
    others.setdefault("stations", (Station(name="Top"), Station(name="Bore")))
    others.setdefault("standard", STANDARD)
    return Recipe(name=name, model="steel", **others)


def inspection(version, *shots, part_id=1, time=NOON, simulated=False, **others):
    shots = shots or (shot(),)
    judgement = judge(shots, version.standard)
    return Inspection(part_id, time, shots, judgement, version.id, simulated, **others)


def scratched(length_mm=2.0, station="Top", **others):
    return shot(detection("scratch", 0.9, length_mm, 0.1, **others), station=station)


def random_shots(rng, defect_share=0.3):
    def one(station):
        if rng.random() < defect_share / 10:
            return shot(station=station, error="The frame is too dark")
        found = [
            detection(
                rng.choices(("scratch", "dent"), (3, 1))[0],
                rng.uniform(0.05, 1),
                rng.lognormvariate(0, 0.6),
                rng.uniform(0.05, 0.3),
                angle_deg=rng.gauss(40, 70) % 360,
                radius=rng.uniform(0.78, 1),
            )
            for _ in range(2)
            if rng.random() < defect_share
        ]
        return shot(*found, station=station, model_hash="5f3a9c0d12ab34ef", engine="CPU torch fp32")

    return one("Top"), one("Bore")


def log_mixed_parts(store, count, start=NOON, hours=60, seed=0):
    """Parts of every kind at random times. Returns them by their keys in the log."""
    rng = random.Random(seed)
    versions = [store.recipes.adopt(ring_recipe(name)) for name in ("6204 ring", "6305 ring")]
    parts = [
        inspection(
            rng.choice(versions),
            *random_shots(rng),
            part_id=number % 40,
            time=start + timedelta(hours=rng.uniform(0, hours)),
            simulated=rng.random() < 0.1,
            purpose=rng.choices(list(Purpose), (10, 1, 1))[0],
            lot=rng.choice(("L-1", "批次2")),
            cycle_ms=rng.uniform(40, 200),
        )
        for number in range(count)
    ]
    return {store.log.record(part): part for part in parts}
