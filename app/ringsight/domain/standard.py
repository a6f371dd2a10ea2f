"""The defect standard: which detections reject a part."""

from typing import Self

from pydantic import Field, model_validator

from ringsight.domain.inspection import SCORE_FLOOR
from ringsight.domain.settings import Name, Settings, name_key


class Rule(Settings):
    """A detection counts when it reaches `score` and exceeds every size that is not zero.

    A part is rejected when more than `allowed` detections count, over all its frames.
    """

    score: float = Field(default=0.25, ge=SCORE_FLOOR, le=1)
    length_mm: float = Field(default=0, ge=0)
    width_mm: float = Field(default=0, ge=0)
    area_mm2: float = Field(default=0, ge=0)
    allowed: int = Field(default=0, ge=0)


UNNAMED = Rule(score=SCORE_FLOOR)
"""The rule of a class that the standard does not name: every detection rejects."""


class Override(Settings):
    """Replaces some of a class's limits at a station, in a zone, or both.

    One that sets `allowed` counts its detections apart from the rest of the class.
    """

    label: Name = Field(alias="class")
    station: Name | None = None
    zone: Name | None = None
    score: float | None = Field(default=None, ge=SCORE_FLOOR, le=1)
    length_mm: float | None = Field(default=None, ge=0)
    width_mm: float | None = Field(default=None, ge=0)
    area_mm2: float | None = Field(default=None, ge=0)
    allowed: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if self.station is None and self.zone is None:
            raise ValueError("name the station or the zone where this override holds")
        return self

    def holds(self, label: str, station: str, zone: str | None) -> bool:
        pairs = ((self.label, label), (self.station, station), (self.zone, zone or ""))
        return all(mine is None or name_key(mine) == name_key(given) for mine, given in pairs)


class Standard(Settings):
    classes: dict[Name, Rule] = Field(default_factory=dict)
    overrides: tuple[Override, ...] = Field(default=(), alias="override")
    """Later ones win where several hold."""

    @model_validator(mode="after")
    def _one_rule_a_class(self) -> Self:
        keys = [name_key(label) for label in self.classes]
        if twice := [label for label in self.classes if keys.count(name_key(label)) > 1]:
            raise ValueError(f"{twice[0]!r} and {twice[1]!r} are one class; keep one of them")
        return self

    def base_rule(self, label: str) -> Rule:
        key = name_key(label)
        return next((r for name, r in self.classes.items() if name_key(name) == key), UNNAMED)

    def rule(self, label: str, station: str, zone: str | None) -> tuple[Rule, int | None]:
        """The rule in force at a place, and the index of the override that counts there, if any."""
        rule, counter = self.base_rule(label), None
        for index, override in enumerate(self.overrides):
            if override.holds(label, station, zone):
                limits = override.model_dump(include=set(Rule.model_fields), exclude_none=True)
                rule = rule.model_copy(update=limits)
                counter = index if "allowed" in limits else counter
        return rule, counter

    def with_rule(self, label: str, rule: Rule) -> Self:
        name = next((name for name in self.classes if name_key(name) == name_key(label)), label)
        return self.changed(classes=self.classes | {name: rule})
