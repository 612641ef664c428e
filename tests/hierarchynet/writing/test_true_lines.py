"""Bodies that invite a false line. No candidate may have it, whichever is chosen."""

import re

import pytest

from hierarchynet.writing.composer.candidates import candidates
from tests.support import first_member

FIELDS = "int count; String name; boolean closed; List<String> items; Set<Integer> ids; int[] data;"
BUILT = "StringBuilder sb = new StringBuilder(16); sb.append(s); if (b) sb.append('!');"
SEARCH = "String f(List<String> xs) {{ for (String x : xs) {{ {} if (x.isEmpty()) return x; }} {}"
ONLY_K = r"^(returns )?`k`(, or [^,]*)?$"


def lines(code):
    member = first_member(f"final class Shelf {{ {code} {FIELDS} }}")
    return [each.text for found in candidates(member).values() for each in found]


def search(first):
    return SEARCH.format(first, "return null; }")


@pytest.mark.parametrize(
    ("code", "falsehood"),
    [
        (
            f"String f(String s, boolean b) {{ if (s == null) return s; {BUILT}"
            " return sb.toString(); }",
            "empty string",
        ),
        (
            "int f(int k) { if (k == 1) return -1;"
            " if (k == 2) { if (closed) return -1; return 3; } return k; }",
            ONLY_K,
        ),
        (
            "int f(int k) { return switch (k) { case 1 -> -1;"
            " case 2 -> { if (closed) yield -1; yield 3; } default -> k; }; }",
            ONLY_K,
        ),
        ('String f(String k) { if (k == null) return "*/"; return k; }', ONLY_K),
        (
            "int f(int n) { if (n++ > 3) return -1; if (n > 2) return 0; return n; }",
            r"(plus 1|\+ 1`)(, or -1 [^,]*)?$",
        ),
        (
            "List<String> f() { items = new ArrayList<>(items); return items; }",
            "(^|returns )a copy",
        ),
        (
            "List<String> f() { var c = new ArrayList<>(items); items = c; return c; }",
            "(^|returns )a copy",
        ),
        ("int[] f() { data = data.clone(); return data; }", "(^|returns )a copy"),
        ("int f() { return count++; }", "(^|returns )the count"),
        ("int f() { return ++count; }", "count plus 1"),
        ("boolean f() { boolean b = closed; closed = true; return b; }", "whether .* is closed"),
        ("int f() { if (closed) return count; count = 0; return -1; }", "previous"),
        ("int f() { int c = count; if (c < 0) c = count = limit; return c; }", "previous"),
        ("void f(int i) { items.remove(i); }", "removes `i`|(value|number) to remove"),
        ("int f(int a, int b) { return -(a + b); }", "negation"),
        ("int f(int a, int b) { return -a + b; }", "negation"),
        ("int f(int x) { return Math.min(0, Math.max(10, x)); }", "between"),
        ("double f(double x) { return Math.max(1.5, Math.min(0.5, x)); }", "between"),
        (search("if (x == null) break;"), "first|there is none"),
        (search("if (x == null) return null;"), "first|there is none"),
    ],
)
def test_no_line_is_false(code, falsehood):
    assert not [each for each in lines(code) if re.search(falsehood, each)]


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("int f() { return count++; }", "increments the count and returns the previous count"),
        ("int f() { return ++count; }", "the new count"),
        ("int f() { int c = count; count = 0; return c; }", "the previous count"),
        ("String f(String n) { String o = name; name = n; return o; }", "the previous name"),
        ("List<String> f() { return new ArrayList<>(items); }", "a copy of the items"),
        ("void f(int i) { items.remove(i); }", "removes the element at `i` from the items"),
        ("void f(int i) { ids.remove(i); }", "removes `i` from the IDs"),
        ("void f() { items.remove(items.size() - 1); }", "removes the last element from the items"),
        (
            "double f(double p) { if (p >= 0) return p; throw new IllegalArgumentException(); }",
            "if `p` is negative or NaN",
        ),
        (
            'String f(int k) { return cut(k, 2); } String cut(int a, int b) { if (a < b) return "";'
            " return name.substring(a); }",
            "what `cut` returns",
        ),
        (search(""), "the first string in `xs` that is empty, or `null` if there is none"),
    ],
)
def test_a_line_tells_what_happens(code, line):
    assert line in lines(code)
