"""Every command on a small and a large input, and each page's first opening on both logs.

Each is a process of its own with a warm model cache, timed from before it starts. `shortcut` and
`simulate-plc` have no input that grows, and are left out. It needs Linux.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Images of 640×640 px, parts on the line, and days of 500 logged parts.
SIZES = {"small": (8, 4, 1), "large": (200, 40, 100)}
COMMANDS = {
    "help": "--help",
    "render": "render --part bearing --surface wall --size 640x640 --count {images} --out parts",
    "inspect": "inspect parts --recipe parts/recipe.toml",
    "evaluate": "evaluate bearing parts --split all --recipe parts/recipe.toml",
    "tune": "tune parts --recipe parts/recipe.toml --max-escape 0.6 --out tuned.toml",
    "train": "train parts --recipe parts/recipe.toml --from bearing --minutes 0.1",
    "import-model": "import-model stock.pt",
    "report": "report --out report.pdf",
    "export-csv": "export --out log.csv",
    "export-xlsx": "export --out log.xlsx",
    "backup": "backup --out copy",
    "run": "run --parts {parts}",
    "bench": "bench --parts {parts}",
    "selftest": "selftest --parts {parts}0",
}
CHECKPOINT = """
import ringsight, sys, torch, ultralytics
torch.save({"model": ultralytics.YOLO(sys.argv[1]).model.half()}, "stock.pt")
"""


def timed(command, folder):
    """Wall and processor seconds, and the peak in MB."""
    with tempfile.TemporaryFile() as errors:
        began_s = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode, wall_s = (
            os.waitstatus_to_exitcode(status),
            time.perf_counter() - began_s,
        )
        if process.returncode not in (0, 1):  # 1 is a verdict.
            errors.seek(0)
            sys.exit(f"{command} failed: {errors.read().decode()[-2000:]}")
    return wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def open_pages(size):
    """In a process of its own, with the line not running."""
    from ringsight.store import Store
    from ringsight.ui.application import make_application
    from ringsight.ui.context import Context
    from ringsight.ui.pages import PAGES
    from ringsight.ui.tasks import Tasks
    from ringsight.ui.window import MainWindow

    application = make_application()
    with Store() as store:
        window = MainWindow(context := Context(store))
        context.set_version(store.recipes.current()[0])
        window.show()
        application.processEvents()
        for page in PAGES[1:]:
            began_s, cpu_s = time.perf_counter(), time.thread_time()
            window.show_page(page.key)
            application.processEvents()
            shown_s, cpu_s = time.perf_counter() - began_s, time.thread_time() - cpu_s
            while any(tasks.busy for tasks in window.findChildren(Tasks)):
                time.sleep(0.002)
                application.processEvents()
            print(f"{page.title + ' page':16} {size:6} {shown_s:6.2f} s {cpu_s:6.2f} CPU s", end="")
            print(f"  filled in {time.perf_counter() - began_s:.2f} s", flush=True)
        window.close_now()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=[*COMMANDS, "pages"])
    parser.add_argument("--size", nargs="+", choices=SIZES, default=list(SIZES))
    options = parser.parse_args()
    chosen = options.only or [*COMMANDS, "pages"]
    if {"inspect", "evaluate", "tune", "train"} & set(chosen):
        chosen = [*chosen, "render"]
    for size in options.size:
        images, parts, days = SIZES[size]
        folder = Path(tempfile.mkdtemp())
        os.environ["RINGSIGHT_HOME"] = str(folder / "home")
        try:
            subprocess.run([sys.executable, __file__, "--fill", str(days)], check=True)
            if "pages" in chosen:
                subprocess.run([sys.executable, __file__, "--pages", size], check=True)
            if "import-model" in chosen:
                layout = "yolov8n.yaml" if size == "small" else "yolov8m.yaml"
                subprocess.run([sys.executable, "-c", CHECKPOINT, layout], cwd=folder, check=True)
            for name in filter(chosen.__contains__, COMMANDS):
                words = COMMANDS[name].format(images=images, parts=parts).split()
                figures = timed([sys.executable, "-m", "ringsight", *words], folder)
                row = "{:16} {:6} {:6.2f} s {:6.2f} CPU s {:6.0f} MB".format(name, size, *figures)
                print(row, flush=True)
        finally:
            shutil.rmtree(folder)


def prepare(days):
    from large_log import fill

    from ringsight.paths import home
    from ringsight.vision.engines.choosing import open_engine
    from ringsight.vision.models import open_model

    fill(home(), days, 500)
    open_engine(open_model("bearing"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    match sys.argv[1:]:
        case ["--fill", days]:
            prepare(int(days))
        case ["--pages", size]:
            open_pages(size)
        case _:
            main()
