"""Runs the console for an hour, and looks for leaks and for counts that disagree.

    xvfb-run -a -s "-screen 0 1920x1080x24" python tests/benchmarks/soak.py [--minutes 60]

The line runs against `ringsight simulate-plc`, in a process of its own, over Modbus on loopback.
Each round opens every page, reviews a folder with a new image in it, and releases two recipes: one
with another standard, and one that reloads the model. Every fourth round changes the theme, which
builds the pages anew. Memory, threads and handles are sampled at the same place in each round.
The first quarter of the time is warm-up. It exits with 1 if a check fails. It needs Linux.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

os.environ["RINGSIGHT_HOME"] = (scratch := tempfile.TemporaryDirectory()).name

import ringsight  # noqa: F401  (switches library telemetry off)

# isort: split
import psutil
from PySide6.QtCore import QTimer

from ringsight.devices.render import make_renderer
from ringsight.devices.render.recipe import recipe_for, station_for
from ringsight.domain.cameras import FolderSource
from ringsight.domain.inspection import Verdict
from ringsight.domain.line_settings import LineSettings, PlcSettings
from ringsight.domain.records import PartFilter
from ringsight.files.images import write_image
from ringsight.line.snapshot import LineState
from ringsight.ui import application
from ringsight.ui.dialogs import Message
from ringsight.ui.pages import PAGES
from ringsight.ui.theme import theme_name

FOLDER = Path(scratch.name)
SURFACES = {"face": (1280, 1280), "wall": (1280, 512)}
FRAMES = 12
STEP_S = 3
MEMORY_GROWTH = 0.05
SIMULATED = PartFilter(simulated=True)


def soaked_recipe(port):
    """Frames are drawn beforehand, since drawing one costs far more than grabbing one."""
    stations = []
    for surface, size in SURFACES.items():
        renderer = make_renderer("bearing", surface, *size)
        for seed in range(FRAMES):
            frame = renderer.render(seed, bad=seed == 5).image
            write_image(FOLDER / surface / f"{seed}.bmp", frame)
        camera = FolderSource(path=str(FOLDER / surface))
        stations.append(station_for(renderer, surface.title()).changed(camera=camera))
    write_image(FOLDER / "wall" / "unlit.bmp", frame * 0)
    return recipe_for(renderer).changed(
        stations=stations,
        line=LineSettings(min_yield=0),
        plc=PlcSettings(
            host="127.0.0.1", port=port, poll_ms=50, timeout_s=10, heartbeat_timeout_s=10
        ),
    )


class Soak:
    def __init__(self, window, minutes, sorted_path):
        self.window, self.context = window, window.context
        self.minutes, self.sorted_path = minutes, sorted_path
        self.samples, self.problems, self.done = [], [], Counter()
        self.steps = self.script()
        self.step()

    def step(self):
        try:
            QTimer.singleShot(int(next(self.steps) * 1000), self.step)
        except Exception as error:
            if not isinstance(error, StopIteration):
                self.problems.append(f"the script stopped: {error!r}")
            self.window.close_now()
            application.make_application().exit()

    def until(self, condition, what):
        for _ in range(240):
            if condition():
                return
            yield 0.5
        raise TimeoutError(what)

    def script(self):
        """Yields the seconds to wait before it goes on."""
        context = self.context
        yield from self.until(lambda: context.line, "opening the recipe")
        context.line.start()
        yield from self.until(lambda: context.snapshot.counts.total, "the first part")
        began_s = time.monotonic()
        for number in count():
            yield from self.round(number)
            self.sample(minute := (time.monotonic() - began_s) / 60)
            if minute >= self.minutes:
                break
        context.line.stop()
        yield from self.until(lambda: context.snapshot.state is LineState.STOPPED, "stopping")
        yield STEP_S
        self.compare_counts()

    def round(self, number):
        window = self.window
        if number % 4 == 1:
            window.set_preference("theme", "light" if theme_name() == "dark" else "dark")
        yield from self.release(number, reload=False)
        for page in PAGES:
            window.rail.buttons[page.key].click()
            self.done["page changes"] += 1
            yield STEP_S
        renderer = make_renderer("bearing", "wall", *SURFACES["wall"])
        write_image(FOLDER / "review" / f"{number % 6}.png", renderer.render(99 + number).image)
        self.context.navigate("review", folder=FOLDER / "review", station="Wall")
        yield STEP_S
        yield from self.until(lambda: not window.pages["review"].runner.running, "the review")
        self.done["images reviewed"] += window.pages["review"].browser.review.done
        window.rail.buttons["live"].click()
        yield from self.release(number, reload=True)
        yield 4 * STEP_S
        boxes = window.findChildren(Message)
        self.problems += [f"a message was shown: {box.text}" for box in boxes if box.close()]

    def release(self, number, reload):
        context, before = self.context, self.context.version
        recipe = before.recipe
        if not reload:  # Released unchanged, a recipe loads its model again.
            classes = dict(recipe.standard.classes)
            classes["dent"] = classes["dent"].changed(score=0.4 + (1 + number % 2) / 100)
            recipe = recipe.changed(standard=recipe.standard.changed(classes=classes))
        context.release(recipe, "Soak")
        yield from self.until(lambda: context.snapshot.version.id != before.id, "a release")
        self.done["releases"] += 1

    def sample(self, minute):
        process = psutil.Process()
        sample = {
            "minute": round(minute, 1),
            "memory_mb": round(process.memory_info().rss / 1e6, 1),
            "threads": process.num_threads(),
            "handles": process.num_fds(),
            "parts": self.context.snapshot.counts.total,
            "cpu_s": round(time.process_time()),
        }
        self.samples.append(sample)
        print(json.dumps(sample), flush=True)

    def compare_counts(self):
        figures = self.window.pages["live"].figures
        shown = (figures.passed, figures.failed, figures.errors)
        logged = [(row.part_id, row.verdict.name) for row in self.context.store.log.rows(SIMULATED)]
        lines = map(json.loads, self.sorted_path.read_text().splitlines())
        sorted_ = [(line["part_id"], line["verdict"]) for line in lines]
        counts = {"screen": [int(figure.value.text().replace(",", "")) for figure in shown]}
        for name, parts in (("log", logged), ("PLC", sorted_)):
            counts[name] = [sum(said == verdict.name for _, said in parts) for verdict in Verdict]
        print(f"PASS, FAIL and ERROR: {counts}")
        if not counts["screen"] == counts["log"] == counts["PLC"]:
            self.problems.append("the counts disagree")
        if differing := set(logged) ^ set(sorted_):
            self.problems.append(f"the log and the PLC differ on {sorted(differing)[:10]}")

    def compare_samples(self):
        """The medians of the first and the last eight rounds after the warm-up, at most."""
        warm = [sample for sample in self.samples if sample["minute"] >= self.minutes / 4]
        some = min(8, (len(warm) + 1) // 2)
        for key, growth in (("memory_mb", MEMORY_GROWTH), ("threads", 0), ("handles", 0)):
            values = [sample[key] for sample in warm]
            first, last = map(statistics.median_low, (values[:some], values[-some:]))
            print(f"{key}: {first} after warm-up, {last} at the end ({last / first - 1:+.1%});")
            print(f"  least {min(values)}, most {max(values)}")
            if last > first * (1 + growth):
                self.problems.append(f"{key} grew")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--cycle-s", type=float, default=3, help="seconds a part")
    options = parser.parse_args()
    command = [sys.executable, "-m", "ringsight", "simulate-plc", "--json", "--port", "0"]
    command += ["--stations", str(len(SURFACES)), "--cycle", str(options.cycle_s)]
    sorted_path, open_console, soaks = FOLDER / "sorted.jsonl", application.open_console, []

    def opened(*given):
        soaks.append(Soak(open_console(*given), options.minutes, sorted_path))
        return soaks[0].window

    application.open_console = opened
    with (
        sorted_path.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE, text=True) as plc,
    ):
        try:
            port = int(plc.stderr.readline().rpartition(":")[2])
            application.run_console(soaked_recipe(port), kiosk=False)
        finally:
            plc.terminate()
    (soak,) = soaks
    if soak.samples and soak.samples[-1]["minute"] >= options.minutes - 0.05:
        soak.compare_samples()
    else:
        soak.problems.append("it ended early")
    print(f"{len(soak.samples)} rounds: {dict(soak.done)}")
    print((FOLDER / "diagnostics" / "ringsight.log").read_text(), end="")
    print("; ".join(soak.problems) or "No growth, and the counts agree.")
    return 1 if soak.problems else 0


if __name__ == "__main__":
    sys.exit(main())
