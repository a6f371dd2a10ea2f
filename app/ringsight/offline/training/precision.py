"""Training in bfloat16 on a processor that has it. Ultralytics allows that on CUDA alone."""

from typing import Any

import torch

from ringsight.vision.networks.network import Network


def quick_cpu(device: torch.device) -> bool:
    """Other processors would emulate bfloat16, which is slower than float32."""
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision(device: torch.device) -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=quick_cpu(device))


class Learner(Network):
    """Its weights and its loss stay in float32."""

    def loss(self, batch: dict[str, Any], preds: Any = None) -> Any:
        if preds is None:
            with mixed_precision(batch["img"].device):
                preds = self.predict(batch["img"])
            preds["feats"] = [level.float() for level in preds["feats"]]
            preds |= {name: preds[name].float() for name in ("boxes", "scores")}
        return super().loss(batch, preds)
