"""What the Python API returns, and `hnet explain --json` prints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """The code `source[start:end]`, which begins at `line` and `column`, both from 1."""

    start: int
    end: int
    line: int
    column: int


@dataclass(frozen=True)
class Clause:
    """A part of a line. One that comes from a name, or from the network alone, has no proof."""

    text: str
    proof: tuple[Span, ...]
    lines: tuple[int, ...]  # those that the proof is on, from 1


@dataclass(frozen=True)
class TagLine:
    kind: str  # "param", "return" or "throws"
    name: str  # empty for "return"; a type parameter is in angle brackets
    text: str
    confidence: float | None = None
    clauses: tuple[Clause, ...] = ()


@dataclass(frozen=True)
class Summary:
    """Text has its code in backticks. A line with none of the network's words has no confidence."""

    name: str
    text: str
    tags: tuple[TagLine, ...]
    confidence: float | None = None
    clauses: tuple[Clause, ...] = ()


@dataclass(frozen=True)
class Token(Span):
    """A word of a name or string, or a whole keyword, operator or literal."""

    text: str
    share: float


@dataclass(frozen=True)
class Subtree(Span):
    """The header, a simple statement, or an expression such as a condition."""

    text: str
    rank: int
    share: float
    vertex: int
    tokens: tuple[Token, ...]  # with shares of this subtree, largest first


@dataclass(frozen=True)
class Heat(Span):
    """Code of one subtree on one line."""

    level: int  # from 1 to 5
    vertex: int


@dataclass(frozen=True)
class Word:
    """A word of the summary. The shares of its tokens and of the context add up to 1."""

    text: str
    tokens: tuple[Token, ...]  # largest first
    context_share: float  # what went to the type's name and the file's comments


@dataclass(frozen=True)
class Vertex(Span):
    kind: str  # such as "if_statement"
    role: str  # "header", "statement", "expression" or, for what is no subtree, "structure"


@dataclass(frozen=True)
class Edge:
    kind: str  # "ast", "next_subtree", "control" or "data"
    source: int
    target: int


@dataclass(frozen=True)
class Explanation:
    """Subtrees, heat and edges name vertices by their index in `vertices`."""

    name: str
    summary: str
    member: Span
    unread: Span | None  # the end of a method too long for the model
    structure_share: float | None  # the gate's weight of structure against text, if there is one
    subtrees: tuple[Subtree, ...]  # largest first; the shares add up to 1
    heat: tuple[Heat, ...]  # in source order, never overlapping
    words: tuple[Word, ...]
    vertices: tuple[Vertex, ...]
    edges: tuple[Edge, ...]
    confidence: float | None = None
    clauses: tuple[Clause, ...] = ()
