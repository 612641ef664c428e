"""The comparison itself, on this CPU. An emulator is too slow for a test."""

from tools.benchmarks.workload import WARM_UP
from tools.stress.older_cpus import NATIVE, check, record_torch


def test_this_cpu_follows_torch_and_a_wrong_result_is_seen():
    recorder = record_torch([WARM_UP])
    assert check(NATIVE, recorder)
    recorder.steps.reverse()
    assert not check(NATIVE, recorder)
