"""`hnet doctor`: tries each part of the installation.

The parts are imported only as they are tried, so that a broken one can be named.
"""

import platform
import shutil
import subprocess
import sys
import sysconfig
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from importlib import import_module, metadata
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hnet_server.cli.terminal import say
from hnet_server.flags import flag_values
from hnet_server.settings_layers import combined, project_file_for, read_project_file

_PACKAGE = "hierarchynet-java"
_LIBRARIES = ("numpy", "pygls", "tokenizers", "tree-sitter", "tree-sitter-java")
_SERVER_SECONDS = 60


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=".", help="whose settings to check (default: .)"
    )


def run(arguments: Namespace) -> int:
    if not arguments.folder.is_dir():
        raise HierarchyNetError(f"{arguments.folder} is not a folder")
    checks: dict[str, Callable[[], str]] = {
        "hnet": _own_version,
        "libraries": _libraries,
        "onnxruntime": _onnx_runtime,
        "settings": partial(_settings, arguments.folder),
        "model": partial(_model, arguments),
        "hnet-lsp": _server,
    }
    status = 0
    for name, check in checks.items():
        try:
            say(f"ok    {name:12} {check()}")
        except Exception as error:  # a broken installation can raise anything
            say(f"FAIL  {name:12} {error}")
            status = 1
    return status


def _own_version() -> str:
    return f"{metadata.version(_PACKAGE)}, Python {platform.python_version()} at {sys.executable}"


def _libraries() -> str:
    for name in _LIBRARIES:
        import_module(name.replace("-", "_"))
    return ", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES)


def _onnx_runtime() -> str:
    wheels = sorted(set(metadata.packages_distributions().get("onnxruntime", ())))
    if len(wheels) > 1:
        raise HierarchyNetError(
            f"{' and '.join(wheels)} overwrite each other's files: "
            f"run `pip uninstall {' '.join(wheels)}`, then install one (see docs/gpu.md)"
        )
    return str(import_module("onnxruntime").__version__)


def _settings(folder: Path) -> str:
    if (file := project_file_for(folder)) is None:
        return "no project file, so the defaults"
    if problems := read_project_file(file).problems:
        raise HierarchyNetError("; ".join(problems))
    return str(file)


def _model(arguments: Namespace) -> str:
    from hnet_server.model_choice import ModelChoice

    file = project_file_for(arguments.folder)
    project = read_project_file(file).values if file else {}
    choice = ModelChoice.of(combined(project, flag_values(arguments)))
    start = time.perf_counter()
    summarizer = choice.load()
    summary = summarizer.describe_sample().summary
    seconds = time.perf_counter() - start
    where = f"{choice.backend} on {summarizer.backend.device}"
    return f'{choice.model} ({where}) loaded and wrote "{summary}" in {seconds:.2f} s'


def _server() -> str:
    if (program := shutil.which("hnet-lsp")) is None:
        raise HierarchyNetError(f"not on PATH: add {sysconfig.get_path('scripts')} to it")
    result = subprocess.run(
        [program, "--version"], capture_output=True, text=True, timeout=_SERVER_SECONDS
    )
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2]
        raise HierarchyNetError(f"{program} does not start: {cause}")
    if (found := result.stdout.strip()) != (own := metadata.version(_PACKAGE)):
        raise HierarchyNetError(f"{program} is version {found}, not {own}: it is another install")
    return program
