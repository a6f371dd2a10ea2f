"""The line's pace and its link to the PLC."""

from pydantic import Field

from ringsight.domain.settings import Settings


class LineSettings(Settings):
    cycle_s: float = Field(default=1.0, ge=0)


class PlcSettings(Settings):
    host: str
    port: int = Field(default=502, ge=1, le=65535)
