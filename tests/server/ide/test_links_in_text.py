import pytest

from hnet_server.ide.markup import Form


@pytest.mark.parametrize(
    ("code", "in_html", "in_markdown"),
    [
        ("#load(Path)", "{@link #load(Path)}", "[#load(Path)]"),
        ("#read(byte[])", "{@link #read(byte[])}", "`#read(byte[])`"),
        ("#fff", "{@code #fff}", "`#fff`"),
    ],
)
def test_a_reference_to_a_member_becomes_a_link(code, in_html, in_markdown):
    assert Form(False, "\n", " * ", 100).wrapped(f"See `{code}`") == f"See {in_html}"
    assert Form(True, "\n", "/// ", 100).wrapped(f"See `{code}`") == f"See {in_markdown}"
