import re

import pytest_lsp
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lsprotocol import types

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.document import encode
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hnet_server.lsp.conversion import apply_change, to_offset, to_position
from tests.lsp_client import position_of, start_editor
from tools.paths import EXAMPLE

SOURCE = "class A {\r\n  // 🚲\r  int f(int b) {\n    if (b > 0) b--;\r\n    return b; // c\n  }\n}"
PIECES = [*'\r\n\f\v\0\x85\u2028\ufeffé🚲\ud83d\udeb2 {}(/*"', "\r\n", "//", "int c;", "b = 1;"]
TYPED = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
# Where, how many units go, what comes, and whether a request then has the text parsed.
EDIT = st.tuples(st.integers(0, 120), st.sampled_from([0, 0, 1, 2, 9]), TYPED, st.booleans())


def units(text):
    """As an editor holds it, with an astral character as two."""
    data = text.encode("utf-16-le", "surrogatepass")
    return "".join(map(chr, memoryview(data).cast("H")))


def joined(text):
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def hcrs(tree):
    return [build_hcr(member) for member in members(tree)]


@settings(max_examples=200)
@given(st.lists(EDIT, min_size=1, max_size=8))
@example([(17, 1, "\udeb3", True)])  # replaces half of a pair
@example([(16, 0, "\ud83d", True), (17, 0, "\udeb2", True), (20, 0, "x", True)])  # joins halves
@example([(19, 0, "\n", True), (18, 2, "\r", True)])  # makes a CRLF, and a CR again
def test_after_any_edits_the_text_is_the_editors_and_the_hcr_a_fresh_parses(edits):
    text, document = units(SOURCE), ProjectDocument(encode(SOURCE))
    assert not document.tree.root_node.has_error
    for index, removed, typed, is_asked in edits:
        start, end = (min(each, len(text)) for each in (index, index + removed))
        start, end = (i - text.endswith("\r\n", 0, i + 1) * (i < len(text)) for i in (start, end))
        span = types.Range(*(position_of(text, each) for each in (start, end)))
        document = apply_change(document, types.TextDocumentContentChangePartial(span, typed))
        text = text[:start] + units(typed) + text[end:]
        assert document.source == encode(joined(text))
        if is_asked:
            assert hcrs(document.tree) == hcrs(parse(document.source))


def test_recovery_from_errors_does_not_depend_on_the_order_of_the_edits():
    document = ProjectDocument(EXAMPLE.read_bytes())
    for after, removed, typed in ((b"Integer> sto", 1, b"("), (b"int threshold)", 3, b"/*")):
        assert hcrs(document.tree)
        start = document.source.index(after) + len(after)
        document = document.replaced(start, start + removed, typed)
    assert hcrs(document.tree) == hcrs(parse(document.source))


def test_a_large_files_tree_heals_as_its_code_does():
    document = ProjectDocument(encode(SOURCE) + b" " * 200_000)
    for typed in "b = f(b) + 1; // é\r":  # broken for most of the way
        assert document.tree.root_node.child_count
        start = document.source.index(b"return")
        document = document.replaced(start, start, encode(typed))
    assert not document.tree.root_node.has_error
    assert hcrs(document.tree) == hcrs(parse(document.source))


@given(st.lists(TYPED).map("".join).map(joined))
def test_offsets_and_positions_convert_both_ways(text):
    document = ProjectDocument(encode(text))
    for index in (each.start() for each in re.finditer(r"\r\n|[\s\S]|\Z", text)):
        offset, place = len(encode(text[:index])), position_of(text, index)
        assert (to_position(document, offset), to_offset(document, place)) == (place, offset)


def test_positions_outside_the_text_are_clamped():
    document = ProjectDocument("a🚲\r\nbc".encode())
    places = [(0, 2), (0, 99), (1, 2), (1, 99), (7, 0)]
    assert [to_offset(document, types.Position(*place)) for place in places] == [5, 5, 9, 9, 9]


async def test_the_server_speaks_utf_16_and_syncs_incrementally():
    capabilities = pytest_lsp.client_capabilities("neovim")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=["utf-8", "utf-16"])
    async with start_editor(capabilities) as editor:
        offered = editor.server.capabilities
        assert offered.position_encoding == "utf-16"
        assert offered.text_document_sync.change == types.TextDocumentSyncKind.Incremental
        assert offered.text_document_sync.open_close
