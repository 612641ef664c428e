"""Times the project index: one file's first answers, and then reading every file.

python tools/time_index.py FOLDER [--files 10000] [--workers 2]
"""

import argparse
import random
import time
from pathlib import Path
from statistics import median
from threading import Event, Thread

import psutil

from hierarchynet.project.disk import Disk
from hierarchynet.project.expressions import CALLS
from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.projects import index_on_disk
from hierarchynet.project.reading import METHODS
from hierarchynet.project.view import FileView
from hierarchynet.syntax.parsing import parse


def first_answers(folder: Path, path: str) -> tuple[float, float]:
    """Seconds with a new index for all of a file's overrides, and then for all of its calls."""
    nodes = [root := parse(Path(path).read_bytes()).root_node]
    for node in nodes:
        nodes += node.named_children
    start = time.perf_counter()
    view = FileView(root, index_on_disk(folder), path)
    for node in nodes:
        if node.type in METHODS:
            view.overridden(node)
    middle = time.perf_counter()
    for node in nodes:
        if node.type in CALLS:
            view.call(node)
    return middle - start, time.perf_counter() - middle


def time_filling(paths: list[str], workers: int) -> None:
    process, done, peaks = psutil.Process(), Event(), [0]

    def watch() -> None:
        while not done.wait(0.25):
            try:
                family = [process, *process.children()]
                peaks.append(sum(each.memory_full_info().pss for each in family))
            except psutil.NoSuchProcess:
                continue

    index = ProjectIndex(lambda: paths, Disk().read)
    before, used, start = process.memory_info().rss, sum(process.cpu_times()), time.perf_counter()
    Thread(target=watch, daemon=True).start()
    index.fill(workers)
    done.set()
    seconds, used = time.perf_counter() - start, sum(process.cpu_times()) - used
    print(f"{len(paths):,} files: {seconds:.1f} s, {used:.1f} s of processor time")
    kept = process.memory_info().rss - before
    print(f"the index holds {kept / 1e6:.0f} MB; all processes peaked at {max(peaks) / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=10_000, help="how many to read, at random")
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    paths = index_on_disk(options.folder).paths()
    random.Random(0).shuffle(paths)
    if options.files:
        time_filling(sorted(paths[: options.files]), options.workers)
    timings = [first_answers(options.folder, path) for path in paths[:30]]
    for name, seconds in zip(("overrides", "calls"), zip(*timings, strict=True), strict=True):
        figures = f"median {median(seconds) * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms"
        print(f"one file's {name}, in a new index of {len(paths):,} files: {figures}")


if __name__ == "__main__":
    main()
