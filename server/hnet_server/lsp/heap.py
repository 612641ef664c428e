"""Keeps the C library from holding on to memory that the server has freed."""

import ctypes
import sys

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Call before threads start: glibc gives each a heap, whose free space no other one uses."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        libc.mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """The C library would keep all that the longest method needed."""
    import psutil  # here, so that it does not delay the answer to `initialize`

    if hasattr(psutil, "heap_trim"):  # not every C library can
        psutil.heap_trim()
