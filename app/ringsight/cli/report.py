"""`ringsight report`: write a shift or lot report as a PDF."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.cli.selection import add_selection, selection

if TYPE_CHECKING:
    from ringsight.domain.records import PartFilter
    from ringsight.store import Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Without a time or a lot, it reports the latest shift with parts. It reports production "
        "parts, or simulated ones if the log holds no production part."
    )
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="a .pdf file")
    add_selection(parser)


def run(arguments: argparse.Namespace) -> int:
    from ringsight.offline.reports.report import write_report
    from ringsight.store import Store

    with Store(writable=False) as store:
        wanted = _with_defaults(selection(arguments, store), store)
        report = write_report(store, wanted, arguments.out)
    kind = "simulated" if wanted.simulated else wanted.purpose
    print(f"Wrote a report on {report.counts.total:,} {kind} parts to {arguments.out}")
    if report.lacks_font:
        print(
            "Some characters show as boxes, as no font here has them. "
            "For Chinese, install fonts-wqy-microhei and write the report again",
            file=sys.stderr,
        )
    return 0


def _with_defaults(wanted: "PartFilter", store: "Store") -> "PartFilter":
    from ringsight.domain.inspection import Purpose

    if wanted.purpose is None:
        wanted = replace(wanted, simulated=store.log.only_simulated(), purpose=Purpose.PRODUCTION)
    if (wanted.since, wanted.until, wanted.lot, wanted.part_id) == (None, None, None, None):
        for newest in store.log.find(replace(wanted, verdict=None, station=None, label=None), 1):
            turn = store.settings.calendar.shift_at(newest.time)
            return replace(wanted, since=turn.start, until=turn.end, shift=turn.name)
    return wanted
