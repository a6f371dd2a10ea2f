"""Inspecting a logged part again, from its stored images, under its own recipe version."""

from dataclasses import dataclass, replace

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Inspection, Shot
from ringsight.domain.judging import judge
from ringsight.files.images import read_image
from ringsight.store import Store


@dataclass(frozen=True)
class Replay:
    logged: Inspection
    again: Inspection

    @property
    def agrees(self) -> bool:
        return self.again.judgement.verdict is self.logged.judgement.verdict

    @property
    def other_model(self) -> bool:
        """Whether a model of that name has other weights now."""
        pairs = zip(self.logged.shots, self.again.shots, strict=True)
        return any(a.model_hash and b.model_hash and a.model_hash != b.model_hash for a, b in pairs)


def can_replay(part: Inspection, kept: set[int]) -> bool:
    """`kept` are the shots whose images are stored. Only a lost frame may lack one."""
    shots = enumerate(part.shots)
    return bool(kept) and all(index in kept or shot.error is not None for index, shot in shots)


def replay(store: Store, key: int) -> Replay:
    """Loads the models, so it is slow. The log stays as it is."""
    from ringsight.vision.inspector import Inspector

    part, paths = store.log.part(key), store.images.of(key)
    if not can_replay(part, set(paths)):
        raise RingsightError("This part cannot be replayed, as not all of its images are kept")
    version = store.recipes.get(part.recipe_version_id)
    inspector = Inspector(version.recipe)
    stations = {station.name: station for station in version.recipe.stations}

    def again(index: int, logged: Shot) -> Shot:
        if index not in paths or logged.station not in stations:
            return logged
        shot = inspector.inspect(read_image(paths[index]), stations[logged.station])
        # A frame that came late or met a fault was not inspected, however good it looks now.
        return replace(shot, number=logged.number, error=shot.error or logged.error)

    shots = tuple(again(index, shot) for index, shot in enumerate(part.shots))
    return Replay(part, replace(part, shots=shots, judgement=judge(shots, version.standard)))
