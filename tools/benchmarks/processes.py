"""Runs commands, and watches what they use."""

import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import psutil

from tools.paths import installed

_POLL_SECONDS = 0.05


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    output: str = ""


def megabytes(process):
    """Resident memory, with that of the process's children."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total / 1e6


def run(command, *arguments, statuses=(0,)):
    """The memory is the largest that was seen."""
    with tempfile.TemporaryFile() as output:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([installed(command), *arguments], stdout=output, stderr=output)
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            time.sleep(_POLL_SECONDS)
        seconds = time.perf_counter() - start
        output.seek(0)
        text = output.read().decode(errors="replace")
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} ended with status {process.returncode}: {text[-2000:]}")
    return Usage(seconds, peak, text)


@contextmanager
def background(*command):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        try:
            yield process
        finally:
            process.kill()


def busy_core():
    return background(sys.executable, "-c", "while True: pass")
