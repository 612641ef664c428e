import pytest

from hnet_server.ide.markup import _escaped


@pytest.mark.parametrize(
    ("code", "in_html", "in_markdown"),
    [
        ("#load(Path)", "{@link #load(Path)}", "[#load(Path)]"),
        ("#read(byte[])", "{@link #read(byte[])}", "`#read(byte[])`"),
        ("#fff", "{@code #fff}", "`#fff`"),
    ],
)
def test_a_reference_to_a_member_becomes_a_link(code, in_html, in_markdown):
    assert _escaped(f"See `{code}`", is_markdown=False) == f"See {in_html}"
    assert _escaped(f"See `{code}`", is_markdown=True) == f"See {in_markdown}"
