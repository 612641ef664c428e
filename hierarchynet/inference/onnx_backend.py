"""Runs a bundle's 8-bit graphs under ONNX Runtime."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import onnxruntime

from hierarchynet.bundle.folder import Bundle
from hierarchynet.bundle.tensors import (
    CHOICES,
    HIERARCHY_ATTENTION,
    NEXT,
    PROBABILITIES,
    STEP_ATTENTION,
)
from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import Array, Inputs
from hierarchynet.inference.backend import Encoded, Named, Rows, Step, StepAttention
from hierarchynet.processes import usable_cores

_MAX_THREADS = 2
_SLOWER_FUSIONS = ["BiasGeluFusion", "SkipLayerNormFusion"]  # than the operators that they join
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


def has_cuda_provider() -> bool:
    """Whether this build has one. Only running it shows that it works."""
    return _PROVIDERS["cuda"] in onnxruntime.get_available_providers()


class _Graph:
    """A session that goes by the manifest's names for its tensors."""

    def __init__(
        self, path: Path, inputs: Sequence[str], outputs: Sequence[str], threads: int, device: str
    ) -> None:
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
        taken, given = self._session.get_inputs(), self._session.get_outputs()
        if (len(taken), len(given)) != (len(inputs), len(outputs)):
            raise ValueError(f"{path.name} does not have the tensors that its manifest names")
        self._inputs = {name: each.name for name, each in zip(inputs, taken, strict=True)}
        self._shapes = {name: each.shape for name, each in zip(inputs, taken, strict=True)}
        self._outputs = {name: each.name for name, each in zip(outputs, given, strict=True)}

    def empty_input(self, name: str) -> Array:
        shape = self._shapes[name]
        return np.zeros([size if isinstance(size, int) else 0 for size in shape], np.float32)

    def __call__(self, inputs: Mapping[str, Array], wanted: Sequence[str]) -> dict[str, Array]:
        fed = {own: inputs[name] for name, own in self._inputs.items()}
        results = self._session.run([self._outputs[name] for name in wanted], fed)
        return dict(zip(wanted, results, strict=True))


class OnnxBackend:
    def __init__(self, bundle: Bundle, device: str = "cpu", threads: int | None = None) -> None:
        onnxruntime.disable_telemetry_events()
        self.device = device
        if device == "cuda":
            with redirect_stdout(sys.stderr):  # it prints what it cannot find
                onnxruntime.preload_dlls()
        threads = threads or min(usable_cores(), _MAX_THREADS)
        paths, names = bundle.graphs(device), bundle.tensors
        if len(names.cache) != 2 * bundle.config.decoder_layers:  # keys and values
            raise ValueError("its graphs do not have the layers of model.decoder_layers")
        self._encoder = _Graph(
            paths["encoder"], names.encoder_inputs, names.encoder_outputs, threads, device
        )
        self._decoder = _Graph(
            paths["decoder"], names.decoder_inputs, names.decoder_outputs, threads, device
        )
        self._encoded, self._memory = names.encoder_outputs, names.memory
        self._empty_cache = {name: self._decoder.empty_input(name) for name in names.cache}
        self._predicts = PROBABILITIES in names.decoder_outputs
        self._stepped = [*CHOICES, *(NEXT + name for name in names.cache)]

    def encode(self, inputs: Inputs[Array]) -> Encoded:
        given = self._encoder(inputs._asdict(), self._encoded)
        return Encoded(
            given["vertex_weights"][0],
            given["structure_share"].item(),
            {name: given[name] for name in self._memory},
            self._empty_cache,
            given[HIERARCHY_ATTENTION][0] if HIERARCHY_ATTENTION in given else None,
        )

    def step(self, rows: Rows, memory: Named, cache: Named) -> Step:
        given = self._decoder({**rows._asdict(), **memory, **cache}, self._stepped)
        return Step(
            given["next_pieces"][0].tolist(),
            given["log_probabilities"][0].tolist(),
            {name: given[NEXT + name] for name in cache},
        )

    def attend(self, rows: Rows, encoded: Encoded) -> StepAttention:
        inputs = {**rows._asdict(), **encoded.memory, **encoded.empty_cache}
        given = self._decoder(inputs, STEP_ATTENTION)
        return StepAttention(**{name: batch[0] for name, batch in given.items()})

    def predict(self, rows: Rows, encoded: Encoded) -> Array | None:
        if not self._predicts:
            return None
        inputs = {**rows._asdict(), **encoded.memory, **encoded.empty_cache}
        return self._decoder(inputs, [PROBABILITIES])[PROBABILITIES][0]
