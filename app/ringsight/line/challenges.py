"""Checking the line with known good and known bad masters. The line thread owns it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ringsight.domain.inspection import Inspection, Verdict
from ringsight.domain.records import Check, PartFilter
from ringsight.line.alarms import AlarmBoard
from ringsight.line.flow import Post
from ringsight.line.recorder import Recorder
from ringsight.line.snapshot import AlarmKind, Challenge
from ringsight.line.tracker import Part
from ringsight.store import Store


class Challenges:
    """The next parts to come in after `begin` are the masters, in order."""

    def __init__(
        self,
        store: Store,
        recorder: Recorder,
        board: AlarmBoard,
        post: Post,
        stop_line: Callable[[], None],
    ) -> None:
        self.challenge: Challenge | None = None
        self._store = store
        self._recorder = recorder
        self._board = board
        self._post = post
        self._stop_line = stop_line
        self._masters: dict[Part, Verdict | None] = {}

    def begin(self, expected: tuple[Verdict, ...]) -> None:
        self.challenge, self._masters = Challenge(expected), {}

    def cancel(self) -> None:
        self.challenge, self._masters = None, {}

    def claim(self, part: Part) -> bool:
        wanted = self.challenge is not None and len(self._masters) < len(self.challenge.expected)
        if self.challenge and wanted:
            part.expected = self.challenge.expected[len(self._masters)]
            self._masters[part] = None
        return wanted

    def judged(self, part: Part, inspection: Inspection) -> None:
        if self.challenge is None or part not in self._masters:
            return
        verdict = self._masters[part] = inspection.judgement.verdict
        found = tuple(verdict for verdict in self._masters.values() if verdict)
        challenge = self.challenge = replace(self.challenge, found=found)
        place = list(self._masters).index(part)
        if verdict not in (challenge.expected[place], Verdict.ERROR):
            self._stop_line()
            detail = f"Master {place + 1} should be {challenge.expected[place]}, and was {verdict}"
            self._recorder.submit(partial(self._log_failure, detail, inspection.simulated))
        elif challenge.good:
            detail = f"The masters were judged as expected: {', '.join(found)}"
            self._recorder.submit(partial(self._log_success, detail, inspection.simulated))
        elif challenge.done and all(
            got in (wanted, Verdict.ERROR)
            for wanted, got in zip(challenge.expected, found, strict=True)
        ):
            message = "A master was not inspected, so the check proves nothing"
            self._board.notify(AlarmKind.CHALLENGE, message, "Run the masters again.")

    def recall(self, simulated: bool) -> None:
        """On the recorder's thread. Only a good check clears a failed one; a restart does not."""
        checks = (check for check in self._store.checks.latest() if check.simulated == simulated)
        if last := next(checks, None):
            self._report(last)

    def _log_success(self, detail: str, simulated: bool) -> None:
        self._store.checks.add(True, detail, simulated)

    def _log_failure(self, detail: str, simulated: bool) -> None:
        """On the recorder's thread."""
        self._report(self._store.checks.add(False, detail, simulated))

    def _report(self, check: Check) -> None:
        if check.suspects is not None:
            count = self._store.log.counts(check.suspects).passed
            message = f"{check.detail}. Parts passed since the last good check: {count}"
            self._post(partial(self._alarm, message, check.suspects))

    def _alarm(self, message: str, suspects: PartFilter) -> None:
        self._board.notify(AlarmKind.CHALLENGE, message)
        if self.challenge:
            self.challenge = replace(self.challenge, suspects=suspects)
