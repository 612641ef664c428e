import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from tests.support import first_member


def thrown(body, clause=""):
    member = first_member(f"class A {{ void f() {clause} {{ {body} }} }}")
    return [tag.name for tag in complete_tags(member)]


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("if (a) throw new B(); else throw new p.A(); throw new B();", ["B", "p.A"]),
        ("switch (a) { case 1 -> throw new B(); }", ["B"]),
        ("try { throw new B(); } finally { throw new C(); }", ["C"]),
        ("try (var r = g()) { throw new B(); }", ["B"]),
        ("try { throw new B(); } finally { if (a) return; }", ["B"]),
        ("try { g(); } catch (B b) { throw new C(b); }", ["C"]),
        ("try { throw new SecurityException(); } catch (IOException e) {}", ["SecurityException"]),
    ],
)
def test_what_a_body_plainly_throws(body, names):
    assert thrown(body) == names


@pytest.mark.parametrize(
    "body",
    [
        "throw e;",
        "throw other.new Nested();",
        "class Local { static class B extends Error {} } throw new Local.B();",
        "throw failure();",
        "throw new AssertionError();",
        'g("throw new B();"); // throw new B();\n',
        "run(() -> { throw new B(); });",
        "new R() { void g() { throw new B(); } };",
        "class Local extends Error {} throw new Local();",
        "try { throw new B(); } catch (C c) {}",
        "try { throw new B(); } finally { return; }",
        "try { g(); } catch (B b) { throw new C(); } finally { if (a) return; else { return; } }",
        "for (;;) try { throw new B(); } finally { g(); break; /* done */ }",
        "try (var r = g()) { throw new B(); } catch (B b) {}",
        "try { try { throw new SecurityException(); } finally {} } catch (Exception e) {}",
        "try { throw new NumberFormatException(); } catch (B | IllegalArgumentException e) {}",
    ],
)
def test_what_may_never_reach_the_caller_or_has_no_name(body):
    assert thrown(body) == []


def test_declared_exceptions_come_first_and_once():
    assert thrown("throw new B(); throw new C();", "throws p.C") == ["p.C", "B"]


def test_a_checked_exception_that_lombok_hides_gets_no_tag():
    body = "if (a) throw new IOException(); throw new SecurityException();"
    member = first_member(f"class A {{ @SneakyThrows void f() {{ {body} }} }}")
    assert [tag.name for tag in complete_tags(member)] == ["SecurityException"]
