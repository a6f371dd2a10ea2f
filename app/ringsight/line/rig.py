"""The cameras and the detector of the recipe in force, and the change to another."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from weakref import WeakSet

from ringsight.devices.cameras import Camera, make_camera
from ringsight.domain.cameras import FolderSource, is_simulated, is_wired
from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels, Shot
from ringsight.domain.recipe import Recipe, RecipeVersion
from ringsight.line.alarms import Key
from ringsight.line.camera_worker import CameraWorker
from ringsight.line.detector import Detector, EngineFor
from ringsight.line.snapshot import AlarmKind, Link
from ringsight.line.tracker import Ticket
from ringsight.vision.engines.engine import Engine
from ringsight.vision.models import Model

CameraFor = Callable[[Recipe, int], Camera]
_MAX_FAILURES = 3
_THIS_COMPUTER = ("127.0.0.1", "localhost")


def station_camera(recipe: Recipe, index: int) -> Camera:
    station = recipe.stations[index]
    if station.camera is None:
        raise RingsightError("It has no camera")
    peers = list(recipe.stations)
    if isinstance(station.camera, FolderSource):
        peers = [peer for peer in peers if peer.camera == station.camera]
    return make_camera(station.camera, station.bit_depth, peers.index(station), len(peers))


def simulated(recipe: Recipe) -> bool:
    cameras = any(is_simulated(station.camera) for station in recipe.stations)
    return cameras or (recipe.plc is not None and recipe.plc.simulated)


def drives_a_machine(recipe: Recipe) -> bool:
    """Whether its PLC is on another computer. The simulator serves only this one."""
    plc = recipe.plc
    return plc is not None and not plc.simulated and str(plc.host).lower() not in _THIS_COMPUTER


def listens(recipe: Recipe) -> bool:
    """Whether the cameras' own trigger inputs set the pace."""
    return recipe.plc is None and any(is_wired(station.camera) for station in recipe.stations)


def _check(recipe: Recipe) -> None:
    for station in recipe.stations:
        if station.camera is None:
            raise RingsightError(f"Station {station.name!r} has no camera; add [station.camera]")
        if listens(recipe) and not is_wired(station.camera):
            raise RingsightError(
                f"Without a PLC, all cameras or none are triggered by wire; {station.name!r} is not"
            )


def _wiring(recipe: Recipe) -> object:
    return listens(recipe), [(station.camera, station.bit_depth) for station in recipe.stations]


class Rig:
    """The line thread owns it. Both callbacks come on other threads."""

    def __init__(
        self,
        version: RecipeVersion,
        engine_for: EngineFor,
        camera_for: CameraFor,
        models_used: Callable[[int], set[str]],
        on_shot: Callable[[Ticket, Shot, Pixels], None],
        on_wire: Callable[[int, Pixels | str], None],
    ) -> None:
        self.version = version
        self.cameras: list[CameraWorker] = []
        self.next: tuple[RecipeVersion, Detector] | None = None
        self.breakdown: str | None = None
        """Why the detector is being loaded again."""
        self._engine_for = engine_for
        self._camera_for = camera_for
        self._models_used = models_used
        self._on_shot = on_shot
        self._on_wire = on_wire
        self._retired: list[CameraWorker | Detector] = []
        self._hung: WeakSet[Detector] = WeakSet()
        self.detector = self._load(version)
        self.open_cameras()

    @property
    def loading(self) -> bool:
        detector = self.detector.inspector is None and self.detector.problem is None
        return detector or any(camera.link is Link.CONNECTING for camera in self.cameras)

    @property
    def next_is_loaded(self) -> bool:
        return self.next is not None and self.next[1].inspector is not None

    def faults(self) -> Iterator[tuple[Key, str]]:
        if self.detector.problem:
            yield (AlarmKind.RECIPE, None), self.detector.problem
        if self.breakdown:
            yield (AlarmKind.DETECTOR, None), self.breakdown
        for station, camera in zip(self.version.recipe.stations, self.cameras, strict=False):
            if camera.link is Link.LOST and station.camera:
                yield (AlarmKind.CAMERA, station.name), f"{station.name}: {camera.problem}"

    def supervise(self, now_s: float) -> str | None:
        """Replaces what hangs or keeps failing. If that is the detector, it says why."""
        line = self.version.recipe.line
        if self.detector.inspector is not None:
            self.breakdown = None
        for index, camera in enumerate(self.cameras):
            since_s = camera.busy_since_s
            if since_s and now_s - since_s > line.deadline_s + 2 * line.frame_timeout_s + 1:
                self._retire(camera)
                self.cameras[index] = self._open(index, [], "The camera stopped answering")
        if (since_s := self.detector.busy_since_s) and now_s - since_s > line.deadline_s:
            self.breakdown = "The detector stopped answering"
            self._hung.add(self.detector)
        elif len(failures := self.detector.failures[:]) >= _MAX_FAILURES:
            self.breakdown = f"The detector keeps failing: {failures[-1]}"
        else:
            return None
        self.reload()
        return self.breakdown

    def reload(self) -> None:
        self._retire(self.detector)
        self.detector = self._load(self.version)

    def prepare(self, version: RecipeVersion) -> None:
        """A new standard holds at once for parts that come in. Anything else waits for `swap`."""
        self.discard_next()
        old, new = self.version.recipe, version.recipe
        same = (old.model, old.stations, old.plc) == (new.model, new.stations, new.plc)
        # Releasing a recipe unchanged is the way to load a model that was replaced on the disk.
        if same and not self.detector.problem and (old != new or version.id == self.version.id):
            self.version = version
        else:
            self.next = (version, self._load(version))

    def discard_next(self) -> None:
        if self.next:
            self._retire(self.next[1])
        self.next = None

    def swap(self) -> None:
        """Call it only when no part is on the machine."""
        assert self.next is not None
        old = self.version.recipe
        self._retire(self.detector)
        (self.version, self.detector), self.next = self.next, None
        if self.cameras and _wiring(old) != _wiring(self.version.recipe):
            self.release_cameras()
            self.open_cameras()

    def open_cameras(self) -> None:
        closing = [worker for worker in self._retired if isinstance(worker, CameraWorker)]
        self.cameras = [self._open(i, closing) for i in range(len(self.version.recipe.stations))]

    def release_cameras(self) -> None:
        for camera in self.cameras:
            self._retire(camera)
        self.cameras = []

    def close(self, timeout_s: float) -> None:
        self.release_cameras()
        self.discard_next()
        self._retire(self.detector)
        until_s = time.monotonic() + timeout_s
        for worker in self._retired:
            worker.join(until_s - time.monotonic())
            if isinstance(worker, Detector) and worker not in self._hung:
                worker.outlast_exit()

    def _load(self, version: RecipeVersion) -> Detector:
        def checked(model: Model) -> Engine:
            _check(version.recipe)
            if (used := self._models_used(version.id)) and model.hash not in used:
                raise RingsightError(
                    f"The model {model.folder.name!r} has changed since this recipe version last "
                    "ran, so its scores may let bad parts pass"
                )
            return self._engine_for(model)

        return Detector(version.recipe, checked, self._on_shot)

    def _open(self, index: int, after: list[CameraWorker], problem: str = "") -> CameraWorker:
        recipe = self.version.recipe
        on_wire = partial(self._on_wire, index) if listens(recipe) else None
        return CameraWorker(partial(self._camera_for, recipe, index), on_wire, after, problem)

    def _retire(self, worker: CameraWorker | Detector) -> None:
        worker.close()
        self._retired = [*(old for old in self._retired if old.running), worker]
