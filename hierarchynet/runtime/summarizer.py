"""From a member to its summary, its tags' descriptions and the attention behind them."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from threading import Event
from typing import NamedTuple, Self

from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import Array, collate, featurize
from hierarchynet.hcr.representation import Hcr, build_hcr
from hierarchynet.java.context import Context, Note, choose_context
from hierarchynet.java.members import Member, Tag
from hierarchynet.runtime.backend import Backend
from hierarchynet.runtime.bundle import Bundle
from hierarchynet.runtime.explanation import WeightedSubtree, rank_subtrees
from hierarchynet.runtime.guards import Facts, Guard, plain_line
from hierarchynet.runtime.onnx_backend import OnnxBackend
from hierarchynet.runtime.search import Line, search
from hierarchynet.text.vocabulary import TASK_IDS

_CACHED_MEMBERS = 512
_MAX_DECODED_TAGS = 32
# Beams, and the least log-probability. An unsure guess at why a method throws is mostly false.
_SEARCH = {"summary": (4, -inf), "param": (2, -inf), "return": (2, -inf), "throws": (2, -3.5)}


@dataclass(frozen=True)
class Description:
    """Text has its code in backticks. `structure_share` is the gate's lambda."""

    summary: str
    tags: list[tuple[Tag, str]]
    subtrees: list[WeightedSubtree]
    structure_share: float
    is_cut: bool


class _Inference(NamedTuple):
    """Holds no offsets, so it stays right when the member moves."""

    lines: list[str]
    vertex_weights: Array
    structure_share: float


class Summarizer:
    """Not thread-safe: give it one thread."""

    def __init__(self, bundle: Bundle, backend: Backend) -> None:
        self.bundle, self.backend = bundle, backend
        self._cache: OrderedDict[tuple[object, ...], _Inference] = OrderedDict()

    @classmethod
    def load(cls, folder: Path | None = None, backend: str = "onnx", device: str = "auto") -> Self:
        bundle = Bundle.open(folder)
        if backend == "onnx":
            if device == "cuda":
                raise HierarchyNetError("the onnx back end runs on the CPU: use torch for CUDA")
            return cls(bundle, OnnxBackend(bundle))
        try:
            from hierarchynet.model.devices import choose_device
            from hierarchynet.runtime.torch_backend import TorchBackend, load_network
        except ModuleNotFoundError as error:
            raise HierarchyNetError(
                f"the torch back end needs the `train` extra: {error}"
            ) from error
        return cls(bundle, TorchBackend(load_network(bundle), choose_device(device)))

    def describe(
        self,
        member: Member,
        notes: Iterable[Note] = (),
        *,
        with_tags: bool = True,
        owner: str | None = None,
        cancel: Event | None = None,
    ) -> Description:
        """`notes` are its type's other comments. Setting `cancel` raises Cancelled."""
        config = self.bundle.config
        hcr = build_hcr(member, config.max_nodes, config.mask_strings)
        context = Context()
        if config.context:
            owner = member.owner if owner is None else owner
            context = choose_context(member.name, owner, hcr.identifiers.keys(), notes)
        tags = member.tags if with_tags else ()
        key = (*(part.text for part in member.header + member.body), context, len(tags))
        inference = self._cache.pop(key, None) or self._infer(member, hcr, context, tags, cancel)
        self._cache[key] = inference
        if len(self._cache) > _CACHED_MEMBERS:
            self._cache.popitem(last=False)
        summary, *descriptions = inference.lines
        return Description(
            summary[0].upper() + summary[1:] + ("" if summary.endswith("?") else "."),
            list(zip(tags, descriptions, strict=True)),
            rank_subtrees(hcr, inference.vertex_weights),
            inference.structure_share,
            hcr.is_cut,
        )

    def _infer(
        self, member: Member, hcr: Hcr, context: Context, tags: Sequence[Tag], cancel: Event | None
    ) -> _Inference:
        config, vocabulary = self.bundle.config, self.bundle.vocabulary
        features = featurize(hcr, context, vocabulary)
        facts = Facts.of(member, hcr, context)
        # A name that lies past the cut is not in the input, so the model cannot be asked about it.
        seen = (t for t in tags if t.kind == "return" or features.within((t.start, t.end)).any())
        asked = list(seen)[:_MAX_DECODED_TAGS] if config.tag_prompts else []
        tasks = [("summary", None), *((tag.kind, tag) for tag in asked)]
        lines = [Line(TASK_IDS[t], Guard(facts, vocabulary, tag), *_SEARCH[t]) for t, tag in tasks]
        spans = [(0, 0), *((tag.start, tag.end) for tag in asked)]
        encoded = self.backend.encode(collate([features], [spans], config))
        texts = search(self.backend, encoded, lines, config.max_line_pieces, cancel)
        if texts[0] is None and context.notes:
            return self._infer(member, hcr, Context(context.owner), tags, cancel)
        found = dict(zip([None, *asked], texts, strict=True))
        finished = [found.get(tag) or plain_line(member, tag) for tag in (None, *tags)]
        return _Inference(finished, encoded.vertex_weights, encoded.structure_share)
