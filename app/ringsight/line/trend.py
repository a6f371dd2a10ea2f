"""What the verdicts say about the process: runs of rejects, yield and pace."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from ringsight.domain.inspection import Verdict
from ringsight.domain.line_settings import LineSettings
from ringsight.line.alarms import Key
from ringsight.line.snapshot import AlarmKind
from ringsight.line.tally import RECENT_PARTS

_RATE_S = 60.0


class Trend:
    """Of the production parts since the line was opened."""

    def __init__(self) -> None:
        self._passed: deque[bool] = deque(maxlen=RECENT_PARTS)
        self._times_s: deque[float] = deque(maxlen=RECENT_PARTS)
        self._rejects = 0

    def add(self, verdict: Verdict, now_s: float) -> None:
        self._passed.appendleft(verdict is Verdict.PASS)
        self._times_s.append(now_s)
        self._rejects = 0 if verdict is Verdict.PASS else self._rejects + 1

    def parts_per_minute(self, now_s: float) -> float:
        times_s = self._times_s
        while times_s and times_s[0] < now_s - _RATE_S:
            times_s.popleft()
        gaps = len(times_s) - 1
        if gaps < 1 or now_s <= times_s[0]:
            return 0.0
        # The time since the last part counts only once the next is overdue.
        return 60 * gaps / max(times_s[-1] - times_s[0], (now_s - times_s[0]) * gaps / (gaps + 1))

    def warnings(self, line: LineSettings) -> Iterator[tuple[Key, str]]:
        if self._rejects >= line.rejects_in_a_row:
            yield (AlarmKind.REJECTS, None), f"{self._rejects} parts in a row were rejected"
        share = sum(islice(self._passed, line.yield_parts)) / line.yield_parts
        if len(self._passed) >= line.yield_parts and share < line.min_yield:
            message = f"The yield of the last {line.yield_parts} parts is {share:.0%}"
            yield (AlarmKind.YIELD, None), f"{message}, under the limit of {line.min_yield:.0%}"
