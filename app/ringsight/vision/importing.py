"""Making a model folder from an Ultralytics `.pt` file, without running anything in it.

Such a file is a pickle of the network's objects. Each class that it names is replaced by an empty
stand-in, and only tensors, class names and the description of the layers are taken from them.
"""

import pickle
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from pydantic import ValidationError
from safetensors.torch import save
from torch import Tensor

from ringsight.domain.architecture import Architecture
from ringsight.domain.errors import RingsightError
from ringsight.domain.manifest import Manifest
from ringsight.domain.standard import Rule, Standard
from ringsight.files.problems import describe
from ringsight.vision.models import Model, save_model
from ringsight.vision.networks.foreign import plain_layers
from ringsight.vision.networks.network import Network

MAX_CHECKPOINT_BYTES = 2**30
_EXPECTED = ("ultralytics.", "torch.nn.", "numpy.", "pathlib.", "builtins.getattr")


class _StandIn:
    def __init__(self, *arguments: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        vars(self).update(state if isinstance(state, dict) else {})


def import_model(file: Path, folder: Path, name: str) -> Model:
    """The model sees each frame as Ultralytics showed it: resized to the size it was trained at."""
    try:
        checkpoint = _load(file)
        network = checkpoint.get("ema") or checkpoint.get("model")
        if not isinstance(getattr(network, "yaml", None), dict):
            raise RingsightError("It holds no Ultralytics network. Choose a run's best.pt")
        manifest = _manifest(name, network, checkpoint.get("train_args"), file)
        weights = _weights(network, manifest)
    except RingsightError as error:
        raise RingsightError(f"Cannot import {file}. {error}") from error
    return save_model(folder, manifest, save(weights))


def _load(file: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_CHECKPOINT_BYTES:
                raise RingsightError("It is over the limit of 1 GB")
        named = torch.serialization.get_unsafe_globals_in_checkpoint(file)
        if foreign := sorted(name for name in named if not name.startswith(_EXPECTED)):
            raise RingsightError(
                f"It needs {', '.join(foreign[:4])}, which is no part of a stock Ultralytics "
                "detector. Nothing in it was run"
            )
        stand_ins: list[Any] = [(type(n.split(".")[-1], (_StandIn,), {}), n) for n in named]
        with torch.serialization.safe_globals(stand_ins), file.open("rb") as stream:
            checkpoint = torch.load(stream, map_location="cpu", weights_only=True)
    except RingsightError:
        raise
    except OSError as error:
        raise RingsightError(error.strerror or "It cannot be read") from error
    except pickle.UnpicklingError as error:
        raise RingsightError("It holds objects that cannot be read without running it") from error
    except Exception as error:  # A damaged archive fails in many ways.
        raise RingsightError("It is damaged, or is not a PyTorch checkpoint") from error
    return checkpoint if isinstance(checkpoint, dict) else {"model": checkpoint}


def _manifest(name: str, network: Any, settings: Any, file: Path) -> Manifest:
    names = getattr(network, "names", None)
    classes = [names.get(i) for i in range(len(names))] if isinstance(names, dict) else names
    size = settings.get("imgsz", 640) if isinstance(settings, dict) else 640
    layers = plain_layers(network.yaml)
    try:
        size = max(size) if isinstance(size, list | tuple) else size
        return Manifest(
            name=name,
            description=f"Imported from {file.name}",
            architecture=Architecture(family="imported", layers=layers),
            classes=tuple(classes or ()),
            window_px=max(64, -(-size // 32) * 32),
            fit=True,
            nms_iou=0.7,
            standard=Standard(classes={label: Rule() for label in classes or ()}),
        )
    except ValidationError as error:
        raise RingsightError(describe(error, Manifest)) from error
    except (TypeError, ValueError) as error:
        raise RingsightError("Its class names or its image size are damaged") from error


def _weights(source: Any, manifest: Manifest) -> dict[str, Tensor]:
    """The tensors, once they are known to fill the rebuilt network and to mean the same in it."""
    try:
        modules = dict(_modules(source, ""))
        found = {
            f"{path}.{key}".lstrip("."): tensor
            for path, module in modules.items()
            for key, tensor in (module._parameters | module._buffers).items()
        }
        network = Network(manifest.architecture, len(manifest.classes))
    except Exception as error:  # Ultralytics does not check that layers fit together.
        raise RingsightError(f"Its layers do not make a network ({error})") from error
    for path, module in network.named_modules(remove_duplicate=False):
        theirs = type(modules.get(path, module)).__name__
        if path.endswith(".act") and theirs != type(module).__name__:
            raise RingsightError(f"Its layer {path} is a {theirs}, unlike the stock network's")
    weights = {}
    for key, wanted in network.state_dict().items():
        tensor = found.get(key)
        if not isinstance(tensor, Tensor) or tensor.shape != wanted.shape:
            raise RingsightError(
                f"Its {key} is missing or has another shape than in the stock colour network. "
                "Use the file as training wrote it, not a fused or pruned one"
            )
        if not tensor.isfinite().all():
            raise RingsightError(f"Its {key} holds values that are not numbers; train it again")
        weights[key] = tensor.detach().clone(memory_format=torch.contiguous_format)
    return weights


def _modules(module: Any, path: str) -> Iterator[tuple[str, Any]]:
    yield path, module
    for name, child in module._modules.items():
        if child is not None:
            yield from _modules(child, f"{path}.{name}".lstrip("."))
