"""Stops `hnet doc --write --all` on copies of a tree, in each way, while its workers are busy.

Usage: python -m tools.stress.interrupted_writes FOLDER
Each file must be as it was or as a whole run leaves it, and no process may live on.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tools.paths import installed

COMMAND = [installed("hnet"), "doc", "--write", "--all", "."]
# What is done to the command's process, and the exit status that must follow.
STOPS = {
    "Ctrl-C": (lambda process: os.killpg(process.pid, signal.SIGINT), 130),
    "SIGTERM": (lambda process: process.terminate(), 143),
    "SIGKILL": (lambda process: process.kill(), -9),
    "a worker's death": (lambda process: workers_of(process)[0].kill(), 2),
}
DELAYS = (0.05, 2)  # from the workers' start: as they import, and as they work


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.java")}


def workers_of(process):
    return [child for child in process.children() if "--multiprocessing-fork" in child.cmdline()]


def stopped(folder, stop, delay):
    """Returns the exit status, the messages, and the seconds until every process had gone."""
    with psutil.Popen(
        COMMAND,
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while len(workers_of(process)) < 2:
            if process.poll() is not None:
                sys.exit("the tree is too small to start workers")
            time.sleep(0.01)
        time.sleep(delay)
        stop(process)
        start = time.monotonic()
        messages = process.communicate(timeout=60)[1]  # each worker holds this pipe open
        return process.returncode, messages, time.monotonic() - start


def main(source):
    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        whole = shutil.copytree(source, Path(scratch, "whole"))
        reference = subprocess.run(COMMAND, cwd=whole, stderr=subprocess.PIPE, text=True)
        if reference.returncode not in (0, 1) or "Traceback" in reference.stderr:
            sys.exit(f"the unbroken run failed: {reference.stderr}")
        old, new = contents(Path(source)), contents(whole)
        for name, (stop, expected) in STOPS.items():
            for delay in DELAYS:
                copy = shutil.copytree(source, Path(scratch, f"{name} {delay}"))
                status, messages, seconds = stopped(copy, stop, delay)
                found = contents(copy)
                damaged = [path for path in old if found.get(path) not in (old[path], new[path])]
                is_fault = bool(damaged) or status != expected or "Traceback" in messages
                faults += is_fault
                print(
                    f"{name:17}after {delay:4} s: status {status:3}, gone in {seconds:.1f} s, "
                    f"{sum(found.get(path) != old[path] for path in old)} written, "
                    f"{len(damaged)} damaged" + f"  FAULT: {messages}" * is_fault
                )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
