"""`ringsight selftest`: the line against injected faults."""

import argparse
import json
import logging
import sys

from ringsight.cli.options import count
from ringsight.domain.errors import RingsightError

MAX_PARTS = 200_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--parts", metavar="N", type=count, default=300, help="how many parts (default: 300)")
    add("--seed", metavar="S", type=int, default=0, help="chooses the faults (default: 0)")
    add("--json", action="store_true", help="print the findings as one JSON object")


def run(arguments: argparse.Namespace) -> int:
    """Exits with 1 if the line did wrong."""
    from ringsight.line.selftest.trial import run_selftest

    if arguments.parts > MAX_PARTS:
        raise RingsightError(f"--parts must be at most {MAX_PARTS}")

    def progress(done: int) -> None:
        if sys.stderr.isatty():
            print(f"{done} of {arguments.parts}", end="\r", file=sys.stderr)

    logging.disable(logging.ERROR)  # The injected faults would fill the terminal with tracebacks.
    try:
        report = run_selftest(arguments.parts, arguments.seed, progress)
    finally:
        logging.disable(logging.NOTSET)
    findings = report.as_dict()
    if arguments.json:
        print(json.dumps(findings))
    else:
        del findings["faults"]
        for name, value in findings.items():
            print(f"{name.replace('_', ' '):<20}{'–' if value is None else value}")
        print("The line did no wrong." if report.sound else "THE LINE DID WRONG.")
    return 0 if report.sound else 1
