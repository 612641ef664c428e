"""Keeps the commands working when a standard stream is closed or has no reader."""

import os
import sys


def replace_closed_streams(*, output_may_be_lost: bool) -> None:
    """Puts the null device in their place, or the next file opened would get what is printed.

    Unless the output may be lost, writing to it stays an error.
    """
    output_flags = os.O_WRONLY if output_may_be_lost else os.O_RDONLY
    for name, flags, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", output_flags, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, flags)  # the lowest that is free: the stream's own
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, errors="backslashreplace"))


def drop_unwritable_output() -> None:
    """Python would try it again as it exits, print a second error and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
