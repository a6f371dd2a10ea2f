"""Running the line with nobody at a window."""

import queue
import time
from collections.abc import Callable, Iterator

from ringsight.domain.errors import RingsightError
from ringsight.domain.recipe import RecipeVersion
from ringsight.line.line import Line
from ringsight.line.snapshot import Alarm, AlarmKind, LineState, LoggedPart, Snapshot
from ringsight.store import Store

CONNECT_S = 20.0
"""How long a real camera or PLC may be missing at the start."""
_POLL_S = 0.1


def run_unattended(
    version: RecipeVersion,
    store: Store,
    parts: int | None,
    on_part: Callable[[LoggedPart], None],
    on_alarm: Callable[[Alarm], None],
) -> None:
    """Both callbacks come on the caller's thread.

    Raises if the line never gets ready. Once it has run, it waits for every fault to go away.
    """
    logged: queue.SimpleQueue[LoggedPart] = queue.SimpleQueue()
    count, last_key, last_alarm, has_run = 0, 0, 0, False
    give_up_s = time.monotonic() + CONNECT_S
    line = Line(version, store, on_part=logged.put, part_limit=parts)
    try:
        line.start()
        while parts is None or count < parts:
            for part in _taken(logged, _POLL_S):
                if part.id > last_key:  # A withdrawn PASS comes a second time.
                    count, last_key = count + 1, part.id
                on_part(part)
            snapshot = line.snapshot()
            has_run = has_run or count > 0 or snapshot.state is LineState.RUNNING
            _raise_if_hopeless(snapshot, has_run, time.monotonic() > give_up_s)
            for alarm in reversed(snapshot.alarms):
                if alarm.id > last_alarm:
                    last_alarm = alarm.id
                    on_alarm(alarm)
    finally:
        line.close()
        for part in _taken(logged, 0):
            on_part(part)


def _taken(logged: queue.SimpleQueue[LoggedPart], timeout_s: float) -> Iterator[LoggedPart]:
    try:
        yield logged.get(timeout=timeout_s)
        for _ in range(logged.qsize()):
            yield logged.get()
    except queue.Empty:
        return


def _raise_if_hopeless(snapshot: Snapshot, has_run: bool, overdue: bool) -> None:
    plc = snapshot.version.recipe.plc
    for alarm in snapshot.alarms:
        # The simulated PLC shares this process: it is never absent, only starved while models load.
        starved = alarm.kind is AlarmKind.PLC and plc is not None and plc.simulated
        missing = alarm.active and not has_run and not starved
        replayed = alarm.kind is AlarmKind.CAMERA and snapshot.simulated
        unloaded = alarm.kind is AlarmKind.RECIPE and not snapshot.engine
        absent = alarm.kind in (AlarmKind.CAMERA, AlarmKind.PLC, AlarmKind.LOG) and overdue
        if alarm.kind is AlarmKind.INTERNAL or (missing and (replayed or unloaded or absent)):
            raise RingsightError(alarm.message)
