"""From a torch network to an OpenVINO graph. Only a cold cache comes here."""

import copy
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
import torch
from torch import Tensor, nn
from ultralytics.nn.modules import C2f

from ringsight.domain.errors import RingsightError
from ringsight.vision.engines.cache import Arrays
from ringsight.vision.engines.engine import DAMAGED
from ringsight.vision.models import Model
from ringsight.vision.networks.loading import load_network


class _Trunk(nn.Module):
    """All but the box branch: each level's class logits, and then each level's features."""

    def __init__(self, layers: nn.Sequential) -> None:
        super().__init__()
        self.model: Any = layers

    def forward(self, x: Any) -> tuple[Tensor, ...]:
        *layers, head = self.model
        seen: list[Tensor] = []
        for layer in layers:
            if layer.f != -1:
                x = seen[layer.f] if isinstance(layer.f, int) else [seen[i] for i in layer.f]
            x = layer(x)
            seen.append(x)
        features = [seen[index] for index in head.f]
        logits = [branch(level) for branch, level in zip(head.cv3, features, strict=True)]
        return (*logits, *features)


@torch.no_grad()
def convert(model: Model) -> Arrays:
    """The trunk's graph, for windows of any shape, and the weights of the box branch."""
    network = load_network(model).fuse()
    if not all(parameter.isfinite().all() for parameter in network.parameters()):
        raise RingsightError(DAMAGED)
    for module in list(network.modules()):
        # Layers share one activation. With a copy each, the graph's nodes take their layer's name.
        if hasattr(module, "act"):
            module.act = copy.copy(module.act)
        if type(module).forward is C2f.forward:
            module.forward = module.forward_split
    example = torch.zeros(1, 3, 128, 192)
    with warnings.catch_warnings(action="ignore"):
        traced = torch.jit.trace(_Trunk(network.model).eval(), example, check_trace=False)
        graph = ov.convert_model(traced, example_input=example, input=[1, 3, -1, -1])
    # INT8 ranges refer to nodes by name, and some names count all nodes this process has made.
    for index, node in enumerate(graph.get_ordered_ops()):
        if not node.get_friendly_name().startswith("__module"):
            node.set_friendly_name(f"{node.get_type_name()}.{index}")
    with tempfile.TemporaryDirectory() as folder:
        ov.save_model(graph, Path(folder, "trunk.xml"), compress_to_fp16=False)
        arrays = {kind: np.fromfile(Path(folder, f"trunk.{kind}"), "u1") for kind in ("xml", "bin")}
    for level, (first, second, last) in enumerate(network.model[-1].cv2):
        for step, conv in enumerate((first.conv, second.conv, last)):
            arrays[f"weight.{level}.{step}"] = conv.weight.flatten(1).numpy()
            arrays[f"bias.{level}.{step}"] = conv.bias.numpy()
    return arrays
