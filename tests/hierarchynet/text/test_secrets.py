import random
import string

import pytest

from hierarchynet.text.secrets import may_repeat_note, may_repeat_number, may_repeat_string

SECRETS = [
    "jdbc:oracle:thin:scott/tiger@db", "admin:hunter2", "admin:hunter", "super:test123", "hunter2",
    "xoxb-12345-abc", "xoxb-abc", "sk_live_abc", "Bearer abc", "password: hunter", "p@ssw0rd",
    "ftp://me:hunter@host", "db?password=hunter", "a81b7c99e0f3", "Summer-2020", "admin:1234",
    "https://hooks.example.com/T0A1/xYzQwErT", "123456", "user=me;pwd=x", "Secret!",
]  # fmt: skip
HARMLESS = [
    "", ", ", "UTF-8", "SHA-256", "app.retry.delay", "Content-Type", "application/json", "/a/b",
    "workerShutdownTimeoutMs", "yyyy-MM-dd HH:mm:ss", "[a-z]+", "%s: %d", "No such file: ", "1.2.3",
    "https://example.com/api/v1", "http://localhost:8080", ".java", "ISO-8859-1", "MAX_SIZE",
]  # fmt: skip


@pytest.mark.parametrize("value", SECRETS)
def test_a_value_of_no_harmless_form_is_kept_back_whatever_its_name(value):
    assert not may_repeat_string(value, ["VALUE"])


@pytest.mark.parametrize("value", HARMLESS)
def test_a_harmless_value_may_be_repeated(value):
    assert may_repeat_string(value, ["VALUE", "Settings"])


@pytest.mark.parametrize("names", [["HMAC"], ["ADMIN", "Passwords"], ["ADMIN_LOGIN"], ["dbPwd2"]])
def test_any_name_around_a_value_can_mark_it(names):
    assert not may_repeat_string("hunter", names)
    assert not may_repeat_number(names)
    assert not may_repeat_note("default is hunter", names)
    assert may_repeat_note("the word that opens the database", names)


def test_what_is_only_about_a_secret_may_be_repeated():
    assert may_repeat_string("app.timeout", ["TIMEOUT_KEY"])
    assert may_repeat_number(["MIN_LENGTH", "Passwords"])


def test_random_tokens_are_kept_back():
    generator = random.Random(1)
    for _ in range(500):
        token = "".join(generator.choices(string.ascii_letters + string.digits, k=24))
        assert not may_repeat_string(token), token
