"""Gives the command and the API files of extreme size and shape, under caps of memory and time.

Usage: python -m tools.stress.extreme_files [CASE...]
Each accepted case runs at a tenth of its size too. The exit status is 1 if a case fails.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tools.paths import installed

CAP_BYTES, CAP_SECONDS = 4 << 30, 60  # of address space, and of processor time
MOST_GROWTH = 15  # at ten times the size, with room for noise
API = """
import pathlib, sys, hierarchynet
model, text = hierarchynet.Model(), pathlib.Path("A.java").read_bytes().decode(errors="replace")
try:
    model.summarize(text, 2), model.explain(text, 2)
except hierarchynet.HierarchyNetError as error:
    sys.exit(str(error))
"""
COMMAND = [installed("hnet"), "doc", "--write", "--update", "A.java"]
INTERFACES = {"command": COMMAND, "API": [sys.executable, "-c", API]}


class Case(NamedTuple):
    size: int
    make: Callable[[int], str | bytes]
    refusal: str = ""


class Run(NamedTuple):
    status: int
    message: str
    seconds: float
    megabytes: int


def method(body, parameters="int a", after=""):
    return f"class A {{\npublic int f({parameters}) {{\n{body}\n}}\n{after}}}\n"


def nested(opening, inside, closing, around="{}"):
    return lambda n: method(around.format(opening * n + inside + closing * n))


def numbered(template, n):
    return "".join(template.replace("#", str(i)) for i in range(n))


THROW = "if (a == #) throw new IllegalStateException(); else "
DOCUMENTED = "/** Gets part #.\n@return the part */\nint part#() { return a; }\n"
CASES = {
    "operators": Case(10_000, nested("a + ", "a", "", "return {};")),
    "conditions": Case(10_000, nested("a > 0 && ", "b", "", "if ({}) return 1;")),
    "calls": Case(10_000, nested("", "a", ".next(a)", "return {};")),
    "else-if": Case(10_000, lambda n: method(numbered(THROW, n) + "return a;")),
    "ternaries": Case(10_000, nested("a > 0 ? a : ", "a", "", "return {};")),
    "casts": Case(10_000, nested("(int) ", "a", "", "return {};")),
    "lambdas": Case(10_000, nested("x -> ", "a", "", "g({});")),
    "loops": Case(10_000, nested("while (a > 0) ", "a--;", "")),
    "lines": Case(5_000, lambda n: method(numbered("int v# = g(a);\n", n))),
    "cases": Case(5_000, lambda n: method(f"switch (a) {{{numbered('case #: return a;', n)}}}")),
    "parameters": Case(5_000, lambda n: method("", numbered("int a#, ", n) + "int z")),
    "parentheses": Case(490, nested("(", "a", ")", "return {};")),
    "blocks": Case(490, nested("if (a > 0) {", "throw new E();", "}")),
    "finally": Case(490, nested("try { a++; } finally {", "return a;", "}")),
    "generics": Case(490, nested("List<", "A", ">", "{} b;")),
    "arrays": Case(490, nested("{", "1", "}", "int[] b = {};")),
    "annotations": Case(490, nested("@A(", "1", ")", "{} int b;")),
    "classes": Case(240, nested("class B { void g() {", "", "}}")),
    "members": Case(20_000, lambda n: method("return a;", after=numbered(DOCUMENTED, n))),
    "comments": Case(200_000, lambda n: method("", after="// a\n" * n + "public void g() {}")),
    "table": Case(1_000_000, lambda n: method(f"int[] b = {{{'1,' * n}}};")),
    "string": Case(15_000_000, lambda n: method(f'g("{"a" * n}");')),
    "too-large": Case(20_000_000, lambda n: method(" " * n), "over the limit of 16 MB"),
    "too-nested": Case(100_000, nested("{", "", "}"), "brackets nest deeper"),
    "too-chained": Case(1_000_000, nested("a + ", "a", "", "return {};"), "chains or nests deeper"),
    "open-generics": Case(100_000, nested("a<", "", ""), "brackets nest deeper"),
    "open-brackets": Case(100_000, nested("(", "", ""), "too many syntax errors"),
    "stray-brackets": Case(100_000, nested(") - ", "", "", "a = {}"), "too many syntax errors"),
    "open-comments": Case(100_000, nested("/* ", "", ""), "too many syntax errors"),
    "binary": Case(10_000_000, lambda n: random.Random(0).randbytes(n), "binary"),
}


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))


def capped(command, content):
    """Returns how the command ran on a file of this content, and whether it changed the file."""
    content = content if isinstance(content, bytes) else content.encode()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "A.java")).write_bytes(content)
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, preexec_fn=_cap) as run:
            message = run.stderr.read().decode()
            _, status, used = os.wait4(run.pid, 0)
        seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss // 1000
        result = Run(os.waitstatus_to_exitcode(status), message, seconds, megabytes)
        return result, path.read_bytes() != content


def judge(case, command):
    """Returns the run at full size, and its fault or an empty string."""
    run, is_changed = capped(command, case.make(case.size))
    if "Traceback" in run.message or run.status not in (0, 1):
        return run, f"crashed or passed a cap, with status {run.status}"
    if case.refusal:
        is_refused = run.status == 1 and case.refusal in run.message and not is_changed
        return run, "" if is_refused else "was not refused"
    if run.status or is_changed != (command is COMMAND):
        return run, "was not documented"
    tenth, _ = capped(command, case.make(case.size // 10))
    growth = max(run.seconds / tenth.seconds, run.megabytes / tenth.megabytes)
    return run, f"cost {growth:.0f} times as much as a tenth" if growth > MOST_GROWTH else ""


def main(names):
    faults = 0
    for name in names or CASES:
        for interface, command in INTERFACES.items():
            run, fault = judge(CASES[name], command)
            faults += bool(fault)
            verdict = f"FAULT: {fault}: {run.message[-200:]}" if fault else CASES[name].refusal
            print(
                f"{name:15}{CASES[name].size:>12,} {interface:8}{run.seconds:6.1f} s"
                f"{run.megabytes:6} MB  {verdict or 'documented'}",
                flush=True,
            )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
