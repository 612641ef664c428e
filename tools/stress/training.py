"""Kills `hnet-train`, or fills its disk, at a change to its folder, and then repeats the command.

Usage: python -m tools.stress.training JAVA_FOLDER [COMMAND=FAULTS]...

Each fault must end in the files of an unbroken run. A limit of zero on the size of files stands
for the full disk.
"""

import os
import resource
import shutil
import signal
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors.numpy import load_file

from hnet_train.cli import main as hnet_train

FAULTS = {"mine": 20, "fit": 20, "export": 3, "tune": 5}  # at most, of each kind
_CHANGES = {"open", "os.mkdir", "os.rename", "os.remove", "shutil.rmtree"}
_PATIENCE = 600
_TRAINING = "--steps 4 --device cpu --set training.checkpoint_seconds=0"
_TRAINING += " --set training.validation_examples=8 --set training.scored_examples=0"


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def attempt(arguments, out, fault=None, at=0):
    """Returns the exit status, the errors printed, and how many changes were made to `out`."""
    context = get_context("fork")  # so that torch is imported once
    changes, errors = context.RawValue("i"), context.RawArray("c", 10_000)

    def watch(event, details):
        writes = event != "open" or (details[2] or 0) & (os.O_WRONLY | os.O_RDWR)
        if event in _CHANGES and writes and str(details[0]).startswith(str(out)):
            changes.value += 1
            if changes.value == at:
                fault()

    def run():
        sys.addaudithook(watch)
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as printed:
            try:
                status = hnet_train([*map(str, arguments), "--out", str(out)])
            except Exception:
                status, _ = 1, traceback.print_exc()
        errors.value = printed.getvalue().encode()[-9_999:]
        os._exit(status)

    process = context.Process(target=run)
    process.start()
    process.join(_PATIENCE)
    process.kill()
    return process.exitcode, errors.value.decode(errors="replace"), changes.value


def result(out):
    """The files that a user goes on with. Weights count without their notes, which hold times."""
    files = {path.name: path for path in out.iterdir() if path.is_file()}
    return {
        name: {key: each.tobytes() for key, each in load_file(path).items()}
        if path.suffix == ".safetensors"
        else name == "bundle.json" or path.read_bytes()
        for name, path in files.items()
    }


def stress(arguments, whole, faults):
    """Leaves an unbroken run in `whole`. Returns the number of faults, and what went wrong."""
    status, errors, changes = attempt(arguments, whole)
    assert status == 0, errors
    places = sorted({changes - index * changes // faults for index in range(faults)})
    out, failures = whole.with_name("broken"), []
    for fault, statuses in ((kill, [-signal.SIGKILL]), (fill_the_disk, [0, 2])):
        for at in places:
            where = f"{fault.__name__} at change {at} of {changes}"
            status, errors, _ = attempt(arguments, out, fault, at)
            if status not in statuses or "Traceback" in errors:
                failures.append(f"{where}: status {status}\n{errors}")
            _, errors, _ = attempt(arguments, out)
            if not out.exists() or result(out) != result(whole):
                failures.append(f"{where}: the same command gave another result\n{errors}")
            shutil.rmtree(out, ignore_errors=True)
    return 2 * len(places), failures


def main():
    import hnet_train.commands.tune  # noqa: F401  # here, as the miner's workers import this file

    code, *given = sys.argv[1:]
    faults = FAULTS | {name: int(count) for name, count in (each.split("=") for each in given)}
    failed = False
    with TemporaryDirectory() as scratch:
        corpus, run, bundle, tuned = (Path(scratch, name) for name in FAULTS)
        for arguments, whole in (
            (["mine", code], corpus),
            (["fit", corpus, "--preset", "tiny", *_TRAINING.split()], run),
            (["export", run], bundle),
            (["tune", code, "--model", bundle, *_TRAINING.split()], tuned),
        ):
            count, failures = stress(arguments, whole, faults[whole.name])
            print(*failures, f"{whole.name}: {count} faults, {len(failures)} failures", sep="\n")
            failed |= bool(failures)
    return failed


if __name__ == "__main__":
    sys.exit(main())
