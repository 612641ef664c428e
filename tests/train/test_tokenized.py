import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import parse_member
from hnet_train.datasets.funcom import split_projects
from hnet_train.datasets.tokenized import as_java


def shape(code):
    member = parse_member(code)
    assert not member.first_node.has_error
    hcr = build_hcr(member, 500, True)
    return [(node.kind, node.token, node.parent) for node in hcr.nodes], hcr.edges


@pytest.mark.parametrize(
    ("tokens", "source"),
    [
        ("a = b > > c > > > d < < e ;", "a = b >> c >>> d << e;"),
        ("a > > = b ; a > > >= b ; a < < = b ;", "a >>= b; a >>>= b; a <<= b;"),
        ("Map < K , List < V > > m = g ( _STR , STR_ ) ;", 'Map<K, List<V>> m = g("a", "b");'),
        ("g ( x - > x > = y , A : : b ) ;", "g(x -> x >= y, A::b);"),
        ("a = b - - c + + d ; a + = b ;", "a = b - -c + +d; a += b;"),
    ],
)
def test_tokenized_code_gives_the_hcr_of_its_source(tokens, source):
    assert shape(as_java(f"void f ( int . . . r ) {{ {tokens} }}")) == shape(
        f"void f(int... r) {{ {source} }}"
    )


@pytest.mark.parametrize(
    ("tokens", "source"),
    [
        (
            "@ override public url list get links ( page part part , int max count ) { "
            "url list found = new url list ( ) ; return found ; }",
            "@Override public UrlList getLinks(PagePart part, int maxCount) { "
            "UrlList found = new UrlList(); return found; }",
        ),
        (
            "void set limit ( long new value ) throws io exception { "
            "assert true ( new value == long . max ( return code , b ) ) ; }",
            "void setLimit(long newValue) throws IOException { "
            "assertTrue(newValue == Long.max(returnCode, b)); }",
        ),
        ("page part ( ) { super ( str_ ) ; }", 'PagePart() { super("a"); }'),
    ],
)
def test_split_names_are_joined_again(tokens, source):
    assert shape(as_java(tokens, has_split_names=True)) == shape(source)


@given(st.lists(st.sampled_from("a get 2 new int class return final @ . ( ) { ; < > = ?".split())))
def test_joining_loses_no_word(tokens):
    joined = as_java(" ".join(tokens), has_split_names=True)
    assert joined.replace(" ", "").lower() == "".join(tokens)


@given(st.dictionaries(st.integers(0, 999).map(str), st.integers(1, 50), min_size=1))
def test_projects_are_split_whatever_their_order(sizes):
    splits = split_projects(sizes)
    assert splits == split_projects(dict(reversed(sizes.items())))
    assert splits.keys() == sizes.keys()
    assert "train" in splits.values()
