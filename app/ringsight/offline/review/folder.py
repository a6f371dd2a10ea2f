"""A folder under review."""

import threading
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.judging import judge
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Standard
from ringsight.files.images import decode_image, find_images
from ringsight.offline.labels import LabelReader
from ringsight.offline.review.findings import findings
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.results import CachedInspector, content_key, file_key
from ringsight.offline.tuning.truths import labelled_truth
from ringsight.store.reviews import ResultCache

MAX_IMAGES = 250_000
_LISTED_A_STEP = 200


class FolderReview(Review):
    """Only reads the folder. With no `setup` there are no results, and labels can still be made.

    `corrected` are the paths that corrections name. Those are read first, so that the user's
    earlier work shows long before the results have filled in.
    """

    def __init__(
        self,
        folder: Path,
        setup: tuple[Recipe, Station] | None,
        corrected: Collection[str] = (),
    ) -> None:
        super().__init__()
        self.folder = folder.absolute()
        self._setup = setup
        self._corrected = corrected
        self._lock = threading.Lock()  # An item's key and finding must be of the same content.

    def steps(self) -> Iterator[None]:
        with closing(ResultCache()) as cache:
            if not self.listed:
                yield from self._list(cache)
            inspector = None
            if self._setup is not None:
                inspector = CachedInspector(*self._setup, cache)
                self.classes = inspector.model.manifest.classes
            reader = LabelReader(root=self.folder)
            for item in self.items:
                while not item.done:
                    wanted = self.wanted
                    self._fill(
                        wanted if wanted and not wanted.done else item, reader, inspector, cache
                    )
                    yield

    def picture(self, item: Item) -> Pixels:
        try:
            content = item.path.read_bytes()
        except OSError as error:
            raise RingsightError(f"Cannot read the file: {error.strerror}") from error
        key = content_key(content)
        with self._lock:
            if item.key != key and item.done:  # The file was replaced: its result is another's.
                item.finding, item.done = None, False
                self.done -= 1
            item.key = key
        return decode_image(content, item.bit_depth)

    def _list(self, cache: ResultCache) -> Iterator[None]:
        known = {item.path for item in self.items}
        skip = len(self.folder.parts)
        for count, path in enumerate(find_images(self.folder), 1):
            if count > MAX_IMAGES:
                raise RingsightError(
                    f"{self.folder} holds more than {MAX_IMAGES:,} images. Open a sub-folder"
                )
            if not known or path not in known:
                item = Item(path, "/".join(path.parts[skip:]), setup=self._setup)
                if str(path) in self._corrected:
                    with suppress(OSError):
                        item.key = file_key(path, cache)
                self.items.append(item)
                self.total += 1
            if count % _LISTED_A_STEP == 0:
                yield
        self.listed = True
        yield

    def _fill(
        self, item: Item, reader: LabelReader, inspector: CachedInspector | None, cache: ResultCache
    ) -> None:
        item.sample = sample = reader.sample(item.path)  # Shown while the model loads.
        key, finding = "", None
        if inspector is not None and self._setup is not None:
            result = inspector.result(item.path)
            standard, station = self._setup[0].standard or Standard(), self._setup[1]
            bad = labelled_truth(sample, result.shot, station, standard)
            sample = sample if bad == sample.bad else replace(sample, bad=bad)
            (finding,) = findings([result.shot], standard, judge([result.shot], standard))
            key = result.key
        else:
            with suppress(OSError):  # The viewer tells why the file cannot be read.
                key = file_key(item.path, cache)
        with self._lock:
            item.key, item.sample, item.finding, item.done = key, sample, finding, True
            self.done += 1
