"""From a member to its summary, its tags' descriptions and the attention behind them."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Self, TypeVar

from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import Features, collate, featurize, read_member
from hierarchynet.hcr.representation import Hcr
from hierarchynet.java.context import Context, Note
from hierarchynet.java.members import Member, Tag, members
from hierarchynet.java.parsing import parse
from hierarchynet.runtime.attention import Attention, read_attention
from hierarchynet.runtime.backend import Backend, Encoded
from hierarchynet.runtime.bundle import Bundle
from hierarchynet.runtime.explanation import Explanation, attended_words, rank_subtrees
from hierarchynet.runtime.guards import Facts, Guard, Unguarded, plain_line
from hierarchynet.runtime.onnx_backend import OnnxBackend, has_cuda_provider
from hierarchynet.runtime.search import Found, Line, search
from hierarchynet.runtime.wording import as_sentence, distinct, spelled_words
from hierarchynet.text.vocabulary import TASK_IDS

_CACHED_RESULTS = 512
_MAX_DECODED_TAGS = 32
# Beams, and the least log-probability. An unsure guess at why a method throws is mostly false.
_SEARCH = {
    "summary": (4, -inf),
    "detail": (4, -inf),
    "param": (2, -inf),
    "return": (2, -inf),
    "throws": (2, -3.5),
}
_ALTERNATIVES = 3
_ALTERNATIVE_BEAMS = 12
_SAMPLE = b"class Shelf { boolean contains(String title) { return titles.contains(title); } }"

T = TypeVar("T")


@dataclass(frozen=True)
class Description:
    """Text has its code in backticks."""

    summary: str
    tags: list[tuple[Tag, str]]


class Subject(NamedTuple):
    """A member as the model reads it."""

    member: Member
    hcr: Hcr
    context: Context


class Trace(NamedTuple):
    """How a summary was written. It holds no offsets, so it stays right when the member moves."""

    summary: str
    pieces: tuple[int, ...]
    words: list[tuple[str, slice]]
    attention: Attention
    structure_share: float


class _Searched(NamedTuple):
    found: dict[Tag | None, list[Found]]  # the summary is under None
    features: Features
    facts: Facts
    encoded: Encoded


class Summarizer:
    """Not thread-safe: give it one thread.

    `notes` are the other comments of a member's type. Setting `cancel` raises Cancelled.
    """

    def __init__(self, bundle: Bundle, backend: Backend) -> None:
        self.bundle, self.backend = bundle, backend
        self._cache: OrderedDict[tuple[object, ...], Any] = OrderedDict()

    @classmethod
    def load(cls, folder: Path | None = None, backend: str = "onnx", device: str = "auto") -> Self:
        bundle = Bundle.open(folder)
        if backend == "onnx":
            if device == "cuda":
                return cls._on_onnx_cuda(bundle)
            if device == "auto":
                with suppress(HierarchyNetError):
                    return cls._on_onnx_cuda(bundle)
            return cls(bundle, OnnxBackend(bundle))
        try:
            from hierarchynet.model.devices import choose_device
            from hierarchynet.runtime.torch_backend import TorchBackend, load_network
        except ModuleNotFoundError as error:
            raise HierarchyNetError(
                f"the torch back end needs the `train` extra: {error}"
            ) from error
        return cls(bundle, TorchBackend(load_network(bundle), choose_device(device)))

    @classmethod
    def _on_onnx_cuda(cls, bundle: Bundle) -> Self:
        if not has_cuda_provider():
            raise HierarchyNetError(
                "CUDA was asked for, but this ONNX Runtime is built without it: see docs/gpu.md"
            )
        try:
            summarizer = cls(bundle, OnnxBackend(bundle, "cuda"))
            summarizer.describe_sample()
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise HierarchyNetError(f"CUDA was asked for, but does not work: {error}") from error
        return summarizer

    def describe_sample(self) -> Description:
        """Shows that the model runs."""
        return self.describe(members(parse(_SAMPLE))[0])

    def describe(
        self,
        member: Member,
        notes: Iterable[Note] = (),
        *,
        tags: Sequence[Tag] | None = None,
        owner: str | None = None,
        cancel: Event | None = None,
    ) -> Description:
        """Describes `tags`; by default, all those of a complete comment."""
        subject = self.read(member, notes, owner)
        wanted = member.tags if tags is None else tags

        def write() -> list[str]:
            found = self._search(subject, wanted, cancel).found
            return [_best(found.get(tag), member, tag) for tag in (None, *wanted)]

        summary, *lines = self._cached(subject, tuple(tag.label for tag in wanted), write)
        return Description(self._sentence(summary), list(zip(wanted, lines, strict=True)))

    def alternatives(
        self, member: Member, notes: Iterable[Note] = (), *, cancel: Event | None = None
    ) -> list[str]:
        """Returns up to three summaries that differ in substance, the usual one first.

        The second comes from the prompt for detail, if the model has one.
        """
        subject = self.read(member, notes)

        def write() -> list[str]:
            usual = _best(self._search(subject, (), cancel).found[None], member, None)
            others = self._search(subject, (), cancel, _ALTERNATIVE_BEAMS).found[None]
            if self.bundle.config.detail_prompt:
                others[:0] = self._search(subject, (), cancel, task="detail").found[None]
            lines = distinct([usual, *(other.text for other in others)])
            return [self._sentence(line) for line in islice(lines, _ALTERNATIVES)]

        return list(self._cached(subject, "alternatives", write))

    def explain(
        self, member: Member, notes: Iterable[Note] = (), *, cancel: Event | None = None
    ) -> Explanation:
        subject = self.read(member, notes)
        hcr, trace = subject.hcr, self.trace(subject, cancel)
        return Explanation(
            trace.summary,
            hcr,
            rank_subtrees(hcr, trace.attention),
            attended_words(hcr, trace.attention, trace.words),
            trace.structure_share,
        )

    def read(self, member: Member, notes: Iterable[Note] = (), owner: str | None = None) -> Subject:
        owner = member.owner if owner is None else owner
        return Subject(member, *read_member(member, owner, notes, self.bundle.config))

    def trace(self, subject: Subject, cancel: Event | None = None) -> Trace:
        def write() -> Trace:
            found, features, facts, encoded = self._search(subject, (), cancel)
            pieces = found[None][0].pieces if found[None] else ()
            return Trace(
                self._sentence(_best(found[None], subject.member, None)),
                pieces,
                spelled_words(pieces, self.bundle.vocabulary, facts.lexicon),
                read_attention(self.backend, encoded, features, pieces),
                encoded.structure_share,
            )

        return self._cached(subject, "trace", write)

    def _sentence(self, line: str) -> str:
        return line if self.bundle.config.plain_text else as_sentence(line)

    def _cached(self, subject: Subject, request: object, compute: Callable[[], T]) -> T:
        member = subject.member
        key = (*(part.text for part in member.header + member.body), subject.context, request)
        result = self._cache[key] = self._cache.pop(key, None) or compute()
        if len(self._cache) > _CACHED_RESULTS:
            self._cache.popitem(last=False)
        return result

    def _search(
        self,
        subject: Subject,
        tags: Sequence[Tag],
        cancel: Event | None,
        summaries: int = 1,
        task: str = "summary",
    ) -> _Searched:
        config, vocabulary = self.bundle.config, self.bundle.vocabulary
        member, hcr, context = subject
        features = featurize(hcr, context, vocabulary)
        facts = Facts.of(member, hcr, context)
        asked = list(filter(features.holds, tags))[:_MAX_DECODED_TAGS] if config.tag_prompts else []
        tasks = [(task, None), *((tag.kind, tag) for tag in asked)]
        lines = [Line(TASK_IDS[t], Guard(facts, vocabulary, tag), *_SEARCH[t]) for t, tag in tasks]
        if config.plain_text:
            lines[0] = replace(lines[0], judge=Unguarded(vocabulary))
        lines[0] = replace(lines[0], beams=max(lines[0].beams, summaries), count=summaries)
        spans = [(0, 0), *((tag.start, tag.end) for tag in asked)]
        encoded = self.backend.encode(collate([features], [spans], config))
        found = search(self.backend, encoded, lines, config.max_line_pieces, cancel)
        if not found[0] and context.notes:
            alone = subject._replace(context=Context(context.owner))
            return self._search(alone, tags, cancel, summaries, task)
        return _Searched(dict(zip([None, *asked], found, strict=True)), features, facts, encoded)


def _best(found: list[Found] | None, member: Member, tag: Tag | None) -> str:
    return found[0].text if found else plain_line(member, tag)
