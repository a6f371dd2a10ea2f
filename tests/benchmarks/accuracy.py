"""The shipped models' verdicts and sizes.

Rendered cases use seeds that no model was trained on. `photographs` needs RINGSIGHT_DATA.
"""

import argparse
import os
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from ringsight.devices.render import make_renderer
from ringsight.devices.render.recipe import recipe_for
from ringsight.domain.bounds import upper_bound
from ringsight.domain.inspection import Verdict
from ringsight.domain.judging import judge
from ringsight.domain.optics import Scale, TileView
from ringsight.offline.labels import read_labelled
from ringsight.vision.inspector import Inspector
from ringsight.vision.merging import overlaps
from ringsight.vision.models import recipe_for_model

RENDERED = {
    "face-2024": ("bearing", "face", 2024, 2020),
    "face-5472": ("bearing", "face", 5472, 3468),
    "face-1280": ("bearing", "face", 1280, 1280),
    "wall-1280": ("bearing", "wall", 1280, 512),
    "bore-1280": ("bearing", "bore", 1280, 512),
    "gear-2024": ("gear", "face", 2024, 2020),
    "gear-5472": ("gear", "face", 5472, 3468),
}
FIRST_SEED = 20_000_000


def found(points, shot, standard):
    """The counting detection whose box best matches an outline's, at IoU 0.3 or more."""
    sure = [d for d in shot.detections if d.score >= standard.base_rule(d.label).score]
    if not sure:
        return None
    box = np.r_[np.min(points, 0), np.max(points, 0)]
    iou = overlaps(box[None], np.array([d.box for d in sure]))[0]
    return sure[iou.argmax()] if iou.max() >= 0.3 else None


def verdicts(seen):
    def rate(bad, wrong):
        total = sum(count for (truth, _), count in seen.items() if truth == bad)
        return f"{seen[bad, wrong]}/{total} (under {upper_bound(seen[bad, wrong], total):.1%})"

    errors = seen[True, Verdict.ERROR] + seen[False, Verdict.ERROR]
    return (
        f"escapes {rate(True, Verdict.PASS)}, false rejects {rate(False, Verdict.FAIL)}, "
        f"errors {errors}"
    )


def rendered(name, parts):
    renderer = make_renderer(*RENDERED[name])
    recipe = recipe_for(renderer)
    inspector, station, standard = Inspector(recipe), recipe.stations[0], recipe.standard
    seen, sizes, defects = Counter(), [], 0
    for number in range(parts):
        part = renderer.render(FIRST_SEED + number, bad=number % 2 == 0)
        shot = inspector.inspect(part.image, station)
        seen[part.bad, judge([shot], standard).verdict] += 1
        defects += len(part.defects)
        for true in part.defects:
            if match := found(true.outline + 0.5, shot, standard):
                length = abs(match.length_mm / true.length_mm - 1) <= 0.1
                sizes.append((length, abs(match.width_mm - true.width_mm) <= part.mm_per_px))
    length, width = np.mean(sizes, 0)
    print(f"{name}: {verdicts(seen)}; found {len(sizes)}/{defects} defects", end="")
    print(f", length within 10% for {length:.1%}, width within a pixel for {width:.1%}", flush=True)


def ring_against_tiles(parts):
    for name in ("face-2024", "face-5472"):
        renderer = make_renderer(*RENDERED[name])
        recipe = recipe_for(renderer)
        inspector, ring, counts = Inspector(recipe), recipe.stations[0], Counter()
        tiles = ring.changed(view=TileView(), checks={"min_evenness": 0, "min_brightness": 0})
        for number in range(max(1, parts // 20)):
            part = renderer.render(FIRST_SEED + number, defects=16)
            counts["drawn"] += len(part.defects)
            for view, station in (("ring", ring), ("tiles", tiles)):
                shot = inspector.inspect(part.image, station)
                hits = (found(true.outline + 0.5, shot, recipe.standard) for true in part.defects)
                counts[view] += sum(hit is not None for hit in hits)
        print(f"{name}, defects found: {dict(counts)}", flush=True)


def photographs(_):
    data = Path(os.environ["RINGSIGHT_DATA"])
    for model, folder in (("gear", "gear-teeth"), ("raceway", "ball-screw")):
        recipe = recipe_for_model(model)
        # At 1 mm a pixel the outlines are measured, and come out in pixels.
        station = recipe.stations[0].changed(scale=Scale(x_mm_per_px=1, y_mm_per_px=1))
        inspector, seen, errors = Inspector(recipe), Counter(), []
        for sample in read_labelled(data / folder / "val").usable():
            shot = inspector.inspect_file(sample.path, station)
            seen[sample.bad, judge([shot], recipe.standard).verdict] += 1
            for label in sample.labels if model == "raceway" else ():
                if match := found(label.points, shot, recipe.standard):
                    length = max(cv2.minAreaRect(np.float32(label.points))[1])
                    errors.append(match.length_px / length - 1)
        print(f"{folder} val: {verdicts(seen)}", flush=True)
        if errors:
            print(f"  length against {len(errors)} polygons: median error", end=" ")
            print(f"{np.median(np.abs(errors)):.1%}, median bias {np.median(errors):+.1%}")


if __name__ == "__main__":
    others = {"ring-against-tiles": ring_against_tiles, "photographs": photographs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=", ".join([*RENDERED, *others]))
    parser.add_argument("--parts", type=int, default=400)
    arguments = parser.parse_args()
    for case in arguments.cases or [*RENDERED, *others]:
        others[case](arguments.parts) if case in others else rendered(case, arguments.parts)
