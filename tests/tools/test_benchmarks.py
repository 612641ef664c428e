"""Small runs. They judge no timing."""

import re
from argparse import Namespace

import pytest

from tools.benchmarks import growth, trainer
from tools.benchmarks.__main__ import main
from tools.benchmarks.processes import run
from tools.benchmarks.workload import Workload, undocumented
from tools.paths import EXAMPLE


@pytest.fixture
def workload(tmp_path):
    return Workload(Namespace(folder=EXAMPLE.parent, jdk_sources=None, scale=0.01), tmp_path)


def test_every_row_has_a_figure_or_names_what_was_not_given(capsys):
    sections = ["protocol", "library", "peers", "command"]
    main([str(EXAMPLE.parent), "--scale", "0.01", "--only", *sections])
    lines = capsys.readouterr().out.splitlines()
    results = dict(line[2:].split(" | ")[:2] for line in lines if line.startswith("| "))
    assert [what.lower() for what, result in results.items() if result == "Result"] == sections
    assert re.fullmatch(r"p50 [\d,.]+ ms, p95 [\d,.]+ ms", results['"Generate Javadoc"'])
    assert 50 < int(results["Server memory after those"].split()[0]) < 200
    assert sum("given" in result for result in results.values()) == 3
    assert len(results) > 25


def test_the_growing_inputs_have_the_sizes_that_their_rows_name(workload):
    for source in (workload.one_class(500), growth.one_method(workload, 500)):
        assert 500 <= source.count("\n") < 550
        assert not undocumented(source)[-1].document.tree.root_node.has_error


def test_mining_counts_the_methods_that_it_kept(tmp_path):
    (tmp_path / "Box.java").write_text(
        "class Box { /** Returns the width of the box. */ int width() { return w + 1; } }"
    )
    usage, kept = trainer.mine(tmp_path, tmp_path / "corpus")
    assert kept == 1
    assert usage.megabytes > 10


def test_a_command_that_fails_gives_no_timing():
    with pytest.raises(RuntimeError, match="ended with status 2"):
        run("hnet-train", "no-such-command")
