"""How many cores ONNX Runtime takes."""

import os

import psutil
import pytest

from hierarchynet.inference.onnx_backend import OnnxBackend

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")


def cores_of_new_threads(bundle, cores, **options):
    def threads():
        return {thread.id for thread in psutil.Process().threads()}

    allowed, before = os.sched_getaffinity(0), threads()
    os.sched_setaffinity(0, cores)
    try:
        _backend = OnnxBackend(bundle, **options)
        return [os.sched_getaffinity(thread) for thread in threads() - before]
    finally:
        os.sched_setaffinity(0, allowed)


def test_on_one_core_no_thread_is_started(summarizer):
    assert cores_of_new_threads(summarizer.bundle, {min(os.sched_getaffinity(0))}) == []


def test_with_more_cores_each_graph_has_one_more_thread_which_is_not_pinned(summarizer):
    if len(cores := os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")
    assert cores_of_new_threads(summarizer.bundle, cores) == [cores, cores]
    assert cores_of_new_threads(summarizer.bundle, cores, threads=1) == []
