"""OpenVINO on the processor. With a warm cache it never loads torch."""

import io
import logging
import math
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import openvino as ov

from ringsight.domain.errors import RingsightError
from ringsight.domain.inspection import Pixels
from ringsight.vision.engines.boxes import BoxBranch
from ringsight.vision.engines.cache import Arrays, cached
from ringsight.vision.engines.engine import DAMAGED, Candidates, candidates
from ringsight.vision.engines.graphs import converted, network_key, reading, trunk_graph
from ringsight.vision.engines.int8 import MisfitError, Ranges, quantise
from ringsight.vision.models import Model

_MAX_STREAMS = 8
SETTINGS = {
    # Left to itself, OpenVINO takes bfloat16 on newer processors, and verdicts change with the PC.
    "INFERENCE_PRECISION_HINT": "f32",
    "ENABLE_CPU_PINNING": False,
    # The kernels of about fourteen window shapes. Each shape's take 8 MB a stream.
    "CPU_RUNTIME_CACHE_CAPACITY": 800,
}
_log = logging.getLogger(__name__)


class CpuEngine:
    """One compiled graph serves every window shape. Use it on one thread at a time."""

    def __init__(self, model: Model, threads: int, ranges: Ranges | None = None) -> None:
        """With `ranges` it runs at 8 bits."""
        self._model, self._threads, self._core = model, threads, ov.Core()
        try:
            self._open(ranges)
        except MisfitError as error:
            _log.warning("%s runs in float32, as its INT8 does not fit: %s", model.folder, error)
            self._open(None)

    def _open(self, ranges: Ranges | None) -> None:
        arrays, self._ranges = converted(self._model), ranges
        self._branches = {
            level: BoxBranch(self._core, arrays, level)
            for level in range(sum(key.startswith("bias.") for key in arrays) // 3)
            if not (ranges and level in ranges.silent)
        }
        self._pools: dict[tuple[int, int], list[ov.InferRequest]] = {}
        self.detect([np.zeros((128, 128), np.uint8)], 1)

    @property
    def name(self) -> str:
        return f"CPU OpenVINO {'int8' if self._ranges else 'fp32'}"

    def detect(self, windows: Sequence[Pixels], floor: float) -> list[Candidates]:
        if not windows:
            return []
        height = windows[0].shape[0]
        channels = 1 if windows[0].ndim == 2 else 3
        idle = list(self._pool(channels, self._streams(len(windows))))
        running: deque[ov.InferRequest] = deque()
        found = []
        try:
            for window in windows:
                if not idle:
                    found.append(self._read(running[0], height, floor))
                    idle.append(running.popleft())
                running.append(idle.pop())
                running[-1].start_async(np.atleast_3d(window)[None], share_inputs=False)
            return found + [self._read(request, height, floor) for request in running]
        except BaseException:
            for request in running:
                with suppress(RuntimeError):
                    request.wait()
            self._pools.clear()  # A request that has failed would fail the next frame too.
            raise

    def _streams(self, window_count: int) -> int:
        """Windows side by side use the cores better than all cores on each window in turn."""
        most = min(window_count, self._threads, _MAX_STREAMS)
        return 1 << (most.bit_length() - 1)

    def _pool(self, channels: int, streams: int) -> list[ov.InferRequest]:
        if (channels, streams) not in self._pools:
            settings = SETTINGS | {"INFERENCE_NUM_THREADS": self._threads, "NUM_STREAMS": streams}
            compiled = self._compiled(channels)
            blob = io.BytesIO(compiled.pop("blob").tobytes())
            self._scales = compiled
            trunk = self._core.import_model(blob, "CPU", settings)
            # The spare request keeps the cores busy while another's output is read.
            requests = [trunk.create_infer_request() for _ in range(streams + 1)]
            self._pools[channels, streams] = requests
        return self._pools[channels, streams]

    def _compiled(self, channels: int) -> Arrays:
        def make() -> Arrays:
            graph, blob = trunk_graph(converted(self._model), channels), io.BytesIO()
            if self._ranges:
                quantise(graph, self._ranges)
            graph, scales = reading(graph, list(self._branches))
            self._core.compile_model(graph, "CPU", SETTINGS).export_model(blob)
            return {"blob": np.frombuffer(blob.getvalue(), np.uint8)} | scales

        properties = ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")
        processor = [self._core.get_property("CPU", name) for name in properties]
        ranges = self._ranges and self._ranges.model_dump_json()
        return cached((network_key(self._model), ranges, channels, processor), make)

    def _read(self, request: ov.InferRequest, height: int, floor: float) -> Candidates:
        request.wait()
        outputs = [tensor.data[0] for tensor in request.output_tensors]
        # A little under the floor's own logit: `candidates` has the last word.
        least = math.log(floor / (1.001 - floor)) - 0.01 if floor > 0 else -math.inf
        columns = [np.empty((0, 4 + len(self._model.manifest.classes)), np.float32)]
        for (level, branch), logits, features in zip(
            self._branches.items(), outputs[::2], outputs[1::2], strict=True
        ):
            if not np.isfinite(logits).all():
                raise RingsightError(DAMAGED)
            if len(cells := np.flatnonzero(logits.max(0) >= least)):
                scores = 1 / (1 + np.exp(-logits.reshape(len(logits), -1)[:, cells].clip(-80, 80)))
                boxes = branch.boxes(features, self._scales[f"scale.{level}"], cells)
                columns.append(np.hstack([boxes * (height // logits.shape[1]), scores.T]))
        return candidates(np.concatenate(columns).T, floor)
