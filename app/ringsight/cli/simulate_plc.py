"""`ringsight simulate-plc`: a simulated machine behind a Modbus server on this computer."""

import argparse
import json
import queue
import sys
from contextlib import closing, suppress
from pathlib import Path

from ringsight.cli.options import count
from ringsight.domain.errors import RingsightError

_PORT = 5020
_STATIONS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    layout = parser.add_mutually_exclusive_group().add_argument
    layout("--recipe", metavar="FILE", type=Path, help="take stations, map, port and pace from it")
    layout("--stations", metavar="N", type=count, help=f"one shot each (default: {_STATIONS})")
    add("--port", type=int, help=f"on 127.0.0.1; 0 takes a free one (default: {_PORT})")
    add("--cycle", metavar="S", type=float, help="seconds a part (default: 1)")
    add("--parts", metavar="N", type=count, help="stop after N parts")
    add("--json", action="store_true", help="print JSON Lines, one a sorted part")


def run(arguments: argparse.Namespace) -> int:
    from ringsight.devices.plc.machine import Machine, Plan, Workpiece
    from ringsight.devices.plc.simulator import LOOPBACK, Simulator
    from ringsight.domain.line_settings import PlcSettings
    from ringsight.domain.recipe import MAX_STATIONS
    from ringsight.files.recipes import load_recipe

    if (arguments.stations or 0) > MAX_STATIONS:
        raise RingsightError(f"--stations must be at most {MAX_STATIONS}")
    shots, cycle_s = (1,) * (arguments.stations or _STATIONS), 1.0
    settings = PlcSettings(host=LOOPBACK, port=_PORT)
    if arguments.recipe:
        recipe = load_recipe(arguments.recipe)
        shots, cycle_s = tuple(station.shots for station in recipe.stations), recipe.line.cycle_s
        settings = recipe.plc if recipe.plc and not recipe.plc.simulated else settings
    cycle_s = cycle_s if arguments.cycle is None else arguments.cycle
    if not 0 <= cycle_s <= 3600:
        raise RingsightError("--cycle must be between 0 and 3600 seconds")
    port = settings.port if arguments.port is None else arguments.port
    done: queue.SimpleQueue[Workpiece] = queue.SimpleQueue()
    machine = Machine(Plan(shots, cycle_s, timeout_s=30, parts=arguments.parts), done.put)
    with closing(Simulator(machine, settings, port)) as simulator:
        print(f"Serving {len(shots)} stations on {LOOPBACK}:{simulator.port}", file=sys.stderr)
        while not (machine.finished and done.empty()):
            with suppress(queue.Empty):
                part = done.get(timeout=0.2)
                verdict, code = part.verdict.name, part.defect_code
                record = {"part_id": part.part_id, "verdict": verdict, "defect_code": code}
                text = f"part {part.part_id:<7} {verdict}" + (
                    f", defect code {code}" if code else ""
                )
                print(json.dumps(record) if arguments.json else text, flush=True)
    return 0
