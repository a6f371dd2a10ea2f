"""Yolov8s-DDC and CRD-YOLO, built by swapping layers of Ultralytics' stock networks."""

from typing import Any, Self

import torch
from torch import nn
from ultralytics.nn.modules import C3, Conv
from ultralytics.nn.tasks import DetectionModel
from ultralytics.utils.torch_utils import initialize_weights

from ringsight.domain.architecture import Architecture
from ringsight.vision.networks.crd_blocks import CAA, DBL, Fusion
from ringsight.vision.networks.ddc_blocks import CMA, DBB, DSC
from ringsight.vision.networks.folding import Foldable
from ringsight.vision.networks.foreign import plain_layers

Layer = tuple[int | list[int], Any]
"""Where a layer's input comes from (-1 is the layer before), and its module."""

_STOCK = {"ddc": "yolov8{}.yaml", "crd": "yolov5{}.yaml"}
_PLACE = ("i", "f", "type", "np")


class Network(DetectionModel):
    """A detector that Ultralytics' loss, trainer, validator and exporter all accept."""

    def __init__(self, architecture: Architecture, class_count: int) -> None:
        stock: str | dict[str, Any]
        if architecture.layers is None:
            stock = _STOCK[architecture.family].format(architecture.scale)
        else:
            stock = plain_layers(architecture.layers)
        super().__init__(stock, ch=3, nc=class_count, verbose=False)
        if architecture.blocks:
            swap = _ddc_layers if architecture.family == "ddc" else _crd_layers
            layers: list[Layer] = [(vars(layer)["f"], layer) for layer in self.model]
            self._install(swap(layers, architecture.blocks))

    def _install(self, layers: list[Layer]) -> None:
        saved: set[int] = set()
        for index, (source, module) in enumerate(layers):
            size = sum(parameter.numel() for parameter in module.parameters())
            module.__dict__.update(i=index, f=source, type=type(module).__name__, np=size)
            saved.update(source if isinstance(source, list) else [source])
        self.model = nn.Sequential(*(module for _, module in layers))
        self.save = sorted(saved - {-1})
        initialize_weights(self)

    def fuse(self, verbose: bool = False, imgsz: int = 640) -> Self:
        """Fold every branch and batch norm, in place. The result cannot be trained further."""
        with torch.no_grad():
            for parent in list(self.modules()):
                for name, child in parent.named_children():
                    if isinstance(child, Foldable):
                        folded = child.folded()
                        vars(folded).update({k: v for k, v in vars(child).items() if k in _PLACE})
                        setattr(parent, name, folded)
        super().fuse(verbose, imgsz)
        return self

    def is_fused(self) -> bool:
        return super().is_fused() and not any(isinstance(m, Foldable) for m in self.modules())


def _ddc_layers(layers: list[Layer], blocks: frozenset[str]) -> list[Layer]:
    if "dsc" in blocks:
        for index in (1, 3, 5, 7):
            conv = layers[index][1].conv
            layers[index] = (-1, DSC(conv.in_channels, conv.out_channels))
    if "dbb" in blocks:
        for index in (16, 19):
            layers[index] = (-1, DBB(layers[index][1].conv.out_channels))
    if "cma" in blocks:
        attention = CMA(layers[21][1].cv2.conv.out_channels)
        layers[22:] = [(-1, attention), ([15, 18, 22], layers[22][1])]
    return layers


def _crd_layers(layers: list[Layer], blocks: frozenset[str]) -> list[Layer]:
    taps = (4, 6, 9)
    wide = [layers[index][1].conv.out_channels for index in (3, 5, 7)]
    if "caa" in blocks:
        for index in (2, 4, 6, 8):
            stock = layers[index][1]
            layers[index] = (-1, CAA(stock.cv3.conv.out_channels, len(stock.m)))
    backbone, neck = layers[:10], layers[10:]
    if "rafpn" in blocks:
        slim = [channels // 2 for channels in wide]
        entries: list[Layer] = [
            (tap, nn.Sequential(DBL(c) if "dbl" in blocks else nn.Identity(), Conv(c, c // 2, 1)))
            for tap, c in zip(taps, wide, strict=True)
        ]
        return [
            *backbone,
            *entries,
            *(([10, 11], Fusion(slim[:2], level)) for level in range(2)),
            *((13 + level, C3(slim[level], slim[level], 1, False)) for level in range(2)),
            *(([15, 16, 12], Fusion(slim, level)) for level in range(3)),
            *((17 + level, C3(slim[level], wide[level], 1, False)) for level in range(3)),
            ([20, 21, 22], neck[-1][1]),
        ]
    if "dbl" in blocks:
        # Three layers go in before the stock neck, which reads them in place of the backbone.
        moved = {-1: -1, 4: 10, 6: 11} | {index: index + 3 for index in range(10, len(layers))}
        neck = [([moved[i] for i in f] if isinstance(f, list) else moved[f], m) for f, m in neck]
        return [*backbone, *((tap, DBL(c)) for tap, c in zip(taps, wide, strict=True)), *neck]
    return layers
