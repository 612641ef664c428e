"""The Python API, and the parts of one comment's time."""

import numpy as np

import hierarchynet
from hierarchynet.writing.summarizer import Summarizer
from tools.benchmarks.table import Row, Timings


class _TimedBackend:
    def __init__(self, backend):
        self._backend, self.encoding, self.steps = backend, Timings(), Timings()

    def encode(self, *arguments):
        with self.encoding.timed():
            return self._backend.encode(*arguments)

    def step(self, *arguments):
        with self.steps.timed():
            return self._backend.step(*arguments)

    def predict(self, *arguments):
        with self.steps.timed():
            return self._backend.predict(*arguments)


def _profile(samples, threads):
    """Returns each comment's time, its part in the encoder and in steps, and the mean of steps."""
    loaded = Summarizer.load(device="cpu", threads=threads)
    loaded.describe_sample()
    whole, encoding, stepping, steps = Timings(), Timings(), Timings(), 0
    for sample in samples:
        backend = _TimedBackend(loaded.backend)
        summarizer = Summarizer(loaded.bundle, backend)
        with whole.timed():
            summarizer.describe(sample.member, sample.notes)
        encoding.append(sum(backend.encoding))
        stepping.append(sum(backend.steps))
        steps += len(backend.steps)
    return whole, encoding, stepping, steps / len(samples)


def time_descriptions(summarizer, samples, **options):
    summarizer.describe_sample()
    timings = Timings()
    for sample in samples:
        with timings.timed():
            summarizer.describe(sample.member, sample.notes, **options)
    return timings


def rows(workload):
    samples = workload.samples
    whole, encoding, stepping, steps = _profile(samples, threads=None)
    yield Row("A whole comment, in a parsed file", str(whole))
    yield Row("Its time in ONNX Runtime", str(Timings(np.add(encoding, stepping))))
    yield Row("Its time in the encoder", str(encoding))
    yield Row(f"Its time in decoder steps, {steps:.1f} on average", str(stepping))
    whole, encoding, stepping = map(np.mean, _profile(samples, threads=1)[:3])
    parts = f"{encoding:.1f} in the encoder and {stepping:.1f} in steps"
    yield Row("A whole comment on one thread, on average", f"{whole:.1f} ms: {parts}")

    model = hierarchynet.Model(device="cpu")
    for call in (model.summarize, model.explain):
        timings = Timings()
        for sample in samples[: workload.scaled(100)]:
            text, line = sample.text, sample.document.point(sample.member.start)[0] + 1
            with timings.timed():
                call(text, line)
        yield Row(f"`Model.{call.__name__}`, given the whole file", str(timings))
