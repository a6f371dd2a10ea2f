"""`ringsight export`: write the log as CSV or XLSX."""

import argparse
import sys
from pathlib import Path

from ringsight.cli.selection import add_selection, selection


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "By default it writes the whole log, with simulated parts marked."
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help=".csv or .xlsx")
    add_selection(parser)


def run(arguments: argparse.Namespace) -> int:
    from ringsight.offline.reports.export import export_parts
    from ringsight.store import Store

    def progress(done: int) -> None:
        if sys.stderr.isatty():
            print(f"{done:,} parts", end="\r", file=sys.stderr)

    with Store(writable=False) as store:
        written = export_parts(store, selection(arguments, store), arguments.out, progress)
    print(f"Wrote {written:,} parts to {arguments.out}")
    return 0
