"""Mining, building HCRs and training."""

import time

from hierarchynet.config import MODEL_PRESETS
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hnet_train.corpus.store import Corpus
from tools.benchmarks.parsing import parse_all
from tools.benchmarks.processes import run
from tools.benchmarks.table import Row
from tools.benchmarks.training import training_rate


def mine(folder, out):
    usage = run("hnet-train", "mine", folder, "--out", out, "--keep-copyleft")
    return usage, sum(source.examples for source in Corpus(out).sources)


def rows(workload):
    folder = workload.java_base or workload.options.folder
    corpus = workload.scratch / "corpus"
    usage, kept = mine(folder, corpus)
    parsing, read = parse_all(folder)
    what = f"`hnet-train mine` over {folder.name}, keeping {kept:,} of {read:,} methods"
    rates = f"{read / usage.seconds:,.0f} methods a second read, {kept / usage.seconds:,.0f} kept"
    yield Row(what, rates, "5,000")
    yield Row("tree-sitter alone over those files", f"{read / parsing:,.0f} methods a second read")

    found = [member for text in workload.texts for member in members(parse(text.encode()))]
    start = time.perf_counter()
    for member in found:
        build_hcr(member, MODEL_PRESETS["deep"].max_nodes)
    rate = len(found) / (time.perf_counter() - start)
    yield Row(
        f"Building {len(found):,} HCRs, on one core", f"{rate:,.0f} methods a second", "3,000"
    )

    batch_size, seconds = workload.scaled(32), 5 * workload.options.scale
    result = training_rate(corpus, "base", batch_size, 0, seconds)
    yield Row(f"Training `base`, in batches of {batch_size}", result)
