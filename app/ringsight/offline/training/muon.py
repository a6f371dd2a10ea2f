"""The optimiser that gets the most out of a short run."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from ringsight.offline.training.precision import mixed_precision


class Muon(torch.optim.AdamW):
    """Orthogonalised momentum for the hidden filters, and AdamW for every other parameter.

    torch and Ultralytics always orthogonalise in bfloat16, which many CPUs have to emulate.
    """

    def __init__(self, network: nn.Module, lr: float, weight_decay: float) -> None:
        filters: list[Tensor] = []
        others: list[Tensor] = []
        for module in network.modules():
            for parameter in module.parameters(recurse=False):
                # The stem, depthwise kernels and output layers are not hidden matrices.
                hidden = (isinstance(module, nn.Conv2d) and module.bias is None) or isinstance(
                    module, nn.Linear
                )
                if parameter.requires_grad:
                    matrix = hidden and parameter.ndim > 1 and min(parameter.shape[:2]) > 3
                    (filters if matrix else others).append(parameter)
        groups: list[dict[str, Any]] = [
            {"params": others, "weight_decay": 0.0},
            {"params": filters, "weight_decay": weight_decay},
        ]
        super().__init__(groups, lr=lr, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> None:  # type: ignore[override]
        group = self.param_groups[1]
        for parameter in group["params"]:
            state = self.state[parameter]
            if not state:
                state.update(step=torch.zeros(()), velocity=torch.zeros_like(parameter))
            velocity = state["velocity"].lerp_(parameter.grad, 0.1)
            with mixed_precision(parameter.device):
                update = _orthogonalised(parameter.grad.lerp(velocity, 0.9).flatten(1))
            # This scale gives the update AdamW's usual size, so one learning rate serves both.
            rate = group["lr"] * 0.2 * max(update.shape) ** 0.5
            parameter.mul_(1 - group["lr"] * group["weight_decay"])
            parameter.add_(update.reshape(parameter.shape), alpha=-rate)
            parameter.grad = None  # AdamW passes over a parameter that has no gradient.
        super().step()


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near one."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
