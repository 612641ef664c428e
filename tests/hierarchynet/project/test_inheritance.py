import pytest

from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.project.inheritance import has_contract


def last_has_contract(source, origin=None):
    document = ProjectDocument(source.encode(), 0, origin)
    return has_contract(document, document.declarations[-1])


@pytest.mark.parametrize(
    "source",
    [
        "class A implements javax.security.auth.spi.LoginModule { public boolean abort() {} }",
        "class A extends javax.swing.JPanel"
        " { protected void paintComponent(java.awt.Graphics g) {} }",
        "import com.sun.net.httpserver.*;"
        " class A implements HttpHandler { public void handle(HttpExchange e) {} }",
    ],
)
def test_any_exported_type_of_the_jdk_gives_a_contract(source):
    assert last_has_contract(source)


@pytest.mark.parametrize(
    "typed", ["void half(", "void half(int", "int", "List<", "void half()", "@"]
)
@pytest.mark.parametrize("is_saved", [True, False])
def test_a_half_typed_header_does_not_hide_the_method_below(tmp_path, typed, is_saved):
    store = "interface Store {{\n{}\n/** Puts it. */\nvoid put(int n);\n}}"
    user = "class A implements Store { public void put(int n) {} }"
    origin, path = Origin(tmp_path / "A.java"), tmp_path / "Store.java"
    if is_saved:
        path.write_text(store.format(""))
    else:
        origin.projects.update(path, store.format("").encode())
        assert last_has_contract(user, origin)
    for end in range(1, len(typed) + 1):
        origin.projects.update(path, store.format(typed[:end]).encode())
        assert last_has_contract(user, origin), typed[:end]
    origin.projects.update(path, b"interface Store {}")
    assert not last_has_contract(user, origin)
