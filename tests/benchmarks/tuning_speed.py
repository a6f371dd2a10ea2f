"""How soon the Tune page answers a slider, and how long a what-if on the log takes."""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["RINGSIGHT_HOME"] = (HOME := tempfile.TemporaryDirectory()).name

import numpy as np
from large_log import CLASSES, STANDARD, fill

from ringsight.domain.inspection import Detection, Shot
from ringsight.domain.records import PartFilter
from ringsight.offline.tuning.curves import with_score
from ringsight.offline.tuning.evidence import what_if
from ringsight.offline.tuning.studies import Notes, Part, Study, log_study
from ringsight.offline.tuning.suggesting import suggest
from ringsight.store import Store
from ringsight.ui.application import make_application
from ringsight.ui.context import Context
from ringsight.ui.tasks import shut_down
from ringsight.ui.tune.page import TunePage
from ringsight.ui.tune.session import Trial


def made_up_study(images):
    """Five detections an image; a third of the images are bad."""
    rng = np.random.default_rng(0)

    def found(score, length_mm):
        sizes = (length_mm * 24, 4.8, length_mm, 0.2, 0.2 * length_mm)
        return Detection(CLASSES[rng.integers(len(CLASSES))], score, (0, 0, 0, 0), *sizes)

    def part(bad):
        faint = [found(0.05 + 0.5 * rng.random() ** 4, rng.lognormal(-0.6, 0.7)) for _ in range(4)]
        last = found(rng.beta(8, 2) if bad else 0.05, rng.uniform(1, 3))
        return Part("made up", (Shot("Top", (*faint, last)),), {})

    truths = [number % 3 == 0 for number in range(images)]
    return Study.of([part(bad) for bad in truths], truths, Notes())


def slider_ms(app, page, key, clock):
    """From the slider's move until the new figures are painted."""
    times = []
    for position in range(20, 60):
        start = clock()
        page.limits.fields[key].slider.setValue(position)
        while not page.session.up_to_date:
            app.processEvents()
            time.sleep(0.0005)
        app.processEvents()
        times.append(1000 * (clock() - start))
    return f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=10_000)
    parser.add_argument("--parts", type=int, default=100_000)
    parser.add_argument("--cpu", action="store_true", help="processor time, on a busy computer")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu else time.perf_counter
    version = fill(Path(HOME.name), 50, arguments.parts // 50)
    app, study = make_application(), made_up_study(arguments.images)
    with Store(Path(HOME.name)) as store:
        start = clock()
        evidence = log_study(store, version, PartFilter()).evidence
        loaded = clock()
        what_if(evidence, with_score(STANDARD, "scratch", 0.3))
        print(
            f"{len(evidence):,} logged parts: read in {loaded - start:.2f} s, "
            f"each what-if {1000 * (clock() - loaded):.0f} ms"
        )
        context = Context(store)
        context.set_version(version)
        page = TunePage(context)
        page.resize(1800, 980)
        page.show()
        released = what_if(study.evidence, STANDARD)
        print(f"Escapes as released: {released.escapes.count}, under {released.escapes.bound:.1%}")
        page.session._gathered(Trial(study, study, released))
        while page.session.tasks.busy:
            app.processEvents()
        app.processEvents()
        for key in ("score", "length_mm"):
            print(f"{arguments.images:,} images, {key} slider: {slider_ms(app, page, key, clock)}")
        shut_down(page)
        context.shutdown()
    start = clock()
    suggest(study.evidence, STANDARD, 0.02)
    print(f"A suggestion, cross-validated: {clock() - start:.1f} s")


if __name__ == "__main__":
    main()
