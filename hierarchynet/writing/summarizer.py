"""From a member to its summary, its tags' descriptions and the attention behind them."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Self, TypeVar

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.bundle.folder import DEFAULT_BUNDLE, Bundle, Profile
from hierarchynet.errors import HierarchyNetError
from hierarchynet.explain.attention import Attention, read_attention
from hierarchynet.explain.explanation import Explanation, attended_words, rank_subtrees
from hierarchynet.hcr.features import read_member
from hierarchynet.inference.backend import Backend
from hierarchynet.inference.onnx_backend import OnnxBackend, has_cuda_provider
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.commented import Note
from hierarchynet.project.view import FileView
from hierarchynet.syntax.members import Member, members
from hierarchynet.syntax.parsing import parse
from hierarchynet.writing.composer.clauses import Clause
from hierarchynet.writing.subject import Subject
from hierarchynet.writing.wording import distinct, fed_words, spelled_words
from hierarchynet.writing.writer import Draft, Writer, Written

_CACHED_RESULTS = 1024
_ALTERNATIVES = 3
_SAMPLE = b"class Shelf { boolean contains(String title) { return titles.contains(title); } }"

T = TypeVar("T")


@dataclass(frozen=True)
class Description:
    """Text has its code in backticks."""

    summary: str
    tags: list[tuple[Tag, str]]
    confidences: tuple[float | None, ...] = ()  # the summary's first; None if composed
    clauses: Mapping[tuple[Part, str], tuple[Clause, ...]] = field(
        default_factory=dict, compare=False
    )

    def clauses_of(self, part: Part, text: str) -> tuple[Clause, ...]:
        """A line's clauses, with the bytes of the file that prove each."""
        return self.clauses.get((part, text), (Clause(text),))


class Trace(NamedTuple):
    """How a summary was written. It stays right when the member moves in its file."""

    summary: str
    confidence: float | None
    task: str
    pieces: tuple[
        int, ...
    ]  # those of a composed summary are fed to the model, to see its attention
    words: list[tuple[str, slice]]
    attention: Attention
    structure_share: float
    clauses: tuple[Clause, ...]  # whose spans count from the member's start


class Summarizer:
    """Not thread-safe: give it one thread.

    `notes` are the other comments of a member's type, and the `view` of its file shows
    what other files check and throw. Setting `cancel` raises Cancelled.
    A line that the model is less sure of than `least_confidence` is no candidate.
    By default that is the floor of the model's own calibration; at 0, its own lines always win.
    Unless it `asks_the_network`, a fixed rule chooses among a summary's candidates.
    """

    def __init__(
        self,
        profile: Profile,
        backend: Backend,
        least_confidence: float | None = None,
        asks_the_network: bool = True,
    ) -> None:
        if least_confidence is None:
            least_confidence = profile.calibration.least_confidence
        self.profile, self.backend, self.least_confidence = profile, backend, least_confidence
        self._writer = Writer(profile, backend, least_confidence, asks_the_network)
        self._cache: OrderedDict[tuple[object, ...], Any] = OrderedDict()

    @property
    def bundle(self) -> Bundle:
        """The folder that the model came from. A network in training has none."""
        assert isinstance(self.profile, Bundle)
        return self.profile

    @classmethod
    def load(
        cls,
        folder: Path | None = None,
        backend: str = "onnx",
        device: str = "auto",
        threads: int | None = None,
    ) -> Self:
        """A custom model must also write a comment, so that it fails here or not at all."""
        bundle = Bundle.open(folder)
        try:
            summarizer = cls._on(bundle, backend, device, threads)
            if bundle.folder != DEFAULT_BUNDLE:
                summarizer.describe_sample()
        except HierarchyNetError:
            raise
        except Exception as error:  # the back ends' errors share no narrower base
            cause = " ".join(str(error).split())[:300]
            raise HierarchyNetError(f"the model {bundle.folder} does not run: {cause}") from error
        return summarizer

    @classmethod
    def _on(cls, bundle: Bundle, backend: str, device: str, threads: int | None) -> Self:
        if backend == "onnx":
            if device == "cuda":
                return cls._on_onnx_cuda(bundle)
            if device == "auto":
                with suppress(HierarchyNetError):
                    return cls._on_onnx_cuda(bundle)
            return cls(bundle, OnnxBackend(bundle, threads=threads))
        try:
            from hierarchynet.inference.torch_backend import TorchBackend, load_network
            from hierarchynet.model.devices import choose_device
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
        view: FileView | None = None,
        cancel: Event | None = None,
    ) -> Description:
        """Describes `tags`; by default, all those of a complete comment."""
        subject = self.read(member, notes, owner, view)
        wanted = complete_tags(member) if tags is None else tags

        def write() -> list[Written]:
            lines = self._write(subject, wanted, cancel).lines
            return [lines[SUMMARY], *(lines[tag] for tag in wanted)]

        found = self._cached(
            subject, (*(tag.label for tag in wanted), subject.composed(wanted)), write
        )
        summary, *lines = (line.text for line in found)
        confidences = tuple(line.confidence for line in found)
        parts: list[Part] = [SUMMARY, *wanted]
        clauses = {
            (part, line.text): _in_the_file(line.clauses, member)
            for part, line in zip(parts, found, strict=True)
        }
        return Description(summary, list(zip(wanted, lines, strict=True)), confidences, clauses)

    def alternatives(
        self,
        member: Member,
        notes: Iterable[Note] = (),
        *,
        view: FileView | None = None,
        cancel: Event | None = None,
    ) -> list[str]:
        """Returns up to three summaries that differ in substance, the usual one first."""
        subject = self.read(member, notes, view=view)

        def write() -> list[str]:
            draft = self._write(subject, (), cancel, widely=True)
            texts = draft.lines[SUMMARY].text, *draft.others
            return list(islice(distinct(texts), _ALTERNATIVES))

        return list(self._cached(subject, "alternatives", write))

    def explain(
        self,
        member: Member,
        notes: Iterable[Note] = (),
        *,
        view: FileView | None = None,
        cancel: Event | None = None,
    ) -> Explanation:
        subject = self.read(member, notes, view=view)
        hcr, trace = subject.hcr, self.trace(subject, cancel)
        return Explanation(
            trace.summary,
            hcr,
            rank_subtrees(hcr, trace.attention),
            attended_words(hcr, trace.attention, trace.words),
            trace.structure_share,
            trace.confidence,
            _in_the_file(trace.clauses, member),
        )

    def read(
        self,
        member: Member,
        notes: Iterable[Note] = (),
        owner: str | None = None,
        view: FileView | None = None,
    ) -> Subject:
        owner = member.owner if owner is None else owner
        return Subject(member, *read_member(member, owner, notes, self.profile.config), view)

    def trace(self, subject: Subject, cancel: Event | None = None) -> Trace:
        def write() -> Trace:
            lines, _, reading, _ = self._write(subject, (), cancel)
            summary, vocabulary = lines[SUMMARY], self.profile.vocabulary
            lexicon, limit = reading.facts.lexicon, self.profile.config.max_line_pieces
            if pieces := summary.pieces:
                words = spelled_words(pieces, vocabulary, lexicon)
            else:
                pieces, words = fed_words(summary.text, vocabulary, lexicon, limit)
            encoded, prompt = reading.encoded, vocabulary.prompts[reading.task]
            return Trace(
                summary.text,
                summary.confidence,
                reading.task,
                pieces,
                words,
                read_attention(self.backend, encoded, reading.features, prompt, pieces),
                encoded.structure_share,
                summary.clauses,
            )

        return self._cached(subject, "trace", write)

    def _write(
        self, subject: Subject, tags: Sequence[Tag], cancel: Event | None, widely: bool = False
    ) -> Draft:
        """Rounding in a step of other lines can turn a near tie, so the first summary is kept."""
        draft = self._writer.write(subject, tags, cancel, widely)
        first = self._cached(subject, "summary", lambda: draft.lines[SUMMARY])
        if first.text != draft.lines[SUMMARY].text:
            draft.lines[SUMMARY] = first
        return draft

    def _cached(self, subject: Subject, request: object, compute: Callable[[], T]) -> T:
        key = subject.key, request
        result = self._cache[key] = self._cache.pop(key, None) or compute()
        if len(self._cache) > _CACHED_RESULTS:
            self._cache.popitem(last=False)
        return result


def _in_the_file(clauses: Iterable[Clause], member: Member) -> tuple[Clause, ...]:
    return tuple(
        Clause(text, tuple((member.start + start, member.start + end) for start, end in spans))
        for text, spans in clauses
    )
