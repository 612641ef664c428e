"""Lets javac judge what the index resolves in the sample project."""

from collections import Counter
from pathlib import Path

from tools.compare_with_javac import compare


def test_every_call_override_and_field_is_resolved_as_javac_does():
    paths = sorted(str(each) for each in Path(__file__).with_name("sample").rglob("*.java"))
    verdicts, errors = compare(paths)
    assert errors == 0
    assert [each for each in verdicts if each.outcome != "right"] == []
    counts = Counter(each.kind for each in verdicts)
    assert counts["call"] > 100 and min(counts["override"], counts["field"]) > 20
