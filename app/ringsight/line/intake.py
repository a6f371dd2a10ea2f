"""Turning triggers into tracked parts, whether the PLC, a timer or a wire gives them."""

import time

from ringsight.domain.inspection import Pixels, Purpose
from ringsight.line.challenges import Challenges
from ringsight.line.flow import Flow
from ringsight.line.handshake import Handshake, News
from ringsight.line.pacing import FrameGroup, Timer, next_id
from ringsight.line.rig import Rig, listens
from ringsight.line.tracker import Ticket, Trigger

_GRACE_S = 1.0
"""A PLC may load one more part before it sees that Ready has dropped."""
_MAX_BACKLOG = 8


class Intake:
    """The line thread owns it. A trigger that cannot be served still makes a part: an ERROR."""

    def __init__(self, rig: Rig, flow: Flow, challenges: Challenges, limit: int | None) -> None:
        self.lot = ""
        self.last_id = 0
        self.parts_left = limit
        self.timer = Timer()
        self.group: FrameGroup | None = None
        self.is_open = False
        """Whether new parts are wanted."""
        self._rig = rig
        self._flow = flow
        self._challenges = challenges
        self._open_s = float("-inf")

    @property
    def has_room(self) -> bool:
        flow, recipe = self._flow, self._rig.version.recipe
        frames = flow.tracker.outstanding + len(recipe.stations)
        return flow.backlog < _MAX_BACKLOG and frames <= recipe.line.queue_frames

    def step(self, now_s: float, wanted: bool, healthy: bool) -> None:
        recipe, tracker = self._rig.version.recipe, self._flow.tracker
        self.is_open = wanted and self.parts_left != 0
        if self.is_open:
            self._open_s = now_s
        self.close_group(now_s)
        if recipe.plc or listens(recipe) or not healthy:
            return
        if self.is_open and self.has_room and self.timer.wants_part(now_s, tracker.outstanding):
            self.timer.begin(recipe, next_id(self.last_id), now_s)
        for trigger in self.timer.take(recipe.line.queue_frames - tracker.outstanding):
            if ticket := self._admit(trigger):
                self._flow.expose(ticket)

    def from_plc(self, handshake: Handshake, news: News, wrong_recipe: bool) -> None:
        if news.restarted:
            self._flow.tracker.distrust("The PLC restarted while the part was on the machine")
        for withdrawn in news.withdrawn:
            self._flow.fail(withdrawn, "The PLC moved on before the frame was taken")
        for trigger in news.triggers:
            if (ticket := self._admit(trigger)) is None:
                handshake.refuse(trigger.station)
                continue
            handshake.serve(ticket)
            if news.stale:
                self._flow.fail(ticket, "The trigger came while the link to the PLC was down")
            elif wrong_recipe and trigger.is_first:
                self._flow.fail(ticket, "The recipe that the PLC asks for is not loaded")
            elif refusal := self._refusal(trigger):
                self._flow.fail(ticket, refusal)
            else:
                self._flow.expose(ticket)

    def from_wire(self, station: int, frame: Pixels | str, came_s: float) -> None:
        recipe = self._rig.version.recipe
        self.close_group(came_s)
        if self.group is None and self.is_open and listens(recipe):
            self.group = FrameGroup(recipe, came_s)
        if self.group:
            self.group.add(station, frame)

    def by_hand(self, station: int) -> None:
        rig = self._rig
        if 0 <= station < len(rig.cameras) and rig.detector.inspector and self.has_room:
            allowed_s = rig.version.recipe.line.deadline_s
            ticket = self._flow.tracker.single(station, rig.version, time.monotonic(), allowed_s)
            ticket.part.lot = self.lot
            self._flow.expose(ticket)

    def close_group(self, now_s: float) -> None:
        group = self.group
        if group is None or now_s < group.closes_s:
            return
        self.group = None
        for trigger, frame in group.frames(next_id(self.last_id)):
            if ticket := self._admit(trigger):
                ticket.part.fault = ticket.part.fault or group.fault
                self._flow.take_frame(ticket, self._unfit() or frame)

    def _admit(self, trigger: Trigger) -> Ticket | None:
        tracker, recipe = self._flow.tracker, self._rig.version.recipe
        if self.parts_left == 0:
            known = any(part.part_id == trigger.part_id for part in tracker.parts)
            if trigger.is_first or not known:
                return None
        # Where no real machine waits, time in the queue is no fault.
        unhurried = recipe.plc.simulated if recipe.plc else not listens(recipe)
        allowed_s = recipe.line.deadline_s * (1 + tracker.outstanding * unhurried)
        before = len(tracker.parts)
        ticket = tracker.trigger(trigger, self._rig.version, time.monotonic(), allowed_s)
        if ticket and len(tracker.parts) > before and not ticket.part.is_logged:
            part = ticket.part
            part.lot, self.last_id = self.lot, part.part_id
            if trigger.is_first and self._challenges.claim(part):
                part.purpose = Purpose.CHALLENGE
            if self.parts_left:
                self.parts_left -= 1
        return ticket

    def _refusal(self, trigger: Trigger) -> str | None:
        if trigger.is_first and not self.is_open and time.monotonic() > self._open_s + _GRACE_S:
            return "The line was not taking parts"
        return self._unfit()

    def _unfit(self) -> str | None:
        if self._rig.detector.inspector is None or not self._rig.cameras:
            return "The line was not ready"
        if self._flow.unlogged >= 2 * _MAX_BACKLOG:
            return "Too many verdicts were waiting for the log"
        if self._flow.tracker.outstanding > self._rig.version.recipe.line.queue_frames:
            return "Too many frames were waiting for the detector"
        return None
