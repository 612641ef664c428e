"""`hnet doc`, from the start of its process to the end."""

import random
import re

from tools.benchmarks.parsing import parse_all
from tools.benchmarks.processes import run
from tools.benchmarks.table import Row
from tools.benchmarks.workload import without_comments


def check(folder):
    usage = run("hnet", "doc", "--check", folder, statuses=(0, 1))
    return usage, int(re.search(r"problem\(s\) in \d+ of (\d+) file", usage.output)[1])


def document(folder):
    usage = run("hnet", "doc", "--all", folder)
    return usage, int(re.search(r"^(\d+) comment\(s\)", usage.output, re.MULTILINE)[1])


def rows(workload):
    texts = random.Random(0).sample(workload.texts, min(workload.scaled(120), len(workload.texts)))
    usage, count = document(workload.tree("bare", map(without_comments, texts)))
    what = f"`hnet doc --all`, for {count:,} methods in {len(texts)} files"
    yield Row(what, f"{count / usage.seconds:,.0f} methods a second", "200")

    result = "No sources given"
    if workload.java_base:
        usage, files = check(workload.java_base)
        result = f"{usage.seconds:.1f} s for {files:,} files"
        result += f"; tree-sitter alone takes {parse_all(workload.java_base)[0]:.1f}"
    yield Row("`hnet doc --check` over java.base", result, "10 s")
