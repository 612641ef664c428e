"""Collects timings, and words them as the rows of a Markdown table."""

import platform
import time
from contextlib import contextmanager
from importlib.metadata import version
from typing import NamedTuple

import numpy as np
import psutil


class Row(NamedTuple):
    what: str
    result: str
    target: str = ""

    def __str__(self):
        return f"| {' | '.join(self)} |"


class Timings(list):
    """In milliseconds."""

    @contextmanager
    def timed(self):
        start = time.perf_counter()
        yield
        self.append(1000 * (time.perf_counter() - start))

    @property
    def median(self):
        return np.median(self)

    def __str__(self):
        if not self:
            return "No such case"
        return f"p50 {self.median:,.1f} ms, p95 {np.percentile(self, 95):,.1f} ms"


def heading(section):
    return f"\n{Row(section.title(), 'Result', 'Target')}\n{Row('---', '---', '---')}"


def machine():
    system = f"{psutil.cpu_count()} {platform.machine()} cores, {platform.system()}"
    return f"{system}, Python {platform.python_version()}, ONNX Runtime {version('onnxruntime')}"
