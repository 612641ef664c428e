import os
import subprocess
from pathlib import Path

import pytest

from tools.paths import installed


@pytest.fixture(autouse=True)
def server_on_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(installed("hnet-lsp")).parent), prepend=os.pathsep)


def failures(output):
    rows = (line.split(maxsplit=2) for line in output.splitlines())
    return {name: message for verdict, name, message in rows if verdict != "ok"}


def test_a_sound_installation_passes(hnet):
    status, output, _ = hnet("doctor")
    assert (status, failures(output)) == (0, {})
    assert "shipped (onnx on cpu) loaded and wrote" in output


def test_each_fault_is_named(hnet, monkeypatch, tmp_path):
    Path(".hierarchynet.toml").write_text('model = "./gone"\nhover = 1')
    (wheel := tmp_path / "site" / "onnxruntime_gpu-1.0.dist-info").mkdir(parents=True)
    (wheel / "METADATA").write_text("Name: onnxruntime-gpu\nVersion: 1.0\n")
    (wheel / "top_level.txt").write_text("onnxruntime\n")
    monkeypatch.syspath_prepend(wheel.parent)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, output, _ = hnet("doctor")
    found = failures(output)
    assert (status, list(found)) == (1, ["onnxruntime", "settings", "model", "hnet-lsp"])
    assert "onnxruntime and onnxruntime-gpu overwrite" in found["onnxruntime"]
    assert "hover = 1" in found["settings"]
    assert "gone is not a model bundle" in found["model"]
    assert found["hnet-lsp"].startswith("not on PATH")


def test_it_still_runs_when_a_library_does_not_import(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('no shared library')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(
        [installed("hnet"), "doctor"], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert failures(result.stdout)["onnxruntime"] == "no shared library"
