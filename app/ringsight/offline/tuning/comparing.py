"""The released standard and a draft, side by side on the same parts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ringsight.domain.standard import Standard
from ringsight.offline.tuning.evidence import Evidence, Outcome, what_if


@dataclass(frozen=True, eq=False)
class Comparison:
    """The arrays list parts by their number in the evidence."""

    before: Outcome
    after: Outcome
    flipped: NDArray[np.intp]
    """Whose verdict changes. The changes for the worse come first, new escapes leading."""
    now_passing: int
    escapes: NDArray[np.intp]
    false_rejects: NDArray[np.intp]

    @classmethod
    def of(cls, old: Evidence, before: Outcome, new: Evidence, draft: Standard) -> Self:
        """`old` and `new` hold the same parts. They differ only if the model or a view does."""
        after = what_if(new, draft)
        passes = new.inspected & ~after.fails
        flipped = np.flatnonzero((before.fails != after.fails) | (old.inspected != new.inspected))
        harmless = np.where(passes, new.good, new.bad)[flipped]
        order = np.lexsort((~(new.bad | new.good)[flipped], ~passes[flipped], harmless))
        return cls(
            before,
            after,
            flipped[order],
            int(passes[flipped].sum()),
            np.flatnonzero(new.bad & passes),
            np.flatnonzero(new.good & after.fails),
        )
