import pytest

from hierarchynet.text.sentences import Lexicon, from_words, to_words
from hierarchynet.text.words import split_identifier

LEXICON = Lexicon(["maxSize", "MaxSize", "MAX_DEPTH", "parseDN"], [])


@pytest.mark.parametrize(
    ("identifier", "words"),
    [
        ("parseHTTPHeader", "parse http header"),
        ("base32Encode", "base32 encode"),
        ("MAX_UTF8_SIZE", "max utf8 size"),
        ("getURLs", "get urls"),
        ("_année$1", "année 1"),
    ],
)
def test_identifiers_split_into_words(identifier, words):
    assert split_identifier(identifier) == tuple(words.split())


@pytest.mark.parametrize(
    "sentence",
    [
        "sets `maxSize` of a `MaxSize` to `MAX_DEPTH`",
        "returns the user's non-null URL (if any), or -1",
        "does I/O on a file, e.g. pom.xml",
        'is `true` if the DN is "a" and/or >= 0.5',
    ],
)
def test_a_sentence_survives_the_round_trip(sentence):
    assert from_words(to_words(sentence, LEXICON), LEXICON, {"url": "URL"}) == sentence


def test_an_identifier_that_the_code_lacks_cannot_be_written():
    words = to_words("sets `minSize`", Lexicon(["minSize"], []))
    assert from_words(words, LEXICON, {}) is None
    assert to_words("sets `minSize`", LEXICON) == ["sets", "min", "size"]
