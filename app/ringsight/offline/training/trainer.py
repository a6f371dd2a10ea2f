"""Ultralytics' training loop, on our networks and windows, with a checkpoint that holds no code."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from ultralytics.engine.trainer import BaseTrainer
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.utils import RANK
from ultralytics.utils.torch_utils import intersect_dicts, unwrap_model

from ringsight.offline.training.canvases import load_canvases
from ringsight.offline.training.losses import Loss
from ringsight.offline.training.mining import find_lures
from ringsight.offline.training.muon import Muon
from ringsight.offline.training.plan import Plan
from ringsight.offline.training.precision import Learner
from ringsight.offline.training.runs import Run
from ringsight.offline.training.sheets import joined
from ringsight.offline.training.windows import TrainingWindows, ValidationWindows, Windows

_MINING_AT = (0.05, 0.15, 0.3, 0.45, 0.6, 0.75)
_VERDICTS_FROM = 0.3
_LEAST_PLAIN_EPOCHS = 7
"""A new network that is taught verdicts any sooner is slow to learn boxes and classes."""
_MOSAIC_UNTIL = 0.88
_LEAST_MOSAIC_EPOCHS = 14
"""A shorter run has no learning rate left with which to adapt to plain windows."""
_FULL_SIZE_FROM = 0.7
_VALIDATIONS = 10


def train(run: Path, threads: int | None = None) -> None:
    """Train, or go on training, the run prepared in `run`, until it holds `weights.safetensors`.

    Reads `plan.json` and the canvases in `train` and `val`. Appends a line an epoch to
    `progress.jsonl`. The process may be killed at any moment, and loses one epoch at most.
    """
    plan = Plan.load(run)
    gpus = torch.cuda.device_count()
    if getattr(sys, "frozen", False):
        gpus = min(gpus, 1)  # Ultralytics starts several through a Python, which a bundle lacks.
    overrides = {
        "model": "ringsight",
        "data": str(run),
        # Ultralytics deletes this folder as it starts several GPUs.
        "save_dir": str(run / "ultralytics"),
        "device": ",".join(map(str, range(gpus))) or "cpu",
        # float16 would have Ultralytics download a model to check it against.
        "amp": "bf16" if gpus and torch.cuda.is_bf16_supported(False) else False,
        "epochs": plan.epochs,
        "batch": plan.batch,
        "imgsz": plan.window_px,
        "seed": plan.seed,
        "optimizer": "SGD",
        "lr0": plan.learning_rate,
        "iou": 0.5,
        "close_mosaic": 0,
        "patience": 0,
        "deterministic": False,
        "plots": False,
    }
    if plan.optimizer == "muon":
        overrides |= {"nbs": plan.batch, "warmup_bias_lr": 0.0, "warmup_epochs": 1.0}
    trainer = Trainer(overrides=overrides)
    if threads:
        torch.set_num_threads(threads)  # Building a trainer resets the count.
    torch.set_flush_denormal(True)  # Tiny gradients would slow the processor down.
    try:
        trainer.train()
    finally:
        torch.set_flush_denormal(False)


class Trainer(DetectionTrainer):
    """Rebuilds itself from the run's folder alone, as each process of a multi-GPU run must."""

    def get_dataset(self) -> dict[str, Any]:
        self.run = Path(self.args.data)
        self.plan = Plan.load(self.run)
        self.spent_s = 0.0
        self.done = 0.0
        self.mined_at = 0.0
        names = dict(enumerate(self.plan.classes))
        return {"train": "train", "val": "val", "names": names, "nc": len(names), "channels": 3}

    def run_callbacks(self, event: str) -> None:
        """Ours alone: Ultralytics' own report to whichever experiment tracker is installed."""
        if event == "on_train_epoch_start":
            self._begin_epoch()
        elif event == "on_train_epoch_end":
            self._end_epoch()
        elif event == "on_train_batch_start":
            Run(self.run).check()

    def build_dataset(
        self, img_path: str, mode: str = "train", batch: int | None = None
    ) -> Windows:
        kind = TrainingWindows if mode == "train" else ValidationWindows
        return kind(load_canvases(self.run / img_path), self.plan)

    def _build_train_pipeline(self) -> None:
        BaseTrainer._build_train_pipeline(self)  # The subclass's step reads YOLO label files.

    def setup_model(self) -> dict[str, Any] | None:
        network = Learner(self.plan.architecture, len(self.plan.classes))
        if self.plan.start_weights:
            start = load_file(self.run / self.plan.start_weights)
            start = intersect_dicts(start, network.state_dict())
            network.load_state_dict(start, strict=False)
        self.model = network.to(memory_format=torch.channels_last)
        file = self.run / "checkpoint.pt"
        return torch.load(file, map_location="cpu", weights_only=True) if file.exists() else None

    def build_optimizer(self, model: nn.Module, *args: Any, **kwargs: Any) -> torch.optim.Optimizer:
        if self.plan.optimizer == "muon":
            return Muon(model, self.plan.learning_rate, weight_decay=0.1)
        return super().build_optimizer(model, *args, **kwargs)

    def _setup_scheduler(self) -> None:
        self.lf = lambda _: 1 - 0.99 * self.done
        self.scheduler = torch.optim.lr_scheduler.LambdaLR(self.optimizer, self.lf)

    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        batch = joined(batch) if self.plan.joined else batch
        batch["img"] = batch["img"].contiguous(memory_format=torch.channels_last)
        return super().preprocess_batch(batch)

    def _begin_epoch(self) -> None:
        self.epoch_began_s = time.monotonic()
        windows, plan = self.train_loader.dataset, self.plan
        zoom = plan.first_zoom + (1 - plan.first_zoom) * min(1, self.done / _FULL_SIZE_FROM) ** 2
        windows.side_px = max(64, round(plan.window_px * zoom / 32) * 32)
        windows.mosaic = self.done < _MOSAIC_UNTIL or self.epoch < _LEAST_MOSAIC_EPOCHS
        network = unwrap_model(self.model)
        ripe = plan.start_weights or (
            self.done >= _VERDICTS_FROM and self.epoch >= _LEAST_PLAIN_EPOCHS
        )
        network.criterion = Loss(network, windows.side_px if windows.large and ripe else None)
        self.train_loader.reset()  # Loader processes hold copies of the windows.
        # Validated at a size that it has not met yet, a network would seem to learn nothing.
        if self.test_loader.dataset.side_px != windows.side_px:
            self.test_loader.dataset.side_px = windows.side_px
            self.test_loader.reset()

    def _end_epoch(self) -> None:
        before, windows = self.done, self.train_loader.dataset
        if windows.large and any(self.done >= at > self.mined_at for at in _MINING_AT):
            windows.lures += find_lures(self.ema.ema, windows.canvases)
            self.mined_at = self.done
        self.spent_s += time.monotonic() - self.epoch_began_s
        by_time = self.spent_s / 60 / self.plan.minutes if self.plan.minutes else 0
        done = torch.tensor(max((self.epoch + 1) / self.plan.epochs, by_time), device=self.device)
        if self.world_size > 1:
            torch.distributed.broadcast(done, src=0)
        self.done = min(1.0, float(done))
        self.stop = self.done >= 1
        self.args.val = int(self.done * _VALIDATIONS) > int(before * _VALIDATIONS)

    def save_metrics(self, metrics: dict[str, Any]) -> None:
        row = {"epoch": self.epoch + 1, "seconds": round(self.spent_s, 1), "done": self.done}
        row |= {name: round(float(loss), 4) for name, loss in self.tloss.items()}
        if self.args.val:
            row |= {"map50": metrics["metrics/mAP50(B)"], "map": metrics["metrics/mAP50-95(B)"]}
        with (self.run / "progress.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")

    def save_model(self) -> bool:
        if self.done >= 1:
            return False
        state = {
            "model": unwrap_model(self.model).state_dict(),
            "ema": self.ema.ema.state_dict(),
            "optimizer": self.optimizer.state_dict(),
            "lures": self.train_loader.dataset.lures,
            "place": (self.epoch + 1, self.spent_s, self.done, self.mined_at, self.ema.updates),
        }
        torch.save(state, self.run / "checkpoint.part")
        (self.run / "checkpoint.part").replace(self.run / "checkpoint.pt")
        return True

    def resume_training(self, ckpt: dict[str, Any] | None) -> None:
        if ckpt is None:
            return
        unwrap_model(self.model).load_state_dict(ckpt["model"])
        self.ema.ema.load_state_dict(ckpt["ema"])
        self.optimizer.load_state_dict(ckpt["optimizer"])
        self.train_loader.dataset.lures = ckpt["lures"]
        self.start_epoch, self.spent_s, self.done, self.mined_at, self.ema.updates = ckpt["place"]

    def final_eval(self) -> None:
        """Keep the last averaged weights. Choosing an epoch by its val figure would flatter it."""
        if RANK in (-1, 0):
            state = {name: _compact(tensor) for name, tensor in self.ema.ema.state_dict().items()}
            save_file(state, self.run / "weights.part")
            (self.run / "weights.part").replace(self.run / "weights.safetensors")


def _compact(tensor: Tensor) -> Tensor:
    """Filters in half precision. Batch-norm statistics stay whole, as they can overflow it."""
    return (tensor.half() if tensor.ndim > 1 else tensor).cpu().contiguous()
