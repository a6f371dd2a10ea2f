"""Shows each part's card to the emulated cameras, and makes the script's faults happen."""

import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2

from ringsight.devices.cameras import CameraLost, Exposure
from ringsight.devices.cameras.basler import BaslerCamera
from ringsight.devices.plc.machine import Positions
from ringsight.domain.cameras import BaslerSource
from ringsight.domain.inspection import Pixels
from ringsight.domain.recipe import Recipe
from ringsight.line.selftest.cards import Order, card
from ringsight.line.selftest.script import STATIONS, Fault, Truth
from ringsight.store.database import BUSY_TIMEOUT_S

OUTAGE_S = 0.5
_ORDERS = {Fault.DETECTOR_THROWS: Order.THROW, Fault.DETECTOR_HANGS: Order.HANG}
_AT_CAMERA = (Fault.LOST_FRAME, Fault.LATE_FRAME, Fault.FAILED_FRAME, Fault.CAMERA_REMOVED)
_FULL = (
    "CREATE TRIGGER full BEFORE INSERT ON parts "
    "BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END"
)


class Saboteur:
    """`on_index` runs on the simulator's thread."""

    def __init__(self, script: list[Truth], folder: Path, database: Path) -> None:
        self.silence_plc: Callable[[float], None] = lambda duration_s: None
        self.injected: Counter[Fault] = Counter()
        self.gone_s: dict[int, float] = {}
        """When each fault's cause went away, by its part's serial number."""
        self.due: list[Fault | None] = [None] * STATIONS
        self.absent_until_s = [0.0] * STATIONS
        self._script = script
        self._folders = [folder / str(station) for station in range(STATIONS)]
        self._database = database
        self._threads: list[threading.Thread] = []
        self._database_turn = threading.Lock()
        for station, path in enumerate(self._folders):
            path.mkdir(parents=True)
            self._show(station, card(0))

    def source(self, station: int) -> BaslerSource:
        return BaslerSource(
            serial=f"0815-{station:04}", path=str(self._folders[station]), exposure_us=100
        )

    def camera_for(self, recipe: Recipe, station: int) -> BaslerCamera:
        return _FaultyCamera(self, station)

    def on_index(self, positions: Positions) -> None:
        for station, part in enumerate(positions):
            if part is None:
                continue
            truth = self._script[part.serial]
            here = truth.station == station
            fault = truth.fault if here else None
            order = _ORDERS.get(fault) if fault else None
            pixels = card(part.serial, truth.defect if here else None, order)
            self._show(station, pixels // 32 if fault is Fault.DARK_FRAME else pixels)
            self.due[station] = fault if fault in _AT_CAMERA else None
            part.taken_off = fault is Fault.PART_TAKEN_OFF
            if fault:
                self.injected[fault] += 1
                self.gone_s[part.serial] = time.monotonic() + self._start(fault)

    def close(self) -> None:
        for thread in self._threads:
            thread.join()

    def _show(self, station: int, pixels: Pixels) -> None:
        content = cv2.imencode(".bmp", pixels)[1].tobytes()
        for name in ("a.bmp", "b.bmp"):  # The emulator would read a lone file only once.
            (self._folders[station] / name).write_bytes(content)

    def _start(self, fault: Fault) -> float:
        """How long its cause lasts."""
        if fault is Fault.PLC_SILENT:
            self.silence_plc(OUTAGE_S)
        elif fault is Fault.DATABASE_FULL:
            self._hinder_log(_FULL, OUTAGE_S, "DROP TRIGGER full")
        elif fault is Fault.DATABASE_LOCKED:
            self._hinder_log("BEGIN IMMEDIATE", BUSY_TIMEOUT_S + OUTAGE_S, "ROLLBACK")
            return BUSY_TIMEOUT_S + OUTAGE_S
        elif fault is not Fault.CAMERA_REMOVED:
            return 0.0
        return OUTAGE_S

    def _hinder_log(self, begin: str, duration_s: float, end: str) -> None:
        def hinder() -> None:
            with (
                self._database_turn,
                closing(sqlite3.connect(self._database, 60, isolation_level=None)) as connection,
            ):
                connection.execute("PRAGMA wal_autocheckpoint = 0")
                connection.execute(begin)
                time.sleep(duration_s)
                connection.execute(end)

        self._threads.append(threading.Thread(target=hinder, name="saboteur"))
        self._threads[-1].start()


class _FaultyCamera(BaslerCamera):
    """The product's own camera code, on an emulator that misbehaves on cue."""

    def __init__(self, saboteur: Saboteur, station: int) -> None:
        super().__init__(saboteur.source(station))
        self._saboteur = saboteur
        self._station = station

    def open(self) -> None:
        if time.monotonic() < self._saboteur.absent_until_s[self._station]:
            raise CameraLost("The camera is unplugged")
        super().open()

    def grab(self, exposure: Exposure) -> Pixels | None:
        fault = self._saboteur.due[self._station]
        if fault is Fault.FAILED_FRAME:
            self.device.ForceFailedBufferCount.Value = 1
            self.device.ForceFailedBuffer.Execute()
        elif fault is Fault.CAMERA_REMOVED:
            self._saboteur.absent_until_s[self._station] = time.monotonic() + OUTAGE_S
            self.device.FirePnPCallback.Execute()
        if fault in (None, Fault.FAILED_FRAME):
            return super().grab(exposure)
        nothing = super().grab(replace(exposure, by_wire=True))  # No wire leads to an emulator.
        if fault is Fault.LATE_FRAME:
            self.device.ExecuteSoftwareTrigger()
        return nothing
