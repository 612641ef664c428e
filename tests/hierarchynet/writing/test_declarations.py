import random
import re

import pytest

from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.syntax.members import Member
from hierarchynet.writing.declarations.lines import describe_declaration


def described(source, path=None):
    """Maps each name to its summary, and each tag's label to its line."""
    document, lines = ProjectDocument(source.encode(), 0, Origin(path)), {}
    for each in document.declarations:
        if not isinstance(each, Member):
            description = describe_declaration(document, each, each.declared_tags)
            lines[each.name] = description.summary
            lines.update((tag.label, line) for tag, line in description.tags)
    return lines


def first_field(body):
    return list(described(f"public class Session {{\n{body}\n}}").values())[1]


FIELDS = {
    "long size; // in bytes": "The size, in bytes.",
    "// number of open streams\nint n;": "Number of open streams.",
    "// maxAge plus the grace period\nint n;": "`maxAge` plus the grace period.",
    "int size; // not sure what this is": "The size of this session.",
    "int size; // guarded by this": "The size, guarded by this.",
    "String url; // this is the API url": "The API url.",
    "// TODO remove this\nint size;": "The size of this session.",
    "int age; /** Returns the days since login. */ int getAge() { return age; }": (
        "The days since login."
    ),
    "int age; /** Returns the age. */ int getAge() { return age; }": (
        "The age of this session, as returned by `getAge`."
    ),
    "final int ttl; /** @param t the seconds to live */ Session(int t) { ttl = t; }": (
        "The seconds to live."
    ),
    "final int age; /** @param t the minutes */ Session(int t) { t *= 60; age = t; }": (
        "The age of this session."
    ),
    "final int age; Session(int age) { this.age = age; }": (
        "The age of this session, as given to the constructor."
    ),
    "int hits; void visit() { hits++; }": "The hits of this session, incremented by `visit`.",
    "int hits; void visit() { int hits = 0; hits++; }": "The hits of this session.",
    "public int hits; private void visit() { hits++; }": "The hits of this session.",
    "int x, y;": "The values `x` and `y` of this session.",
    "int width, height;": "The width and height of this session.",
    "long timeoutMs;": "The timeout of this session, in milliseconds.",
    'String baseUrl = "/";': 'The base URL of this session, initially `"/"`.',
    "boolean closed; void close() { closed = true; }": (
        "Whether this session is closed, set by `close`."
    ),
    "boolean cookiesEnabled = true;": "Whether cookies are enabled, initially `true`.",
    "boolean followRedirects;": "Whether to follow redirects.",
    "boolean fast;": "The `fast` flag of this session.",
    "Map<String, List<User>> groups;": (
        "The groups of this session, as a map from strings to lists of `User` objects."
    ),
    "static final long serialVersionUID = 1L;": "The version of this class's serialized form.",
    "static final Logger LOG = Logs.get(Other.class);": "The logger for `Other`.",
    "static final Session INSTANCE = new Session();": "The shared instance of `Session`.",
    "final Object lock = new Object(); void run() { synchronized (lock) {} }": (
        "A lock that `run` takes."
    ),
    "static final int DEFAULT_PORT = 8080;": "The default port, `8080`.",
    'static final String MAX_DELAY = "app.delay";': 'The `MAX_DELAY` constant, `"app.delay"`.',
    "static final Pattern USER_INFO = make();": "The `USER_INFO` instance of `Pattern`.",
    "static final int KEY_LENGTH = 16;": "The key length, `16`.",
    "static final int TYPE_SIZE = 1; static final int TYPE_TEXT = 2;": (
        "The `TYPE_SIZE` constant, `1`."
    ),
    'static final String ATTR_SIZE = "size";': 'The attribute name `"size"`.',
    'static final String A = "a.b"; String get() { return System.getProperty(A); }': (
        'The name of the system property `"a.b"`.'
    ),
    'static final String NET = ROOT + "/net";': 'The `NET` constant, set to `ROOT + "/net"`.',
    "public static final int MAX_SIZE = CAP; private static final int CAP = 3;": (
        "The maximum size."
    ),
    'static final String TIMEOUT_MS = "timeoutMs";': 'The string `"timeoutMs"`.',
    'static final String DEFAULT_WAIT_TIME_MS = "wait";': (
        'The `DEFAULT_WAIT_TIME_MS` constant, `"wait"`.'
    ),
    "// Error codes returned by the server.\nstatic final int GONE = 1;\n\nint other;": (
        "The `GONE` constant, `1`."
    ),
    "// Names of the users.\nList<String> all;": "Names of the users.",
    "int size = 9; // was 5": "The size of this session, initially `9`.",
    "int size = 9; // Secure default": "The size of this session, initially `9` (secure default).",
    "static final int MAX_AGE = 86400; // seconds in a day": (
        "The maximum age, `86400` (seconds in a day)."
    ),
    "// Matches XML content types\nstatic Pattern xml;": "Matches XML content types.",
    "int size; // Secure default\nvoid f() { size = 1; }": (
        "The size of this session (secure default), set by `f`."
    ),
    "int end; // end of input": "End of input.",
    "int w = 1, // the width\n    h = 2; // the height": (
        "The values `w` (the width) and `h` (the height) of this session."
    ),
    "int mode = 1; Session() { mode = 2; }": "The mode of this session.",
    "int mode = 1; Session() { init(); } void init() { mode++; }": (
        "The mode of this session, incremented by `init`."
    ),
    "static int port = 80; static { port = 90; }": "The port.",
    "boolean open = true; { open = false; }": "Whether this session is open.",
    "int n; /** Returns the queue depth and never blocks. */ int getN() { return n; }": (
        "The queue depth."
    ),
    "int n; /** Gets the queue depth without taking the lock. */ int getN() { return n; }": (
        "The queue depth."
    ),
    "int n; /** Sets the line width and repaints the panel. */ void setN(int v) { n = v; }": (
        "The line width."
    ),
}

TYPES = {
    "sealed interface Shape permits Dot {}": "A sealed interface, with no members.",
    "// Keeps the open files.\nclass T {}": "Keeps the open files.",
    "// A {@code T} is a thing.\nclass T {}": "A class.",
    "class InvalidNameException extends RuntimeException {}": (
        "An unchecked exception that signals an invalid name."
    ),
    "class UserNotFoundException extends java.io.IOException {}": (
        "A checked `IOException` that signals that a user was not found."
    ),
    "class OddException extends LibraryException {}": (
        "An odd exception that extends `LibraryException`."
    ),
    "class CarBuilder { CarBuilder seats(int n) {} Car build() {} }": (
        "A builder of `Car` instances, with the method `seats`."
    ),
    "interface CarFactory { Car create(); }": "A factory of `Car` instances.",
    "interface SaveListener { void saved(); }": (
        "A save listener that is notified through the method `saved`."
    ),
    "interface Codec { String encode(Image i); }": (
        "A codec whose `encode` method takes an `Image` and returns a `String`."
    ),
    "public class URLUtils { public static void a() {} public static void b() {}"
    " private static void hidden() {} }": "Static URL utilities, such as `a` and `b`.",
    "class DefaultCodec implements Codec {}": "The default implementation of `Codec`.",
    "class User { String getName() {} int getAge() {} }": "A user with a name and an age.",
    "enum SortOrder { UP, DOWN }": "A sort order: `UP` or `DOWN`.",
    "record Size(int width, int height) {}": "A size, made up of a width and a height.",
    "@Target({FIELD, ElementType.METHOD}) @Retention(RUNTIME) @interface Id {}": (
        "A marker annotation for fields and methods, kept at run time."
    ),
    "module a { exports a.b; exports a.c to d; }": "Exports the package `a.b`.",
}


@pytest.mark.parametrize(("body", "expected"), FIELDS.items())
def test_a_field(body, expected):
    assert first_field(body) == expected


@pytest.mark.parametrize(("source", "expected"), TYPES.items())
def test_a_type_or_module(source, expected):
    assert next(iter(described(source).values())) == expected


@pytest.mark.parametrize(
    ("source", "secret"),
    [
        ('class A { static final String PASSWORD = "hunter"; }', "hunter"),
        ('class A { String dbPwd = "hunter"; }', "hunter"),
        ('class A { static final String API_KEY = "open.sesame"; }', "sesame"),
        ("class A { static final int PIN = 4711; }", "4711"),
        ('class A { static final String URL = "ftp://me:hunter@host"; }', "hunter"),
        ('class A { static final String URL = "db?password=hunter"; }', "hunter"),
        ('class A { static final String ID = "a81b7c99e0f3"; }', "a81b"),
        ('class A { static final Login ADMIN = new Login("me", "hunter"); }', "hunter"),
        ('class Passwords { String ADMIN = "hunter"; }', "hunter"),
        ("class A {\n String dbPassword; // default is hunter\n}", "hunter"),
        ("class A {\n String db; // the password is hunter2\n}", "hunter"),
        ('enum User { ADMIN("hunter"); User(String password) {} }', "hunter"),
    ],
)
def test_what_may_be_a_secret_is_not_copied(source, secret):
    assert secret not in " ".join(described(source).values())


def test_a_constant_is_told_by_its_arguments():
    lines = described("enum Status { OK(200, true); Status(int code, boolean isGood) {} }")
    assert lines["OK"] == "The `OK` status, with the code `200` and `isGood` set to `true`."


@pytest.mark.parametrize("note", ["keep these sorted", "end of colors", "was 5"])
def test_a_remark_to_maintainers_is_left_out(note):
    assert described(f"enum Color {{\n RED,\n BLUE; // {note}\n}}")["BLUE"] == "The `BLUE` color."


@pytest.mark.parametrize("owner", ["ContainsText", "TripWithArrivalNode", "PathToNode", "GetValue"])
def test_an_owner_is_not_named_for_a_word_that_it_is_not(owner):
    lines = described(f"class {owner} {{ String text; Node node; }}")
    assert lines["text"].endswith(f"this `{owner}`.") and lines["node"].endswith(f"this `{owner}`.")


def test_a_component_on_the_headers_line_has_its_note():
    assert described("record R(int side // in metres\n) {}")["@param side"] == "the side, in metres"


def test_components_and_type_parameters():
    lines = described(
        "record Page<T, N extends Number, S extends Page<T, N, S>>(\n"
        "  long size, // in bytes\n  N count\n) implements Iterable<T> {}"
    )
    assert lines["@param size"] == "the size, in bytes"
    assert lines["@param <T>"] == "the type of the elements"
    assert lines["@param <N>"] == "the `Number` type of `count`"
    assert lines["@param <S>"] == "the concrete subtype of `Page`"


def test_a_package_names_its_most_used_public_types_first(tmp_path):
    types = {"A": "public class A extends Z {}", "Z": "public class Z {}", "H": "class H {}"}
    for name, source in types.items():
        (tmp_path / f"{name}.java").write_text(f"package p; {source}")
    lines = described("package p;", tmp_path / "package-info.java")
    assert lines == {"p": "Provides the types `Z` and `A`."}


def test_odd_names_and_broken_code_still_get_a_sentence():
    generator = random.Random(1)
    sources = [*TYPES, *(f"class Session {{\n{body}\n}}" for body in FIELDS)]
    for source in sources * 5:
        tokens = re.findall(r"\w+|\W", source)
        for _ in range(2):
            odd = generator.choice(["_", "$", "größe", "a1", "is", "NUM", "{", "}", "<", ";", ""])
            tokens[generator.randrange(len(tokens))] = odd
        for name, line in described("".join(tokens)).items():
            assert name.startswith("@") or re.fullmatch(r"[^a-z\s].*\.", line), "".join(tokens)
