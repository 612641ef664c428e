import shutil

import pytest

from hierarchynet.analysis import logic, state
from hierarchynet.analysis.java_types import FLOATS, INTEGERS
from tools.soundness.trial import trial

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")


def test_no_call_contradicts_a_finding():
    report = trial(200)
    assert report.contradictions == []
    assert report.exercised.total() > 300
    assert len(report.exercised) == 6  # every kind


def test_planted_faults_are_found(monkeypatch):
    """The first forgets NaN, and the second that a call can change a field."""
    monkeypatch.setattr(logic, "INTEGERS", INTEGERS | FLOATS)
    assert trial(100).contradictions
    monkeypatch.undo()
    monkeypatch.setattr(state.State, "undergo", lambda *_: None)
    assert trial(100).contradictions
