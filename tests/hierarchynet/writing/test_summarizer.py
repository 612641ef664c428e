from threading import Event

import pytest

from hierarchynet.inference.search import Cancelled
from hierarchynet.project.commented import Note
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hierarchynet.writing.summarizer import Summarizer
from tests.support import first_member
from tools.paths import EXAMPLE

WRITE = "void write(File report, String text) throws IOException { Files.write(report, text); }"


class Counting:
    def __init__(self, backend):
        self.backend, self.encodings = backend, 0
        self.step, self.attend, self.predict = backend.step, backend.attend, backend.predict

    def encode(self, inputs):
        self.encodings += 1
        return self.backend.encode(inputs)


def member(code, above=""):
    return first_member(f"{above}class Journal {{ {code} }}")


def test_each_line_is_about_its_own_subject(summarizer):
    description = summarizer.describe(member(WRITE))
    tags = {tag.label: text.lower() for tag, text in description.tags}
    assert description.summary.startswith("Writes ")
    assert description.summary.endswith(".")
    assert "file" in tags["@param report"] or "report" in tags["@param report"]
    assert "text" in tags["@param text"]
    assert tags["@throws IOException"].startswith("if ")


def test_the_summary_is_the_same_with_and_without_tags(summarizer):
    whole, alone = (summarizer.describe(member(WRITE), tags=each) for each in (None, ()))
    assert (whole.summary, alone.tags) == (alone.summary, [])


def test_a_fields_comment_reaches_its_getter(summarizer):
    getter = member("int getLimit() { return limit; }")
    note = Note("limit", "The maximum number of pages in one volume.", is_field=True)
    assert "number of pages" in summarizer.describe(getter, [note]).summary


def test_a_like_named_neighbour_changes_nothing(summarizer):
    getter = member("String getMimeType() { return mimeType; }")
    neighbour = Note("getMediaType", "Uses mimetype to determine the type of media.")
    assert summarizer.describe(getter, [neighbour]) == summarizer.describe(getter)


def test_shares_cover_the_subtrees_in_falling_order(summarizer):
    description = summarizer.explain(member("int f(int a) { if (a < 0) return -a; return a; }"))
    shares = [subtree.share for subtree in description.subtrees]
    assert len(set(shares)) == 4
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1)
    assert 0 < description.structure_share < 1


def test_results_are_cached_by_content_and_follow_the_member(summarizer):
    counted = Summarizer(summarizer.bundle, Counting(summarizer.backend))
    first, moved = (counted.explain(member(WRITE, above)) for above in ("", "\n" * 10))
    assert counted.backend.encodings == 1
    assert moved.subtrees[0].start == first.subtrees[0].start + 10
    counted.explain(member(WRITE.replace("Files.write", "Files.append")))
    assert counted.backend.encodings == 2


def test_cancelling_stops_the_search(summarizer):
    cancel = Event()
    cancel.set()
    with pytest.raises(Cancelled):
        summarizer.describe(member("void neverDescribed() {}"), cancel=cancel)


def test_every_parameter_of_a_huge_signature_is_described(summarizer):
    parameters = ", ".join(f"int value{index}" for index in range(255))
    description = summarizer.describe(member(f"void set({parameters}) {{}}"))
    assert len(description.tags) == 255
    assert description.tags[-1][1] == "the value254"


def test_the_same_text_in_another_tree_is_not_taken_from_the_cache(summarizer):
    whole = EXAMPLE.read_text()
    broken = whole.replace("    public void remove(", "int x =\n    public void remove(")
    found = (members(parse(source.encode())) for source in (whole, broken))
    twins = [next(each for each in all_ if each.name == "itemsBelow") for all_ in found]
    explained = [summarizer.explain(each) for each in twins]
    assert len({len(each.hcr.nodes) for each in explained}) == 2
