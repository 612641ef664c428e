import pytest

from hierarchynet.processes import usable_cores
from tools.stress.interrupted_writes import STOPS, contents, stopped


@pytest.mark.skipif(usable_cores() < 2, reason="one core starts no workers")
@pytest.mark.parametrize("name", ["Ctrl-C", "SIGKILL"])
def test_a_stopped_run_leaves_whole_files_and_no_process(tmp_path, name):
    for index in range(2000):
        source = f"class A{index} {{\n  int size() {{ return size; }}\n}}\n"
        (tmp_path / f"A{index}.java").write_text(source)
    stop, expected = STOPS[name]
    status, messages, _ = stopped(tmp_path, stop, delay=0.05)
    assert (status, "Traceback" in messages) == (expected, False)
    files = contents(tmp_path).values()
    assert 0 < sum(b"/**" in content for content in files) < len(files)
    assert all(content.endswith(b"  int size() { return size; }\n}\n") for content in files)
