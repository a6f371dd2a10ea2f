"""A part's way from its trigger to its logged verdict. All of it runs on the line thread."""

import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from ringsight.devices.cameras import Exposure
from ringsight.devices.plc.registers import ResultCode
from ringsight.domain.cameras import is_simulated, is_wired
from ringsight.domain.inspection import Inspection, Pixels, Purpose, Shot
from ringsight.domain.judging import judge
from ringsight.line.camera_worker import Request, no_frame_within
from ringsight.line.handshake import Handshake, Result
from ringsight.line.recorder import Recorder
from ringsight.line.rig import Rig, drives_a_machine, simulated
from ringsight.line.snapshot import StationView
from ringsight.line.tracker import Part, Ticket, Tracker

Post = Callable[[Callable[[], None]], None]
_UNSENT = "The verdict did not reach the PLC"


class Flow:
    def __init__(
        self,
        rig: Rig,
        recorder: Recorder,
        post: Post,
        on_logged: Callable[[Part, Inspection], None],
    ) -> None:
        self.tracker = Tracker()
        self.handshake: Handshake | None = None
        self.views: dict[int, StationView] = {}
        self.latencies_ms: deque[float] = deque(maxlen=15)
        self.unlogged = 0
        self._rig = rig
        self._recorder = recorder
        self._post = post
        self._on_logged = on_logged
        self._shots = 0

    @property
    def backlog(self) -> int:
        """Verdicts that wait for the log, or for the PLC."""
        return self.unlogged + (len(self.handshake.results) if self.handshake else 0)

    @property
    def is_empty(self) -> bool:
        return not (self.tracker.parts or self.backlog)

    def expose(self, ticket: Ticket) -> None:
        part = ticket.part
        recipe = part.version.recipe
        wired = is_wired(recipe.stations[ticket.station].camera)
        by_wire = wired and part.purpose is not Purpose.MANUAL
        request = Request(
            Exposure(
                part.part_id, ticket.number, recipe.line.frame_timeout_s, by_wire, part.expected
            ),
            lambda: self._post(partial(self._armed, ticket)),
            lambda frame: self._post(partial(self.take_frame, ticket, frame)),
        )
        self._rig.cameras[ticket.station].request(request)

    def take_frame(self, ticket: Ticket, frame: Pixels | str) -> None:
        """A frame, or why there is none."""
        if isinstance(frame, str):
            self.fail(ticket, frame)
        elif ticket.shot is None:
            if self.handshake:
                self.handshake.exposed(ticket, taken=True)
            ticket.frame = frame  # Kept for the archive, should the deadline pass.
            self._rig.detector.submit(ticket, frame)

    def fail(self, ticket: Ticket, reason: str) -> None:
        if self.handshake:
            self.handshake.exposed(ticket, taken=False)
        self.take_shot(ticket, ticket.failed(reason), ticket.frame)

    def take_shot(self, ticket: Ticket, shot: Shot, frame: Pixels | None) -> None:
        if not self.tracker.resolve(ticket, shot, frame):
            return
        if shot.error is None:
            self.latencies_ms.append(shot.timings_ms["detector"])
        self._shots += 1
        self.views[ticket.station] = StationView(
            shot.station,
            sequence=self._shots,
            part_id=ticket.part.part_id,
            time=datetime.now(UTC),
            frame=frame,
            shot=shot,
            judgement=judge([shot], ticket.part.version.standard),
        )

    def fail_outstanding(self, reason: str) -> None:
        for part in self.tracker.parts:
            for ticket in part.tickets:
                if ticket.outstanding:
                    self.fail(ticket, reason)

    def fail_late_frames(self, now_s: float) -> None:
        """A camera's own timeout leaves out the wait for its turn, while the part may move on."""
        for ticket in self.handshake.exposing if self.handshake else ():
            recipe = ticket.part.version.recipe
            timeout_s = recipe.line.frame_timeout_s
            is_real = not is_simulated(recipe.stations[ticket.station].camera)
            if is_real and now_s > ticket.triggered_s + timeout_s:
                self.fail(ticket, no_frame_within(timeout_s))

    def judge_finished(self) -> None:
        for part in self.tracker.finished():
            if part.is_logged:
                self._offer(part, ResultCode.ERROR)
                continue
            shots, version = part.shots, part.version
            inspection = Inspection(
                part.part_id,
                datetime.now(UTC),
                shots,
                judge(shots, version.standard),
                version.id,
                simulated(version.recipe),
                part.purpose,
                part.lot,
                (time.monotonic() - part.triggered_s) * 1000,
            )
            frames = [ticket.frame for ticket in part.tickets]
            for ticket in part.tickets:
                ticket.frame = None
            self.unlogged += 1
            self._recorder.record(part, inspection, frames, partial(self._report, part))

    def settle(self, part: Part, unsent: str | None = None) -> None:
        """The PLC rejects a part that was spoilt since it was judged, or whose verdict is `unsent`.

        The log must then not say PASS.
        """
        self.tracker.settle(part)
        if (reason := part.fault or unsent) and part.purpose is Purpose.PRODUCTION:
            self._recorder.withdraw(part, reason)

    def drop_verdicts(self, before_s: float) -> bool:
        """Gives up on those that were offered before this time, and says whether there were any."""
        if self.handshake is None:
            return False
        # The one in the PLC's registers may have been used, although it was not acknowledged.
        shown = self.handshake.shown(time.monotonic())
        dropped = self.handshake.drop_results(before_s)
        for part in dropped:
            self.settle(part, None if part is shown else _UNSENT)
        return bool(dropped)

    def close(self) -> None:
        self.tracker.abandon("The line was closed while the part was on the machine")
        self.judge_finished()
        if self.handshake:
            self.drop_verdicts(float("inf"))
            for part in self.tracker.unsettled[:]:
                self.settle(part, _UNSENT)

    def _armed(self, ticket: Ticket) -> None:
        if self.handshake:
            self.handshake.armed(ticket)

    def _report(self, part: Part, inspection: Inspection) -> None:
        """On the recorder's thread."""
        self._post(partial(self._logged, part, inspection))

    def _logged(self, part: Part, inspection: Inspection) -> None:
        self.unlogged -= 1
        code = ResultCode[inspection.judgement.verdict]
        # Replayed frames say nothing of the part that a real machine holds.
        unseen = inspection.simulated and drives_a_machine(part.version.recipe)
        if part.purpose is Purpose.CHALLENGE or (unseen and code is ResultCode.PASS):
            code = ResultCode.MASTER
        self._offer(part, code, self._defect_code(part, inspection))
        self._on_logged(part, inspection)

    def _offer(self, part: Part, code: ResultCode, defect_code: int = 0) -> None:
        """The only way to the PLC. Call it only for a part that is in the log."""
        if self.handshake and part.purpose is not Purpose.MANUAL:
            self.handshake.results.append(Result(part, code, defect_code, time.monotonic()))
        else:
            self.tracker.settle(part)

    def _defect_code(self, part: Part, inspection: Inspection) -> int:
        inspector, decisive = self._rig.detector.inspector, inspection.judgement.decisive
        if inspection.defect is None or decisive is None or inspector is None:
            return 0
        station = part.version.recipe.stations[part.tickets[decisive[0]].station]
        return inspector.model_of(station).manifest.classes.index(inspection.defect.label) + 1
