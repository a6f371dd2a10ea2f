"""The settings of the whole console, whichever recipe runs."""

from datetime import time
from typing import Self

from pydantic import Field, field_validator, model_validator

from ringsight.domain.settings import Name, Settings, name_key

SHIFT_STEP_MIN = 5
MAX_SHIFTS = 6


class Shift(Settings):
    """Lasts from `start`, in local time, until the next shift starts."""

    name: Name
    start: time

    @field_validator("start")
    @classmethod
    def _on_a_step(cls, start: time) -> time:
        if start.minute % SHIFT_STEP_MIN or start.second or start.microsecond or start.tzinfo:
            raise ValueError(f"start the shift on a multiple of {SHIFT_STEP_MIN} minutes")
        return start


class PlantSettings(Settings):
    shifts: tuple[Shift, ...] = Field(
        default_factory=lambda: (
            Shift(name="A", start=time(6)),
            Shift(name="B", start=time(14)),
            Shift(name="C", start=time(22)),
        ),
        min_length=1,
        max_length=MAX_SHIFTS,
    )
    pass_share: float = Field(default=0.02, ge=0, le=1)
    """The share of passed parts whose images are kept."""
    pass_days: int = Field(default=30, ge=1, le=36500)
    reject_days: int = Field(default=365, ge=1, le=36500)
    max_images_gb: float = Field(default=100, gt=0, le=1e6)
    min_free_gb: float = Field(default=2, ge=0, le=1e6)
    idle_lock_min: int = Field(default=10, ge=1, le=480)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len({name_key(shift.name) for shift in self.shifts}) < len(self.shifts):
            raise ValueError("two shifts have one name; rename one")
        if len({shift.start for shift in self.shifts}) < len(self.shifts):
            raise ValueError("two shifts start at the same time; change one")
        if self.pass_days > self.reject_days:
            raise ValueError("keep the images of rejects at least as long as those of passes")
        return self
