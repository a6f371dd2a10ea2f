"""What a training run is to do. It is kept in the run's folder, so that the run can resume."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field

from ringsight.domain.architecture import Architecture
from ringsight.domain.settings import Settings
from ringsight.files.atomic import write_atomically


class Plan(Settings):
    architecture: Architecture = Architecture()
    classes: tuple[str, ...]
    window_px: int = Field(224, ge=64, le=1280, multiple_of=32)
    """The side of the square windows that the network learns from."""
    epochs: int = Field(300, ge=1)
    minutes: float | None = Field(None, gt=0)
    """A time budget. The schedule shortens to end with it."""
    batch: int = Field(16, ge=2)
    optimizer: Literal["muon", "sgd"] = "muon"
    learning_rate: float = Field(0.003, gt=0)
    first_zoom: float = Field(1.0, gt=0, le=1)
    """Early epochs see windows shrunk by this much, which is quicker. For large defects only."""
    scale_jitter: float = Field(0.3, ge=0, lt=1)
    quarter_turns: bool = False
    no_flips: bool = False
    joined: bool = False
    """Windows are trained on side by side, for a line whose windows are larger."""
    start_weights: str | None = None
    """A safetensors file in the run's folder, to fine-tune. Layers of another shape start anew."""
    seed: int = 0

    def save(self, run: Path) -> None:
        write_atomically(run / "plan.json", self.model_dump_json(indent=2).encode())

    @classmethod
    def load(cls, run: Path) -> Self:
        return cls.model_validate_json((run / "plan.json").read_bytes())
