import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.analysis.conditions import in_words
from hierarchynet.analysis.throw_conditions import throw_condition
from hierarchynet.javadoc.tags import Tag
from tests.support import first_member

PARAMETERS = "int a, int b, List<T> s, String text, double p, Double boxed, Vec v, int[] row"


def line(body, clause=""):
    """`E;` and `F;` throw, and the line is about `E`."""
    body = body.replace("E;", "throw new E();").replace("F;", "throw new F();")
    member = first_member(f"class A {{ void f({PARAMETERS}) {clause} {{ {body} }} }}")
    return throw_condition(
        member, next((t for t in complete_tags(member) if t.name == "E"), Tag("throws"))
    )


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("a < 0", "`a` is negative"),
        ("0 >= a", "`a` is zero or negative"),
        ("!(a <= b)", "`a` is greater than `b`"),
        ("a != -1", "`a` is not -1"),
        ("a == b", "`a` is the same as `b`"),
        ("s == null || s.size() == 0", "`s` is `null` or empty"),
        ("a == null || null == b || s == null", "`a`, `b` or `s` is `null`"),
        ("a < 0 || a > MAX", "`a` is negative or greater than `MAX`"),
        ("a != 1 || a > b", "`a` is not 1 or is greater than `b`"),
        ("!s.isEmpty() && open", "`s` is not empty and `open` is `true`"),
        (
            "a < 0 || b > 1 && !s.f()",
            "`a` is negative, or `b` is greater than 1 and `s.f()` is `false`",
        ),
        ("!(s instanceof Set t)", "`s` is not an instance of `Set`"),
        ("(a & 1) != 0", "`a & 1` is not 0"),
        ("a != b", "`a` is not the same as `b`"),
        ("a < 32 || a == 127", "`a` is less than 32 or is 127"),
        ("a == 127 || a < 32", "`a` is 127 or less than 32"),
        ("v instanceof Set || v == null", "`v` is an instance of `Set` or is `null`"),
        ("s != null && s.isEmpty()", "`s` is not `null` and is empty"),
        ("!(p >= 0 && p <= 1)", "`p` is negative or NaN or greater than 1"),
        ("!(boxed > a)", "`boxed` is less than or equal to `a` or is NaN"),
        ("!(ratio > 0)", "`ratio > 0` is `false`"),
        ("!(v.x() <= a)", "`v.x() <= a` is `false`"),
        ("!(a * p < 1)", "`a * p < 1` is `false`"),
        ("!(a + 1 < row.length)", "`a + 1` is greater than or equal to `row.length`"),
        ("p != p", "`p != p` is `true`"),
        ("p == Double.NaN", "`p == Double.NaN` is `true`"),
        ("a == 010", "`a` is `010`"),
        ("text.length() == 0 || row.length == 0", "`text` or `row` is empty"),
        ("v.length() == 0", "`v.length()` is 0"),
        ("v.length == 0", "`v.length` is 0"),
        ("s.contains(v)", "`v` is in `s`"),
        ("v.contains(s)", "`v.contains(s)` is `true`"),
        ("v.getInt() == 1 && v.getInt() == 2", None),
        ("v.next() == v.next() + 1", None),
        ("a++ > 0", "`a` is positive"),
        ("s.any(t -> t)", None),
        ('s.has("\\n")', None),
        ("s.has(/* all */ a)", "`s.has(a)` is `true`"),
        ("true", None),
        (" || ".join(f"a == {n}" for n in range(6)), None),
        pytest.param("!" * 200 + "(" * 150 + "a" + ")" * 150, None, id="deep"),
    ],
)
def test_a_condition_in_words(condition, words):
    member = first_member(f"class A {{ boolean f({PARAMETERS}) {{ return {condition}; }} }}")
    assert in_words(member.body[0].named_children[0].named_children[0], member) == words


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("/* not yet */ E;", "always"),
        ("if (a < 0) E; if (s == null) { log(); E; }", "if `a` is negative or `s` is `null`"),
        ("if (a < 0) E; else if (b < 0) E;", "if `a` or `b` is negative"),
        ("if (a < 0) g(); else E;", "if `a` is zero or positive"),
        ("if (open) { if (a < 0) E; }", "if `open` is `true` and `a` is negative"),
        ("if (hasNext()) return; E;", "if `hasNext()` is `false`"),
        ("if (s == null) return; if (a < 0) E;", "if `s` is not `null` and `a` is negative"),
        ("if (s == null) F; if (s.isEmpty()) E;", "if `s` is empty"),
        ("if (a < 0) F; if (a < 9) E;", "if `a` is zero or positive and is less than 9"),
        ("if (p > 0) return; E;", "if `p` is zero or negative or NaN"),
        (
            "g(); if (text.isEmpty() || row.length < 2) E;",
            "if `text` is empty or `row.length` is less than 2",
        ),
        ("if (s.size() > 9) F; if (a > LIMIT) E;", "if `a` is greater than `LIMIT`"),
        ("if (a < 0) F; E;", "if `a` is zero or positive"),
        ("g(); this.a = a; if (a < 0) E; a++;", "if `a` is negative"),
        ("synchronized (s) { try { if (shut) E; } finally { g(); } }", "if `shut` is `true`"),
        ("run(() -> { return; }); if (a < 0) E;", "if `a` is negative"),
        ("switch (b) { case 1: if (a < 0) E; }", "if `b` is 1 and `a` is negative"),
        ("try { g(); } finally { if (a < 0) E; }", "if `a` is negative"),
        ("int c = g(); if (c < 0) E;", "if `g()` is negative"),
        ("if (s instanceof Set t && t.isEmpty()) E;", "if `s` is an instance of `Set` and empty"),
        ("a -= b; if (a < 0) E;", "if `a - b` is negative"),
        ("count--; if (count < 0) E;", "if `count - 1` is negative"),
        ("DEPTH++; if (DEPTH > 10) E;", "if `DEPTH + 1` is greater than 10"),
    ],
)
def test_when_a_member_throws(body, expected):
    assert line(body) == expected


@pytest.mark.parametrize(
    "body",
    [
        "g(); E;",
        "while (g()) if (a < 0) E;",
        "try { g(); } catch (F f) { if (a < 0) E; }",
        "try { if (a < 0) E; } finally { if (b < 0) return; }",
        "for (var t : s) if (t.g()) return; if (a < 0) E;",
        "s.clear(); if (s.isEmpty()) E;",
        "if (s.add(a) && s.isEmpty()) E;",
        "if (a < 0) E; for (;;) if (b < 0) E;",
        "if (a < 0) E; if (b < 0) throw failure();",
        "if (a < 0) { for (var t : s) F; E; }",
        "if (a < ) E;",
        "if (v.getInt() != 7) F; if (v.getInt() != 2) E;",
        "int tag = v.getInt(); if (v.remaining() < 4) E;",
        "if (isReady()) F; if (count > 2) E;",
        "enter(); if (Stack.DEPTH > 10) E;",
        "row[0] = a; if (row[b] < 0) E;",
        "v.grow(); if (v.length > 3) E;",
        "for (var t : s) {} if (open) E;",
        "try (v) {} if (open) E;",
        "{ int n = 0; } n = 1; if (size() > 0) E;",
        "if (a < 0) E; if (b < 0) throw new other.E();",
    ],
)
def test_where_a_line_could_mislead(body):
    assert line(body) is None


def test_a_declared_exception_may_also_come_from_a_call():
    assert line("if (a < 0) E; read();", "throws E") is None
    assert line("if (a < 0) E; b++;", "throws E") == "if `a` is negative"


CONDITIONS = st.recursive(
    st.sampled_from("xyz").map(lambda test: (test, test)),
    lambda inner: (
        inner.map(lambda c: (f"!({c[0]})", f"not ({c[1]})"))
        | st.builds(
            lambda c, joint, d: (f"({c[0]}) {joint[0]} ({d[0]})", f"({c[1]}) {joint[1]} ({d[1]})"),
            inner,
            st.sampled_from([("&&", "and"), ("||", "or")]),
            inner,
        )
    ),
    max_leaves=2,
)
# Java, and a Python expression for how it ends: "" if it goes on.
STATEMENTS = st.recursive(
    st.sampled_from([("E;", "'E'"), ("E;", "'E'"), ("return;", "'return'"), ("g();", "''")]),
    lambda inner: (
        st.builds(
            lambda c, s, t: (
                f"if ({c[0]}) {{ {s[0]} }}" + (t[0] and f" else {{ {t[0]} }}"),
                f"(({s[1]}) if {c[1]} else ({t[1]}))",
            ),
            CONDITIONS,
            inner,
            st.just(("", "''")) | inner,
        )
        | st.builds(lambda s, t: (f"{s[0]} {t[0]}", f"({s[1]} or {t[1]})"), inner, inner)
    ),
    max_leaves=4,
)
PHRASE = re.compile(r"((?:[xyz](?:, | or ))*[xyz]) is (\w+(?: (?:or|and) (?:true|false))?)")


def as_python(words):
    def phrase(match):
        tests = re.sub("true|false", lambda value: f"NAME is {value[0].title()}", match[2])
        return " or ".join(tests.replace("NAME", name) for name in re.findall("[xyz]", match[1]))

    return PHRASE.sub(phrase, words.replace("`", "").replace(", or if", " or").removeprefix("if "))


@settings(max_examples=200)
@given(CONDITIONS, STATEMENTS, STATEMENTS)
def test_the_line_holds_exactly_when_the_code_throws(condition, first, second):
    if words := line(f"if ({condition[0]}) {{ {first[0]} }} {second[0]}"):
        outcome = f"({first[1]} if {condition[1]} else '') or {second[1]}"
        for row in product([True, False], repeat=3):
            values = dict(zip("xyz", row, strict=True))
            assert eval(as_python(words), {"always": True, **values}) == (
                eval(outcome, values) == "E"
            )


BOUNDS = st.tuples(
    st.sampled_from(["", "!"]), st.sampled_from(["<", "<=", ">", ">="]), st.sampled_from("01")
)
MEANINGS = {
    "zero or negative": "p <= 0",
    "zero or positive": "p >= 0",
    "negative": "p < 0",
    "positive": "p > 0",
    "less than or equal to": "p <=",
    "greater than or equal to": "p >=",
    "less than": "p <",
    "greater than": "p >",
    "NaN": "p != p",
}


@settings(derandomize=True)
@given(BOUNDS, BOUNDS)
def test_bounds_on_a_double_hold_exactly_when_the_code_throws(first, second):
    condition = " || ".join(f"{sign}(p {bound} {limit})" for sign, bound, limit in (first, second))
    words = line(f"if ({condition}) E;").removeprefix("if `p` is ").replace(" is ", " ")
    said = re.sub("|".join(MEANINGS), lambda phrase: MEANINGS[phrase[0]], words)
    code = condition.replace("||", "or").replace("!", "not ")
    for p in (-1, 0, 0.5, 1, 2, float("nan")):
        assert eval(said, {"p": p, "always": True}) == eval(code, {"p": p})
