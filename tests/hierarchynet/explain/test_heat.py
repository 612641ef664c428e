from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.explain.explanation import WeightedSubtree
from hierarchynet.explain.heat import heat_levels, heat_spans
from hierarchynet.hcr.representation import build_hcr
from tests.support import first_member


def ranked(shares):
    subtrees = [WeightedSubtree(0, 0, share, vertex, []) for vertex, share in shares]
    return SimpleNamespace(subtrees=subtrees)


def painted(code, max_nodes=500):
    """Returns the source, the HCR and its spans."""
    source = f"class A {{ {code} }}"
    member = first_member(source)
    hcr = build_hcr(member, max_nodes)
    explanation = ranked((vertex, 0.1) for vertex in hcr.subtrees)
    explanation.hcr = hcr
    return source.encode(), hcr, list(heat_spans(source.encode(), member, explanation))


def texts(code, **options):
    source, _, spans = painted(code, **options)
    return [source[span.start : span.end].decode() for span in spans]


@pytest.mark.parametrize(
    ("shares", "levels"),
    [
        ([0.7, 0.15, 0.1, 0.04, 0.01], [5, 4, 3, 2, 1]),
        ([0.35, 0.3, 0.2, 0.1, 0.05], [5, 5, 4, 2, 1]),
        ([0.98, 0.015, 0.005, 0.0], [5, 2, 1, 1]),
        ([0.1, 0.9], [1, 5]),
        ([1.0], [5]),
    ],
)
def test_levels_tell_the_body_apart_without_inflating_tiny_shares(shares, levels):
    assert list(heat_levels(ranked(enumerate(shares, 1))).values()) == levels


def test_a_lambdas_statements_interrupt_their_holder_and_comments_stay_cold():
    code = "void f() { all.forEach(x -> { // each\n if (x > 0) g(x, /* c */ 1); }); }"
    assert texts(code) == ["void f()", "all.forEach(x -> {", "x > 0", "g(x,", "1)", "})"]


def test_a_compact_constructor_paints_nothing_of_its_records_header():
    assert texts("record R(int a) { R { g(a); } }") == ["R", "g(a)"]


def test_code_past_the_cut_stays_cold():
    code = "void f() { g(x -> { h(); i(); j(); }); k(); }"
    assert texts(code, max_nodes=12) == ["void f()", "g(x -> {", "h()"]


_STATEMENTS = st.recursive(
    st.sampled_from(["a = b + 1;", "g(\n  é,\n\n\tb );", 'g("""\n  x y\n\n  """);', "// c\n"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "{}\n{}",
                "if (a < b) {{ {} }} else {{ {} }}",
                "g(x -> {{ {} }}, new B() {{ void h() {{ {} }} }});",
                "a = switch (b) {{ case 1 -> {{ {} }} default -> {{ {} }} }};",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=8,
)


@given(_STATEMENTS, st.sampled_from(["\n", "\r\n", "\r"]), st.integers(8, 120))
def test_spans_are_trimmed_single_lines_that_never_overlap(body, line_end, max_nodes):
    source, hcr, spans = painted(f"void f() {{ {body} }}".replace("\n", line_end), max_nodes)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    assert hcr.is_cut or {span.vertex for span in spans} == set(hcr.subtrees)
    for start, end, vertex, _ in spans:
        assert source[start:end].splitlines() == [source[start:end].strip()]
        assert hcr.vertices[vertex].start <= start < end <= hcr.vertices[vertex].end
