"""Kills a process that records parts, at random moments, and checks what the log kept.

Each round carries on with the file that the last one left. With --line, the process is
`ringsight run` on the demo or on --recipe; otherwise it records made-up parts as fast as it can,
so that nearly every kill lands in a transaction. The exit status is 1 if anything was lost.
"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from ringsight.domain.records import EVERYTHING
from ringsight.files.images import read_image
from ringsight.store import Store


def record_for_ever():
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from builders import steel_plate
    from log_builders import inspection, random_shots, ring_recipe

    rng, store, frames = random.Random(), Store(), [steel_plate()] * 2
    version = store.recipes.adopt(ring_recipe())
    while True:
        part_id, now = rng.randrange(65536), datetime.now(UTC)
        part = inspection(version, *random_shots(rng), part_id=part_id, time=now)
        key = store.log.record(part, frames)
        said = {"id": key, "part_id": part_id, "verdict": part.judgement.verdict}
        print(json.dumps(said), flush=True)


def announced_before_a_kill(command, folder, delay_s):
    environment = os.environ | {"RINGSIGHT_HOME": str(folder)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = [process.stdout.readline()]
            time.sleep(delay_s)
        finally:
            process.kill()
        lines += process.stdout.readlines()
    if not lines[0]:
        sys.exit("The process ended before it announced a part")
    return [json.loads(line) for line in lines if line.endswith("\n")]


def faults(folder, announced):
    """Reads without writing, so that the next round has to recover the file itself."""
    with Store(folder, writable=False) as store:
        logged = {row.id: (row.part_id, row.verdict) for row in store.log.rows(EVERYTHING)}
        for said in announced:
            if logged.get(said["id"]) != (said["part_id"], said["verdict"]):
                yield f"lost {said}"
        with closing(sqlite3.connect(f"{store.path.as_uri()}?mode=ro", uri=True)) as raw:
            if (found := raw.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
                yield f"unsound: {found}"
            if raw.execute("PRAGMA foreign_key_check").fetchall():
                yield "rows without their part"
            (rows,) = raw.execute("SELECT count(*) FROM parts").fetchone()
        if not rows == len(logged) == store.log.counts(EVERYTHING).total:
            yield "the counts differ from the parts"
        for key in list(logged)[-100:]:
            for path in store.images.of(key).values():
                read_image(path)  # It raises if the file is half written.


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--line", action="store_true")
    parser.add_argument("--recipe", help="for --line")
    parser.add_argument("--record", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.record:
        record_for_ever()
    words = ["-m", "ringsight", "run", "--json"] if arguments.line else [__file__, "--record"]
    words += ["--recipe", arguments.recipe] if arguments.recipe else []
    rng, announced, found = random.Random(0), [], set()
    with tempfile.TemporaryDirectory() as name:
        for _ in range(arguments.kills):
            delay_s = rng.uniform(0, 3 if arguments.line else 0.25)
            announced += announced_before_a_kill([sys.executable, *words], Path(name), delay_s)
            found.update(faults(Path(name), announced))
    print(
        json.dumps({"kills": arguments.kills, "announced": len(announced), "faults": sorted(found)})
    )
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
