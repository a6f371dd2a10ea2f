"""The three blocks of CRD-YOLO."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.modules import C2f, Conv, RepConv

from ringsight.vision.networks.folding import Foldable, absorb, fused_conv


class ChannelAwareUnit(nn.Module):
    """A ConvNeXt V2 block with a squeeze-and-excitation gate before its residual sum."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.spatial = nn.Conv2d(channels, channels, 7, padding=3, groups=channels)
        self.norm = nn.LayerNorm(channels, eps=1e-6)
        self.expand = nn.Linear(channels, 4 * channels)
        self.response_gain = nn.Parameter(torch.zeros(4 * channels))
        self.response_bias = nn.Parameter(torch.zeros(4 * channels))
        self.reduce = nn.Linear(4 * channels, channels)
        self.gate = nn.Sequential(
            nn.Linear(channels, channels // 4, bias=False),
            nn.ReLU(),
            nn.Linear(channels // 4, channels, bias=False),
            nn.Sigmoid(),
        )

    def forward(self, x: Tensor) -> Tensor:
        y = functional.gelu(self.expand(self.norm(self.spatial(x).permute(0, 2, 3, 1))))
        # The sum of squares over a whole map overflows half precision.
        energy = (y.float().square().sum((1, 2), keepdim=True) + 1e-12).sqrt()
        response = (energy / (energy.mean(-1, keepdim=True) + 1e-6)).to(y.dtype)
        y = self.reduce(y * (1 + self.response_gain * response) + self.response_bias)
        return x + (y * self.gate(y.mean((1, 2), keepdim=True))).permute(0, 3, 1, 2)


class CAA(C2f):
    """Channel-aware aggregation: C2f over `ChannelAwareUnit`s."""

    def __init__(self, channels: int, units: int) -> None:
        super().__init__(channels, channels, n=units)
        self.m = nn.ModuleList(ChannelAwareUnit(self.c) for _ in range(units))


class Fusion(nn.Module):
    """One node of RAFPN: brings neighbouring levels to `level` and mixes them pixel by pixel."""

    def __init__(self, channels: Sequence[int], level: int) -> None:
        super().__init__()
        outputs = channels[level]
        self.resample = nn.ModuleList(
            self._resampler(inputs, outputs, source - level)
            for source, inputs in enumerate(channels)
        )
        self.describe = nn.ModuleList(Conv(outputs, 8, 1) for _ in channels)
        self.weigh = nn.Conv2d(8 * len(channels), len(channels), 1)
        self.mix = RepConv(outputs, outputs, bn=True)

    @staticmethod
    def _resampler(inputs: int, outputs: int, levels_up: int) -> nn.Module:
        factor = 2 ** abs(levels_up)
        if levels_up > 0:
            upsample = nn.Upsample(scale_factor=factor, mode="bilinear")
            return nn.Sequential(Conv(inputs, outputs, 1), upsample)
        return Conv(inputs, outputs, factor, factor, p=0) if levels_up else nn.Identity()

    def forward(self, levels: list[Tensor]) -> Tensor:
        maps = [resample(x) for resample, x in zip(self.resample, levels, strict=True)]
        described = [describe(x) for describe, x in zip(self.describe, maps, strict=True)]
        weights = self.weigh(torch.cat(described, 1)).softmax(1)
        return self.mix(sum(x * weights[:, i : i + 1] for i, x in enumerate(maps)))


class DBL(Foldable):
    """Over-parameterised depthwise 3×3, batch norm and leaky ReLU. The kernel is (I + D)·W."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.taps = nn.Parameter(torch.empty(channels, 9).uniform_(-1 / 3, 1 / 3))
        self.mixing = nn.Parameter(torch.zeros(channels, 9, 9))
        self.norm = nn.BatchNorm2d(channels)
        self.act = nn.LeakyReLU(0.1)

    def _kernel(self) -> Tensor:
        return (self.taps + torch.einsum("cij,cj->ci", self.mixing, self.taps)).view(-1, 1, 3, 3)

    def forward(self, x: Tensor) -> Tensor:
        y = functional.conv2d(x, self._kernel(), padding=1, groups=len(self.taps))
        return self.act(self.norm(y))

    def folded(self) -> Conv:
        kernel, bias = absorb(self._kernel(), self.norm)
        return fused_conv(kernel, bias, stride=1, groups=len(bias), act=self.act)
