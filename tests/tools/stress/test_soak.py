import sys

import pytest

from tools.paths import ROOT
from tools.stress.soak import Soak, SoakError
from tools.wire import Wire

_WHILE_CACHES_FILL = 25  # megabytes of growth


def test_a_short_soak_passes():
    with Wire() as wire:
        soak = Soak(wire)
        soak.run(300, _WHILE_CACHES_FILL)
    assert soak.counts["edits checked, applied"]
    assert soak.counts["textDocument/hover: result"]


@pytest.mark.parametrize("fault", ["crash", "hang", "unanswered", "stale", "growth"])
def test_each_check_finds_its_fault(fault, monkeypatch):
    monkeypatch.chdir(ROOT)
    with Wire([fault], [sys.executable, "-m", "tools.stress.faulty_server"]) as wire:
        soak = Soak(wire, patience=3 if fault in ("hang", "unanswered") else 60)
        with pytest.raises(SoakError, match=f"^{fault}:"):
            soak.run(200 if fault == "stale" else 40, _WHILE_CACHES_FILL)
