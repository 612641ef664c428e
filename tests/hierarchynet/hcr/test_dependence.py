"""Exact control and data edges for each construct of today's Java."""

import pytest

from tests.support import Method

CONTROL = {
    "if (a) return; b();": {"a": ["return;", "b()"]},
    "if (a) b(); else if (c) d(); e();": {"a": ["b()", "c"], "c": ["d()"]},
    "for (T x : xs) b(); c();": {"T x : xs": ["b()"]},
    "do a(); while (b); c();": {"b": ["a()"]},
    "if (a) { while (true) b(); } c();": {"a": ["true", "c()"], "true": ["b()"]},
    "for (;;) a();": {"<for_statement>": ["a()"]},
    "while (a) { if (b) continue; c(); }": {"a": ["b"], "b": ["continue;", "c()"]},
    "l: { if (a) break l; b(); } c();": {"a": ["break l;", "b()"]},
    "switch (k) { case 1: a(); default: b(); } c();": {"k": ["case 1", "a()", "default"]},
    "try { a(); } catch (E e) { b(); } finally { c(); } d();": {"E e": ["b()"]},
    "try { if (a) return; b(); } finally { c(); }": {"a": ["return;", "b()"]},
    "try { return a(); } catch (E e) { b(); } c();": {"E e": ["b()", "c()"]},
    "g(() -> { if (a) return; b(); }); c();": {"a": ["return;", "b()"]},
}

DATA = {
    "int x = 0; x = 1; u(x);": {"x = 1": ["u(x)"]},
    "int x = 0; x += 1; u(x);": {"int x = 0;": ["x += 1"], "x += 1": ["u(x)"]},
    "int[] x = n(); x[0] = 1; u(x);": {"int[] x = n();": ["x[0] = 1", "u(x)"]},
    "{ int x = 0; } u(x);": {},
    "int x = 0; this.x = 1; u(x); v(this.x); w(o.x); x(); y(O::x);": {
        "int x = 0;": ["u(x)"],
        "this.x = 1": ["v(this.x)"],
    },
    "for (int i = 0; i < 3; i++) u(i); v(i);": {
        "int i = 0;": ["i < 3", "i++", "u(i)"],
        "i++": ["i < 3", "u(i)"],
    },
    "for (T x : xs) { u(x); x = a; xs = b; }": {"T x : xs": ["u(x)"]},
    "int x = 0; while (true) { x = 1; if (a) break; } u(x);": {"x = 1": ["u(x)"]},
    "o: while (a) { u(x); while (b) { x = 1; continue o; } x = 2; }": {
        "x = 1": ["u(x)"],
        "x = 2": ["u(x)"],
    },
    "int x = 0; if (a && (x = b) > 0) u(x); else v(x);": {
        "int x = 0;": ["v(x)"],
        "a && (x = b) > 0": ["u(x)", "v(x)"],
    },
    "int x = 0; switch (k) { case 1: x = 1; case 2: u(x); break; default: x = 3; } v(x);": {
        "int x = 0;": ["u(x)", "v(x)"],
        "x = 1": ["u(x)", "v(x)"],
        "x = 3": ["v(x)"],
    },
    "int x = 0; switch (k) { case 1 -> x = 1; default -> x = 2; } u(x);": {
        "x = 1": ["u(x)"],
        "x = 2": ["u(x)"],
    },
    "return switch (o) { case P(int a) when a > 0 -> { yield a; } default -> u(a); };": {
        "case P(int a) when a > 0": ["yield a;"],
    },
    "if (o instanceof T t) u(t); v(t);": {"o instanceof T t": ["u(t)"]},
    "if (!(o instanceof T t)) return; v(t);": {"!(o instanceof T t)": ["v(t)"]},
    "int x = 0; try { x = g(); } catch (E e) { u(x, e); }": {
        "int x = 0;": ["u(x, e)"],
        "E e": ["u(x, e)"],
    },
    "try { x = 1; x = 2; } finally { u(x); } v(x);": {"x = 1": ["u(x)"], "x = 2": ["u(x)", "v(x)"]},
    "x = 2; record P(int x) {} u(x);": {"x = 2": ["u(x)"]},
    "if (o instanceof S.C(S.D(int r))) u(r);": {"o instanceof S.C(S.D(int r))": ["u(r)"]},
    "switch (o) { case final T t -> u(t); }": {"case final T t": ["u(t)"]},
    "try (R r = o()) { u(r); } v(r);": {"(R r = o())": ["u(r)"]},
    "int x = 0; g(y -> { u(x); v(y); z = 1; }); w(z);": {
        "int x = 0;": ["u(x)"],
        "g(y -> { u(x); v(y); z = 1; })": ["v(y)"],
    },
    "int x = 0, y = 0; new T() { int x = 1; void g() { u(x); v(y); } };": {
        "int x = 0, y = 0;": ["v(y)"],
        "int x = 1;": ["u(x)"],
    },
}


@pytest.mark.parametrize(("body", "edges"), CONTROL.items(), ids=list(CONTROL))
def test_control_dependence(body, edges):
    assert Method(f"void f() {{ {body} }}").edges("control") == edges


@pytest.mark.parametrize(("body", "edges"), DATA.items(), ids=list(DATA))
def test_data_flow(body, edges):
    assert Method(f"void f() {{ {body} }}").edges("data") == edges


@pytest.mark.parametrize(
    "code",
    [
        "void f(int... a) { u(a); }",
        "void f(int @N ... a) { u(a); }",
        "record R(int a) { R { u(a); } }",
    ],
)
def test_the_header_defines_the_parameters(code):
    assert Method(code).edges("data") == {"header": ["u(a)"]}
