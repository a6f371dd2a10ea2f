"""A log of five million parts: start-up, History, Statistics, a what-if, export and recording.

One day of four-station parts goes through the real writer. SQL then copies that day, with its
rollups, over a year. At full size the file takes about 3 GB in the temporary folder.
"""

import argparse
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from ringsight.domain.inspection import Detection, Inspection, Purpose, Shot, Verdict
from ringsight.domain.judging import judge, rejecting
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.records import EVERYTHING, PartFilter
from ringsight.domain.shifts import Grain
from ringsight.domain.standard import Rule, Standard
from ringsight.store import Store, schema
from ringsight.store.cells import add_cells
from ringsight.store.database import Database
from ringsight.store.parts import write_part
from ringsight.store.store import MIGRATIONS
from ringsight.ui import apart

START = datetime(2025, 1, 1, tzinfo=UTC)
STATIONS = ("Top", "Bottom", "Wall", "Bore")
CLASSES = ("scratch", "dent", "black_spot", "wear", "groove", "material_waste")
STANDARD = Standard(classes={label: Rule(score=0.5, length_mm=1) for label in CLASSES})
RECIPE = Recipe(
    name="6204", model="bearing", standard=STANDARD, stations=[Station(name=n) for n in STATIONS]
)
EXPORT = """
import sys
from ringsight.cli.main import main
main(sys.argv[1:])
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1024)
"""


def made_up_part(rng, version, number, instant):
    """About one detection a part, 3% FAIL and 0.2% ERROR."""

    def shot(station):
        if rng.random() < 0.0005:
            return Shot(station, error="The frame is too dark")
        length, width = rng.lognormvariate(-0.6, 0.7), rng.uniform(0.05, 0.3)
        sizes = (length * 24, width * 24, length, width, length * width)
        label, score = (
            rng.choices(CLASSES, (30, 12, 8, 3, 1, 0.3))[0],
            0.05 + 0.95 * rng.random() ** 4,
        )
        found = Detection(
            label, score, (9, 9, 50, 30), *sizes, rng.uniform(0, 360), rng.uniform(0.78, 1)
        )
        found = (found,) if rng.random() < 0.25 else ()
        return Shot(
            station, found, None, 0, (1280, 1280), None, {"infer": 9}, "5f3a9c0d12ab34ef", "CPU"
        )

    shots = tuple(map(shot, STATIONS))
    purpose = Purpose.CHALLENGE if number == 7 else Purpose.PRODUCTION
    cycle_ms = rng.lognormvariate(4.5, 0.2)
    verdict = judge(shots, STANDARD)
    return Inspection(number, instant, shots, verdict, version.id, False, purpose, "0", cycle_ms)


def fill(folder, days, a_day):
    with Store(folder) as store:
        version = store.recipes.adopt(RECIPE)
    rng, database = (
        random.Random(0),
        Database(store.path, MIGRATIONS, True, {"add_cells": add_cells}),
    )
    with closing(database), database.writing() as connection:
        for number in range(a_day):
            part = made_up_part(rng, version, number, START + timedelta(days=number / a_day))
            write_part(connection, part, STANDARD)
    part, batch = f"part + {a_day} * :day", "batch + 2 * :day"
    copies = {
        "batches": {"id": "id + 2 * :day", "lot": ":day", "lot_key": ":day"},
        "parts": {
            "id": f"id + {a_day} * :day",
            "part_id": f"(part_id + {a_day} * :day) % 65536",
            "time": "time + 86400000000 * :day",
            "batch": batch,
        },
        "shots": {"part": part},
        "detections": {"part": part},
        "causes": {"part": part},
        "rollups": {"start_s": "start_s + 86400 * :day", "batch": batch},
    }
    with closing(sqlite3.connect(store.path, isolation_level=None)) as raw:
        raw.executescript(
            "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-400000"
        )
        raw.execute("BEGIN")
        for table, changes in copies.items():
            raw.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            names = schema.metadata.tables[table].c.keys()
            columns = ", ".join(changes.get(name, name) for name in names)
            copy = f"INSERT INTO {table} SELECT {columns} FROM first_{table}"
            raw.executemany(copy, ({"day": day} for day in range(1, days)))
        raw.execute("COMMIT")
    return version


def timed(work, clock, repeats=3):
    """The median, in milliseconds."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(1000 * (clock() - start))
    return statistics.median(times)


def filters(days):
    end = START + timedelta(days)
    ragged = PartFilter(START + timedelta(seconds=4000.5), end - timedelta(seconds=5200.5))
    return {
        "everything": PartFilter(),
        "ragged ends": ragged,
        "last day": PartFilter(end - timedelta(1), end),
        "night shifts": PartFilter(shift="C"),
        "oldest lot": PartFilter(lot="0"),
        "part ID": PartFilter(part_id=99),
        "part ID, one shift": PartFilter(part_id=99, shift="C"),
        "errors": PartFilter(verdict=Verdict.ERROR),
        "rare class": PartFilter(label="material_waste"),
        "class, station, shift": replace(ragged, label="groove", station="Bore", shift="A"),
        "challenge parts": PartFilter(purpose=Purpose.CHALLENGE),
        "no match": PartFilter(recipe="none"),
    }


def time_pages(store, days, clock):
    """From asking until the page is painted, on the real widgets."""
    from ringsight.ui.application import make_application
    from ringsight.ui.context import Context
    from ringsight.ui.history.page import HistoryPage
    from ringsight.ui.statistics.page import StatisticsPage
    from ringsight.ui.tasks import Tasks, shut_down

    app, context = make_application(), Context(store)
    history, figures = HistoryPage(context), StatisticsPage(context)

    def opened(page, wanted):
        figures.figures = None
        page.open(filter=wanted)
        groups = page.findChildren(Tasks)
        while any(tasks.busy for tasks in groups):
            time.sleep(0.002)
            app.processEvents()
        app.processEvents()

    for page in (history, figures):
        page.setFixedSize(1170, 710)
        page.show()
    views = [("yield", grain) for grain in (None, Grain.SHIFT, Grain.HOUR)]
    views += [("defects", None), ("cycle", None)]
    headings = ("history", "yield", "by shift", "by hour", "defects", "cycle")
    print(f"{'ms':22}", *(f"{heading:>8}" for heading in headings))
    slowest = 0
    for name, wanted in filters(days).items():
        times = [timed(lambda wanted=wanted: opened(history, wanted), clock)]
        for view, grain in views:
            figures.chooser.set_current(view)
            figures.grain.value = grain
            times.append(timed(lambda wanted=wanted: opened(figures, wanted), clock))
        print(f"{name:22}", *(f"{ms:8.0f}" for ms in times), flush=True)
        slowest = max(slowest, *times)
    print(f"slowest view: {slowest:.0f} ms (target 200)")
    for owner in (history, figures, context):
        shut_down(owner)


def time_recording(store, version, busy):
    rng, times = random.Random(1), []
    while len(times) < 200 or busy():
        part = made_up_part(rng, version, len(times), datetime.now(UTC))
        times.append(timed(lambda part=part: store.log.record(part), time.perf_counter, 1))
        time.sleep(0.02)
    p99 = sorted(times)[len(times) * 99 // 100]
    return f"median {statistics.median(times):.1f} ms, p99 {p99:.1f} ms"


def export(folder, *more):
    command = [sys.executable, "-c", EXPORT, "export", "--out", str(folder / "parts.csv"), *more]
    environment = os.environ | {"RINGSIGHT_HOME": str(folder)}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def measure(folder, version, days, a_day, clock, export_days):
    def start_up(where):
        with Store(where) as store:
            store.recipes.adopt(RECIPE)
            store.log.counts(PartFilter(lot=str(days - 1)))
            store.log.find(PartFilter(lot=str(days - 1)), 50)

    empty, full = (timed(lambda w=w: start_up(w), clock, 5) for w in (folder / "empty", folder))
    print(f"open the store and restore the counts: {empty:.0f} ms empty, {full:.0f} ms full")
    with Store(folder) as store:
        time_pages(store, days, clock)
        period = PartFilter(START, START + timedelta(100_200 / a_day))
        found = store.log.detections(period)
        ms = timed(lambda: rejecting(store.log.detections(period).table, STANDARD), clock)
        print(f"load and what-if on {len(found.ids):,} parts: {ms:.0f} ms (target 1000)")
        print("record alone:", time_recording(store, version, lambda: False))
        week = PartFilter(START, START + timedelta(7))
        task = SimpleNamespace(check=lambda: None, report=lambda done: None)
        given = (task, apart.export, folder, week, folder / "week.xlsx")
        window = threading.Thread(target=apart.run_apart, args=given)
        sys.setswitchinterval(0.0005)  # As the window does.
        window.start()
        print(
            "record beside an export in the window:",
            time_recording(store, version, window.is_alive),
        )
        stop = threading.Event()

        def browse():
            while not stop.wait(0.5):
                store.statistics(PartFilter(shift="C"))

        reader = threading.Thread(target=browse)
        reader.start()
        for length in (1, export_days):
            began = time.perf_counter()
            running = export(folder, "--until", f"{START + timedelta(length):%Y-%m-%dT%H:%MZ}")
            recording = time_recording(store, version, lambda p=running: p.poll() is None)
            said, megabytes = running.communicate()[0].splitlines()
            took = f"within {time.perf_counter() - began:.0f} s, peak {megabytes} MB"
            print(f"export: {said.split(' to ')[0]} {took}; record meanwhile: {recording}")
        stop.set()
        reader.join()
        print(f"{store.log.counts(EVERYTHING).total:,} parts in the log")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", type=int, default=5_000_000)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--export-days", type=int, default=73, help="a fifth of the log")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy computer")
    arguments = parser.parse_args()
    days, a_day = arguments.days, -(-arguments.parts // arguments.days)
    with tempfile.TemporaryDirectory() as name:
        began, folder = time.perf_counter(), Path(name)
        os.environ["RINGSIGHT_HOME"] = name
        version = fill(folder, days, a_day)
        size_gb = (folder / "log.db").stat().st_size / 1e9
        took_s = time.perf_counter() - began
        print(f"{days * a_day:,} parts, {size_gb:.2f} GB, filled in {took_s:.0f} s")
        clock = time.process_time if arguments.cpu_time else time.perf_counter
        measure(folder, version, days, a_day, clock, min(days, arguments.export_days))


if __name__ == "__main__":
    main()
