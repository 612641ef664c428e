import random
from pathlib import Path

import pytest

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.expressions import CALLS
from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.reading import METHODS
from hierarchynet.project.view import FileView
from hierarchynet.syntax.parsing import parse


def at(marked, kinds=None, path="p/A.java", **others):
    """Returns a view of the source, and the innermost node of these kinds at its `$`."""
    offset = marked.index("$")
    root = parse(marked.replace("$", "", 1).encode()).root_node
    node = root.descendant_for_byte_range(offset, offset + 1)
    while kinds and node.type not in kinds:
        node = node.parent
    files = {f"{name.replace('_', '/')}.java": text.encode() for name, text in others.items()}
    return FileView(root, ProjectIndex.of(files), path), node


def everything(source):
    nodes = [root := parse(source).root_node]
    for node in nodes:
        nodes += node.named_children
    view = FileView(root)
    for node in nodes:
        yield view.call(node), view.overridden(node), view.declared_type(node)
        if node.type == "identifier":
            yield view.field(node), view.exception(node.text.decode(), node)


LIBRARY = {
    "p_Near": "package p; class Near { class Inner {} private class Shy {} } class Thread {}",
    "q_Far": "package q; public class Far {}",
    "q_Near": "package q; public class Near {}",
    "q_Shy": "package q; class Shy {}",
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class A { $String s; }", "java.lang.String"),
        ("class A { $Thread s; }", "p.Thread"),
        ("import q.*; class A { $Near s; }", "p.Near"),
        ("import q.Near; class A { $Near s; }", "q.Near"),
        ("import q.*; import lib.*; class A { $Far s; }", "q.Far"),
        ("import q.*; class A { $Shy s; }", None),
        ("import lib.*; class A { $Thing s; }", None),
        ("import lib.String; class A { $String s; }", "lib.String"),
        ("import static java.util.Map.Entry; class A { $Entry s; }", "java.util.Map.Entry"),
        ("import java.util.Map.*; class A { $Entry s; }", "java.util.Map.Entry"),
        ("class A extends java.util.HashMap { $Entry s; }", "java.util.Map.Entry"),
        ("class A extends Near { $Inner s; }", "p.Near.Inner"),
        ("class A extends Near { $Shy s; }", None),
        ("class A extends $Near { class Near {} }", "p.Near"),
        ("class A { class Near {} $Near s; }", "p.A.Near"),
        ("class A<Near> { $Near s; }", None),
        ("class A { <Near> void f($Near s) {} }", None),
        ("class A { void f() { $Near s; class Near {} } }", "p.Near"),
        ("class A { void f() { class Near {} $Near s; } }", None),
        ("class A extends lib.Base { $Near s; }", None),
        ("import q.Far; class A extends lib.Base { $Far s; }", "q.Far"),
        ("class A extends lib.Base { $String s; }", "java.lang.String"),
    ],
)
def test_a_type_name_follows_the_scopes(source, expected):
    view, node = at(f"package p; {source}", **LIBRARY)
    assert view.qualified_name(node.text.decode(), node) == expected


def test_the_live_tree_wins_over_the_index():
    view, node = at(
        "package p; class A { void fresh() {} void f(B b) { b.a.$fresh(); } }",
        CALLS,
        p_A="package p; class A { void stale() {} }",
        p_B="package p; class B { A a; }",
    )
    assert repr(view.call(node).callee) == "p.A#fresh()"


def test_overridden_methods_come_nearest_first_with_their_comments():
    view, node = at(
        "package p; class A extends B implements java.io.Closeable { public void $close() {} }",
        METHODS,
        p_B="package p; class B implements AutoCloseable { /** Ends. */ public void close() {} }",
    )
    methods, is_complete = view.overridden(node)
    assert [str(e.owner) for e in methods] == [
        "p.B",
        "java.io.Closeable",
        "java.lang.AutoCloseable",
    ]
    assert is_complete and methods[0].symbol.comments.doc == "/** Ends. */"


@pytest.mark.parametrize(
    ("imports", "method", "count", "is_complete"),
    [
        ("import lib.Thing;", "void $f(Thing t)", 1, True),
        ("import other.Thing;", "void $f(Thing t)", 0, True),
        ("import lib.*;", "void $f(Thing t)", 1, True),
        ("import lib.*; import other.*;", "void $f(Thing t)", 0, False),
        ("import lib.*; import other.*;", "@Override void $f(Thing t)", 1, True),
        ("", "void $f(String t)", 0, True),
    ],
)
def test_overrides_with_a_library_type(imports, method, count, is_complete):
    base = "package p; import lib.Thing; class B { void f(Thing t) {} }"
    view, node = at(
        f"package p; {imports} class A extends B {{ {method} {{}} }}", METHODS, p_B=base
    )
    found = view.overridden(node)
    assert (len(found.methods), found.is_complete) == (count, is_complete)


def test_an_unknown_supertype_leaves_the_overrides_incomplete():
    view, node = at("class A extends lib.B implements Runnable { public void $run() {} }", METHODS)
    methods, is_complete = view.overridden(node)
    assert (list(map(repr, methods)), is_complete) == (["java.lang.Runnable#run()"], False)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("class A extends lib.B { void g(String s) { $g(s); } }", "A#g(String)"),
        ("class A extends lib.B { void g(Object o) { $g(1); } }", None),
        ("class A extends lib.B { void f() { $toString(); } }", None),
        ("class A { void g() {} class I extends lib.B { void f() { $g(); } } }", None),
        ("class A { A a; class I extends lib.B { void f() { a.$toString(); } } }", None),
        ("class A { void g(int i) { $g(lib.B.get()); } }", "A#g(int)"),
        ("class A { void g(int i) { $g(lib.B.get()); } void g(long i) {} }", None),
        ("class A { void g(Object o, lib.B b) { $g(b, b); } void g(lib.C c, lib.B b) {} }", None),
        ("class A { String s; void f() { lib.B.run(s -> s.$length()); } }", None),
        (
            "class A { A a; void f(Object o) { if (!(o instanceof String a)) a.$toString(); } }",
            None,
        ),
        ("import static lib.B.*; import static java.lang.Math.*; class A { { $sqrt(1); } }", None),
        ("import lombok.*; @AllArgsConstructor class A { int n; A(long n) { new $A(1); } }", None),
        ("class A { void g(int i) { $g(1, 2); } }", None),
        ("class A { void g(int i, int) { $g(1); } }", None),
        ("class A { A(int i) {} A() { int i = 1; $this(i); } }", "A#A(int)"),
        ("class A extends A { void f() { var a = a; a.$f(); } }", None),
    ],
)
def test_a_call_is_unknown_unless_source_decides_it(source, expected):
    view, node = at(source, CALLS)
    call = view.call(node)
    assert (call and repr(call.callee)) == expected


@pytest.mark.parametrize(
    ("arguments", "names"),
    [("1, all", ["first", "rest"]), ("1, all[0]", ["first", None]), ("1, x.y", ["first", None])],
)
def test_an_argument_that_may_be_spread_has_no_parameter(arguments, names):
    source = f"class A {{ void g(int first, String... rest) {{ String[] all; $g({arguments}); }} }}"
    view, node = at(source, CALLS)
    assert [getattr(view.call(node).parameter_for(i), "name", None) for i in range(2)] == names


def test_exceptions_are_known_for_what_they_are():
    view, node = at(
        "package p; import java.io.*; import lib.Odd; class A<E extends IOException> { int $x; }",
        p_Full="package p; class Full extends IllegalStateException {}",
        p_Lost="package p; class Lost extends java.io.EOFException {}",
        p_Vague="package p; class Vague extends lib.Odd {}",
    )
    names = "Full Lost Vague Odd IOException UncheckedIOException Throwable E String".split()
    found = {name: view.exception(name, node) for name in names}
    checked = [each.is_checked for each in found.values()]
    assert checked == [False, True, None, None, True, False, True, True, None]
    assert [found[each].qualified_name for each in ("Full", "Odd")] == ["p.Full", "lib.Odd"]
    pairs = "Lost IOException,IOException Lost,Vague Odd,Vague IOException,Full Odd".split(",")
    verdicts = [found[a].is_subtype_of(found[b]) for a, b in map(str.split, pairs)]
    assert verdicts == [True, False, True, None, False]


@pytest.mark.parametrize(
    ("body", "callee"),
    [
        ("A f() { return f()" + ".f()" * 3000 + ".$f(); }", "A#f()"),
        ("void f(int i) { $f(" + "i + " * 3000 + "i); } void f(long i) {}", "A#f(int)"),
        (
            "void f(A v0) {"
            + "".join(f"var v{i + 1} = v{i};" for i in range(1500))
            + "v1500.$f(v0);}",
            "A#f(A)",
        ),
        ("Object o = new Object() { " * 200 + "{ $toString(); }" + "};" * 200, None),
        ("class B { " * 400 + "{ $toString(); }" + "}" * 400, None),
        ("void f(" + "A<" * 400 + "A" + ">" * 400 + " a) { $f(a); }", "A#f"),
        (
            "".join(f"class B{i} extends B{i + 1}.C {{}}" for i in range(400))
            + "{ new B0().$f(); }",
            None,
        ),
    ],
    ids=["calls", "sums", "vars", "anonymous", "nested", "arguments", "headers"],
)
def test_deep_code_overflows_nothing(body, callee):
    view, node = at(f"class A {{ {body} }}", CALLS)
    call = view.call(node)
    assert repr(call.callee).startswith(callee) if callee else call is None


def test_half_typed_code_still_gets_answers():
    rng, samples = random.Random(0), sorted(Path(__file__).with_name("sample").rglob("*.java"))
    calls = 0
    for _ in range(24):
        source = rng.choice(samples).read_bytes()
        for _ in range(3):
            start = rng.randrange(len(source))
            source = source[:start] + source[start + rng.randrange(30) :]
        calls += sum(len(each) == 3 and each[0] is not None for each in everything(source))
    assert calls > 100


def test_a_long_file_that_is_read_for_one_name_gives_the_same_overrides():
    source = (Path(__file__).parent / "sample/shop/Overrides.java").read_bytes() + b" " * 100_000
    whole = ProjectDocument(source)
    expected = [whole.view.overridden(each.first_node) for each in whole.declarations]
    assert any(each.methods for each in expected)
    for member, overridden in zip(whole.declarations, expected, strict=True):
        fresh = ProjectDocument(source)
        assert repr(fresh.overridden(fresh.declaration_at(member.name_node.start_byte))) == repr(
            overridden
        )
        assert fresh.used_view.only == member.name
