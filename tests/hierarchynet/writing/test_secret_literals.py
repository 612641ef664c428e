import pytest

from hierarchynet.writing.composer.candidates import candidates
from hierarchynet.writing.secret_literals import SecretLiterals
from tests.support import first_member


def member(code):
    return first_member(f"final class Door {{ {code} }}")


def every_line(code):
    return " ".join(each.text for lines in candidates(member(code)).values() for each in lines)


@pytest.mark.parametrize("secret", ["hunter2", "swordfish", "open sesame"])
@pytest.mark.parametrize(
    "code",
    [
        "void f(String password) { if (!password.equals(§)) throw new Denied(); }",
        "boolean f(String password) { return §.equals(password); }",
        'void f() { auth("admin", §); }',
        'Link f() { return pool.connect("admin", §); }',
        "Link f(String user) { return pool.connect(user, §); }",
        "boolean f(String pwd) { String wanted = §; return pwd.equals(wanted); }",
        "boolean f(String pwd) { return pwd.equals(X); } private static final String X = §;",
        "String f() { return TOKEN; } private static final String TOKEN = §;",
        "String getApiKey() { return §; }",
        "void f() { f(§); } void f(String password) { open(password); }",
        "void f() { this.secret = §; }",
    ],
)
def test_no_line_repeats_a_secret(summarizer, code, secret):
    code = code.replace("§", f'"{secret}"')
    written = summarizer.describe(member(code))
    assert secret[:6] not in f"{every_line(code)} {written.summary} {written.tags}"


def test_no_line_repeats_a_pin():
    assert "4711" not in every_line("void f(int pin) { if (pin != 4711) throw new Denied(); }")


def test_harmless_literals_are_repeated():
    assert '"https"' in every_line('boolean f(String scheme) { return "https".equals(scheme); }')
    assert "12" in every_line("boolean f(String password) { return password.length() > 12; }")


def test_the_network_may_not_copy_the_words_of_a_secret():
    code = 'boolean f(String password) { return password.equals("doorSwordfish"); }'
    assert SecretLiterals(member(code)).words == {"swordfish"}
