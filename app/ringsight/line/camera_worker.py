"""One station's camera, on a thread that keeps it open."""

import queue
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ringsight.devices.cameras import Camera, CameraLost, Exposure
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.line.snapshot import Link

_IDLE_S = 0.2
_RETRY_S = (0.1, 2.0)


@dataclass(frozen=True, slots=True)
class Request:
    exposure: Exposure
    on_armed: Callable[[], None]
    on_frame: Callable[[Pixels | str], None]
    """Gets the frame, or why there is none."""


def explained(error: Exception) -> str:
    return str(error) if isinstance(error, RingsightError) else f"{type(error).__name__}: {error}"


def no_frame_within(timeout_s: float) -> str:
    return f"No frame came within {timeout_s:g} s of the trigger"


class CameraWorker:
    """Answers every request once. A lost camera is opened again, with a fresh handle.

    With `on_wire`, it also hands over each frame that the camera's own input triggers.
    It opens its camera only after those in `after`, which may hold the same one, have closed.
    """

    def __init__(
        self,
        make: Callable[[], Camera],
        on_wire: Callable[[Pixels | str], None] | None = None,
        after: Sequence["CameraWorker"] = (),
        problem: str = "",
    ) -> None:
        self.link = Link.LOST if problem else Link.CONNECTING
        self.problem = problem
        self.busy_since_s: float | None = None
        self._make = make
        self._on_wire = on_wire
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[after], name="camera", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def request(self, request: Request) -> None:
        self._requests.put(request)

    def close(self) -> None:
        self._closing.set()
        self._requests.put(None)

    def join(self, timeout_s: float) -> None:
        self._thread.join(max(0, timeout_s))

    def _run(self, after: Sequence["CameraWorker"]) -> None:
        for worker in after:
            worker.join(2)
        retry_s = _RETRY_S[0]
        while not self._closing.is_set():
            camera = None
            try:
                camera = self._make()
                camera.open()
                self.link, retry_s = Link.OK, _RETRY_S[0]
                self._serve(camera)
            except Exception as error:
                self._lose(explained(error))
            finally:
                if camera is not None:
                    camera.close()
                self.busy_since_s = None
            self._refuse_for(retry_s)
            retry_s = min(retry_s * 2, _RETRY_S[1])

    def _lose(self, problem: str) -> None:
        self.problem, self.link = problem, Link.LOST

    def _refuse_for(self, duration_s: float) -> None:
        until_s = time.monotonic() + duration_s
        while not self._closing.is_set() and (left_s := until_s - time.monotonic()) > 0:
            if request := self._next(left_s):
                request.on_frame(self.problem)

    def _next(self, timeout_s: float) -> Request | None:
        try:
            return self._requests.get(timeout=timeout_s)
        except queue.Empty:
            return None

    def _serve(self, camera: Camera) -> None:
        listening = Exposure(timeout_s=_IDLE_S, by_wire=True)
        while not self._closing.is_set():
            request = self._next(0 if self._on_wire else _IDLE_S)
            self.busy_since_s = time.monotonic()
            if request:
                self._answer(camera, request)
                if self._on_wire:
                    camera.arm(listening)
            elif self._on_wire:
                frame = _grab(camera, listening)
                if frame is not None:
                    self._on_wire(frame)
            else:
                camera.check()
            self.busy_since_s = None

    def _answer(self, camera: Camera, request: Request) -> None:
        exposure = request.exposure
        try:
            camera.arm(exposure)
            request.on_armed()
            frame = _grab(camera, exposure)
            if frame is None:
                # The frame may yet come. A fresh handle keeps it from going to the next part.
                raise CameraLost(no_frame_within(exposure.timeout_s))
        except Exception as error:
            self._lose(explained(error))
            request.on_frame(self.problem)
            raise
        request.on_frame(frame)


def _grab(camera: Camera, exposure: Exposure) -> Pixels | str | None:
    try:
        return camera.grab(exposure)
    except CameraLost:
        raise
    except RingsightError as error:
        return str(error)
