"""Opens a large folder in the real Review page: time to the first thumbnails, and peak memory.

    python tests/benchmarks/review_folder.py [--images 50000] [--detections 20]

The files are distinct 640×480 JPEGs. Inferring on all would take hours, so the first ones are
inspected by the steel model, which keeps it in memory, and the cache is filled beforehand with
made-up results for the others. Every image then holds a result, as after a whole run.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

os.environ["RINGSIGHT_HOME"] = (scratch := tempfile.TemporaryDirectory()).name
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import ringsight  # noqa: F401  (switches library telemetry off)

# isort: split
import cv2
import numpy as np

from ringsight.domain.inspection import Detection, Shot
from ringsight.offline.review.results import CachedInspector, content_key
from ringsight.store import Store
from ringsight.store.reviews import ResultCache
from ringsight.ui.application import make_application
from ringsight.ui.context import Context
from ringsight.ui.window import MainWindow
from ringsight.vision.models import recipe_for_model

INFERRED = 3


def make_folder(folder, images, detections):
    rng = np.random.default_rng(0)
    plate = cv2.GaussianBlur(rng.normal(110, 12, (480, 640)).astype(np.uint8), (0, 0), 2)
    jpeg = cv2.imencode(".jpg", plate, [cv2.IMWRITE_JPEG_QUALITY, 50])[1].tobytes()
    recipe = recipe_for_model("steel")
    classes = list(recipe.standard.classes)
    folder.mkdir()
    with closing(ResultCache()) as cache:
        setup = CachedInspector(recipe, recipe.stations[0], cache).setup_key
        for number in range(images):
            content = jpeg + str(number).encode()
            (folder / f"part-{number:06}.jpg").write_bytes(content)
            found = tuple(
                Detection(
                    classes[int(c * len(classes))], 0.05 + s**12 * 0.9, (x, y, x + w, y + 9), w
                )
                for c, s, x, y, w in (rng.random((detections, 5)) * [1, 1, 500, 400, 80]).tolist()
            )
            if number >= INFERRED:
                cache.keep_shot(
                    setup + content_key(content), Shot("", found, frame_size=(640, 480))
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=50_000)
    parser.add_argument("--detections", type=int, default=20)
    arguments = parser.parse_args()
    make_folder(folder := Path(scratch.name, "week"), arguments.images, arguments.detections)

    application = make_application()
    with Store() as store:
        window = MainWindow(Context(store))
        window.resize(1920, 1080)
        window.show()
        page = window.show_page("review")
        application.processEvents()
        grid, thumbnails = page.browser.grid, page.browser.thumbnails

        def wait(name, reached):
            started, used, longest = time.perf_counter(), time.process_time(), 0.0
            while not reached():
                before = time.perf_counter()
                application.processEvents()
                time.sleep(0.004)
                longest = max(longest, time.perf_counter() - before)
                if page.banner.isVisible():
                    sys.exit(page.banner.label.text())
            took, used = time.perf_counter() - started, time.process_time() - used
            print(f"{name}: {took:.2f} s ({used:.2f} s of CPU, longest pause {longest:.2f} s)")

        page.setups.offer(None)
        page.setups.choose("model:steel")
        page.open(folder=folder)
        wait(
            "First 12 thumbnails",
            lambda: grid.items[11:] and all(map(thumbnails.get, grid.items[:12])),
        )
        review = page.browser.review
        wait("The model loaded, the first results", lambda: review.done >= INFERRED)
        wait(f"All {arguments.images:,} results", lambda: not page.runner.running)
        wait("Counted", lambda: not page.browser.tasks.busy)
        page.browser.filters.show_box.setCurrentText("Review queue")
        wait("The review queue", lambda: not page.browser.tasks.busy)
        page.browser.filters.order_box.setCurrentText("Longest first")
        wait("Sorted by size", lambda: not page.browser.tasks.busy)
        window.close_now()
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
