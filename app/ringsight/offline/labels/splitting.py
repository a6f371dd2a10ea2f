"""Setting images aside for validation."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ringsight.offline.labels.values import Sample

VAL_SHARE = 0.2


def split(samples: Sequence[Sample], groups: Sequence[int]) -> tuple[Sample, ...]:
    """Every sample with a split. The user's own stands if it has both `train` and `val`.

    Otherwise a fifth of each class, and of the good images, goes to `val`, in whole groups of
    near-duplicates. A class's last group stays in `train`, and `test` images stay as they are.
    """
    given = {sample.split for sample in samples}
    if "val" in given and given & {"train", None}:
        return tuple(replace(s, split=s.split or "train") for s in samples)
    kinds: dict[int, Counter[str | bool]] = defaultdict(Counter)
    for sample, group in zip(samples, groups, strict=True):
        if sample.split != "test" or given == {"test"}:
            names: set[str | bool] = {label.name for label in sample.labels}
            kinds[group].update(names or {bool(sample.bad)})
    total = sum(kinds.values(), Counter[str | bool]())
    held: Counter[str | bool] = Counter()
    chosen = set()

    def distance(counts: Counter[str | bool], among: Counter[str | bool]) -> float:
        return sum(abs(counts[kind] / total[kind] - VAL_SHARE) for kind in among)

    # The order is fixed, so that two models trained on one folder meet the same images.
    order = random.Random(0).sample(sorted(kinds), len(kinds))
    for filling_gaps in (False, True):
        for group in order:
            after = held + kinds[group]
            if group in chosen or any(after[kind] >= total[kind] for kind in kinds[group]):
                continue
            if filling_gaps:
                helps = any(not held[k] and after[k] <= total[k] / 2 for k in kinds[group])
            else:
                helps = distance(after, kinds[group]) < distance(held, kinds[group])
            if helps:
                held = after
                chosen.add(group)
    return tuple(
        sample
        if sample.split == "test" and given != {"test"}
        else replace(sample, split="val" if group in chosen else "train")
        for sample, group in zip(samples, groups, strict=True)
    )
