"""The thread that inspects frames: one at a time, or on a card, those that are waiting."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ringsight.domain.inspection import Pixels, Shot
from ringsight.domain.recipe import Recipe
from ringsight.line.camera_worker import explained
from ringsight.line.tracker import Ticket
from ringsight.vision.engines.engine import Engine
from ringsight.vision.models import Model

if TYPE_CHECKING:
    from ringsight.vision.inspector import Inspector

EngineFor = Callable[[Model], Engine]
_Job = tuple[Ticket, Pixels, float]
"""A frame, and when it was queued."""
_EXIT_S = 60.0


class Detector:
    """Loads the recipe's models on its own thread, and then serves until it is closed.

    The line bounds the queue, by refusing triggers. A detector that hangs cannot be interrupted:
    it is closed, left behind and replaced.
    """

    def __init__(
        self,
        recipe: Recipe,
        engine_for: EngineFor,
        on_shot: Callable[[Ticket, Shot, Pixels], None],
    ) -> None:
        self.inspector: Inspector | None = None
        self.failures: list[str] = []
        """The engine's errors since it last worked."""
        self.problem: str | None = None
        """Why it did not load."""
        self.busy_since_s: float | None = None
        self._on_shot = on_shot
        self._frames: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._closing = False
        self._thread = threading.Thread(
            target=self._run, args=[recipe, engine_for], name="detector", daemon=True
        )
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def submit(self, ticket: Ticket, frame: Pixels) -> None:
        self._frames.put((ticket, frame, time.monotonic()))

    def close(self) -> None:
        self._closing = True
        self._frames.put(None)

    def join(self, timeout_s: float) -> None:
        self._thread.join(max(0, timeout_s))

    def outlast_exit(self) -> None:
        """Has the process wait a while for the thread: to end inside torch would abort it."""
        if self.running:
            threading.Thread(
                target=self.join, args=[_EXIT_S], name="detector exit", daemon=False
            ).start()

    def _run(self, recipe: Recipe, engine_for: EngineFor) -> None:
        try:
            from ringsight.vision.inspector import Inspector

            inspector = Inspector(recipe, engine_for=engine_for)
        except Exception as error:
            self.problem = explained(error)
            return
        self.failures, self.inspector = inspector.failures, inspector
        while True:
            waiting = [self._frames.get()]
            while len(waiting) < inspector.together and not self._frames.empty():
                waiting.append(self._frames.get())
            if self._closing:
                return
            self._serve(inspector, [job for job in waiting if job and job[0].shot is None])

    def _serve(self, inspector: "Inspector", jobs: Sequence[_Job]) -> None:
        self.busy_since_s = started_s = time.monotonic()
        shots = inspector.inspect_together(
            [(frame, t.part.version.recipe.stations[t.station]) for t, frame, _ in jobs]
        )
        for (ticket, frame, queued_s), shot in zip(jobs, shots, strict=True):
            timings_ms = {
                "camera": (queued_s - ticket.triggered_s) * 1000,
                "queue": (started_s - queued_s) * 1000,
                **shot.timings_ms,
                "detector": (time.monotonic() - started_s) * 1000,
            }
            self._on_shot(ticket, replace(shot, number=ticket.number, timings_ms=timings_ms), frame)
        self.busy_since_s = None
