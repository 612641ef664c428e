"""The pruned syntax tree, from which the flow graph and the HCR are made."""

from dataclasses import dataclass, field
from enum import StrEnum

from hierarchynet.text.sub_tokens import SubTokens

# Kept for flow analysis, but their children take their place in the sequence.
SPLICED = frozenset(
    """block variable_declarator modifiers formal_parameters type_arguments catch_type pattern
    record_pattern_body annotated_type""".split()
)


class Role(StrEnum):
    """What a vertex of the graph stands for: one of three kinds of subtree, or a lone node."""

    HEADER = "header"
    STATEMENT = "statement"
    EXPRESSION = "expression"
    STRUCTURE = "structure"


@dataclass(slots=True, eq=False)
class Syntax:
    """A node of the pruned tree. `role` is set where a vertex of the graph begins."""

    kind: str
    field_name: str | None
    start: int
    end: int
    role: Role | None = None
    text: str = ""
    sub_tokens: SubTokens = ()
    text_start: int = 0
    children: list["Syntax"] = field(default_factory=list)
    vertex: int = 0
    local: "Syntax | None" = None  # on a name that stands for a local: the name that declares it
    holder: "Syntax | None" = None  # on that name and its declarator: the node around it

    def child(self, field_name: str) -> "Syntax | None":
        for child in self.children:
            if child.field_name == field_name:
                return child
        return None

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def last_word(self) -> str:
        """The variable's name in `x` or `a.b.x`."""
        return self.text or (self.children[-1].text if self.children else "")

    @property
    def operator(self) -> str:
        for child in self.children:
            if child.kind == "operator":
                return child.text
        return ""

    @property
    def operands(self) -> list["Syntax"]:
        return [child for child in self.children if child.kind != "operator"]
