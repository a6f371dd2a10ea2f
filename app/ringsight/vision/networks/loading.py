"""From a model folder to its network."""

from safetensors import SafetensorError
from safetensors.torch import load_file

from ringsight.domain.errors import RingsightError
from ringsight.vision.models import Model
from ringsight.vision.networks.network import Network


def load_network(model: Model) -> Network:
    """Unfolded, in float32 and eval mode, on the CPU."""
    network = Network(model.manifest.architecture, len(model.manifest.classes))
    try:
        network.load_state_dict(load_file(model.weights))
    except (SafetensorError, RuntimeError) as error:
        raise RingsightError(
            f"{model.weights} does not hold the network that its manifest describes"
        ) from error
    network.names = dict(enumerate(model.manifest.classes))
    return network.eval()
