import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.project.document import ProjectDocument
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.completion import completion_text, site_at
from hnet_server.settings import Settings
from tests.support import split_cursor
from tools.rewriting import describe

JAVADOC = "/**\n   * Summary.\n   *\n   * @param a NEW\n   */"
MARKDOWN = "/// Summary.\n  ///\n  /// @param a NEW"


def site(marked):
    source, offset = split_cursor(marked)
    return site_at(ProjectDocument(source.encode()), offset)


@pytest.mark.parametrize(
    ("typed", "comment"),
    [
        ("/**$0", JAVADOC),
        ("/**$0 */", JAVADOC),
        ("/**$0*/", JAVADOC),
        ("/** $0*/", JAVADOC),
        ("///$0", MARKDOWN),
    ],
)
@pytest.mark.parametrize("below", ["", "/** Other. */ void g() {}", 'String s = "*/*";'])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_was_typed_becomes_the_whole_comment(typed, comment, below, line_end):
    def file(above):
        return f"class A {{\n  {above}\n  @B void f(int a) {{}}\n{below}}}".replace("\n", line_end)

    found = site(file(typed))
    description = describe(found.member)
    text = completion_text(found, description, Settings(), as_snippet=False, indented=True)
    before, after = file(typed).split("$0")
    assert before[: found.start] + text + after == file(comment)


@pytest.mark.parametrize(
    "marked",
    [
        "int a = 1 *$0\nvoid f() {}",
        "/*$0\nvoid f() {}",
        "/// TODO\n///$0\nvoid f() {}",
        "/**$0\n/// TODO\nvoid f() {}",
        "////$0\nvoid f() {}",
        "int a; /**$0\nvoid f() {}",
        "/**$0\nstatic {}",
        "/**$0\n/** Done. */ class B {}",
        "/**$0 Written. */\nvoid f() {}",
        "/**$0\n * Written.\n */\nvoid f() {}",
        "/// Written.\n///$0\nvoid f() {}",
        "///$0\n/// Written.\nvoid f() {}",
        "@B\n/**$0\nvoid f() {}",
        "void f() {\n/**$0\ng(); }",
        "/**$0\nvoid f() {}\n*/",
        "/*\n///$0\nvoid f() {} */",
        'String s = """\n/**$0\nvoid f() {}""";',
    ],
)
def test_where_nothing_is_offered(marked):
    assert site(f"class A {{\n{marked}\n}}") is None


def test_a_snippet_has_a_tab_stop_for_each_description_and_escapes_the_rest():
    found = site("class A {\r\n\t/**$0\r\n\tvoid f(int $a) {}\r\n}")
    description = Description("Uses `$a`.", [(complete_tags(found.member)[0], "the $1")])
    text = completion_text(found, description, Settings(), as_snippet=True, indented=False)
    assert text.split("\n") == [
        "/**",
        r" * ${1:Uses {@code \$a\}.}",
        " *",
        r" * @param \$a ${2:the \$1}",
        " */",
    ]


@pytest.mark.parametrize("typed", ["/**", "///"])
def test_a_comment_may_be_typed_above_a_directive(typed):
    assert site(f"class A {{\n{typed}$0\n// NOSONAR\nvoid f() {{}}\n}}").member.name == "f"
