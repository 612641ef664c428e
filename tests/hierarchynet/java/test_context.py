from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.java import commented
from hierarchynet.java.commented import Note
from hierarchynet.java.context import choose_context
from hierarchynet.java.document import Document
from hierarchynet.text.words import split_identifier

NAMES = st.lists(st.sampled_from(["Get", "Max", "Size", "$"]), min_size=1, max_size=3).map("".join)
COMMENTS = ["", "// Plain.\n", "/** {@inheritDoc} */", "/** Note N. */", "/// Note N.\n"]


def by_sorting(name, identifiers, notes, count, least):
    def overlap(note):
        ours, theirs = set(split_identifier(name)), set(split_identifier(note.name))
        return len(ours & theirs) / (len(ours | theirs) or 1)

    close = sorted((note for note in notes if overlap(note) >= least), key=overlap, reverse=True)
    fields = [note for note in close if note.is_field and note.name in identifiers]
    return (*fields[:1], *[note for note in close if not note.is_field][:count])


@given(
    st.lists(st.tuples(NAMES, st.sampled_from(COMMENTS), st.booleans()), max_size=12),
    st.sets(NAMES),
    st.integers(0, 3),
    st.sampled_from([0, 0.3, 0.5]),
)
def test_the_index_chooses_as_sorting_would(declared, identifiers, count, least):
    body, notes = "", {}
    for index, (name, comment, is_field) in enumerate(declared):
        body += f"{comment.replace(' N.', f' {index}.')} int {name}{'' if is_field else '()'};\n"
        if "Note" in comment:
            notes[index] = Note(name, f"Note {index}.", is_field)
    document = Document(f"class A {{\n{body}}}".encode())
    methods = [index for index, (*_, is_field) in enumerate(declared) if not is_field]
    for own, member in zip(methods, document.declarations[1:], strict=True):
        others = [note for index, note in notes.items() if index != own]
        expected = by_sorting(member.name, identifiers, others, count, least)
        assert list(document.notes_beside(member)) == others
        for form in (document.notes_beside(member), others):
            chosen = choose_context(member.name, "A", identifiers, form, count, least)
            assert chosen.notes == expected


def test_only_the_chosen_comments_are_read(monkeypatch):
    read, reader = [], commented.read_doc_comment
    monkeypatch.setattr(commented, "read_doc_comment", lambda c: read.append(c) or reader(c))
    body = "".join(f"/** Gets {n}. */ int getPart{n}();" for n in range(500))
    document = Document(f"class A {{{body} int getPart7Again(); }}".encode())
    member = document.declarations[-1]
    choose_context(member.name, "A", set(), document.notes_beside(member), 2, 0.1)
    assert read == ["/** Gets 7. */", "/** Gets 0. */"]
