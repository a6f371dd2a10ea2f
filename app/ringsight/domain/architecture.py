"""Which network a model uses."""

from typing import Any, Literal, Self

from pydantic import model_validator

from ringsight.domain.settings import Settings

BLOCKS = {"ddc": ("dsc", "dbb", "cma"), "crd": ("caa", "rafpn", "dbl"), "imported": ()}


class Architecture(Settings):
    """`ddc` without its three blocks is stock YOLOv8, and `crd` without its three is YOLOv5u."""

    family: Literal["ddc", "crd", "imported"] = "ddc"
    scale: Literal["n", "s"] = "n"
    without: tuple[str, ...] = ()
    layers: dict[str, Any] | None = None
    """Ultralytics' own description of an imported network."""

    @model_validator(mode="after")
    def _blocks_exist(self) -> Self:
        if unknown := set(self.without) - set(BLOCKS[self.family]):
            known = ", ".join(BLOCKS[self.family])
            raise ValueError(f"{self.family} has no block {min(unknown)!r}; its blocks are {known}")
        if (self.family == "imported") != (self.layers is not None):
            raise ValueError("an imported network, and no other, lists its layers")
        return self

    @property
    def blocks(self) -> frozenset[str]:
        return frozenset(BLOCKS[self.family]) - set(self.without)

    @property
    def title(self) -> str:
        if self.family == "imported":
            return "Imported YOLO"
        if not self.blocks:
            return {"ddc": "YOLOv8{}", "crd": "YOLOv5{}u"}[self.family].format(self.scale)
        name = {"ddc": "Yolov8{}-DDC", "crd": "CRD-YOLO-{}"}[self.family].format(self.scale)
        return name + "".join(f" −{block.upper()}" for block in self.without)
