import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hierarchynet import Explanation, HierarchyNetError, Model, Summary
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import members
from tools.paths import EXAMPLE, ROOT

FILE = EXAMPLE.read_text()


@pytest.fixture(scope="module")
def model():
    return Model()


def test_the_example_in_the_docs_runs(capsys):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text())
    exec(example, {})
    summary, *lines = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"[A-Z].*\.", summary)
    assert [line.split()[1] for line in lines[:2]] == ["item", "quantity"]
    assert any(line.endswith("% line 4: available < quantity") for line in lines)


def test_importing_the_package_is_light_and_switches_telemetry_off_first():
    check = (
        "import os, sys; os.environ.pop('ORT_DISABLE_TELEMETRY'); import hierarchynet;"
        "assert not {'numpy', 'onnxruntime', 'tree_sitter'} & sys.modules.keys();"
        "assert os.environ['ORT_DISABLE_TELEMETRY'] == '1';"
        "from hierarchynet import *; Model().explain('void f() {}');"
        "assert not {'torch', 'hnet_server'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_file_gets_the_summary_that_an_editor_gets(model, summarizer):
    source = FILE.replace("    private final", "    /** The stock by item. */ private final")
    document = ProjectDocument(source.encode())
    member = members(document.tree)[0]
    expected = summarizer.describe(member, document.notes_beside(member))
    summary, explanation = model.summarize(source, 13), model.explain(source, 13)
    assert isinstance(summary, Summary) and isinstance(explanation, Explanation)
    assert summary.text == explanation.summary == expected.summary
    assert [(tag.name, tag.text) for tag in summary.tags] == [("initialStock", expected.tags[0][1])]


@pytest.mark.parametrize(
    ("line", "name"), [(2, "outer"), (3, "inner"), (4, "inner"), (5, "outer"), (6, "first")]
)
def test_a_line_picks_the_member_that_starts_there_or_the_innermost(model, line, name):
    source = """class A {\f\u2028
        @B void outer() {
            run(new C() { void inner() {
            } });
        }
        void first() { } void second() { } }""".replace("\u2028", "/*\u2028*/")
    assert model.summarize(source, line).name == name


@pytest.mark.parametrize(
    "source",
    [
        "Box(int size) { this.size = size; }",
        "\ufeff/** Old. */\nint size();  // end",
        "void f() { new A() { void g() { } }; }",
    ],
)
def test_a_lone_member_needs_no_line(model, source):
    explanation = model.explain(source)
    assert explanation.name in ("Box", "size", "f")
    assert source[explanation.member.start : explanation.member.end].endswith(("}", ";"))


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("", None, "not one method"),
        ("int size;", None, "not one method"),
        ("void f() {} void g() {}", None, "not one method"),
        ("class A { void f() {} }", None, "for a file, give a line"),
        ("void f() { g();", None, "is not closed"),
        ("if (a) { g(); }", None, "not one method|does not parse"),
        ("class A {\n void f(int a,, ) {} }", 2, "header on line 2.*does not parse"),
        (FILE, 1, "line 1 is not in a method"),
        (FILE, 0, "line 0 is not in a method"),
        (FILE, 999, "line 999 is not in a method"),
        pytest.param(" " * 16_000_001, 1, "over the limit", id="huge"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_names_its_cause(model, source, line, message):
    for call in (model.summarize, model.explain):
        with pytest.raises(HierarchyNetError, match=message):
            call(source, line)


def test_bad_arguments_name_their_cause(model, tmp_path):
    with pytest.raises(TypeError, match="not bytes"):
        model.summarize(b"void f() {}")
    with pytest.raises(HierarchyNetError, match="not a model bundle"):
        Model(str(tmp_path))
    with pytest.raises(HierarchyNetError, match="'jax' is not one of onnx, torch"):
        Model(backend="jax")


@settings(max_examples=15)
@given(
    st.text("aé中😀\ud800\u2028\f ", max_size=6),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff"]),
    st.booleans(),
)
def test_positions_are_those_of_the_str(model, noise, line_end, mark, is_file):
    source = f'/*{noise}*/ int größe(int a) {{\n/*{noise}*/ if (a > 0) log("😀 x");\nreturn a; }}'
    source = mark + (f"class A {{ {source} }}" if is_file else source).replace("\n", line_end)
    explanation = model.explain(source, 2 if is_file else None)
    subtrees = {subtree.text for subtree in explanation.subtrees}
    assert subtrees == {"int größe(int a)", "a > 0", 'log("😀 x")', "return a;"}
    assert {source[span.start : span.end] for span in explanation.heat} == subtrees
    holders = explanation.subtrees + explanation.words
    for span in (*explanation.subtrees, *(token for each in holders for token in each.tokens)):
        assert source[span.start : span.end] == span.text
        assert source.split(line_end)[span.line - 1][span.column - 1 :].startswith(span.text)


def test_shares_add_up_and_edges_join_vertices(model):
    explanation = model.explain(FILE, 22)
    assert explanation.unread is None
    assert sum(subtree.share for subtree in explanation.subtrees) == pytest.approx(1, abs=1e-3)
    for word in explanation.words:
        total = word.context_share + sum(token.share for token in word.tokens)
        assert total == pytest.approx(1, abs=1e-3)
    lines = [vertex.line for vertex in explanation.vertices]
    edges = {(edge.kind, lines[edge.source], lines[edge.target]) for edge in explanation.edges}
    assert edges > {
        ("ast", 22, 23),
        ("next_subtree", 23, 25),
        ("control", 22, 25),
        ("data", 21, 25),
    }


def test_the_unread_end_of_a_long_method_is_marked(model):
    explanation = model.explain("void f() {" + "a = a + 1;\n" * 200 + "}")
    assert explanation.heat[-1].end <= explanation.unread.start < explanation.unread.end
    assert explanation.unread.end == explanation.member.end


def test_threads_can_share_a_model(model):
    lines = [12, 16, 20, 28, 38] * 2
    shared = Model()
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda line: shared.explain(FILE, line), lines))
    assert results == [model.explain(FILE, line) for line in lines]


@pytest.mark.parametrize(("line", "name"), [(1, "Size"), (2, "SMALL"), (3, "width"), (4, "grow")])
def test_a_type_a_constant_and_a_field_have_summaries_but_no_explanation(model, line, name):
    source = "enum Size {\nSMALL;\nint width;\nint step; void grow() { width++; }\n}"
    assert model.summarize(source, line).name == name
    if name != "grow":
        with pytest.raises(HierarchyNetError, match="is not in a method or constructor"):
            model.explain(source, line)


def test_a_path_needs_a_line(model):
    with pytest.raises(HierarchyNetError, match="give a line too"):
        model.summarize("void f() {}", path="A.java")
    with pytest.raises(HierarchyNetError, match="NUL"):
        model.summarize("class A { void f() {} }", 1, path="a\0/A.java")
