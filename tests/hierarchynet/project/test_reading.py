import pickle

import pytest

from hierarchynet.project.reading import read_file
from hierarchynet.project.symbols import Comments, FieldKind, Import, TypeKind
from hierarchynet.syntax.parsing import parse


def read(source):
    return read_file(parse(source if isinstance(source, bytes) else source.encode()).root_node)


def test_a_file_has_its_package_imports_and_types():
    symbols = read("""package a . b; import c.D; import static c.D.*; import module java.base;
        /** A box. */ @Deprecated
        public sealed class Box<T extends A & B<T>> extends c.@X Base<T[]> implements I, J<?> {
            int one, two[];
            <E extends Exception> List<? super T> get(final int a[], String... b)[] throws E {}
            interface Lid { int SIZE = 1; void open(); default void shut() {} class Hinge {} }
        }""")
    assert symbols.package == "a.b"
    assert symbols.imports == (Import("c.D", False, False), Import("c.D", True, True))
    (box,) = symbols.types
    assert (box.kind, box.line, box.comments.doc) == (TypeKind.CLASS, 3, "/** A box. */")
    assert box.modifiers == {"@Deprecated", "public", "sealed"}
    assert list(map(str, box.type_parameters[0].bounds)) == ["A", "B<T>"]
    assert list(map(str, (box.superclass, *box.interfaces))) == ["c.Base<T[]>", "I", "J<?>"]
    assert [(each.name, str(each.type)) for each in box.fields] == [
        ("one", "int"),
        ("two", "int[]"),
    ]
    (get,) = box.methods
    assert [(name, str(type_)) for name, type_ in get.parameters] == [
        ("a", "int[]"),
        ("b", "String[]"),
    ]
    assert (str(get.result), get.is_varargs, str(*get.throws)) == ("List<? super T>[]", True, "E")
    (lid,) = box.types
    assert [each.modifiers for each in (lid, *lid.fields, *lid.methods, *lid.types)] == [
        {"static"},
        {"public", "static", "final"},
        {"public", "abstract"},
        {"public", "default"},
        {"public", "static"},
    ]
    assert pickle.loads(pickle.dumps(symbols)) == symbols


def test_implicit_members_fill_only_the_gaps():
    record, compact, enum, plain = read("""
        public record R(int a, String... b) { public int a() { return a; } R() { this(1); } }
        record C(int a) { C {} }
        enum E { A }
        class P {}""").types
    assert [each.kind for each in record.fields] == [FieldKind.RECORD_COMPONENT] * 2
    implicit = [each.name for each in record.methods if each.is_implicit]
    assert implicit == ["b", "toString", "hashCode", "equals"]
    _, canonical = record.constructors
    assert canonical.is_implicit and canonical.is_varargs and canonical.modifiers == {"public"}
    assert [(e.is_implicit, len(e.parameters)) for e in compact.constructors] == [(False, 1)]
    assert [each.name for each in enum.methods] == ["values", "valueOf"]
    assert enum.fields[0].kind is FieldKind.ENUM_CONSTANT
    assert plain.constructors[0].is_implicit


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("  long x; // in bytes", Comments(note_beside="in bytes")),
        ("  // One\n  // two.\n  int x;", Comments(note_above="One\ntwo.")),
        ("  int x; // one\n         // two\n  int y;", Comments(note_beside="one\ntwo")),
        ("  /** Doc. */\n  // Note.\n  int x;", Comments("/** Doc. */", "Note.")),
        ("  /// Doc.\n  int x;", Comments("/// Doc.")),
        ("  /** Both. */ int y, x; // one", Comments("/** Both. */")),
        ("  int x() { return 1; } // one", Comments(note_beside="one")),
        ("  int y; // y's\n  int x;", Comments()),
        ("  int y; // y's\n         // still\n  int x;", Comments()),
        ("  int x;\n  // y's\n  int y;", Comments()),
        ("  // Of both\n  int x; // own\n  int y;", Comments(note_beside="own")),
        ("  // Own\n  int x;\n  // y's\n  int y;", Comments(note_above="Own")),
        ("  int y; // never negative, unless\n  // the pool is closed\n  int x;", Comments()),
        ("  int x; // the most open\n  // connections\n  int y;", Comments()),
        ("  int y; // in bytes\n  // own\n  int x;", Comments(note_above="own")),
        ("  int x; // one\n      // two\n  int y;", Comments(note_beside="one\ntwo")),
        ("  int x, // one\n      y; // two", Comments(note_beside="one")),
        ("  int y, x, // whose?\n      z;", Comments()),
        ("  // A heading\n\n  int x;", Comments()),
        ("//  int old;\n  int x;", Comments()),
        ("  int y; int x; // whose?", Comments()),
        ("  // whose?\n  int x; int y;", Comments()),
        ("  void x() {\n  } // end", Comments()),
        ("  /** Caf\xe9. */ int x;", Comments()),
    ],
)
def test_a_member_has_only_its_own_comments(members, expected):
    (owner,) = read(f"class A {{\n{members}\n}}".encode("latin-1")).types
    assert [e.comments for e in (*owner.fields, *owner.methods) if e.name == "x"] == [expected]


def test_constants_and_components_have_notes():
    enum, record = read(
        "enum E {\n A, // first\n B, C, // whose?\n D; // last\n}\n"
        "record R(\n int a, // in metres\n int b\n) {}"
    ).types
    notes = [each.comments.note_beside for each in (*enum.fields, *record.fields)]
    assert notes == ["first", None, None, "last", "in metres", None]
