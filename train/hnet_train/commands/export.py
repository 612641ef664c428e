"""`hnet-train export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hierarchynet.bundle.folder import Bundle
from hierarchynet.bundle.manifest import MANIFEST
from hierarchynet.inference.torch_backend import load_network
from hnet_train.export import export
from hnet_train.run import BEST, LATEST, Run


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", type=Path, help="a run's folder, one checkpoint, or an older bundle")
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the bundle")


def run(arguments: Namespace) -> None:
    path: Path = arguments.run
    if (path / MANIFEST).exists():
        bundle, what = Bundle.open(path), "the model"
        export(load_network(bundle), bundle, bundle.provenance, arguments.out)
    else:
        state = _best_of(path) if path.is_dir() else Run.load(path)
        export(state.network, state.profile, state.history, arguments.out)
        what = f"step {state.progress.step}"
    print(f"{what} is in {arguments.out} ({Bundle.open(arguments.out).megabytes:.1f} MB)")


def _best_of(folder: Path) -> Run:
    """The latest weights, unless the last validation was worse than an earlier one."""
    latest = Run.load(folder / LATEST)
    return Run.load(folder / BEST) if latest.progress.validations_since_best else latest
