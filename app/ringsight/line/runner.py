"""The line thread: it decides when parts are taken, and tells the PLC and the window."""

import logging
import queue
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from ringsight.devices.plc.registers import MachineBits, StatusBits
from ringsight.domain.inspection import Inspection, Pixels, Purpose, Shot, Verdict
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.domain.records import PartFilter, PartRow
from ringsight.line.alarms import AlarmBoard, Journal, Key
from ringsight.line.camera_worker import explained
from ringsight.line.challenges import Challenges
from ringsight.line.changeover import Changeover
from ringsight.line.detector import EngineFor
from ringsight.line.flow import Flow
from ringsight.line.handshake import News
from ringsight.line.intake import Intake
from ringsight.line.pacing import Timer, next_id
from ringsight.line.recorder import Recorder
from ringsight.line.rig import CameraFor, Rig, simulated
from ringsight.line.snapshot import (
    AlarmKind,
    LineState,
    Link,
    LoggedPart,
    Mode,
    Snapshot,
    StationView,
    Tower,
)
from ringsight.line.tracker import MAX_OPEN_PARTS, Part, Ticket
from ringsight.line.trend import Trend
from ringsight.store import Store

if TYPE_CHECKING:
    from ringsight.line.plc_side import PlcSide

_TICK_S = 0.04
_CLOSING_S = 1.5

logger = logging.getLogger(__name__)


class Runner:
    """Other threads only call `post` and read `snapshot`."""

    def __init__(
        self,
        version: RecipeVersion,
        store: Store,
        on_part: Callable[[LoggedPart], None] | None,
        part_limit: int | None,
        engine_for: EngineFor,
        camera_for: CameraFor,
    ) -> None:
        self._events: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self.post = self._events.put
        self._store = store
        self._recorder = Recorder(store, on_part)
        self.board = AlarmBoard(Journal(store, self._recorder.submit))
        self.rig = Rig(
            version, engine_for, camera_for, store.log.models_used, self._shot_came, self._wire_came
        )
        self.challenges = Challenges(store, self._recorder, self.board, self.post, self.stop)
        self.changeover = Changeover(self.rig, store, self._recorder, self.board, self.post)
        self.mode = Mode.AUTO
        self._flow = Flow(self.rig, self._recorder, self.post, self._logged)
        self._plc: PlcSide | None = None
        self._intake = Intake(self.rig, self._flow, self.challenges, part_limit)
        self._trend = Trend()
        self._version = version
        self._has_recalled = False
        self._started = False
        self._closing_s: float | None = None
        self._faults: dict[Key, str] = {}
        self.snapshot = self._picture(time.monotonic())
        self._recorder.submit(self._recall)

    def run(self) -> None:
        while self._closing_s is None or (
            self._may_finish() and time.monotonic() < self._closing_s
        ):
            due_s = self._intake.timer.due_s - time.monotonic()
            try:
                self._guarded(self._events.get(timeout=due_s if 0 < due_s < _TICK_S else _TICK_S))
                for _ in range(self._events.qsize()):
                    self._guarded(self._events.get())
            except queue.Empty:
                pass
            self._guarded(self._step)
        self._guarded(self._give_up_parts)
        if self._plc:
            self._plc.close()
        self._recorder.close()
        self.rig.close(2)
        self.snapshot = replace(self._picture(time.monotonic()), state=LineState.CLOSED)

    def start(self) -> None:
        self._started = self._closing_s is None
        self.changeover.try_again()

    def stop(self) -> None:
        self._started = False

    def close(self) -> None:
        self._started, self._closing_s = False, time.monotonic() + _CLOSING_S

    def set_lot(self, lot: str) -> None:
        self._intake.lot = lot
        self._recorder.submit(partial(self._store.settings.remember, "lot", lot))
        self._recorder.submit(partial(self._store.audit.add, "lot set", lot))
        self._recorder.count(self._scope())

    def inspect_once(self, station: int) -> None:
        if not self._is_auto:
            self._intake.by_hand(station)

    @property
    def _recipe(self) -> Recipe:
        return self.rig.version.recipe

    @property
    def _mode(self) -> Mode:
        return Mode.MANUAL if self._plc and self._plc.manual else self.mode

    @property
    def _loading(self) -> bool:
        return self.rig.loading or not self._has_recalled or self._link is Link.CONNECTING

    @property
    def _link(self) -> Link:
        if self._plc:
            return self._plc.link
        return Link.CONNECTING if self._recipe.plc else Link.NONE

    @property
    def _healthy(self) -> bool:
        return not self._faults and not self._loading and bool(self.rig.cameras)

    @property
    def _is_auto(self) -> bool:
        return self._started and self._mode is Mode.AUTO

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            logger.exception("The line thread met an error")
            self._started = False
            self._flow.tracker.abandon("The line stopped on an internal error")
            self.board.notify(AlarmKind.INTERNAL, f"The line stopped: {explained(error)}")

    def _recall(self) -> None:
        """On the recorder's thread."""
        lot = self._store.settings.recall("lot") or ""
        rows = self._store.log.find(PartFilter(simulated=simulated(self._recipe)), MAX_OPEN_PARTS)
        self.challenges.recall(simulated(self._recipe))
        self.post(partial(self._recalled, lot, rows))

    def _recalled(self, lot: str, latest: list[PartRow]) -> None:
        self._intake.lot = self._intake.lot or lot
        self._intake.last_id = latest[0].part_id if latest else 0
        errors = takewhile(lambda row: row.verdict is Verdict.ERROR, latest)
        self._flow.tracker.left_behind = {row.part_id for row in errors}
        self._has_recalled = True
        self._recorder.count(self._scope())
        self._connect()

    def _scope(self) -> PartFilter:
        recipe = self._recipe
        return PartFilter(
            recipe=recipe.name, lot=self._intake.lot or None, simulated=simulated(recipe)
        )

    def _connect(self) -> None:
        if self._plc:
            self._plc.close()
        self._plc = self._flow.handshake = None
        if self._recipe.plc is not None and self._has_recalled:
            from ringsight.line.plc_side import PlcSide

            first_id = next_id(self._intake.last_id)
            self._plc = PlcSide(self._recipe, first_id, time.monotonic, self.post, self._plc_said)
            self._flow.handshake = self._plc.handshake

    def _shot_came(self, ticket: Ticket, shot: Shot, frame: Pixels) -> None:
        """On the detector's thread."""
        self.post(partial(self._flow.take_shot, ticket, shot, frame))
        if shot.error and (failures := self.rig.detector.failures[:]):
            message = f"The detector failed: {failures[-1]}"
            self.post(partial(self.board.notify, AlarmKind.DETECTOR, message))

    def _wire_came(self, station: int, frame: Pixels | str) -> None:
        self.post(partial(self._intake.from_wire, station, frame, time.monotonic()))

    def _plc_said(self, news: News) -> None:
        flow = self._flow
        assert flow.handshake is not None
        if news.delivered:
            flow.settle(news.delivered)
        if news.pressed & MachineBits.RESET:
            self.board.acknowledge(None)
            self.changeover.try_again()
        if news.pressed & MachineBits.START:
            self.start()
        self.changeover.requested = flow.handshake.inputs.recipe_request
        self._intake.from_plc(flow.handshake, news, self.changeover.is_wrong_recipe)

    def _step(self) -> None:
        now_s = time.monotonic()
        if breakdown := self.rig.supervise(now_s):
            self._flow.fail_outstanding(breakdown)
        self._expire(now_s)
        self._flow.judge_finished()
        self.changeover.step(self._flow.is_empty and self._intake.group is None)
        if self.rig.version is not self._version:
            self._changed_over()
        self._faults = self._find_faults(now_s)
        warnings = dict(self._trend.warnings(self._recipe.line)) | dict(self.changeover.warnings())
        if self._recorder.low_disk:
            warnings[AlarmKind.DISK, None] = self._recorder.low_disk
        self.board.update(warnings | self._faults)
        self._intake.step(now_s, self._is_auto and not self.changeover.holds_parts, self._healthy)
        if self._plc:
            self._tell_plc(self._plc)
        self.snapshot = self._picture(now_s)

    def _expire(self, now_s: float) -> None:
        flow, line = self._flow, self._recipe.line
        flow.fail_late_frames(now_s)
        for ticket in flow.tracker.overdue(now_s):
            flow.fail(ticket, f"The frame was not inspected within {line.deadline_s:g} s")
            self.board.notify(AlarmKind.DEADLINE, "A frame was not inspected by its deadline")
        if self.rig.next_is_loaded:
            reason = "The recipe changed while the part was on the machine"
            flow.tracker.give_up_idle(now_s - min(line.deadline_s, line.part_timeout_s), reason)
        reason = "The part did not reach this station: it was taken off, or the machine stood"
        flow.tracker.give_up_idle(now_s - line.part_timeout_s, reason)
        if flow.drop_verdicts(now_s - line.part_timeout_s):
            cure = "Check that the PLC's program copies ResultValid to ResultAck."
            self.board.notify(AlarmKind.PLC, "The PLC did not acknowledge a verdict", cure)

    def _changed_over(self) -> None:
        old, self._version = self._version.recipe, self.rig.version
        new = self._recipe
        if self.challenges.challenge and self.challenges.challenge.good:
            self.challenges.cancel()  # It proved another version.
        if self.mode is Mode.MANUAL and new.plc and not new.plc.simulated and new.plc != old.plc:
            # The machine has the selector now, and the window none by which to leave manual.
            self.mode, self._started = Mode.AUTO, False
        shots = [[station.shots for station in recipe.stations] for recipe in (old, new)]
        if old.plc != new.plc or (new.plc and new.plc.simulated and shots[0] != shots[1]):
            self._connect()
        elif self._plc:
            self._plc.pace(new.line.cycle_s)
        if old.stations != new.stations:
            self._flow.views.clear()
            self._intake.timer = Timer()
        if (old.name, simulated(old)) != (new.name, simulated(new)):
            self._trend = Trend()
            self._recorder.count(self._scope())

    def _find_faults(self, now_s: float) -> dict[Key, str]:
        """All that keeps the line from being Ready."""
        faults = dict(self.rig.faults()) | dict(self._plc.faults() if self._plc else ())
        since_s = self._recorder.busy_since_s
        slow = since_s is not None and now_s - since_s > self._recipe.line.deadline_s
        problem = self._recorder.problem or ("The log does not answer" if slow else None)
        if problem:
            faults[AlarmKind.LOG, None] = problem
        if problem := self._store.images.problem:
            faults[AlarmKind.DISK, None] = problem
        return faults

    def _tell_plc(self, plc: "PlcSide") -> None:
        state, able = self._state, self._healthy and self._intake.has_room
        running_out = self._intake.is_open or bool(self._flow.tracker.parts)
        ready = [able and self._intake.is_open] + [able and running_out] * (
            len(self._recipe.stations) - 1
        )
        status = StatusBits(0)
        if state in (LineState.RUNNING, LineState.STOPPING):
            status |= StatusBits.RUNNING
        if state is LineState.FAULT:
            status |= StatusBits.FAULT
        if self.board.alarms:
            status |= StatusBits.ALARM
        stalled = bool(self.rig.breakdown) or (AlarmKind.LOG, None) in self._faults
        loaded = self.rig.detector.inspector is not None
        plc.send(ready, status, self._recipe.number * loaded, beating=not stalled)

    def _logged(self, part: Part, inspection: Inspection) -> None:
        if part.purpose is Purpose.PRODUCTION:
            self._trend.add(inspection.judgement.verdict, time.monotonic())
        self.challenges.judged(part, inspection)

    def _may_finish(self) -> bool:
        """Whether a part needs nothing but a moment more of the detector, the log or the PLC."""
        busy = any(part.is_fully_triggered for part in self._flow.tracker.parts)
        return busy or (self._flow.backlog > 0 and not self._faults)

    def _give_up_parts(self) -> None:
        self._intake.close_group(float("inf"))
        self._flow.close()

    @property
    def _state(self) -> LineState:
        if self._faults or any(self.changeover.warnings()):
            return LineState.FAULT
        if self._loading or (self._is_auto and not self.rig.cameras):
            return LineState.LOADING
        if self._is_auto and self._intake.parts_left != 0:
            return LineState.RUNNING
        on_machine = any(part.purpose is not Purpose.MANUAL for part in self._flow.tracker.parts)
        return LineState.STOPPING if on_machine else LineState.STOPPED

    def _picture(self, now_s: float) -> Snapshot:
        rig, flow, plc, tally = self.rig, self._flow, self._plc, self._recorder.tally
        state, alarms, stations = self._state, self.board.alarms, self._recipe.stations
        links = [camera.link for camera in rig.cameras] or [Link.NONE] * len(stations)
        running, fault = state in (LineState.RUNNING, LineState.STOPPING), state is LineState.FAULT
        tower = Tower(fault, not fault and (bool(alarms) or not running), running)
        return Snapshot(
            version=rig.version,
            state=state,
            started=self._started,
            mode=self._mode,
            simulated=simulated(self._recipe),
            applying=rig.next is not None,
            engine=rig.detector.inspector.engine_name if rig.detector.inspector else "",
            latency_ms=statistics.median(flow.latencies_ms) if flow.latencies_ms else None,
            plc=self._link,
            signals=plc.signals(len(stations)) if plc else {},
            emergency_stop=plc is not None and plc.emergency_stop,
            tower=plc.tower if plc and plc.link is Link.OK else tower,
            alarms=alarms,
            stations=tuple(
                replace(flow.views.get(index) or StationView(station.name), camera=links[index])
                for index, station in enumerate(stations)
            ),
            latest=tally.latest,
            rejects=tally.rejects,
            counts=tally.counts,
            recent=tally.recent,
            defects=tally.defects,
            parts_per_minute=self._trend.parts_per_minute(now_s),
            lot=self._intake.lot,
            challenge=self.challenges.challenge,
        )
