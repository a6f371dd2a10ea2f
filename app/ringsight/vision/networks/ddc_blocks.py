"""The three blocks of Yolov8s-DDC."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from ultralytics.nn.modules import C2f, Conv

from ringsight.vision.networks.folding import Foldable, absorb, fused_conv


class DSC(nn.Sequential):
    """Depthwise separable convolution that halves the map."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(
            Conv(inputs, inputs, 3, 2, g=inputs, act=nn.GELU()),
            Conv(inputs, outputs, 1, act=nn.GELU()),
        )


class DBB(Foldable):
    """Diverse branch block that halves the map: 3×3, 1×1, 1×1→3×3 and 1×1→average, summed."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.square = Conv(channels, channels, 3, 2, act=False)
        self.point = Conv(channels, channels, 1, 2, act=False)
        # The inner 1×1s pad before their batch norm. Zeros added after it would not fold.
        self.chain_point = Conv(channels, channels, 1, p=1, act=False)
        self.chain_square = Conv(channels, channels, 3, 2, p=0, act=False)
        self.pool_point = Conv(channels, channels, 1, p=1, act=False)
        self.pool_norm = nn.BatchNorm2d(channels)
        self.act = nn.SiLU()
        nn.init.dirac_(self.chain_point.conv.weight)

    def forward(self, x: Tensor) -> Tensor:
        chained = self.chain_square(self.chain_point(x))
        pooled = self.pool_norm(functional.avg_pool2d(self.pool_point(x), 3, 2))
        return self.act(self.square(x) + self.point(x) + chained + pooled)

    def folded(self) -> Conv:
        def parts(conv: Conv) -> tuple[Tensor, Tensor]:
            return absorb(conv.conv.weight, conv.bn)

        kernel, bias = parts(self.square)
        point, point_bias = parts(self.point)
        kernel, bias = kernel + functional.pad(point, [1, 1, 1, 1]), bias + point_bias
        average = torch.eye(len(bias)).to(kernel)[:, :, None, None].expand(-1, -1, 3, 3) / 9
        for (inner, inner_bias), (outer, outer_bias) in (
            (parts(self.chain_point), parts(self.chain_square)),
            (parts(self.pool_point), absorb(average, self.pool_norm)),
        ):
            kernel = kernel + torch.einsum("omhw,mi->oihw", outer, inner[:, :, 0, 0])
            bias = bias + outer_bias + outer.sum((2, 3)) @ inner_bias
        return fused_conv(kernel, bias, stride=2, groups=1, act=self.act)


class MCA(nn.Module):
    """Monte Carlo attention: a channel gate fed by the mean of a random share of the map.

    Inference uses that sample's expectation, the mean of the whole map, so it is deterministic.
    """

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.gate = nn.Sequential(
            nn.Conv2d(channels, channels // 4, 1),
            nn.ReLU(),
            nn.Conv2d(channels // 4, channels, 1),
            nn.Sigmoid(),
        )

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x * self.gate(x.mean((2, 3), keepdim=True))
        positions = x.shape[2] * x.shape[3]
        share = int(torch.randint(1, 4, ())) ** 2
        sample = torch.randperm(positions)[: max(1, positions // share)]
        return x * self.gate(x.flatten(2)[:, :, sample].mean(2)[:, :, None, None])


class CMA(C2f):
    """C2f whose one bottleneck is Monte Carlo attention."""

    def __init__(self, channels: int) -> None:
        super().__init__(channels, channels, n=1)
        self.m = nn.ModuleList([MCA(self.c)])
