"""Writing rendered parts to a folder, with their labels, true verdicts and recipe."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ringsight.devices.render.parts import RenderedPart, Renderer
from ringsight.devices.render.recipe import recipe_for, standard_for
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Detection, Shot, Verdict
from ringsight.domain.judging import judge
from ringsight.domain.standard import Standard
from ringsight.files.atomic import write_atomically
from ringsight.files.images import write_image
from ringsight.files.recipes import save_recipe


def true_verdict(part: RenderedPart, standard: Standard) -> Verdict:
    """The verdict of a detector and a gauge that make no mistake."""
    detections = tuple(
        Detection(
            defect.label,
            score=1.0,
            box=(*defect.outline.min(axis=0), *defect.outline.max(axis=0)),
            length_mm=defect.length_mm,
            width_mm=defect.width_mm,
            area_mm2=defect.area_mm2,
        )
        for defect in part.defects
    )
    return judge([Shot("", detections)], standard).verdict


def write_parts(
    folder: Path, renderer: Renderer, count: int, seed: int, defects: int | None = None
) -> Iterator[Verdict]:
    """Writes one part for each verdict it yields. Different seeds share no part.

    One part of each pair is bad, or all are when `defects` crowds them. If the work stops early,
    `truth.jsonl` still lists the parts that were finished.
    """
    _refuse_used(folder)
    standard = standard_for(renderer)
    save_recipe(folder / "recipe.toml", recipe_for(renderer))
    rows = []
    try:
        for index in range(count):
            bad = bool(
                defects or np.random.default_rng((seed, index // 2)).integers(2) == index % 2
            )
            part = renderer.render((seed + 1) * 2**32 + index, bad, defects)
            path = folder / f"{renderer.part}-{renderer.surface}-{seed}-{index:05}.png"
            # The label goes first, as an image without one counts as flawless.
            if part.defects:
                label = json.dumps(_labelme(part, path.name))
                write_atomically(path.with_suffix(".json"), label.encode())
            write_image(path, part.image)
            verdict = true_verdict(part, standard)
            rows.append(json.dumps(_truth(part, path.name, verdict)) + "\n")
            yield verdict
    finally:
        write_atomically(folder / "truth.jsonl", "".join(rows).encode())


def _refuse_used(folder: Path) -> None:
    """Older images would stay beside a truth file that no longer lists them."""
    try:
        used = folder.exists() and any(not f.name.startswith(".") for f in folder.iterdir())
    except OSError as error:
        raise RingsightError(f"Cannot write into {folder}: {error.strerror}") from error
    if used:
        raise RingsightError(f"{folder} is not empty. Choose a new or empty folder")


def _labelme(part: RenderedPart, image_name: str) -> dict[str, Any]:
    shapes = [
        {
            "label": defect.label,
            # LabelMe counts from the first pixel's corner, not its centre.
            "points": (defect.outline.astype(float) + 0.5).round(2).tolist(),
            "group_id": None,
            "shape_type": "polygon",
            "flags": {},
        }
        for defect in part.defects
    ]
    return {
        "version": "5.0.0",
        "flags": {},
        "shapes": shapes,
        "imagePath": image_name,
        "imageData": None,
        "imageHeight": part.image.shape[0],
        "imageWidth": part.image.shape[1],
    }


def _truth(part: RenderedPart, image_name: str, verdict: Verdict) -> dict[str, Any]:
    defects = [
        {"class": d.label, "length_mm": round(d.length_mm, 4), "width_mm": round(d.width_mm, 4)}
        for d in part.defects
    ]
    return {"path": image_name, "verdict": verdict, "defects": defects}
