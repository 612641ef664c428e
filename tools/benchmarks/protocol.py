"""The language server, over its standard input and output."""

import random
import time
from collections import defaultdict

from tools.benchmarks.processes import busy_core, megabytes
from tools.benchmarks.session import start_session
from tools.benchmarks.table import Row, Timings
from tools.benchmarks.workload import WARM_UP, undocumented

_HOVER = "textDocument/hover"
_LARGE_FILE_LINES = 20_000
_SETTLING_SECONDS = 11  # for 10, the server still watches its settings files
_RESTING_SECONDS, _IDLE_SECONDS = 1.5, 3
_TARGETS = {"List code actions": "2 ms", "Hover, cached": "2 ms"}


def rows(workload):
    samples = workload.samples
    starts = Timings()
    for sample in samples[: workload.scaled(5)]:
        start = time.perf_counter()
        with start_session(sample):
            starts.append(1000 * (time.perf_counter() - start))
    yield Row("Process start to the first comment", str(starts), "1 s")

    with start_session(WARM_UP) as session:
        timings = session.time_generating(samples)
        yield Row('"Generate Javadoc"', str(timings), "p50 20 ms, p95 60 ms; goal p50 10 ms")
        yield from _other_requests(session, samples[: workload.scaled(150)])
        yield _memory(session, "those")
        yield _keystrokes(session, workload)
        yield _memory(session, "that, with the file open")
        yield _idle(session.process, min(workload.options.scale, 1))

    with start_session(WARM_UP) as session, busy_core():
        timings = session.time_generating(samples[: workload.scaled(150)])
    yield Row('"Generate Javadoc" while another program keeps a core busy', str(timings))


def _other_requests(session, samples):
    timings, nulls = defaultdict(Timings), 0
    for number, sample in enumerate(samples):
        with timings["Open a file and list code actions"].timed():
            session.open(sample)
            session.actions()
        with timings["List code actions"].timed():
            session.actions()
        with timings["Hover"].timed():
            nulls += not session.ask(_HOVER)
        session.ask("hierarchynet/heatMap")  # waits for the model, if the hover did not
        with timings["Hover, cached"].timed():
            session.ask(_HOVER)
        with timings["Heat map, cached"].timed():
            session.ask("hierarchynet/heatMap")
        if number % 3 == 0:
            _keep_comment(session, sample, timings)
    for what, values in timings.items():
        result = _with_nulls(values, nulls) if what == "Hover" else str(values)
        yield Row(what, result, _TARGETS.get(what, ""))


def _keep_comment(session, sample, timings):
    """Types `/**` above the member, and then closes it as a stub to be updated."""
    start, name = map(sample.index, (sample.member.start, sample.member.name_node.start_byte))
    session.generate()
    session.insertion(start, "/**\n")()
    session.point_at(start + 3)
    with timings["Type `/**` and complete, with the comment cached"].timed():
        session.ask("textDocument/completion")
    session.insertion(start + 3, " Does it. */")()
    session.point_at(name + len("/** Does it. */\n"))
    if action := session.actions().get("Update Javadoc"):
        with timings['Resolve "Update Javadoc", with its tags cached'].timed():
            session.resolve(action)
    with timings["List three other summaries"].timed():
        session.actions(only=["refactor.rewrite.summary"])


def _keystrokes(session, workload):
    """Each keystroke lengthens a member's name, so that the model has to run again."""
    lines = workload.scaled(_LARGE_FILE_LINES)
    found = [each for each in undocumented(workload.one_class(lines)) if each.member.return_type]
    chosen = random.Random(0).sample(found, min(workload.scaled(50), len(found)))
    session.open(chosen[0])
    session.generate()
    timings, nulls = Timings(), 0
    for sample in sorted(chosen, key=lambda each: -each.member.start):
        end = sample.index(sample.member.name_node.end_byte)
        keystroke = session.insertion(end, "s")
        session.point_at(end)
        with timings.timed():
            keystroke()
            nulls += not session.ask(_HOVER)
        session.ask("hierarchynet/heatMap")
    what = f"A keystroke and then a hover, in {lines:,} lines"
    return Row(what, _with_nulls(timings, nulls), "40 ms")


def _with_nulls(timings, nulls):
    return f"{timings}; {nulls} of {len(timings)} gave up"


def _memory(session, moment):
    busy = megabytes(session.process)
    time.sleep(_RESTING_SECONDS)
    result = f"{megabytes(session.process):.0f} MB at rest; {busy:.0f} MB straight after"
    return Row(f"Server memory after {moment}", result, "200 MB")


def _idle(process, scale):
    time.sleep(scale * _SETTLING_SECONDS)
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds := scale * _IDLE_SECONDS)
    used = 1000 * (sum(process.cpu_times()[:2]) - before)
    return Row("CPU when idle", f"{used:.0f} ms in {seconds:g} s", "None")
