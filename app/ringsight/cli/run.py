"""`ringsight run`: the line without a window."""

import argparse
import json
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ringsight.cli.options import count, opened_recipe
from ringsight.paths import bundled

if TYPE_CHECKING:
    from ringsight.domain.recipe import Recipe
    from ringsight.line.snapshot import Alarm, LoggedPart


def add_recipe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--recipe", metavar="FILE", type=Path, help="the line (default: the simulated bearing line)"
    )


def chosen_recipe(arguments: argparse.Namespace) -> "Recipe":
    return opened_recipe(arguments.recipe or bundled("resources", "recipes", "bearing.toml"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_recipe(parser)
    parser.add_argument("--parts", metavar="N", type=count, help="stop after N parts")
    parser.add_argument("--json", action="store_true", help="print JSON Lines, one a part")


def run(arguments: argparse.Namespace) -> int:
    from ringsight.line.unattended import run_unattended
    from ringsight.store import Store

    recipe = chosen_recipe(arguments)
    show = _as_json if arguments.json else _as_text
    # A service manager's stop then logs the parts on the machine, as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Store() as store:
            run_unattended(
                store.recipes.adopt(recipe),
                store,
                arguments.parts,
                lambda part: print(show(part), flush=True),
                print_alarm,
            )
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def print_alarm(alarm: "Alarm") -> None:
    print(f"Alarm: {alarm.message}. {alarm.cure}", file=sys.stderr, flush=True)


def _as_json(part: "LoggedPart") -> str:
    inspection = part.inspection
    return json.dumps(
        {
            "id": part.id,
            "part_id": inspection.part_id,
            "verdict": inspection.judgement.verdict,
            "reason": inspection.judgement.reason,
            "time": inspection.time.isoformat(),
            "class": inspection.defect.label if inspection.defect else None,
            "lot": inspection.lot,
            "cycle_ms": round(inspection.cycle_ms, 1),
            "simulated": inspection.simulated,
        }
    )


def _as_text(part: "LoggedPart") -> str:
    inspection = part.inspection
    verdict, reason = inspection.judgement.verdict, inspection.judgement.reason
    time = f"{inspection.time.astimezone():%H:%M:%S}"
    return f"{part.id:>7}  {time}  part {inspection.part_id:<7} {verdict:<5}  {reason}"
