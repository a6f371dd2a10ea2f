import os
from copy import deepcopy

import pytest
import torch
from torch import nn
from ultralytics.nn.tasks import DetectionModel

from ringsight.cli.main import main
from ringsight.domain.architecture import Architecture
from ringsight.domain.errors import RingsightError
from ringsight.vision.importing import import_model
from ringsight.vision.models import open_model
from ringsight.vision.networks.loading import load_network
from ringsight.vision.networks.network import Network


def trained(config):
    torch.manual_seed(0)
    network = DetectionModel(config, nc=2, verbose=False).eval()
    network.names = {0: "dent", 1: "划痕"}
    for module in network.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.bias.data.normal_(0, 0.5)
    return network.half()


def saved(path, network, **others):
    torch.save({"model": None, "ema": network, "train_args": {"imgsz": 200}} | others, path)
    return path


@pytest.fixture(scope="module")
def stock():
    return trained("yolov8n.yaml")


@pytest.mark.parametrize("config", ["yolov8n.yaml", "yolo11n.yaml", "yolo26n.yaml"])
def test_an_imported_network_computes_what_the_original_did(tmp_path, config):
    original = trained(config)
    assert main(["import-model", str(saved(tmp_path / "My best.pt", original))]) == 0
    model = open_model("My-best")
    assert (model.manifest.classes, model.manifest.window_px) == (("dent", "划痕"), 224)
    image = torch.rand(1, 3, 64, 96)
    with torch.no_grad():
        assert torch.allclose(load_network(model)(image)[0], original.float()(image)[0], atol=1e-4)


class MakesAFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_a_pickles_code_is_named_and_not_run(tmp_path):
    file = saved(tmp_path / "a.pt", None, extra=MakesAFolder(tmp_path / "ran"))
    with pytest.raises(RingsightError, match=r"mkdir.*Nothing in it was run"):
        import_model(file, tmp_path / "model", "model")
    assert [path.name for path in tmp_path.iterdir()] == ["a.pt"]


@pytest.mark.parametrize(
    "change",
    [
        lambda layers, code: layers.update(activation=code),
        lambda layers, code: layers["backbone"][0][3].append(code),
        lambda layers, code: layers["backbone"].insert(0, [-1, 1, "TorchVision", [8, "resnet18"]]),
        lambda layers, code: layers["backbone"].insert(0, [-1, 10**6, "Conv", [8]]),
        lambda layers, code: layers["head"].pop(),
    ],
)
def test_a_description_holds_only_known_layers_and_numbers(tmp_path, stock, change):
    network = deepcopy(stock)
    change(network.yaml, f"__import__('os').mkdir({str(tmp_path / 'ran')!r})")
    with pytest.raises(RingsightError, match="The network"):
        import_model(saved(tmp_path / "a.pt", network), tmp_path / "model", "model")
    with pytest.raises(RingsightError, match="The network"):
        Network(Architecture(family="imported", layers=network.yaml), 2)
    assert not (tmp_path / "ran").exists()


def test_a_network_that_differs_from_its_description_is_refused(tmp_path, stock):
    network = deepcopy(stock)
    network.model[1].act = nn.ReLU()
    with pytest.raises(RingsightError, match=r"model\.1\.act is a ReLU"):
        import_model(saved(tmp_path / "a.pt", network), tmp_path / "model", "model")
    del network.model[1].bn, network.model[1].act
    with pytest.raises(RingsightError, match="fused or pruned"):
        import_model(saved(tmp_path / "a.pt", network), tmp_path / "model", "model")


def test_files_that_are_no_checkpoint_get_a_message(tmp_path):
    torch.save({"weight": torch.zeros(1)}, tmp_path / "plain.pt")
    (tmp_path / "cut.pt").write_bytes((tmp_path / "plain.pt").read_bytes()[:200])
    for name, message in (
        ("plain", "no Ultralytics"),
        ("cut", "damaged"),
        ("gone", "No such file"),
    ):
        with pytest.raises(RingsightError, match=message):
            import_model(tmp_path / f"{name}.pt", tmp_path / "model", "model")
