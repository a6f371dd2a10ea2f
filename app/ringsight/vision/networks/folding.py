"""Turning a block's training-time branches into one convolution."""

from torch import Tensor, nn
from ultralytics.nn.modules import Conv


class Foldable(nn.Module):
    """A block that a single `Conv` can replace exactly once training is over."""

    def folded(self) -> Conv:
        raise NotImplementedError


def absorb(kernel: Tensor, norm: nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    """The kernel and bias of a bias-free convolution followed by `norm` in eval mode."""
    assert norm.running_mean is not None and norm.running_var is not None
    gain = norm.weight / (norm.running_var + norm.eps).sqrt()
    return kernel * gain.view(-1, 1, 1, 1), norm.bias - norm.running_mean * gain


def fused_conv(kernel: Tensor, bias: Tensor, stride: int, groups: int, act: nn.Module) -> Conv:
    """A `Conv` in the state that Ultralytics' own `fuse` leaves it in."""
    outputs, inputs, size, _ = kernel.shape
    block = Conv(inputs * groups, outputs, size, stride, g=groups, act=act)
    block.conv.weight = nn.Parameter(kernel.detach(), requires_grad=False)
    block.conv.bias = nn.Parameter(bias.detach(), requires_grad=False)
    del block.bn
    block.forward = block.forward_fuse
    return block
