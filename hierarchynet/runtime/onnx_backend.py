"""Runs a bundle's 8-bit graphs under ONNX Runtime."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import Array, Inputs
from hierarchynet.processes import usable_cores
from hierarchynet.runtime.backend import Encoded, Rows, Step
from hierarchynet.runtime.bundle import Bundle

_MAX_THREADS = 2
_SLOWER_FUSIONS = ["BiasGeluFusion", "SkipLayerNormFusion"]  # than the operators that they join
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


def has_cuda_provider() -> bool:
    """Whether this build has one. Only running it shows that it works."""
    return _PROVIDERS["cuda"] in onnxruntime.get_available_providers()


class _Graph:
    """A session that takes its inputs by position."""

    def __init__(self, path: Path, threads: int, device: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # A waiting thread spins only between one run's operators, and briefly: it would hold a
        # core that another program wants. docs/speed.md has the measurements.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.add_session_config_entry("session.intra_op.spin_duration_us", "20")
        options.enable_mem_pattern = False  # it would make and keep a plan for every new shape
        options.enable_cpu_mem_arena = False  # it would keep what the longest method needed
        # It infers a length of 0 for every attention's weights, and would have them share a buffer.
        options.enable_mem_reuse = False
        provider = _PROVIDERS[device]
        try:
            self._session = onnxruntime.InferenceSession(
                path, options, [provider], enable_fallback=0, disabled_optimizers=_SLOWER_FUSIONS
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise HierarchyNetError(f"ONNX Runtime cannot load {path}: {error}") from error
        if provider not in self._session.get_providers():
            raise HierarchyNetError(f"ONNX Runtime could not start {provider}")
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._outputs = [each.name for each in self._session.get_outputs()]

    def empty_last_input(self) -> Array:
        shape = self._session.get_inputs()[-1].shape
        return np.zeros([size if isinstance(size, int) else 0 for size in shape], np.float32)

    def __call__(self, *inputs: Array, outputs: slice = slice(None)) -> list[Array]:
        named = dict(zip(self._inputs, inputs, strict=True))
        return self._session.run(self._outputs[outputs], named)


class OnnxBackend:
    def __init__(self, bundle: Bundle, device: str = "cpu", threads: int | None = None) -> None:
        onnxruntime.disable_telemetry_events()
        self.device = device
        if device == "cuda":
            with redirect_stdout(sys.stderr):  # it prints what it cannot find
                onnxruntime.preload_dlls()
        threads = threads or min(usable_cores(), _MAX_THREADS)
        self._encoder, self._decoder = (
            _Graph(path, threads, device) for path in bundle.graphs(device)
        )
        config = bundle.config
        self._empty_cache = [self._decoder.empty_last_input()] * (2 * config.decoder_layers)
        self._memory_size = 4 * config.decoder_layers + 3
        self._step_size = 2 + len(self._empty_cache)

    def encode(self, inputs: Inputs[Array]) -> Encoded:
        weights, share, *rest = self._encoder(*inputs)
        memory, attention = rest[: self._memory_size], rest[self._memory_size :]
        hierarchy = attention[0][0] if attention else None
        return Encoded(weights[0], share.item(), memory, self._empty_cache, hierarchy)

    def step(self, rows: Rows, memory: Sequence[Any], cache: Sequence[Any]) -> Step:
        wanted = slice(self._step_size)
        pieces, scores, *cache = self._decoder(*rows, *memory, *cache, outputs=wanted)
        return Step(pieces[0].tolist(), scores[0].tolist(), cache)

    def attend(self, rows: Rows, encoded: Encoded) -> list[Array]:
        wanted = slice(self._step_size, None)
        maps = self._decoder(*rows, *encoded.memory, *encoded.empty_cache, outputs=wanted)
        return [each[0] for each in maps]
