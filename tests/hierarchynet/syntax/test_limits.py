import signal
from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tree_sitter import Parser

from hierarchynet.syntax import limits
from hierarchynet.syntax.document import encode
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.parsing import LANGUAGE, leaves, nodes_around, parse
from tools.paths import EXAMPLE
from tools.stress.extreme_files import CASES, nested

SOURCE = EXAMPLE.read_bytes().replace(b"(", "( /* é😀 */".encode())
PLACES = st.integers(0, len(SOURCE))


@pytest.mark.parametrize(
    "make",
    [
        nested("{", "", "}"),
        nested("(", "a", ")", "return {};"),
        nested("f(", "a", ")", "{};"),
        nested("b[", "0", "]", "return {};"),
        nested("List<", "A", ">", "{} b;"),
    ],
)
def test_brackets_nest_up_to_the_limit(make):
    room = limits.MAX_BRACKETS - 2  # the class and the method have one each
    assert not parse(make(room).encode()).root_node.has_error
    with pytest.raises(OverLimitError, match="brackets nest deeper than the limit of 500"):
        parse(make(room + 1).encode())


def test_operators_chain_up_to_the_limit():
    make = CASES["operators"].make
    assert not parse(make(limits.MAX_DEPTH - 6).encode()).root_node.has_error
    with pytest.raises(OverLimitError, match="deeper than the limit of 20,000"):
        parse(make(limits.MAX_DEPTH - 5).encode())


@pytest.mark.parametrize("name", ["open-generics", "open-brackets", "stray-brackets", "binary"])
def test_text_that_would_stall_the_parser_is_refused(name):
    content = CASES[name].make(3000)
    with pytest.raises(OverLimitError, match=CASES[name].refusal):
        parse(content if isinstance(content, bytes) else content.encode())


@given(PLACES, PLACES)
def test_reading_in_chunks_changes_no_tree_and_no_text(start, end):
    source = SOURCE[:start] + SOURCE[end:]
    ours, plain = parse(source).root_node, Parser(LANGUAGE).parse(source).root_node
    assert str(ours) == str(plain)
    assert [node.text for node in leaves(ours)] == [node.text for node in leaves(plain)]


@pytest.mark.parametrize("letters", ["é😀", "\ud800"])
def test_time_may_run_out_at_any_character(monkeypatch, letters):
    source = encode(f"class A {{ /*{letters * 2000}*/ }}")
    for readings in range(1, 12):
        clock = chain(repeat(0, readings), repeat(1e9))
        monkeypatch.setattr(limits, "thread_time", clock.__next__)
        monkeypatch.setattr(limits, "monotonic", chain([0], repeat(1e9)).__next__)
        with pytest.raises(OverLimitError, match="too many syntax errors"):
            parse(source)


def test_a_broken_tree_keeps_its_text_when_the_parsers_time_is_long_over(monkeypatch):
    root = parse(b"class A { void f( }").root_node
    monkeypatch.setattr(limits, "thread_time", lambda: 1e12)
    monkeypatch.setattr(limits, "monotonic", lambda: 1e12)
    assert root.text == b"class A { void f( }"


@given(PLACES)
def test_the_nodes_around_a_place_are_its_parents(offset):
    root = parse(SOURCE).root_node
    nodes = nodes_around(root, offset, offset)
    assert nodes[0] == root.descendant_for_byte_range(offset, offset)
    assert [node.parent for node in nodes] == [*nodes[1:], None]


def test_ctrl_c_during_a_parse_is_an_interrupt():
    source, handler = SOURCE * 2000, signal.signal(signal.SIGPROF, signal.default_int_handler)
    try:
        for _ in range(5):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_PROF, 0.03)
                parse(source)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
