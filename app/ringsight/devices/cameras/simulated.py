"""A camera that draws the part in front of it."""

import numpy as np

from ringsight.devices.cameras.camera import Camera, Exposure
from ringsight.devices.render import make_renderer
from ringsight.domain.cameras import SimulatedSource
from ringsight.domain.inspection import Pixels, Verdict

_BATCH = 10
"""Every so many parts hold their share of bad ones, so that even a short run shows some."""


class SimulatedCamera(Camera):
    """The part's ID alone decides whether it is bad and which station sees the defect."""

    def __init__(self, source: SimulatedSource, place: int, stations: int) -> None:
        self._source = source
        self._place = place
        self._stations = stations

    def open(self) -> None:
        self._renderer = make_renderer(self._source.part, self._source.surface, *self._source.size)

    def shows_defect(self, exposure: Exposure) -> bool:
        batch, index = divmod(exposure.part_id, _BATCH)
        jitter, where = np.random.default_rng(exposure.part_id).random(2)
        luck = (np.random.default_rng(batch).permutation(_BATCH)[index] + jitter) / _BATCH
        is_here = int(where * self._stations) == self._place and exposure.number == 0
        is_bad = (
            exposure.master is Verdict.FAIL if exposure.master else luck < self._source.bad_share
        )
        return bool(is_bad and is_here)

    def grab(self, exposure: Exposure) -> Pixels:
        key = (self._source.seed, exposure.part_id, self._place, exposure.number)
        seed = int(np.random.SeedSequence(key).generate_state(1)[0])
        return self._renderer.render(seed, bad=self.shows_defect(exposure)).image
