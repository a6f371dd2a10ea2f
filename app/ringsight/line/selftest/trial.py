"""Running the self-test, in a scratch folder that leaves the user's log alone."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from ringsight.devices.plc.machine import Machine, Plan, Workpiece
from ringsight.devices.plc.simulator import LOOPBACK, Simulator
from ringsight.domain.errors import RingsightError
from ringsight.domain.line_settings import LineSettings, PlcSettings
from ringsight.domain.recipe import MAX_STATIONS, Recipe, Station
from ringsight.domain.records import EVERYTHING
from ringsight.line.line import Line
from ringsight.line.selftest.cards import CardEngine, save_card_model
from ringsight.line.selftest.report import Report, make_report
from ringsight.line.selftest.script import STATIONS, write_script
from ringsight.store import Store

_LINE = LineSettings(deadline_s=1.0, frame_timeout_s=0.3, part_timeout_s=4.0)
_PLC = PlcSettings(host=LOOPBACK, poll_ms=10, timeout_s=0.4, heartbeat_timeout_s=1.0)
_LAST_ID = 997
"""Small, so that IDs wrap many times."""
_PLC_WAITS_S = 15.0
_STUCK_S = 60.0


def run_selftest(parts: int, seed: int, on_progress: Callable[[int], None]) -> Report:
    os.environ["PYLON_CAMEMU"] = str(MAX_STATIONS)
    from ringsight.line.selftest.saboteur import Saboteur

    script, engine = write_script(parts, seed), CardEngine()
    done: list[Workpiece] = []
    with ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(prefix="ringsight-", ignore_cleanup_errors=True)
        folder = Path(stack.enter_context(scratch))
        store = stack.enter_context(Store(folder / "data"))
        saboteur = stack.enter_context(closing(Saboteur(script, folder / "cameras", store.path)))
        plan = Plan((1,) * STATIONS, 0, _PLC_WAITS_S, last_id=_LAST_ID, parts=parts)
        machine = Machine(plan, done.append, saboteur.on_index)
        simulator = stack.enter_context(closing(Simulator(machine, _PLC)))
        saboteur.silence_plc = simulator.fall_silent
        model = save_card_model(folder / "model")
        recipe = Recipe(
            name="Self-test",
            model=str(model.folder),
            line=_LINE,
            plc=_PLC.changed(port=simulator.port),
            stations=tuple(
                Station(name=f"Station {index + 1}", camera=saboteur.source(index))
                for index in range(STATIONS)
            ),
            standard=model.manifest.standard,
        )
        version = store.recipes.adopt(recipe)
        with Line(
            version, store, engine_for=lambda _: engine, camera_for=saboteur.camera_for
        ) as line:
            try:
                line.start()
                _follow(line, machine, done, on_progress)
            finally:
                engine.released.set()
                saboteur.close()
        rows = store.log.rows(EVERYTHING)
        return make_report(
            script, done, rows, saboteur.injected, saboteur.gone_s, engine.detected_s
        )


def _follow(
    line: Line, machine: Machine, done: list[Workpiece], on_progress: Callable[[int], None]
) -> None:
    count, moved_s = 0, time.monotonic()
    while not machine.finished:
        time.sleep(0.1)
        if len(done) > count:
            count, moved_s = len(done), time.monotonic()
            on_progress(count)
        elif time.monotonic() - moved_s > _STUCK_S:
            alarms = "; ".join(a.message for a in line.snapshot().alarms if a.active)
            raise RingsightError(f"The line stood still after {count} parts. {alarms}")
