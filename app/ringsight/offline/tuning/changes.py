"""How two recipes differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ringsight.domain.recipe import Recipe
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Rule, Standard

Place = tuple[str, str | None, str | None]
"""A class, and for an override its station and zone."""


@dataclass(frozen=True, slots=True)
class Change:
    """A value is None where that recipe does not set it."""

    place: Place | None
    """None for a setting outside the standard."""
    key: str
    before: Any
    after: Any

    @property
    def loosens(self) -> bool:
        """Every limit is looser when larger. One that comes or goes may be either, so it counts."""
        if self.place is None:
            return False
        return self.before is None or self.after is None or self.after > self.before


def changes(before: Recipe, after: Recipe) -> list[Change]:
    """The standard's first, then every other setting under its key in the recipe file."""
    spellings: dict[str, str] = {}
    new, old = (_values(recipe, spellings) for recipe in (after, before))
    for values, recipe, other in ((old, before, new), (new, after, old)):
        # A class that only one side names has, on the other, the rule of an unnamed class.
        for place, key in list(other):
            if place and place[1:] == (None, None) and (place, key) not in values:
                values[place, key] = getattr(_standard(recipe).base_rule(place[0]), key)
    # Later overrides win, so the same ones in another order can judge differently.
    shared = {place for place, _ in old} & {place for place, _ in new}
    for values in (old, new):
        places = dict.fromkeys(p for p, _ in values if p and p in shared and any(p[1:]))
        values[None, "standard.override"] = "; ".join(" ".join(filter(None, p)) for p in places)
    keys = sorted(dict.fromkeys([*new, *old]), key=lambda key: key[0] is None)
    found = (Change(*key, old.get(key), new.get(key)) for key in keys)
    return [change for change in found if change.before != change.after]


def detects_alike(one: Recipe, other: Recipe) -> bool:
    """Whether the two find and measure the same defects in the same frames."""

    def optics(recipe: Recipe) -> list[object]:
        return [(recipe.model_of(s), s.changed(camera=None, model=None)) for s in recipe.stations]

    return optics(one) == optics(other)


def _standard(recipe: Recipe) -> Standard:
    return recipe.standard or Standard()


def _values(recipe: Recipe, spellings: dict[str, str]) -> dict[tuple[Place | None, str], Any]:
    """`spellings` keeps the first one met of each class, so that a respelling is no change."""

    def spelt(label: str) -> str:
        return spellings.setdefault(name_key(label), label)

    standard = _standard(recipe)
    values: dict[tuple[Place | None, str], Any] = {}
    for label, rule in standard.classes.items():
        values |= {((spelt(label), None, None), key): value for key, value in rule}
    for override in standard.overrides:
        place = (spelt(override.label), override.station, override.zone)
        limits = override.model_dump(include=set(Rule.model_fields), exclude_none=True)
        values |= {(place, key): value for key, value in limits.items()}
    others = recipe.model_dump(mode="json", exclude={"standard"}, exclude_none=True)
    return values | {(None, key): value for key, value in _flattened(others)}


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for number, entry in enumerate(value, 1):
                yield from _flattened(entry, f"{prefix}{key}[{number}].")
        elif value != []:
            yield prefix + key, value
