import pytest
import torch

from ringsight.domain.architecture import BLOCKS, Architecture
from ringsight.vision.networks.ddc_blocks import MCA
from ringsight.vision.networks.network import Network


def size(network):
    return sum(parameter.numel() for parameter in network.parameters())


@pytest.mark.parametrize(
    ("family", "classes", "training", "folded"),
    [("ddc", 5, 11_427_551, 10_429_151), ("crd", 6, 9_740_471, 9_547_567)],
)
def test_parameter_counts_at_scale_s(family, classes, training, folded):
    network = Network(Architecture(family=family, scale="s"), classes)
    assert size(network) == training
    assert size(network.eval().fuse()) == folded


@pytest.mark.parametrize(
    ("family", "classes", "only", "millions"),
    [
        ("ddc", 5, None, 11.138),
        ("ddc", 5, "dsc", 9.750),
        ("ddc", 5, "dbb", 12.124),
        ("ddc", 5, "cma", 11.828),
        ("crd", 6, None, 9.125),
        ("crd", 6, "caa", 9.235),
        ("crd", 6, "rafpn", 9.547),
        ("crd", 6, "dbl", 9.207),
    ],
)
def test_each_block_alone_and_the_baselines(family, classes, only, millions):
    without = tuple(block for block in BLOCKS[family] if block != only)
    network = Network(Architecture(family=family, scale="s", without=without), classes)
    assert round(size(network) / 1e6, 3) == millions
    assert network.eval()(torch.zeros(1, 3, 64, 64))[0].shape == (1, 4 + classes, 84)


@pytest.mark.parametrize(
    ("family", "without"), [("ddc", ()), ("crd", ()), ("crd", ("rafpn",)), ("ddc", ("cma",))]
)
@torch.no_grad()
def test_folding_changes_no_feature(family, without):
    torch.manual_seed(0)
    network = Network(Architecture(family=family, without=without), 3).eval()
    for module in network.modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.running_mean.normal_(0, 0.3)
            module.running_var.uniform_(0.3, 1.5)
            module.weight.uniform_(0.7, 1.5)
            module.bias.normal_(0, 0.3)
    for name, parameter in network.named_parameters():
        if name.endswith(("mixing", "response_gain", "chain_point.conv.weight")):
            parameter.add_(torch.randn_like(parameter) * 0.1)
    image = torch.rand(2, 3, 96, 160)
    output, raw = network(image)
    assert not network.is_fused()
    folded_output, folded_raw = network.fuse()(image)
    assert network.is_fused()
    assert not any(isinstance(module, torch.nn.BatchNorm2d) for module in network.modules())
    torch.testing.assert_close(folded_raw["feats"], raw["feats"], atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(folded_output, output, atol=1e-3, rtol=1e-4)


def test_attention_samples_only_while_training():
    torch.manual_seed(0)
    block, x = MCA(16), torch.randn(1, 16, 6, 6)
    assert len({block(x).sum().item() for _ in range(10)}) > 2
    assert len({block.eval()(x).sum().item() for _ in range(10)}) == 1
