"""Time and memory as a file, a method, a tree and a corpus grow ten times."""

import random
import time
from itertools import cycle, islice

from tools.benchmarks.command import check, document
from tools.benchmarks.processes import Usage, megabytes, run
from tools.benchmarks.session import start_session
from tools.benchmarks.table import Row
from tools.benchmarks.trainer import mine
from tools.benchmarks.workload import WARM_UP, texts_in, undocumented, without_comments


def rows(workload):
    def tenfold(*sizes):
        return [workload.scaled(size) for size in sizes]

    lines = tenfold(200, 2_000, 20_000)
    usages = [_first_comment(undocumented(workload.one_class(each))[-1]) for each in lines]
    yield _row("Open a file of {} lines and generate", lines, usages)

    lines = tenfold(50, 500, 5_000)
    usages = [_first_comment(undocumented(one_method(workload, each))[0]) for each in lines]
    yield _row("The same for a method of {} lines", lines, usages)

    texts = random.Random(0).sample(workload.texts, len(workload.texts))
    some = texts[: workload.scaled(200)]
    trees = (workload.tree(f"checked{copies}", some * copies) for copies in (1, 10))
    usages, files = zip(*map(check, trees), strict=True)
    yield _row("`hnet doc --check` over {} files", files, usages)

    bare = [without_comments(text) for text in texts[: workload.scaled(100)]]
    trees = (workload.tree(f"bare{step}", bare[::step]) for step in (10, 1))
    usages, methods = zip(*map(document, trees), strict=True)
    yield _row("`hnet doc --all` for {} methods", methods, usages)

    yield from _corpora(workload, texts_in(workload.java_base) if workload.java_base else texts)


def _corpora(workload, texts):
    trees = [workload.tree(f"mined{step}", texts[::step]) for step in (10, 1)]
    corpora = [tree.with_suffix(".corpus") for tree in trees]
    usages, methods = zip(*map(mine, trees, corpora), strict=True)
    yield _row("`hnet-train mine`, keeping {} methods", methods, usages)
    flags = ("--preset", "tiny", "--steps", "10")
    usages = [run("hnet-train", "fit", c, "--out", c.with_suffix(".run"), *flags) for c in corpora]
    yield _row("`hnet-train fit` for 10 `tiny` steps, on {} methods", methods, usages)


def _row(what, sizes, usages):
    seconds = " → ".join(f"{usage.seconds:.3g}" for usage in usages)
    memory = " → ".join(f"{usage.megabytes:.0f}" for usage in usages)
    label = what.format(" → ".join(f"{size:,}" for size in sizes))
    return Row(label, f"{seconds} s; {memory} MB", "No faster than the input")


def _first_comment(sample):
    """In a new server, once its model has run."""
    with start_session(WARM_UP) as session:
        start = time.perf_counter()
        session.open(sample)
        session.generate()
        return Usage(time.perf_counter() - start, megabytes(session.process))


def one_method(workload, lines):
    """Its body is the bodies of real methods, one after another."""
    blocks = (
        part for _, member in workload.samples for part in member.body if part.type == "block"
    )
    body = ""
    for block in islice(cycle(blocks), lines):
        if body.count("\n") < lines:
            body += block.text.decode() + "\n"
    return f"class Long {{ void run() {{\n{body}}} }}\n"
