"""What preparing a run leaves for finishing it."""

from typing import Self

from ringsight.domain.manifest import Manifest
from ringsight.domain.recipe import Station
from ringsight.domain.settings import Settings
from ringsight.files.atomic import write_atomically
from ringsight.offline.labels import Sample
from ringsight.offline.training.runs import Run

Seen = tuple[Sample, Station]
"""A labelled image and the station that took it."""


class Draft(Settings):
    manifest: Manifest
    train: list[Seen]
    val: list[Seen]

    def save(self, run: Run) -> None:
        write_atomically(
            run.folder / "draft.json", self.model_dump_json(exclude_none=True).encode()
        )

    @classmethod
    def load(cls, run: Run) -> Self:
        return cls.model_validate_json((run.folder / "draft.json").read_bytes())
