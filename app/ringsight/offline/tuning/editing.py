"""Changing one limit of a standard, or a recipe's model."""

from ringsight.domain.recipe import Recipe
from ringsight.domain.settings import name_key
from ringsight.domain.standard import Override, Rule, Standard
from ringsight.offline.tuning.changes import Place
from ringsight.vision.models import open_model, recipe_for_model


def classes_of(recipe: Recipe) -> list[str]:
    """Every class that the recipe's models can report. It reads their folders."""
    references = dict.fromkeys(recipe.model_of(station) for station in recipe.stations)
    labels = (label for model in references for label in open_model(model).manifest.classes)
    return list({name_key(label): label for label in labels}.values())


def place_of(override: Override) -> Place:
    return override.label, override.station, override.zone


def own_limits(standard: Standard, place: Place) -> dict[str, float]:
    """The limits set at this very place: all of a class's, or those that its override replaces."""
    if place[1:] == (None, None):
        return standard.base_rule(place[0]).model_dump()
    limits: dict[str, float] = {}
    for override in standard.overrides:
        if _same(place_of(override), place):
            limits |= override.model_dump(include=set(Rule.model_fields), exclude_none=True)
    return limits


def rule_at(standard: Standard, place: Place) -> Rule:
    return standard.rule(place[0], place[1] or "", place[2])[0]


def with_limit(standard: Standard, place: Place, key: str, value: float | None) -> Standard:
    """At an override, None goes back to the class's own limit."""
    label = place[0]
    if place[1:] == (None, None):
        return standard.with_rule(label, standard.base_rule(label).changed(**{key: value}))
    overrides = (
        override.changed(**{key: value}) if _same(place_of(override), place) else override
        for override in with_override(standard, place).overrides
    )
    return standard.changed(overrides=tuple(overrides))


def with_override(standard: Standard, place: Place) -> Standard:
    """Adds one that sets nothing yet. As later ones win, it goes before any narrower one."""
    overrides = list(standard.overrides)
    if any(_same(place_of(override), place) for override in overrides):
        return standard
    added = Override(label=place[0], station=place[1], zone=place[2])
    narrower = (n for n, o in enumerate(overrides) if added.holds(o.label, o.station or "", o.zone))
    overrides.insert(next(narrower, len(overrides)), added)
    return standard.changed(overrides=tuple(overrides))


def without_override(standard: Standard, place: Place) -> Standard:
    kept = (override for override in standard.overrides if not _same(place_of(override), place))
    return standard.changed(overrides=tuple(kept))


def with_model(recipe: Recipe, reference: str) -> Recipe:
    """The recipe on another model, at each station that names none of its own.

    Sizes, counts and overrides are the customer's, and stay. A score means something only for the
    model it was chosen on, so each class takes the new model's.
    """
    model = recipe_for_model(reference)
    old, offered = recipe.standard or Standard(), model.standard or Standard()
    bare = recipe.changed(model=model.model, standard=None)
    named = {name_key(label) for label in old.classes}
    renewed = {name_key(label) for label in offered.classes}
    rules = {}
    for label in classes_of(bare):
        rule = (old if name_key(label) in named else offered).base_rule(label)
        if name_key(label) in renewed:
            rule = rule.changed(score=offered.base_rule(label).score)
        rules[label] = rule
    keys = {name_key(label) for label in rules}
    overrides = tuple(override for override in old.overrides if name_key(override.label) in keys)
    return bare.changed(standard=Standard(classes=rules, overrides=overrides))


def _same(one: Place, other: Place) -> bool:
    return all(name_key(a or "") == name_key(b or "") for a, b in zip(one, other, strict=True))
