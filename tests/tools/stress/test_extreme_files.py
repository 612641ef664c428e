import sys

import pytest

from tools.stress.extreme_files import CASES, COMMAND, INTERFACES, judge


def test_the_command_documents_ten_thousand_chained_operators():
    assert judge(CASES["operators"], COMMAND)[1] == ""


@pytest.mark.parametrize("command", INTERFACES.values(), ids=INTERFACES)
def test_a_file_past_a_limit_is_refused(command):
    assert judge(CASES["too-nested"], command)[1] == ""


@pytest.mark.parametrize(
    ("name", "script", "fault"),
    [
        ("too-nested", "pass", "was not refused"),
        ("operators", "exit(1)", "was not documented"),
        ("operators", "bytearray(5 << 30)", "crashed or passed a cap"),
    ],
)
def test_the_judge_sees_faults(name, script, fault):
    assert judge(CASES[name], [sys.executable, "-c", script])[1].startswith(fault)
