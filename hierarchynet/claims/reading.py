"""Finds the claims in a member's comment, by the wordings that people use."""

import re
from collections.abc import Iterator

from hierarchynet.analysis.java_types import PRIMITIVES
from hierarchynet.claims.conditions import RANGE, number_of, read_condition, read_predicate
from hierarchynet.claims.model import (
    AcceptsNull,
    Bounded,
    Case,
    Claim,
    Condition,
    NeverNull,
    ReturnsIf,
    Test,
    ThrowsIf,
    Words,
)
from hierarchynet.claims.passages import Passage
from hierarchynet.claims.subjects import Subjects
from hierarchynet.javadoc.layout import Block, Layout
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import unqualified

_MAX_PASSAGE = 2_000
_SENTENCE_END = re.compile(r"\.(?: |$|<)| ?</?(?:p|br|ul|ol|li)\b|$")
_OPENING = re.compile(r"(?i)[-:, ]*(?:(?:is |will be )?thrown,? )?(?:if|when|in case)?\b ?")
_TESTABLE = re.compile(r"null|ative|itive|zero|empty|than|equal|exceeds|[<>=\d]|\"\"")
_CLAUSE = r"(?:^|(?<=[,;.:] )|(?<=\()|(?<=- ))"
_ENDS = r"(?=[.;)]|, |$| ?<)"
_VALUE = r'null|-?\d+|zero|true|false|(?:an? |the )?empty(?: \w+)?|""'
_RESULT = re.compile(
    rf"(?i)(?:(?:,? or |[,;] |^|(?<=\. )|(?<=\())(?:returns? |will return )?|\b(?:returns?) )"
    rf"(?P<value>{_VALUE})(?: is returned| will be returned)?,? (?:if|when) "
)
_RETURNS = re.compile(r"(?i)(?:^|(?<=\. )|(?<=>))(?:this method )?returns (?:[^.]*?, or )?")
_OR_NULL = re.compile(rf"(?i)(?:,? or |, (?:may|can) be )(?P<value>null){_ENDS}")
_NEVER_NULL = re.compile(
    rf"(?i){_CLAUSE}(?:which is |this is |but |and |will |is )?"
    rf"(?:never (?:be |returns? )?|not |cannot be |non-)null{_ENDS}"
    rf"|(?:(?<=^a )|(?<=^the )|^)non-null(?= \w)"
)
_NEVER_RETURNS_NULL = re.compile(rf"(?i)\bnever returns? null{_ENDS}")
_HEDGE = re.compile(r"(?i)\b(?:if|when|unless|whether|otherwise|except|only|true)\b")
_ACCEPTS_NULL = re.compile(
    rf"(?i){_CLAUSE}(?:(?:which |this |it )?(?:may|can) be null|possibly null|nullable"
    rf"|null (?:is )?(?:permitted|allowed|ok|ignored))"
    rf"(?:, in which case (?:[^.;()]|\.\w)+)?{_ENDS}"
    rf"|(?:{_CLAUSE}(?:null (?:returns|means|uses|(?:is )?treated as|for|to)|if null,?)"
    rf"|\bor null (?:for|to|if)) [^.;()]+"
)
# After these, "or null" may be said of an element or of a function's result.
_INNER = re.compile(
    r"(?i)\b(?:return\w+|each|every|elements?|entries|contain\w*|whose|yield\w*"
    r"|(?:suppli|comput|provid|produc|creat|generat|resolv|giv)es|maps|values,? which)\b"
)
_REFUSAL = re.compile(r"(?i)exception|throw|error|(?:not|never|non)[- ](?:be )?null")
_DEMAND = re.compile(
    rf"(?i){_CLAUSE}(?:which |it |this )?"
    r"(?:(?:must|should|has to) (?P<no>not )?be |(?P<never>cannot be ))?"
    r"(?P<predicate>(?:[^,;.()]|\.\d)+)(?=[.;)]|$)"
)
_MAY_BOUND = re.compile(r"(?i)negative|positive|zero|than|least|most|\d")
_NULL_RETURNS = re.compile(rf"(?i){_CLAUSE}null returns (?P<value>{_VALUE}){_ENDS}")
_NULL_INPUT = re.compile(r"null (?:\w+ )?input(?: \w+)?")


class Comment:
    """A member's comment, of which each part is read when it is asked for."""

    def __init__(self, layout: Layout, member: Member) -> None:
        self.layout, self._member = layout, member
        self.subjects = Subjects(member, self.description_of)

    def description_of(self, parameter: str) -> str:
        blocks = (b for b in self.layout.blocks if b.kind == "param" and b.name == parameter)
        return next((self.passage(block).text for block in blocks), "")

    def passage(self, block: Block | None = None) -> Passage:
        """A tag's text, or the description."""
        start, end = (
            (block.start + block.head.end, block.end) if block else (0, len(self.layout.head))
        )
        return Passage(self.layout, start, min(end, start + _MAX_PASSAGE))

    def claims_in(self, block: Block | None) -> Iterator[Claim]:
        if block is None:
            yield from self._of_description(self.passage())
        elif block.kind == "throws" and block.name and not block.runs_on:
            yield self._of_throws(block)
        elif block.kind == "return":
            yield from self._of_result(self.passage(block))
        elif block.kind == "param" and block.name in self.subjects.types:
            yield from self._of_parameter(block.name, self.passage(block))

    def _of_throws(self, block: Block) -> ThrowsIf:
        passage = self.passage(block)
        opening = _OPENING.match(passage.text)
        words = _to_sentence_end(passage, opening.end() if opening else 0)
        is_readable = _TESTABLE.search(words.text)
        condition = read_condition(words, self.subjects) if is_readable else Condition()
        if passage.text[words.end :].strip(". "):  # a later sentence may add to it
            condition = condition._replace(is_whole=False)
        name = block.start + block.text.index(block.name)
        start = block.start - len(block.margin or "") - len(block.gap)
        return ThrowsIf(
            words,
            unqualified(block.name),
            condition,
            (name, name + len(block.name)),
            (start, block.end),
        )

    def _of_description(self, passage: Passage) -> Iterator[Claim]:
        if found := _NEVER_RETURNS_NULL.search(passage.text):
            lead = passage.text[: found.start()].rpartition(". ")[2]
            if re.fullmatch(r"(?i)(?:<p> ?)?(?:this method |it )?(?:will )?", lead):
                yield NeverNull(Words(passage, *found.span()))
        for opening in _RETURNS.finditer(passage.text):
            sentence = _to_sentence_end(passage, opening.start())
            if found := _RESULT.search(passage.text, sentence.start, sentence.end):
                yield self._returns_if(passage, found)

    def _of_result(self, passage: Passage) -> Iterator[Claim]:
        text = passage.text
        for found in _RESULT.finditer(text):
            yield self._returns_if(passage, found)
        if text.lower().count("null") == 1 and not _HEDGE.search(text):
            if never := _NEVER_NULL.search(text):
                yield NeverNull(Words(passage, *never.span()))
            elif (maybe := _OR_NULL.search(text)) and not _INNER.search(text):
                value = Words(passage, *maybe.span("value"))
                yield ReturnsIf(Words(passage, *maybe.span()), "null", value, Condition())

    def _returns_if(self, passage: Passage, found: re.Match[str]) -> ReturnsIf:
        words = _to_sentence_end(passage, found.end())
        rest = re.search(
            rf"(?i)[,;]? (?:or |and |else )?(?:{_VALUE}) (?:if|when|otherwise)\b", words.text
        )
        if ending := rest or re.search(r"[,;] (?:otherwise|else)\b|^[^(]*?(?=\))", words.text):
            words = words._replace(end=words.start + (ending.start() or ending.end()))
        condition = read_condition(words, self.subjects)
        if _NULL_INPUT.fullmatch(words.text) and len(self.subjects.types) == 1:
            condition = _is_null(next(iter(self.subjects.types)), words)
        value = Words(passage, *found.span("value"))
        return ReturnsIf(words._replace(start=found.start()), _value(value), value, condition)

    def _of_parameter(self, name: str, passage: Passage) -> Iterator[Claim]:
        text = passage.text
        if self.subjects.types[name] in PRIMITIVES:
            yield from self._bounds(name, passage) if _MAY_BOUND.search(text) else ()
        elif not _REFUSAL.search(text):
            if found := _NULL_RETURNS.search(text):
                words, value = Words(passage, *found.span()), Words(passage, *found.span("value"))
                yield ReturnsIf(words, _value(value), value, _is_null(name, words))
            elif (found := _ACCEPTS_NULL.search(text)) and not _INNER.search(
                text, 0, found.start() + len(", which")
            ):
                yield AcceptsNull(Words(passage, *found.span()), name)

    def _bounds(self, name: str, passage: Passage) -> Iterator[Bounded]:
        if _HEDGE.search(passage.text):
            return
        for found in _DEMAND.finditer(passage.text):
            predicate = found["predicate"].strip()
            if ends := RANGE.fullmatch(predicate):
                low, high = (number_of(each) or 0 for each in ends.groups() if each)
                tests = [] if found["no"] else [Test(name, ">=", low), Test(name, "<=", high)]
            else:
                negation = "not " if found["no"] or found["never"] else ""
                read = read_predicate(negation + predicate, self.subjects)
                tests = [Test(name, *each) for each in read if each[0] not in ("==", "!=")]
            if tests:
                yield Bounded(Words(passage, *found.span()), tuple(tests))


def _is_null(parameter: str, words: Words) -> Condition:
    return Condition((Case((Test(parameter, "==", "null"),), words),), is_whole=True)


def _value(words: Words) -> str:
    text = words.text.lower()
    return "empty" if "empty" in text or text == '""' else text.replace("zero", "0")


def _to_sentence_end(passage: Passage, start: int) -> Words:
    end = _SENTENCE_END.search(passage.text, start)
    return Words(passage, start, end.start() if end else start)
