import pytest

from hierarchynet.analysis.code import code_of
from hierarchynet.analysis.findings import Invoke, Write
from hierarchynet.analysis.flow.points import Step
from hierarchynet.analysis.graph import Graph
from hierarchynet.analysis.prover import findings_of
from hierarchynet.analysis.values import (
    And,
    Comparison,
    Element,
    Fails,
    Not,
    Or,
    Parameter,
    Some,
    Varying,
    is_as_at_the_call,
)
from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.view import FileView
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from tests.support import first_member

PARAMETERS = "int a, double p, String s, int[] xs, Box o, Box q"
FIELDS = """int n; String name; List<String> names; Map<String, Box> boxes;
    static final int MAX = 9; static final int[] NONE = {};"""


def found(body, result="Object", others="", imports="import java.util.*;"):
    source = f"{imports} class A {{ {result} f({PARAMETERS}) {{ {body} }} {FIELDS} {others} }}"
    return findings_of(first_member(source))


def spelled(value):
    match value:
        case And(operands) | Or(operands):
            return (
                f"({(' && ' if isinstance(value, And) else ' || ').join(map(spelled, operands))})"
            )
        case Some(loop, condition):
            return f"in {spelled(loop.over)}, {spelled(condition)}"
        case Not(Some() | Fails() as operand):
            return "not " + spelled(operand)
        case Fails(types):
            return f"fails with {types[0]}"
        case Comparison(Element(), relation, right):
            return f"one {relation} {spelled(right)}"
    return code_of(value, ())


def said(outcome):
    return f"{outcome.certainty.name.lower()} {spelled(outcome.when)}"


def results(body, kind, **options):
    return [each for each in found(body, **options).returns if each.kind.name == kind]


@pytest.mark.parametrize(
    ("body", "when"),
    [
        ("if (s == null) return null; return new Box();", "exactly s == null"),
        ("if (s == null) return null; return g();", "whenever s == null"),
        ("if (s == null) return s; return s.trim();", "exactly s == null"),
        ("Box b = null; if (a > 0) b = new Box(); return b;", "exactly a <= 0"),
        ("return p > 0 ? this : null;", "exactly !(p > 0)"),
        ("if (a < 0) throw new E(); return a > 5 ? null : this;", "exactly a > 5"),
        ("for (int x : xs) if (x > a) return this; return null;", "exactly not in xs, one > a"),
        (
            "Object r = null; for (int i = 0; i < xs.length; i++)"
            "if (xs[i] > a) { r = this; break; } return r;",
            "exactly not in xs, one > a",
        ),
        ("Box b = null; try { b = new Box(s); } catch (E e) {} return b;", "exactly fails with E"),
        (
            "return switch (a) { case 1, 2 -> null; default -> this; };",
            "exactly (a == 1 || a == 2)",
        ),
        ("if (a == 1) return this; return a == 2 ? null : this;", "exactly a == 2"),
        (
            "for (int x : xs) switch (0) { case 1: return null; } return a > 0 ? null : this;",
            "exactly a > 0",
        ),
        ("return boxes.get(s);", "whenever !boxes.containsKey(s)"),
        ("try { if (a > 0) return null; } finally { if (p > 0) return this; } return this;", None),
    ],
)
def test_when_the_result_is_null(body, when):
    (null,) = results(body, "NULL")
    assert said(null) == when if when else null.certainty.name == "POSSIBLY"


@pytest.mark.parametrize("otherwise", ["throw new E();", "return this;"])
def test_a_null_that_is_ruled_out_is_no_result(otherwise):
    assert results(f"Box b = boxes.get(s); if (b != null) return b; {otherwise}", "NULL") == []


def test_a_finally_that_returns_cancels_every_other_outcome():
    findings = found("try { if (a > 0) throw new E(); return null; } finally { return this; }")
    assert ([each.kind.name for each in findings.returns], findings.throws) == (["THIS"], ())


def test_an_element_is_no_proof_where_another_exit_may_come_first():
    body = "for (int x : xs) { if (x < 0) return 1; if (x > 9) return 2; } return 0;"
    certainties = [each.certainty.name for each in found(body, "int").returns]
    assert certainties == ["POSSIBLY", "POSSIBLY", "EXACTLY"]


@pytest.mark.parametrize(
    ("body", "kind", "source"),
    [
        ("return new ArrayList<>(names);", "COPY", "names"),
        ("var all = new ArrayList<>(names); all.add(s); return all;", "NEW", None),
        ("return xs.clone();", "COPY", "xs"),
        ("return Arrays.copyOf(xs, a);", "OTHER", None),
        (
            "int[] r = new int[xs.length]; System.arraycopy(xs, 0, r, 0, xs.length); return r;",
            "COPY",
            "xs",
        ),
        ("return Collections.unmodifiableList(names);", "UNMODIFIABLE_VIEW", "names"),
        (
            "return Collections.unmodifiableList(new ArrayList<>(names));",
            "UNMODIFIABLE_COPY",
            "names",
        ),
        ("return new ArrayList<>(a);", "EMPTY", None),
        ("var all = new ArrayList<String>(); fill(all); return all;", "NEW", None),
        ("return NONE;", "EMPTY", None),
        ("return Optional.empty();", "EMPTY", None),
        ("return MAX;", "NAMED_CONSTANT", None),
        ("return -1;", "LITERAL", None),
        ("return s;", "ARGUMENT", None),
    ],
)
def test_what_kind_a_result_is(body, kind, source):
    (only,) = found(body).returns
    assert (only.kind.name, only.source and spelled(only.source)) == (kind, source)


@pytest.mark.parametrize(
    ("before", "strictly", "presuming"),
    [
        ("q.other = 1; names.size();", True, True),
        ("int k = q.getSize();", False, True),
        ("q.n = 1;", False, False),
        ("q.grow();", False, False),
        ("int k = getTicket();", False, False),
        ("for (int x : xs) q.n++;", False, False),
        ("try (var r = q) {}", False, False),
    ],
)
def test_aliases_and_calls_enter_a_condition(before, strictly, presuming):
    others = "int getTicket() { return n++; }"
    (thrown,) = found(before + " if (o.n < 0) throw new E();", "void", others).throws
    assert is_as_at_the_call(thrown.when) == strictly
    assert is_as_at_the_call(thrown.when, presuming=True) == presuming


CHECK = "void check(int k) { if (k > n) throw new IllegalStateException(); }"


@pytest.mark.parametrize(
    ("imports", "body", "others", "expected"),
    [
        (
            "import java.util.*;",
            "Objects.requireNonNull(s);",
            "",
            ["NullPointer exactly s == null"],
        ),
        (
            "import static com.google.common.base.Preconditions.*;",
            "checkArgument(a > 0 && p > 0);",
            "",
            ["IllegalArgument exactly (a <= 0 || !(p > 0))"],
        ),
        ("import our.Validate;", "Validate.notNull(s);", "", []),
        ("", "check(a + 1);", "private " + CHECK, ["IllegalState exactly a + 1 > n"]),
        ("", "n = 3; check(a);", "final " + CHECK, ["IllegalState exactly a > 3"]),
        ("", "check(a);", CHECK, []),
        ("", "try { check(a); } catch (RuntimeException e) {}", "private " + CHECK, []),
        (
            "",
            "if (a < 0) throw fault();",
            "private BadException fault() { return new BadException(); }",
            ["Bad exactly a < 0"],
        ),
    ],
)
def test_exceptions_through_checks_and_helpers(imports, body, others, expected):
    throws = found(body, "void", others, imports).throws
    assert [
        f"{each.exception.removesuffix('Exception')} {said(each)}" for each in throws
    ] == expected


def test_a_project_lends_its_checks_types_and_exceptions():
    checks = b"""class Checks {
        static void positive(int k) { if (!(k > 0)) throw new IllegalArgumentException(); }
        int size() { return 0; }
        void load() throws java.io.IOException {} }"""
    source = b"""class A { void f(Checks c) throws java.io.IOException {
        Checks.positive(c.size()); c.load(); } }"""
    tree = parse(source)
    view = FileView(tree.root_node, ProjectIndex.of({"Checks.java": checks}), "A.java")
    (member,) = members(tree)
    assert findings_of(member).throws == ()
    assert [(each.exception, said(each)) for each in findings_of(member, view).throws] == [
        ("IllegalArgumentException", "exactly c.size() <= 0"),
        ("java.io.IOException", "possibly true"),
    ]


@pytest.mark.parametrize(
    ("body", "when"),
    [
        ("if (s == null) return; name = s;", "exactly s == null"),
        ("if (a > 0) g(); else log.debug(s);", "exactly a <= 0"),
        ("n++; if (a > 0) return; g();", None),
        ("try { if (a > 0) return; g(); } finally { h(); }", None),
        ("if (!names.add(s)) return; g();", None),
        ("if (a < 0) throw new E();", None),
    ],
)
def test_when_it_does_nothing(body, when):
    idle = found(body, "void").does_nothing
    assert (idle and said(idle)) == when


def test_what_is_created_once():
    lazy = "if (name == null) synchronized (this) { if (name == null) name = make(); } return name;"
    assert spelled(found(lazy).creates_once.value) == "make()"
    assert found("if (a > 0) name = make(); return name;").creates_once is None
    assert found("if (name == null) name = s; return s;").creates_once is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return Math.max(0, Math.min(a, MAX));", ("a", "0", "MAX", False)),
        ("if (p < 0) return 0; return p > 1 ? 1 : p;", ("p", "0", "1", True)),
        ("n = a < 1 ? 1 : a; return 0;", ("a", "1", None, False)),
    ],
)
def test_clamps(body, expected):
    (clamp,) = found(body, "double").clamps
    bounds = (each and spelled(each) for each in (clamp.value, clamp.low, clamp.high))
    assert (*bounds, clamp.may_be_nan) == expected


def test_an_overloads_defaults_and_link():
    source = """class A<T extends Shape> { void put(T item) { put(item, 1, null); }
        void put(T item, String label, int[] more) {}
        void put(T item, int n, List<T>... all) {} }"""
    delegates = findings_of(first_member(source)).delegates
    assert (delegates.link, delegates.passed) == ("#put(Shape, int, List...)", (("item", "item"),))
    assert [(name, spelled(value)) for name, value in delegates.defaults] == [
        ("n", "1"),
        ("all", "null"),
    ]


def test_nullness_annotations():
    source = "class A { @Nullable B f(@NonNull B b, @Nonnull(M) B c, @Nullable B[] d); }"
    nullness = findings_of(first_member(source)).nullness
    assert [(each.parameter, each.is_nullable) for each in nullness] == [("", True), ("b", False)]


def test_actions_come_in_order_with_their_guards_and_loops():
    body = "int sum = 0; try { for (int x : xs) if (x > 0) sum += x; } finally { g(sum); } n = sum;"
    add, call, store = found(body, "void").actions
    assert isinstance(add.target, Varying)
    assert (add.operator, spelled(add.when), spelled(add.loops[0].over)) == ("+", "one > 0", "xs")
    assert isinstance(call, Invoke) and call.is_cleanup
    assert isinstance(store, Write) and store.value == add.target


def test_each_part_knows_its_bytes():
    source = "class A { Object f(int a) { int b = a; if (b < 0) return null; return this; } }"
    findings = findings_of(first_member(source))
    null = findings.returns[0]
    assert [source[slice(*span)] for span in (*null.spans, null.when.span)] == [
        "return null;",
        "b < 0",
    ]
    assert findings.value_at((source.index("b <"), source.index(" <"))) == Parameter("a")


def test_a_test_has_one_signed_edge_for_each_outcome():
    points = Graph(first_member("class A { void f() { if (a && !b) g(); } }")).points
    tests = [point for point in points if point.step is Step.TEST]
    signs = [[points[each].step for each in test.successors] for test in tests]
    assert signs == [[Step.HOLDS, Step.FAILS]] * 2


@pytest.mark.parametrize(
    "filler",
    [
        "if (a == 1) g(); else " * 1500 + "g();",
        "int x = a;" + "if (g()) x += x;" * 300,
        "s" + ".trim()" * 1500 + ";",
        "n = a" + " + a - a" * 1500 + ";",
        "switch (a) {" + "".join(f"case {n}: g(); break;" for n in range(300)) + "}",
    ],
    ids=["else if", "doubling", "calls", "operators", "switch"],
)
def test_the_end_of_a_long_method_is_read(filler):
    (null,) = results(filler + " return s == null ? null : this;", "NULL")
    assert said(null) == "exactly s == null"


def test_a_body_with_an_error_has_no_findings():
    assert found("if (a < ) return null; return this;").returns == ()
