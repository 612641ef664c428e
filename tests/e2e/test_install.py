"""Installs the package as users do, and runs it away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tools.paths import EXAMPLE, ROOT

NO_NETWORK = ["unshare", "--net", "--map-root-user"]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_a_plain_install_documents_a_file_offline_and_without_torch(tmp_path, package):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    programs = tmp_path / "env" / "bin"
    subprocess.run([programs / "pip", "install", "-q", package(tmp_path)], check=True)
    packages = subprocess.check_output([programs / "pip", "freeze"], text=True)
    assert "onnxruntime==" in packages
    assert "torch" not in packages

    if not shutil.which("unshare") or subprocess.run([*NO_NETWORK, "true"]).returncode:
        pytest.skip("this machine cannot start a process without a network")
    shutil.copy(EXAMPLE, tmp_path)
    home = tmp_path / "home"
    home.mkdir()
    command = [*NO_NETWORK, programs / "hnet", "doc", EXAMPLE.name]
    diff = subprocess.check_output(command, cwd=tmp_path, env={"HOME": home}, text=True)
    assert diff.count("+    /**") == 5
    doctor = [*NO_NETWORK, programs / "hnet", "doctor"]
    environment = {"HOME": home, "PATH": f"{programs}:{os.environ['PATH']}"}
    subprocess.run(doctor, cwd=tmp_path, env=environment, check=True)
    explain = [*NO_NETWORK, programs / "hnet", "explain", f"{EXAMPLE.name}:22"]
    for flags in ([], ["--html", "page.html"]):
        subprocess.run([*explain, *flags], cwd=tmp_path, env=environment, check=True)
    assert "<script" in (tmp_path / "page.html").read_text()
    assert list(home.iterdir()) == []  # ONNX Runtime's telemetry would keep an identifier here

    refused = subprocess.run(
        [programs / "hnet-train", "fit", ".", "--out", "."], capture_output=True
    )
    assert b"install the `train` extra" in refused.stderr
