"""Thumbnails of the images in sight, made on threads."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ringsight.domain.errors import RingsightError
from ringsight.files.images import read_image
from ringsight.offline.review.items import Item
from ringsight.offline.review.pacing import paced
from ringsight.ui.image.scaling import shrink, to_qimage
from ringsight.ui.tasks import Task, Tasks

_KEPT = 600
_WORKERS = min(3, os.cpu_count() or 1)


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject, line_is_running: Callable[[], bool]) -> None:
        super().__init__(parent)
        self.caught_up = threading.Event()
        """Set once a screenful has been made since `clear`."""
        self._line_is_running = line_is_running
        self._tasks = Tasks(self)
        self._workers = 0
        self._lock = threading.Lock()  # Guards the four below.
        self._images: OrderedDict[Item, QImage] = OrderedDict()
        self._queue: list[Item] = []
        self._making: set[Item] = set()
        self._side_px = 0

    def get(self, item: Item) -> QImage | None:
        """None until it is made, and a null image if the file cannot be read."""
        with self._lock:
            if item in self._images:
                self._images.move_to_end(item)
            return self._images.get(item)

    def want(self, items: Sequence[Item], side_px: int) -> None:
        """Replaces what was wanted before, so that scrolling leaves no backlog."""
        with self._lock:
            self._side_px = side_px
            self._queue = [
                i for i in items[::-1] if i not in self._images and i not in self._making
            ]
        self._start()

    def clear(self) -> None:
        with self._lock:
            self._images.clear()
            self._queue.clear()
        self.caught_up.clear()

    def _start(self) -> None:
        most = 1 if self._line_is_running() else _WORKERS
        for _ in range(min(most - self._workers, len(self._queue))):
            self._workers += 1
            self._tasks.run(self._work, self._ended, self._ended, lambda _: self.arrived.emit())

    def _ended(self, _: object) -> None:
        self._workers -= 1
        self._start()
        if not self._workers:
            self.caught_up.set()

    def _work(self, task: Task) -> None:
        for _ in paced(self._make(), self._line_is_running, task.stop):
            task.report(None)

    def _make(self) -> Iterator[None]:
        while True:
            with self._lock:
                if not self._queue:
                    return
                self._making.add(item := self._queue.pop())
            image = QImage()
            try:
                pixels = read_image(item.path, item.bit_depth)
                image = to_qimage(shrink(pixels, self._side_px, self._side_px))
            except RingsightError:
                pass  # The tile says so, and the viewer gives the cause.
            finally:
                with self._lock:
                    self._making.discard(item)
                    self._images[item] = image
                    if len(self._images) > _KEPT:
                        self._images.popitem(last=False)
            yield
