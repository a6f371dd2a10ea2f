"""From a torch network to an OpenVINO graph. Only a cold cache comes here."""

import copy
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
import torch
from ultralytics.nn.modules import C2f

from ringsight.vision.engines.cache import Arrays
from ringsight.vision.engines.trunk import Trunk
from ringsight.vision.models import Model


@torch.no_grad()
def convert(model: Model) -> Arrays:
    """The trunk's graph, for windows of any shape, and the weights of the box branch."""
    trunk = Trunk(model)
    modules: list[Any] = list(trunk.modules())
    for module in modules:
        # Layers share one activation. With a copy each, the graph's nodes take their layer's name.
        if hasattr(module, "act"):
            module.act = copy.copy(module.act)
        if type(module).forward is C2f.forward:
            module.forward = module.forward_split
    example = torch.zeros(1, 3, 128, 192)
    with warnings.catch_warnings(action="ignore"):
        traced = torch.jit.trace(trunk, example, check_trace=False)
        graph = ov.convert_model(traced, example_input=example, input=[1, 3, -1, -1])
    # INT8 ranges refer to nodes by name, and some names count all nodes this process has made.
    for index, node in enumerate(graph.get_ordered_ops()):
        if not node.get_friendly_name().startswith("__module"):
            node.set_friendly_name(f"{node.get_type_name()}.{index}")
    with tempfile.TemporaryDirectory() as folder:
        ov.save_model(graph, Path(folder, "trunk.xml"), compress_to_fp16=False)
        arrays = {kind: np.fromfile(Path(folder, f"trunk.{kind}"), "u1") for kind in ("xml", "bin")}
    for level, (first, second, last) in enumerate(trunk.box_branches):
        for step, conv in enumerate((first.conv, second.conv, last)):
            arrays[f"weight.{level}.{step}"] = conv.weight.permute(0, 2, 3, 1).flatten(1).numpy()
            arrays[f"bias.{level}.{step}"] = conv.bias.numpy()
    return arrays
