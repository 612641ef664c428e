"""Times the server, the library and the command on a tree of Java files.

Usage: python -m tests.benchmarks.latency FOLDER
"""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from lsprotocol import types

import hierarchynet
from hierarchynet.java.document import Document
from hierarchynet.runtime.summarizer import Summarizer
from hnet_server.ide.targets import undocumented_members
from tests.lsp_client import FILE, position_of, start_editor
from tests.support import installed

SAMPLES = 300
LARGE_FILE_LINES = 2_000
DOC_COMMENT = re.compile(r"(?s)/\*\*.*?\*/")
timings, answered = defaultdict(list), defaultdict(list)


@contextmanager
def timed(label):
    start = time.perf_counter()
    yield
    timings[label].append(1000 * (time.perf_counter() - start))


def sample_members(texts, rng):
    """Removes half of each file's comments, and draws from the members left without one."""
    halved = (DOC_COMMENT.sub(lambda comment: rng.choice([comment[0], ""]), t) for t in texts)
    documents = [Document(text.encode()) for text in halved]
    found = [
        (document, member) for document in documents for member in undocumented_members(document)
    ]
    return rng.sample(found, min(SAMPLES, len(found)))


async def time_server(samples):
    start = time.perf_counter()
    async with start_editor() as editor:
        for document, member in samples:
            editor.open(document.source.decode())
            index = len(document.source[: member.name_node.start_byte].decode())
            position = position_of(editor.text, index)
            with timed("Open a file and list actions"):
                await editor.actions(position)
            with timed("Generate Javadoc: list and resolve"):
                action = (await editor.actions(position))["Generate Javadoc"]
                await editor.client.code_action_resolve_async(action)
            if editor.text.count("\n") >= LARGE_FILE_LINES:
                label = f"The same, in files of {LARGE_FILE_LINES} lines or more"
                timings[label].append(timings["Generate Javadoc: list and resolve"][-1])
            timings.setdefault(
                "Process start to first comment", [1000 * (time.perf_counter() - start)]
            )
            for label in ("Hover", "Hover, cached"):
                with timed(label):
                    answered[label].append(bool(await editor.hover(position)))
            with timed("Heat map, cached"):
                request = types.TextDocumentPositionParams(FILE, position)
                await editor.client.protocol.send_request_async("hierarchynet/heatMap", request)
            with timed("List actions"):
                await editor.actions(position)
            await time_keeping(editor, len(document.source[: member.start].decode()), index)


async def time_keeping(editor, start, name):
    """Types `/**` above the member, and then closes it as a stub to be updated."""
    editor.replace(start, start, "/**\n")
    with timed("Type /** and complete"):
        await editor.completions(position_of(editor.text, start + 3))
    editor.replace(start + 3, start + 3, " Does it. */")
    position = position_of(editor.text, name + len("/** Does it. */\n"))
    if action := (await editor.actions(position)).get("Update Javadoc"):
        with timed("Update Javadoc: resolve"):
            await editor.client.code_action_resolve_async(action)
    with timed("List three other summaries"):
        await editor.actions(position, only=["refactor.rewrite.summary"])


def time_library(samples):
    summarizer = Summarizer.load()
    for document, member in samples:
        with timed("Summarizer.describe"):
            summarizer.describe(member, document.notes_beside(member))
    model = hierarchynet.Model()
    for document, member in samples:
        source, line = document.source.decode(), document.point(member.start)[0] + 1
        for call in (model.summarize, model.explain):
            with timed(f"Model.{call.__name__}, given the whole file"):
                call(source, line)


def time_command(texts):
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate(texts):
            Path(folder, f"F{index}.java").write_text(DOC_COMMENT.sub("", text), encoding="utf-8")
        start = time.perf_counter()
        command = [installed("hnet"), "doc", "--all", folder]
        diff = subprocess.run(command, capture_output=True, check=True).stdout
        seconds, count = time.perf_counter() - start, diff.count(b"/**")
    print(f"hnet doc --all: {count} methods, {count / seconds:.0f} a second")


def time_check(folder, texts):
    start = time.perf_counter()
    subprocess.run([installed("hnet"), "doc", "--check", folder], capture_output=True, check=False)
    print(f"hnet doc --check: {len(texts)} files in {time.perf_counter() - start:.1f} s")


def main(folder):
    rng = random.Random(0)
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(folder).rglob("*.java"))]
    samples = sample_members(texts, rng)
    asyncio.run(time_server(samples))
    time_library(samples)
    print(f"{'ms':<45}{'runs':>6}{'p50':>8}{'p95':>8}")
    for label, values in timings.items():
        p50, p95 = np.percentile(values, [50, 95])
        print(f"{label:<45}{len(values):>6}{p50:>8.1f}{p95:>8.1f}")
    for label, answers in answered.items():
        print(f"{label}: {answers.count(False)} null, the slowest {max(timings[label]):.0f} ms")
    time_check(folder, texts)
    time_command(rng.sample(texts, min(100, len(texts))))


if __name__ == "__main__":
    main(*sys.argv[1:])
