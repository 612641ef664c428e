"""Stand-ins for the server. Run as a program, it relays the server's output and delays edits."""

import shlex
import sys
import time
from pathlib import Path

SERVER = shlex.quote(str(Path(sys.executable).with_name("hnet-lsp"))) + ' "$@"'


def plant(file, body=f"exec {SERVER}"):
    """Writes a script, and returns the file that shows that it has run."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'#!/bin/sh\ntouch "$0.ran"\n{body}\n')
    file.chmod(0o755)
    return file.with_name(f"{file.name}.ran")


def plant_delaying(file, gate):
    """Its server makes `gate` when an edit is ready, and sends the edit once `gate` is gone."""
    return plant(file, f"{SERVER} | {shlex.join([sys.executable, __file__, str(gate)])}")


def _relay(gate):
    while chunk := sys.stdin.buffer.read1():
        if b"documentChanges" in chunk:
            gate.touch()
            while gate.exists():
                time.sleep(0.05)
        sys.stdout.buffer.write(chunk)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _relay(Path(sys.argv[1]))
