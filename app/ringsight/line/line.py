"""The line, as the window and the commands hold it."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from ringsight.domain.cameras import CameraSource
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Verdict
from ringsight.domain.recipe import RecipeVersion
from ringsight.line.detector import EngineFor
from ringsight.line.live_view import LiveView
from ringsight.line.rig import CameraFor, station_camera
from ringsight.line.runner import Runner
from ringsight.line.snapshot import LineState, LoggedPart, Mode, Snapshot
from ringsight.store import Store
from ringsight.vision.engines.choosing import open_engine


class Line:
    """Loads its models and opens its cameras in the background, and begins stopped.

    Any thread may call any method, and only `close` waits. `on_part` is called on the recorder's
    thread, once the part is in the log, and again should its PASS be withdrawn. With `part_limit`,
    it takes exactly so many parts.
    """

    def __init__(
        self,
        version: RecipeVersion,
        store: Store,
        *,
        on_part: Callable[[LoggedPart], None] | None = None,
        part_limit: int | None = None,
        engine_for: EngineFor = open_engine,
        camera_for: CameraFor = station_camera,
    ) -> None:
        self._runner = Runner(version, store, on_part, part_limit, engine_for, camera_for)
        self._post = self._runner.post
        self._views = 0
        self._thread = threading.Thread(target=self._runner.run, name="line", daemon=True)
        self._thread.start()

    def snapshot(self) -> Snapshot:
        return self._runner.snapshot

    def start(self) -> None:
        """The line runs as soon as, and whenever, nothing holds it."""
        self._post(self._runner.start)

    def stop(self) -> None:
        """Takes no new part. Those on the machine run out."""
        self._post(self._runner.stop)

    def close(self) -> None:
        """Parts that are still on the machine are logged as ERROR. The store stays open."""
        self._post(self._runner.close)
        self._thread.join()

    def apply(self, version: RecipeVersion) -> None:
        """Takes effect between parts. If its models do not load, the old version stays."""
        self._post(partial(self._runner.changeover.apply, version))

    def acknowledge(self, alarm_id: int | None = None) -> None:
        """One alarm, or all."""
        self._post(partial(self._runner.board.acknowledge, alarm_id))

    def set_mode(self, mode: Mode) -> None:
        """The line is in manual if either this or the PLC's selector says so."""
        self._post(partial(setattr, self._runner, "mode", mode))

    def inspect_once(self, station: int) -> None:
        """One frame of the station at this index, if the line is in manual or stopped."""
        self._post(partial(self._runner.inspect_once, station))

    def set_lot(self, lot: str) -> None:
        """For the parts that come in from now on. It outlasts a restart."""
        self._post(partial(self._runner.set_lot, lot.strip()))

    def start_challenge(self, expected: Sequence[Verdict]) -> None:
        """The next parts to come in are masters, which should get these verdicts."""
        if not expected or Verdict.ERROR in expected:
            raise RingsightError("Name one master or more, each as PASS or FAIL")
        self._post(partial(self._runner.challenges.begin, tuple(map(Verdict, expected))))

    def cancel_challenge(self) -> None:
        self._post(self._runner.challenges.cancel)

    def watch(self, source: CameraSource, bit_depth: int | None = None) -> LiveView:
        """A camera has one user at a time, so the line lets go of its own until the view closes."""
        snapshot = self.snapshot()
        if snapshot.started or snapshot.state is LineState.STOPPING:
            raise RingsightError("Stop the line to see a camera live")
        self._post(partial(self._count_views, 1))
        return LiveView(source, bit_depth, partial(self._post, partial(self._count_views, -1)))

    def _count_views(self, change: int) -> None:
        """On the line thread."""
        self._views += change
        self._runner.rig.release_cameras()
        if not self._views:
            self._runner.rig.open_cameras()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
