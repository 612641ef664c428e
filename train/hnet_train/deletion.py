"""The deletion test: does the summary depend on the statement that attention ranks first?"""

from collections.abc import Callable

import numpy as np
import torch

from hierarchynet.analysis.flow.tree import Role
from hierarchynet.explain.attention import Attention
from hierarchynet.explain.explanation import by_vertex, importance, node_weights
from hierarchynet.hcr.features import Array
from hierarchynet.hcr.representation import Hcr
from hierarchynet.inference.torch_backend import load_network
from hierarchynet.syntax.members import parse_member
from hierarchynet.writing.subject import Subject
from hierarchynet.writing.summarizer import Summarizer, Trace
from hnet_train.batches import batch_of
from hnet_train.corpus.store import Example
from hnet_train.samples import Sample, line_rows

LEAST_STATEMENTS = 4
RANDOM = "a random statement"

Reading = Callable[[Hcr, Attention], Array]


def _blend(*readings: Reading) -> Reading:
    def blended(hcr: Hcr, attention: Attention) -> Array:
        weights = (reading(hcr, attention) for reading in readings)
        return np.sum([each / (each.sum() or 1) for each in weights], axis=0)

    return blended


_ON_GRAPH: dict[str, Reading] = {
    "graph pooling": lambda _, attention: attention.pooling,
    "decoder on the graph": lambda _, attention: attention.structure.sum(0),
    "hierarchy-aware cross attention": lambda _, attention: attention.hierarchy,
}
_ON_TOKENS: dict[str, Reading] = {
    "decoder on the tokens": lambda hcr, attention: by_vertex(hcr, attention.text),
    "copy head": lambda hcr, attention: by_vertex(hcr, attention.copy),
    "blend of those two": lambda hcr, attention: by_vertex(hcr, node_weights(attention)),
}
READINGS = {
    **_ON_GRAPH,
    "blend of those three": _blend(*_ON_GRAPH.values()),
    **_ON_TOKENS,
    "blend of both blends": _blend(_blend(*_ON_GRAPH.values()), _ON_TOKENS["blend of those two"]),
    "what users see": importance,
}


class DeletionTest:
    """Summaries and attention are those that users get. torch scores the changed methods."""

    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer = summarizer
        self._network = load_network(summarizer.bundle).eval()

    def drops(self, example: Example) -> dict[str, float] | None:
        """Returns the fall in log-probability for each way to pick a statement.

        None if the method has too few statements, or the model wrote no summary of its own.
        """
        if (member := parse_member(example.code)) is None:
            return None
        subject = self._summarizer.read(member, (), example.owner)
        hcr = subject.hcr
        statements = [i for i, vertex in enumerate(hcr.vertices) if vertex.role is Role.STATEMENT]
        if len(statements) < LEAST_STATEMENTS:
            return None
        trace = self._summarizer.trace(subject)
        if not trace.words:
            return None
        ranges = [(hcr.vertices[index].start, hcr.vertices[index].end) for index in statements]
        changed = [self._without(subject, example.code, *each) for each in ranges]
        whole, *rest = self._log_probabilities([subject, *changed], trace)
        drops = whole - np.array(rest)
        weights = {name: read(hcr, trace.attention)[statements] for name, read in READINGS.items()}
        return {
            RANDOM: drops.mean(),
            "the longest statement": drops[np.argmax([end - start for start, end in ranges])],
            **{name: drops[each.argmax()] for name, each in weights.items()},
            "the best in hindsight": drops.max(),
        }

    def _without(self, subject: Subject, code: str, start: int, end: int) -> Subject:
        source, origin = code.encode(), subject.member.start
        end -= source[: end - origin].endswith(b";")  # leaves an empty statement
        member = parse_member((source[: start - origin] + source[end - origin :]).decode())
        assert member is not None
        return self._summarizer.read(member, (), subject.context.owner)

    @torch.inference_mode()
    def _log_probabilities(self, subjects: list[Subject], trace: Trace) -> list[float]:
        bundle = self._summarizer.bundle
        rows = line_rows([(trace.task, trace.pieces)], bundle.vocabulary)
        features = (subject.features(bundle.vocabulary) for subject in subjects)
        batch = batch_of([Sample(each, [(0, 0)], rows) for each in features], bundle.config)
        return self._network(batch.inputs, batch.lines).view(len(subjects), -1).sum(1).tolist()
