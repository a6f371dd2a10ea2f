"""Watching one camera, to aim and focus it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from ringsight.devices.cameras import Exposure, make_camera
from ringsight.domain.cameras import CameraSource, is_simulated
from ringsight.domain.inspection import Pixels
from ringsight.line.camera_worker import CameraWorker, Request

_LIVE_S = 0.1
_REPLAY_S = 0.7


@dataclass(frozen=True, slots=True, eq=False)
class Glimpse:
    number: int = 0
    """Changes with every frame and every problem."""
    frame: Pixels | None = None
    problem: str | None = None


class LiveView:
    """Triggers the camera by software on its own threads, and keeps trying one that is lost."""

    def __init__(
        self,
        source: CameraSource,
        bit_depth: int | None = None,
        on_closed: Callable[[], None] | None = None,
    ) -> None:
        self._latest = Glimpse()
        self._on_closed = on_closed
        self._answered = threading.Event()
        self._closing = threading.Event()
        self._worker = CameraWorker(lambda: make_camera(source, bit_depth, trial=True))
        pause_s = _REPLAY_S if is_simulated(source) else _LIVE_S
        self._thread = threading.Thread(target=self._run, args=[pause_s], name="view", daemon=True)
        self._thread.start()

    def latest(self) -> Glimpse:
        return self._latest

    def close(self) -> None:
        """Waits two seconds at most."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._answered.set()
        self._worker.close()
        self._worker.join(2)
        self._thread.join()
        if self._on_closed:
            self._on_closed()

    def _run(self, pause_s: float) -> None:
        while not self._closing.is_set():
            exposure = Exposure(part_id=self._latest.number + 1)
            self._worker.request(Request(exposure, lambda: None, self._show))
            self._answered.wait()
            self._answered.clear()
            self._closing.wait(pause_s)

    def _show(self, frame: Pixels | str) -> None:
        number = self._latest.number + 1
        self._latest = (
            Glimpse(number, None, frame) if isinstance(frame, str) else Glimpse(number, frame)
        )
        self._answered.set()
