"""The line's pace, its alarm limits and its link to the PLC."""

from typing import Self

from pydantic import Field, model_validator

from ringsight.domain.settings import Name, Settings

BLOCK_REGISTERS = 40
"""The size of each of the two blocks of the register map."""


class LineSettings(Settings):
    cycle_s: float = Field(default=1.0, ge=0)
    """The pace of the timer, or of the simulated PLC."""
    deadline_s: float = Field(default=30.0, gt=0)
    """From a trigger until its frame is inspected."""
    frame_timeout_s: float = Field(default=3.0, gt=0)
    """From a trigger until its frame arrives."""
    part_timeout_s: float = Field(default=120.0, gt=0)
    """From one trigger of a part to its next, after which it counts as taken off."""
    group_s: float = Field(default=0.3, gt=0)
    """With camera triggers and no PLC: the time in which all frames of one part arrive."""
    queue_frames: int = Field(default=16, ge=8, le=256)
    rejects_in_a_row: int = Field(default=5, ge=1)
    min_yield: float = Field(default=0.8, ge=0, le=1)
    yield_parts: int = Field(default=100, ge=10, le=500)


class PlcSettings(Settings):
    simulated: bool = False
    """Runs a simulated PLC on this computer, and sets aside `host` and `port`."""
    host: Name | None = None
    port: int = Field(default=502, ge=1, le=65535)
    unit: int = Field(default=1, ge=0, le=255)
    read_address: int = Field(default=0, ge=0, le=65536 - BLOCK_REGISTERS)
    write_address: int = Field(default=100, ge=0, le=65536 - BLOCK_REGISTERS)
    low_word_first: bool = False
    poll_ms: float = Field(default=10, ge=1, le=1000)
    timeout_s: float = Field(default=1.0, gt=0, le=30)
    heartbeat_timeout_s: float = Field(default=3.0, gt=0)

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.host is None and not self.simulated:
            raise ValueError("give the PLC's host, or set simulated = true")
        if abs(self.read_address - self.write_address) < BLOCK_REGISTERS:
            raise ValueError(f"set read_address and write_address {BLOCK_REGISTERS} or more apart")
        return self
