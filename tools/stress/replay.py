"""Records a back end's searches, and feeds the same steps to ONNX Runtime in another process.

It imports little, as tools.stress.older_cpus runs it in an emulator.
"""

import pickle
import sys

from hierarchynet.bundle.folder import Bundle
from hierarchynet.inference.onnx_backend import OnnxBackend


class Recorder:
    def __init__(self, backend):
        self._backend = backend
        self.searches = []  # the encoder's inputs, and the rows of each step
        self.steps = []  # what each step gave, without its cache

    def encode(self, inputs):
        self.searches.append((inputs, []))
        return self._backend.encode(inputs)

    def step(self, rows, memory, cache):
        step = self._backend.step(rows, memory, cache)
        self.searches[-1][1].append(rows)
        self.steps.append(step._replace(cache=()))
        return step

    def predict(self, rows, encoded):
        return self._backend.predict(rows, encoded)


def replay(backend, searches):
    recorder = Recorder(backend)
    for inputs, steps in searches:
        encoded = recorder.encode(inputs)
        cache = encoded.empty_cache
        for rows in steps:
            cache = recorder.step(rows, encoded.memory, cache).cache
    return recorder.steps


def main():
    import onnxruntime  # after hierarchynet, which turns its telemetry off

    graph, searches = pickle.load(sys.stdin.buffer)
    products = onnxruntime.InferenceSession(graph).run(None, {})
    steps = replay(OnnxBackend(Bundle.open(), threads=1), searches)
    pickle.dump((products, steps), sys.stdout.buffer)


if __name__ == "__main__":
    main()
