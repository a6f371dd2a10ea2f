"""The alarms on show. The line thread owns the board; the journal writes on the recorder's."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from ringsight.line.snapshot import Alarm, AlarmKind
from ringsight.store import Store

CURES = {
    AlarmKind.CAMERA: "Check the camera, its cable and its settings. It reconnects by itself.",
    AlarmKind.PLC: "Check the cable and that the PLC runs. The link comes back by itself.",
    AlarmKind.EMERGENCY_STOP: "Make the machine safe, then release the emergency stop.",
    AlarmKind.RECIPE: "Have the engineer correct the recipe and release it again.",
    AlarmKind.DETECTOR: "The line recovers by itself. If this repeats, restart Ringsight.",
    AlarmKind.DEADLINE: "Close other programs, or slow the machine down.",
    AlarmKind.LOG: "Free disk space, and close any program that has the log open.",
    AlarmKind.DISK: "Free disk space, or have the engineer keep fewer images.",
    AlarmKind.REJECTS: "Look at the latest rejects, then check the light, the lens and the parts.",
    AlarmKind.YIELD: "Look at the top defects, and call the quality engineer.",
    AlarmKind.CHALLENGE: "Hold the parts passed since the last good check, and call the engineer.",
    AlarmKind.INTERNAL: "Restart Ringsight, and report this message to its makers.",
}
Key = tuple[AlarmKind, str | None]
"""A kind, and the station that it concerns, if any."""


class Journal:
    """Keeps the log's alarm rows in step with the board."""

    def __init__(self, store: Store, submit: Callable[[Callable[[], None]], None]) -> None:
        self._store = store
        self._submit = submit
        self._latest: dict[Key, int] = {}
        self._unacknowledged: dict[Key, list[int]] = {}

    def raised(self, key: Key, alarm: Alarm) -> None:
        def write() -> None:
            text = f"{alarm.message}. {alarm.cure}"
            row = self._latest[key] = self._store.alarms.add(alarm.kind.value, text, alarm.time)
            self._unacknowledged.setdefault(key, []).append(row)

        self._submit(write)

    def cleared(self, key: Key) -> None:
        time = datetime.now(UTC)
        self._submit(lambda: self._store.alarms.clear(self._latest[key], time))

    def acknowledged(self, key: Key) -> None:
        def write() -> None:
            rows = self._unacknowledged.get(key, [])
            while rows:
                self._store.alarms.acknowledge(rows[-1])
                rows.pop()

        self._submit(write)


class AlarmBoard:
    """Shows one alarm a key, however often its cause comes back."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._ids = count(1)
        self._alarms: dict[Key, Alarm] = {}

    @property
    def alarms(self) -> tuple[Alarm, ...]:
        return tuple(reversed(self._alarms.values()))

    def update(self, causes: Mapping[Key, str]) -> None:
        """Takes every cause that holds now, with its message."""
        for key, alarm in list(self._alarms.items()):
            if alarm.active and key not in causes:
                self._journal.cleared(key)
                self._put(key, replace(alarm, active=False))
        for key, message in causes.items():
            shown = self._alarms.get(key)
            if shown is None or not shown.active:
                self._raise(key, message, CURES[key[0]], active=True)
            elif shown.message != message:
                self._alarms[key] = replace(shown, message=message)

    def notify(self, kind: AlarmKind, message: str, cure: str | None = None) -> None:
        """An event that is already over. One that repeats unacknowledged is logged once."""
        key = (kind, None)
        shown = self._alarms.get(key)
        if shown is None or not (shown.active or shown.message == message):
            self._raise(key, message, cure or CURES[kind], active=False)
            self._journal.cleared(key)

    def acknowledge(self, alarm_id: int | None) -> None:
        for key, alarm in list(self._alarms.items()):
            if alarm_id in (None, alarm.id) and not alarm.acknowledged:
                self._journal.acknowledged(key)
                self._put(key, replace(alarm, acknowledged=True))

    def _raise(self, key: Key, message: str, cure: str, active: bool) -> None:
        self._alarms.pop(key, None)
        alarm = Alarm(next(self._ids), key[0], datetime.now(UTC), message, cure, key[1], active)
        self._alarms[key] = alarm
        self._journal.raised(key, alarm)

    def _put(self, key: Key, alarm: Alarm) -> None:
        if alarm.active or not alarm.acknowledged:
            self._alarms[key] = alarm
        else:
            del self._alarms[key]
