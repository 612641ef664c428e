"""Has the JVM work out each part of a finding, so that overflow and NaN are Java's own."""

from hierarchynet.analysis.values import (
    THIS,
    And,
    Call,
    Cast,
    Choice,
    Comparison,
    Constant,
    Counter,
    Element,
    Field,
    Item,
    Loop,
    NamedConstant,
    Not,
    Operation,
    Or,
    Parameter,
    Some,
    This,
    TypeName,
    Value,
    is_as_at_the_call,
)

Truth = bool | None  # None where the state at the call does not settle it


class _NoCode(Exception):
    """The value is not one of the state at the call."""


class Probes:
    """The expressions that are printed for one method, each in the state at the call."""

    def __init__(self) -> None:
        self.code: list[str] = []
        self._columns: dict[int, int | None] = {}
        self._kept: list[Value] = []

    def add_value(self, value: Value) -> None:
        self._kept.append(value)
        try:
            if not is_as_at_the_call(value):
                raise _NoCode
            code = _java(value, {})
        except _NoCode:
            self._columns[id(value)] = None
            return
        if code not in self.code:
            self.code.append(code)
        self._columns[id(value)] = self.code.index(code)

    def add_condition(self, condition: Value) -> None:
        if isinstance(condition, And | Or | Not):
            for part in condition.parts:
                self.add_condition(part)
        else:
            self.add_value(condition)

    def shown(self, value: Value, row: list[str]) -> str | None:
        column = self._columns[id(value)]
        return None if column is None or row[column] == "?" else row[column]

    def truth(self, condition: Value, row: list[str]) -> Truth:
        if not isinstance(condition, And | Or | Not):
            return {"true": True, "false": False}.get(self.shown(condition, row) or "")
        parts = [self.truth(part, row) for part in condition.parts]
        if isinstance(condition, Not):
            return None if parts[0] is None else not parts[0]
        decisive = isinstance(condition, Or)
        return decisive if decisive in parts else None if None in parts else not decisive


def _java(value: Value, counters: dict[Loop, str]) -> str:
    def java(part: Value) -> str:
        return _java(part, counters)

    match value:
        case Constant(text):
            return f"(({value.type}) {text})" if value.type in ("double", "long") else f"({text})"
        case Parameter(name) | TypeName(name) | NamedConstant(_, name):
            return name
        case This():
            return "this"
        case Field(owner, name):
            return f"{java(owner)}.{name}"
        case Item(array, index):
            return f"{java(array)}[{java(index)}]"
        case Call(receiver, name, arguments):
            owner = "((Subject) fresh())" if receiver == THIS else java(receiver)
            return f"{owner}.{name}({', '.join(map(java, arguments))})"
        case Operation(operator, (operand,)):
            return f"({operator}{java(operand)})"
        case Operation("concat", operands):
            return f'("" + {" + ".join(map(java, operands))})'
        case Operation(operator, operands):
            return f"({f' {operator} '.join(map(java, operands))})"
        case Cast(to, operand):
            return f"(({to}) {java(operand)})"
        case Choice(condition, then, otherwise):
            return f"({java(condition)} ? {java(then)} : {java(otherwise)})"
        case Comparison(left, relation, right):
            return f"({java(left)} {relation} {java(right)})"
        case Not(operand):
            return f"(!{java(operand)})"
        case And(operands) | Or(operands):
            return f"({(' && ' if isinstance(value, And) else ' || ').join(map(java, operands))})"
        case Counter(loop) if loop in counters:
            return counters[loop]
        case Element(loop) if loop in counters and loop.over:
            pattern = "{}[{}]" if loop.over.type.endswith("[]") else "(int) {}.get({})"
            return f"({pattern.format(java(loop.over), counters[loop])})"
        case Some(loop, condition):
            counter = f"round{len(counters)}"
            if loop.over:
                bounds = (
                    "0, " + java(loop.over) + (".length" if "[]" in loop.over.type else ".size()")
                )
            elif loop.first and loop.limit:
                bounds = f"{java(loop.first)}, {java(loop.limit)}"
            else:
                raise _NoCode
            return f"some({bounds}, {counter} -> {_java(condition, counters | {loop: counter})})"
    raise _NoCode
