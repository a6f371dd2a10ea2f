"""Logged parts under review, as the line judged them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ringsight.domain.inspection import Pixels, Verdict
from ringsight.domain.recipe import RecipeVersion
from ringsight.domain.records import PartFilter
from ringsight.files.images import read_image
from ringsight.offline.review.findings import findings
from ringsight.offline.review.items import Item, Review
from ringsight.offline.review.queue import sample_of_passes
from ringsight.store import Store


class LogReview(Review):
    """Every kept frame of some parts: those with the given keys, or the queue of a period."""

    def __init__(self, store: Store, parts: Sequence[int] | PartFilter) -> None:
        super().__init__()
        self.without_image = 0
        """How many of the parts have no image left to look at."""
        self._store = store
        self._parts = parts
        self._versions: dict[int, RecipeVersion] = {}

    def steps(self) -> Iterator[None]:
        if isinstance(self._parts, PartFilter):
            yield from self._choose(self._parts)
        assert not isinstance(self._parts, PartFilter)
        self.total, self.listed = len(self._parts), True
        for part in self._parts[self.done :]:
            self._add(part)
            self.done += 1
            yield

    def picture(self, item: Item) -> Pixels:
        return read_image(item.path)

    def _choose(self, period: PartFilter) -> Iterator[None]:
        """Every reject and error, and a sample of the passes whose images were kept."""
        rejects: list[int] = []
        passes: list[int] = []
        for row in self._store.log.rows(replace(period, verdict=None)):
            if row.verdict is not Verdict.PASS:
                rejects.append(row.id)
            elif self._store.images.of(row.id):
                passes.append(row.id)
            yield
        self._parts = sorted(rejects + sample_of_passes(passes, str), reverse=True)

    def _add(self, part: int) -> None:
        images = self._store.images.of(part)
        if not images:
            self.without_image += 1
            return
        inspection = self._store.log.part(part)
        if (version := self._versions.get(inspection.recipe_version_id)) is None:
            version = self._store.recipes.get(inspection.recipe_version_id)
            self._versions[version.id] = version
            self.classes = tuple(dict.fromkeys((*self.classes, *version.standard.classes)))
        stations = {station.name: station for station in version.recipe.stations}
        found = findings(inspection.shots, version.standard, inspection.judgement)
        for index, path in sorted(images.items()):
            shot = inspection.shots[index]
            station = stations.get(shot.station)
            frame = f" ({shot.number + 1})" if station and station.shots > 1 else ""
            item = Item(
                path,
                f"#{inspection.part_id} {shot.station}{frame}",
                # With the time, as a log that was restored or begun anew gives out old keys again.
                key=f"log {part} {index} {inspection.time.isoformat()}",
                finding=found[index],
                done=True,
                setup=(version.recipe, station) if station else None,
                part=part,
                frames=len(inspection.shots),
            )
            self.items.append(item)
