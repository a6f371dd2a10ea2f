"""`ringsight bench`: how fast a recipe runs on this computer."""

import argparse
import json
import sys
from dataclasses import asdict

from ringsight.cli.options import count
from ringsight.cli.run import add_recipe, chosen_recipe, print_alarm
from ringsight.domain.errors import RingsightError

MAX_PARTS = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recipe(parser)
    parser.add_argument(
        "--parts", metavar="N", type=count, default=30, help="how many to time (default: 30)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> int:
    from ringsight.line.bench import time_recipe

    if arguments.parts > MAX_PARTS:
        raise RingsightError(f"--parts must be at most {MAX_PARTS}")
    recipe = chosen_recipe(arguments)
    print(f"Timing {arguments.parts} parts of {recipe.name}", file=sys.stderr)
    timing = time_recipe(recipe, arguments.parts, print_alarm)
    if timing.errors == timing.parts:
        raise RingsightError(f"No part was inspected, so none was timed. {timing.first_error}")
    if timing.errors:
        print(
            f"{timing.errors} parts were ERROR, so the pace is flattered: {timing.first_error}",
            file=sys.stderr,
        )
    if arguments.json:
        print(json.dumps(asdict(timing)))
        return 0
    print(f"{timing.parts_per_minute:g} parts a minute on {timing.engine}\n")
    print(f"{'Stage':<20}{'per':<7}{'p50 ms':>9}{'p99 ms':>9}{'worst ms':>10}")
    for stage in timing.stages:
        figures = f"{stage.p50_ms:>9.1f}{stage.p99_ms:>9.1f}{stage.worst_ms:>10.1f}"
        print(f"{stage.name:<20}{stage.per:<7}{figures}")
    return 0
