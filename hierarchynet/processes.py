"""Maps a function over items in worker processes, which never outlive their use."""

import atexit
import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures  # it imports the pool on first use, which short runs never make
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing import get_context
from threading import Event, Thread
from typing import TYPE_CHECKING, Any, TypeVar

from hierarchynet.errors import HierarchyNetError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_SAFE_PATH = "PYTHONSAFEPATH"

# A worker's own state.
_function: Callable[[Any], Any]
_is_working = Event()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_rarely() -> None:
    """Searching modules and young syntax nodes for cycles is slow, and finds few."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def in_processes(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int, ahead: int = 2
) -> Generator[Result, None, None]:
    """Yields the results in order, and holds at most `ahead` of them for each worker.

    Each worker keeps one copy of `function`. Closing the generator stops them in mid-task.
    """
    context = get_context("spawn")
    their_end, lifeline = context.Pipe(duplex=False)
    tasks: deque[futures.Future[Result]] = deque()
    with (
        _safe_path(),
        their_end,
        futures.ProcessPoolExecutor(workers, context, _start, (function, their_end)) as pool,
        lifeline,
    ):
        try:
            for index, item in enumerate(items):
                with _ignoring_ctrl_c() if index < workers else nullcontext():
                    tasks.append(pool.submit(_call, item))  # a worker that starts inherits that
                if len(tasks) > workers * ahead:
                    yield tasks.popleft().result()
            while tasks:
                yield tasks.popleft().result()
        except futures.BrokenExecutor as error:
            raise HierarchyNetError("a worker process died, perhaps for lack of memory") from error


@contextmanager
def _safe_path() -> Iterator[None]:
    """Workers start as `python -c`, which would import a `signal.py` from the current folder."""
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(_SAFE_PATH, None)
        else:
            os.environ[_SAFE_PATH] = before


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start(function: Callable[[Any], Any], lifeline: "Connection") -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    Thread(target=_exit_after, args=[lifeline], daemon=True).start()


def _exit_after(lifeline: "Connection") -> None:
    with suppress(EOFError):
        lifeline.recv()  # until the parent closes it, or is killed
    _is_working.wait(timeout=2)  # a result that was half sent would hang the pool
    os._exit(1)


def _call(item: Any) -> Any:
    _is_working.set()
    try:
        return _function(item)
    finally:
        _is_working.clear()
