"""What reviewing a folder costs a running line: its time from trigger to verdict, with and without.

python tests/benchmarks/review_beside_line.py [--parts 60] [--cycle-s 0.25]
"""

import argparse
import os
import statistics
import tempfile
import threading
import time
from pathlib import Path

os.environ["RINGSIGHT_HOME"] = (scratch := tempfile.TemporaryDirectory()).name

import ringsight  # noqa: F401  (switches library telemetry off)

# isort: split
import numpy as np

from ringsight.domain.cameras import FolderSource
from ringsight.domain.inspection import Verdict
from ringsight.domain.line_settings import LineSettings
from ringsight.files.images import write_image
from ringsight.line import Line
from ringsight.offline.review.folder import FolderReview
from ringsight.offline.review.pacing import paced
from ringsight.store import Store
from ringsight.vision.models import recipe_for_model


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", type=int, default=60)
    parser.add_argument("--cycle-s", type=float, default=0.25)
    arguments = parser.parse_args()
    folder, rng = Path(scratch.name, "images"), np.random.default_rng(0)
    for number in range(arguments.parts * 5):
        write_image(folder / f"{number}.png", rng.normal(90, 3, (200, 200)).astype(np.uint8))
    recipe = recipe_for_model("steel")
    station = recipe.stations[0].changed(camera=FolderSource(path=str(folder)))
    settings = LineSettings(cycle_s=arguments.cycle_s, rejects_in_a_row=10**6, min_yield=0)
    recipe = recipe.changed(stations=[station], line=settings)
    review, stop, parts = FolderReview(folder, (recipe, station)), threading.Event(), []
    reviewing = threading.Thread(target=lambda: list(paced(review.steps(), lambda: True, stop)))

    def measure(name, count):
        first = len(parts)
        while len(parts) < first + count:
            time.sleep(0.05)
        times = [part.inspection.cycle_ms for part in parts[first:]]
        errors = sum(part.inspection.judgement.verdict is Verdict.ERROR for part in parts[first:])
        median, worst = statistics.median(times), max(times)
        print(f"{name}: median {median:.0f} ms, worst {worst:.0f} ms, {errors} ERROR")

    with Store() as store:
        line = Line(store.recipes.adopt(recipe), store, on_part=parts.append)
        try:
            line.start()
            measure("Warming up", 3)
            measure("The line alone", arguments.parts)
            reviewing.start()
            measure("Beside a review, its model's loading included", arguments.parts)
            print(f"Images reviewed meanwhile: {review.done}")
        finally:
            stop.set()
            line.close()
        reviewing.join()


if __name__ == "__main__":
    main()
