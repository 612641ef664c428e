import pytest

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.java.context import Context, Note
from hierarchynet.runtime.guards import Facts, Guard
from hierarchynet.text.sentences import Lexicon, identifiers_in, to_words
from tests.support import first_member

CODE = "class Codec { String encode(byte[] rawBytes) { return pad(rawBytes, 32); } }"


def passes(summarizer, sentence, code=CODE, notes=(), tag=None):
    member, vocabulary = first_member(code), summarizer.bundle.vocabulary
    guard = Guard(Facts.of(member, build_hcr(member), Context("Codec", notes)), vocabulary, tag)
    words = to_words(sentence, Lexicon(identifiers_in(sentence), []))
    pieces = tuple(vocabulary.target.encode(words))
    allowed = all(guard.allows(pieces[:index], piece) for index, piece in enumerate(pieces))
    return allowed and guard.finish(pieces) is not None


def test_a_supported_sentence_passes(summarizer):
    assert passes(summarizer, "encodes the bytes in `rawBytes` (padded to 32) with this `Codec`")


@pytest.mark.parametrize(
    "sentence",
    [
        "encodes `otherBytes`",
        "encodes the bytes, padded to 64",
        "encodes the bytatrix",
        "encodes the the bytes",
        "encodes a list of list of bytes",
        "encodes the bytes as the given bytes",
        "encodes the bytes of the",
        "encodes the bytes (padded",
        "returns true if it is encoded",
    ],
)
def test_what_is_turned_down(summarizer, sentence):
    assert not passes(summarizer, sentence)


def test_a_void_method_returns_nothing(summarizer):
    assert passes(summarizer, "returns the size")
    assert not passes(summarizer, "returns the size", "class A { void size() {} }")


def test_a_neighbours_own_verb_is_not_borrowed(summarizer):
    opposite = (Note("decode", "Decodes a string to bytes."),)
    assert not passes(summarizer, "decodes a string to bytes", notes=opposite)
    assert passes(summarizer, "encodes bytes to a string", notes=opposite)


def test_a_throw_is_not_blamed_on_another_parameter(summarizer):
    code = "class A { A(Id nodeId, List ids) { use(nodeId); if (ids == null) throw new Bad(); } }"
    thrown = first_member(code).tags[-1]
    assert passes(summarizer, "if `ids` is null", code, tag=thrown)
    assert not passes(summarizer, "if `nodeId` is null", code, tag=thrown)
    assert not passes(summarizer, "if the node id is null", code, tag=thrown)
