"""A folder under review."""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.domain.recipe import Recipe, Station
from ringsight.domain.standard import Standard
from ringsight.files.images import decode_image, find_images
from ringsight.offline.labels import LabelReader, Sample
from ringsight.offline.review.findings import Finding, file_findings
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.results import FILES_A_STEP, CachedInspector, content_key, file_keys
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
            for start in range(0, len(self.items), FILES_A_STEP):
                batch = self.items[start : start + FILES_A_STEP]
                while waiting := [item for item in batch if not item.done]:
                    if (wanted := self.wanted) and not wanted.done:
                        waiting = [wanted]
                    self._fill(waiting, reader, inspector, cache)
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
                    (item.key,) = file_keys([path], cache)
                self.items.append(item)
                self.total += 1
            if count % _LISTED_A_STEP == 0:
                yield
        self.listed = True
        yield

    def _fill(
        self,
        items: Sequence[Item],
        reader: LabelReader,
        inspector: CachedInspector | None,
        cache: ResultCache,
    ) -> None:
        """Finishes the first item, and those after it that are quick to do."""
        paths = [item.path for item in items]
        if inspector is None or self._setup is None:
            # Without a key the viewer tells why the file cannot be read.
            for item, key in zip(items, file_keys(paths, cache), strict=False):
                self._finish(item, key, reader.sample(item.path), None)
            return
        items[0].sample = reader.sample(paths[0])  # Shown while the model loads.
        standard, station = self._setup[0].standard or Standard(), self._setup[1]
        results = inspector.results(paths)
        found = file_findings(results, standard)
        for item, result, finding in zip(items, results, found, strict=False):
            sample = reader.sample(item.path)
            bad = labelled_truth(sample, result.shot, station, standard)
            sample = sample if bad == sample.bad else replace(sample, bad=bad)
            self._finish(item, result.key, sample, finding)

    def _finish(self, item: Item, key: str, sample: Sample, finding: Finding | None) -> None:
        with self._lock:
            item.key, item.sample, item.finding, item.done = key, sample, finding, True
            self.done += 1
