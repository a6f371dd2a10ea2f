"""The description of a network that someone else made, reduced to what is safe to build.

Ultralytics looks up, and may evaluate, the strings in a description. So a new one is put together
here from known layer names and bounded numbers, and nothing else of the original is passed on.
"""

from typing import Any

from ringsight.domain.errors import RingsightError

_LAYERS = (
    *("A2C2f", "AConv", "ADown", "Bottleneck", "C2", "C2PSA", "C2f", "C2fCIB", "C3", "C3Ghost"),
    *("C3k2", "Concat", "Conv", "DWConv", "ELAN1", "GhostConv", "PSA", "RepNCSPELAN4", "SCDown"),
    *("SPP", "SPPELAN", "SPPF", "nn.Upsample", "nn.Identity", "Detect"),
)
_WORDS = ("nc", "None", "nearest", "bilinear")
_SILU = ("nn.SiLU()", "torch.nn.SiLU()")
_MAX_LAYERS = 64
_MAX_CHANNELS = 2048
_MAX_REPEATS = 16


def plain_layers(description: Any) -> dict[str, Any]:
    """A detector with one plain head: the second head of YOLOv10 and YOLO26 is left out."""
    match description:
        case {"backbone": [*backbone], "head": [*head]} if 0 < len(backbone + head) <= _MAX_LAYERS:
            rows = [_row(row) for row in backbone + head]
        case _:
            raise RingsightError(f"The network's description needs 1 to {_MAX_LAYERS} layers")
    if rows[-1][2] != "Detect":
        raise RingsightError("The network is not a detector: it does not end in a Detect layer")
    if description.get("activation") not in (None, *_SILU):
        raise _refusal("the activation", description["activation"])
    sizes = [description.get(key, 1.0) for key in ("depth_multiple", "width_multiple")]
    sizes.append(_MAX_CHANNELS)
    scale: Any = "n"
    if scales := description.get("scales"):
        scale = description.get("scale") or (isinstance(scales, dict) and next(iter(scales)))
        if not isinstance(scales, dict) or scale not in list("ntsmblcxe") or scale not in scales:
            raise _refusal("the scale", scale)
        sizes = scales[scale]
    match sizes:
        case [depth, width, channels]:
            sizes = [_number(depth, 2), _number(width, 2), _number(channels, _MAX_CHANNELS)]
        case _:
            raise _refusal("the scale", sizes)
    return {
        "nc": 1,  # The network sets its own count of classes.
        "scale": scale,
        "scales": {scale: sizes},
        "reg_max": _number(description.get("reg_max", 16), 64),
        "backbone": rows[: len(backbone)],
        "head": rows[len(backbone) :],
    }


def _row(row: Any) -> list[Any]:
    match row:
        case [source, repeats, str(name), [*arguments]]:
            name = "Detect" if name == "v10Detect" else name
            if name not in _LAYERS:
                raise _refusal("the layer", name)
            arguments = ["nc"] if name == "Detect" else arguments
            return [_numbers(source), _number(repeats, _MAX_REPEATS), name, _arguments(arguments)]
    raise _refusal("the layer", row)


def _arguments(values: list[Any]) -> list[Any]:
    return [value if value is None or value in _WORDS else _numbers(value) for value in values]


def _numbers(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_number(item, _MAX_CHANNELS) for item in value]
    return _number(value, _MAX_CHANNELS)


def _number(value: Any, limit: int) -> Any:
    if type(value) not in (int, float, bool) or not abs(value) <= limit:
        raise _refusal("the value", value)
    return value


def _refusal(what: str, value: Any) -> RingsightError:
    return RingsightError(
        f"The network uses {what} {str(value)[:60]!r}, which Ringsight does not build. "
        "It takes Ultralytics' stock box detectors, such as YOLOv5u, YOLOv8, YOLO11 and YOLO26"
    )
