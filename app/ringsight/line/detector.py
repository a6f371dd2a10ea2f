"""The thread that inspects frames, one at a time."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from ringsight.domain.inspection import Pixels, Shot
from ringsight.domain.recipe import Recipe, Station
from ringsight.line.camera_worker import explained
from ringsight.line.tracker import Ticket
from ringsight.vision.models import Model


class Inspecting(Protocol):
    @property
    def engine_name(self) -> str: ...

    def inspect(self, pixels: Pixels, station: Station) -> Shot: ...

    def model_of(self, station: Station) -> Model: ...


def load_inspector(recipe: Recipe) -> Inspecting:
    from ringsight.vision.inspector import Inspector

    return Inspector(recipe)


class Detector:
    """Loads the recipe's models on its own thread, and then serves until it is closed.

    The line bounds the queue, by refusing triggers. A detector that hangs cannot be interrupted:
    it is closed, left behind and replaced.
    """

    def __init__(
        self,
        recipe: Recipe,
        inspector_for: Callable[[Recipe], Inspecting],
        on_shot: Callable[[Ticket, Shot, Pixels], None],
    ) -> None:
        self.inspector: Inspecting | None = None
        self.problem: str | None = None
        """Why it did not load."""
        self.busy_since_s: float | None = None
        self._on_shot = on_shot
        self._frames: queue.SimpleQueue[tuple[Ticket, Pixels, float] | None] = queue.SimpleQueue()
        self._closing = False
        self._thread = threading.Thread(
            target=self._run, args=[recipe, inspector_for], name="detector", daemon=True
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

    def _run(self, recipe: Recipe, inspector_for: Callable[[Recipe], Inspecting]) -> None:
        try:
            self.inspector = inspector = inspector_for(recipe)
        except Exception as error:
            self.problem = explained(error)
            return
        while (job := self._frames.get()) and not self._closing:
            ticket, frame, queued_s = job
            if ticket.shot is not None:
                continue
            self.busy_since_s = started_s = time.monotonic()
            try:
                shot = inspector.inspect(frame, ticket.part.version.recipe.stations[ticket.station])
            except Exception as error:
                shot = ticket.failed(explained(error))
            self.busy_since_s = None
            timings_ms = {
                "camera": (queued_s - ticket.triggered_s) * 1000,
                "queue": (started_s - queued_s) * 1000,
                **shot.timings_ms,
                "detector": (time.monotonic() - started_s) * 1000,
            }
            self._on_shot(ticket, replace(shot, number=ticket.number, timings_ms=timings_ms), frame)
