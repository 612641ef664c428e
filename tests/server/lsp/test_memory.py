"""A resting server gives back the memory that it worked in."""

import time

import psutil
import pytest

from tools.stress.hard_files import URI, method
from tools.wire import Wire, place


@pytest.mark.skipif(not psutil.LINUX, reason="other C libraries give it back by themselves, or not")
def test_the_memory_of_long_methods_is_given_back():
    with Wire(["--device", "cpu"]) as wire:
        wire.initialize()
        process = psutil.Process(wire.process.pid)

        def allocated():
            """Leaves out mapped files, such as the weights, whose pages the system can take."""
            memory = process.memory_info()
            return memory.rss - memory.shared

        def explain(lines):
            text = method("    if (a > 0) a = next(a);\n" * lines + f"return {lines};")
            wire.open(URI, text.replace("total", f"total{lines}"))
            assert wire.ask("hierarchynet/heatMap", place(URI, text, text.find("total")))

        explain(1)  # it loads the tables that every later method shares
        time.sleep(1)
        at_rest = allocated()
        for lines in (100, 99, 98):
            explain(lines)
        deadline = time.monotonic() + 10
        while allocated() > at_rest + 3_000_000:
            assert time.monotonic() < deadline
            time.sleep(0.1)
