"""Times the console: its start, and its event loop beside four stations of 20 MP frames.

    xvfb-run -a -s "-screen 0 1920x1080x24" python tests/benchmarks/window_speed.py

Each run is the real `ringsight` command in a process of its own, timed from before it is started.
A stall is how late a 5 ms timer on the UI thread fires. It needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TICK_MS = 5


def probe(began_s, seconds, arguments):
    """In the console's process."""
    import resource

    from PySide6.QtCore import Qt, QTimer

    from ringsight.cli.main import main
    from ringsight.ui import application
    from ringsight.ui.shell.top_bar import TopBar

    open_console, paint = application.open_console, TopBar.paintEvent
    figures, ticks = {}, []

    def painted(bar, event):
        figures.setdefault("first_window_s", time.time() - began_s)
        paint(bar, event)

    def tick(window):
        ticks.append(now_s := time.time() - began_s)
        snapshot = window.context.snapshot
        if window.pages["live"].verdict.badge.verdict:
            figures.setdefault("first_verdict_s", now_s)
        if window.context.problem or (snapshot and snapshot.state == "fault"):
            figures["problem"] = window.context.problem or snapshot.alarms[0].message
        if "problem" in figures or now_s > figures.get("first_verdict_s", now_s) + seconds:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            figures["peak_gb"] = peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
            figures["counts"] = snapshot and str(snapshot.counts)
            print(json.dumps(figures | {"ticks": ticks}), flush=True)
            window.probe.stop()
            window.close_now()

    def probed(*given):
        window = open_console(*given)
        window.probe = QTimer(window, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        window.probe.timeout.connect(lambda: tick(window))
        window.probe.start()
        return window

    application.open_console, TopBar.paintEvent = probed, painted
    return main(arguments)


def measured(seconds, recipe):
    arguments = ["--recipe", str(recipe)] if recipe else []
    command = [sys.executable, __file__, "--probe", str(time.time()), str(seconds), *arguments]
    figures = json.loads(subprocess.check_output(command))
    if "problem" in figures:
        sys.exit(figures["problem"])
    return figures


def stalls(figures, since_s, until_s=float("inf")):
    import numpy as np

    ticks = np.array(figures["ticks"])
    late_ms = np.diff(ticks[(ticks >= since_s) & (ticks <= until_s)]) * 1000 - TICK_MS
    return f"p99 {np.percentile(late_ms, 99):.1f} ms, worst {late_ms.max():.0f} ms"


def large_line(folder, size):
    """Frames are drawn beforehand, since drawing one costs far more than grabbing one."""
    from ringsight.devices.render import make_renderer
    from ringsight.devices.render.recipe import recipe_for, station_for
    from ringsight.domain.cameras import FolderSource
    from ringsight.files.images import write_image
    from ringsight.files.recipes import save_recipe

    renderer = make_renderer("bearing", "face", *size)
    for seed in range(8):
        write_image(folder / "frames" / f"{seed}.bmp", renderer.render(seed, bad=seed == 5).image)
    camera = FolderSource(path=str(folder / "frames"))
    stations = [station_for(renderer, f"Face {n + 1}").changed(camera=camera) for n in range(4)]
    save_recipe(folder / "line.toml", recipe_for(renderer).changed(stations=stations))
    return folder / "line.toml"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=20, help="of the large frames")
    parser.add_argument("--size", default="5472x3648")
    parser.add_argument("--start-recipe", type=Path, help="instead of the demonstration")
    parser.add_argument("--line-recipe", type=Path, help="instead of the drawn large frames")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RINGSIGHT_HOME"] = str(Path(scratch, "home"))
        for name in ("first start", "warm start"):
            run = measured(0, options.start_recipe)
            window_s, verdict_s = run["first_window_s"], run["first_verdict_s"]
            print(f"{name}: window {window_s:.2f} s, first verdict {verdict_s:.2f} s;", end=" ")
            print(f"stalls while loading {stalls(run, window_s, verdict_s)}")
        size = tuple(map(int, options.size.split("x")))
        run = measured(options.seconds, options.line_recipe or large_line(Path(scratch), size))
        print(f"four stations: stalls {stalls(run, run['first_verdict_s'])};", end=" ")
        print(f"peak memory {run['peak_gb']:.2f} GB; {run['counts']}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--probe"]:
        sys.exit(probe(float(sys.argv[2]), float(sys.argv[3]), sys.argv[4:]))
    main()
