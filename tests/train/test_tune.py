import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from io import StringIO
from itertools import cycle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.bundle.folder import Bundle
from hnet_train.cli import main as hnet_train
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.store import Corpus
from hnet_train.trainer import Trainer
from hnet_train.tuning.holdout import held_out_files, mine_and_split
from hnet_train.tuning.report import Comparison, report, scores
from hnet_train.tuning.workspace import WORK, Workspace

NOUNS = ("width", "height", "depth", "weight", "speed", "price")
OWNERS = ("box", "bort", "bone", "cax", "cart", "cane")  # words that the tiny bundle can spell
METHOD = """
    /** Returns the current {noun} of this {owner}. */
    public int get{Noun}() {{ return {noun} + {owner}Offset + {number}; }}
"""


def write_code(folder, files=30):
    folder.mkdir(parents=True)
    for number, owner in zip(range(files), cycle(OWNERS), strict=False):
        methods = "".join(
            METHOD.format(owner=owner, number=number, noun=n, Noun=n.title()) for n in NOUNS
        )
        text = f"// GNU General Public License\nclass {owner.title()} {{{methods}}}"
        (folder / f"{owner.title()}{number}.java").write_text(text)
    return folder


def tune(*arguments):
    with redirect_stdout(StringIO()) as output:
        status = hnet_train(["tune", *map(str, arguments)])
    return status, output.getvalue()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def tuned(tiny_bundle, tmp_path_factory):
    """One tuning, which is interrupted at its tenth step and then resumed."""
    root = tmp_path_factory.mktemp("tune")
    code, out = write_code(root / "code"), root / "our team's $model"
    command = [code, "--out", out, "--model", tiny_bundle, "--learning-rate", "3e-3"]
    take_step = Trainer.take_step

    def interrupting(self, batch):
        if self.run.progress.step == 9:
            signal.raise_signal(signal.SIGINT)
        return take_step(self, batch)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Trainer, "take_step", interrupting)
        paused = tune(*command)
    other = tune(write_code(root / "other"), *command[1:])
    from_shipped = tune(code, "--out", out)
    # Up to 0.3 the record also had the manifest's digest, which an upgrade changes.
    record = out / WORK / "request.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"model": "0" * 64}))
    refused = [other, from_shipped]
    return {"out": out, "paused": paused, "refused": refused, "resumed": tune(*command)}


def test_an_interrupted_tuning_is_resumed_by_the_same_command_alone(tuned):
    assert tuned["paused"][0] == 130
    assert f"{WORK} holds your code" in tuned["paused"][1]
    assert tuned["refused"] == [(2, "")] * 2
    assert tuned["resumed"][0] == 0
    assert "at step 10" in tuned["resumed"][1]


def test_the_model_learns_the_teams_voice(tuned):
    output = tuned["resumed"][1]
    assert "  after   Returns the current " in output
    assert "It is better by" in output
    assert "For 42 of them, you wrote the same sentence" in output


def test_only_the_bundle_is_left_and_it_names_no_path(tuned, tiny_bundle):
    out = tuned["out"]
    assert {each.name for each in out.iterdir()} == {each.name for each in tiny_bundle.iterdir()}
    assert str(out.parent) not in str(Bundle.open(out).provenance)


def test_the_printed_line_makes_hnet_use_the_model(tuned, tmp_path):
    source = tmp_path / "Box.java"
    source.write_text(
        "public class Box {\n  public int getWidth() { return width + boxOffset + 1; }\n}"
    )
    line = tuned["resumed"][1].splitlines()[-1]
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        f"{line} && hnet doc --write {shlex.quote(str(source))}",
        shell=True,
        check=True,
        cwd=tmp_path,
        env=os.environ | {"XDG_DATA_HOME": str(tmp_path / "data"), "PATH": programs},
    )
    assert "Returns the current width" in source.read_text()


def test_a_model_or_a_foreign_folder_is_left_alone(tuned, tmp_path, capsys):
    code = write_code(tmp_path / "code")
    for out, problem in ((tuned["out"], "already holds a model"), (code, "is not empty")):
        held = contents(out)
        assert tune(code, "--out", out)[0] == 2
        assert problem in capsys.readouterr().err
        assert contents(out) == held


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "too little to learn from: 24 documented methods in 4 files"),
        (["missing"], "missing"),
        (["--minutes", "0"], "--minutes"),
        (["--set", "training.rate=1"], "training.rate is not a setting"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(arguments, problem, tmp_path, capsys):
    code = write_code(tmp_path / "code", files=4)
    assert tune(code, *arguments, "--out", tmp_path / "out")[0] == 2
    assert problem in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_work_that_was_killed_while_mining_is_claimed_again(tmp_path):
    (tmp_path / WORK).mkdir()
    (tmp_path / WORK / "request.json").write_text('{"paths": ["ol')
    with Workspace.claim(tmp_path, [Path("new")]) as workspace:
        assert "new" in (workspace.work / "request.json").read_text()


def test_a_kill_after_publishing_leaves_no_code_in_the_bundle(tiny_bundle, tmp_path, capsys):
    out = shutil.copytree(tiny_bundle, tmp_path / "out")
    bundle = contents(out)
    write_code(out / WORK / "corpus", files=1)
    (out / WORK / "bundle").mkdir()
    assert tune(tmp_path, "--out", out, "--model", tiny_bundle)[0] == 2
    assert "already holds a model" in capsys.readouterr().err
    assert contents(out) == bundle


def test_no_file_and_no_copy_is_on_both_sides(tmp_path):
    code, copies = write_code(tmp_path / "code"), write_code(tmp_path / "copies")
    for file in list(copies.iterdir()):
        file.rename(file.with_stem(f"Old{file.stem}"))
    mine_and_split([code, copies], tmp_path / "corpus", Skips())
    train, test = map(Corpus(tmp_path / "corpus").examples, ("train", "test"))
    assert (len(train), len(test)) == (138, 42)
    assert {each.path for each in train}.isdisjoint(each.path for each in test)
    assert {each.code for each in train}.isdisjoint(each.code for each in test)


@given(st.dictionaries(st.text(), st.integers(1, 300), max_size=60))
def test_the_held_out_files_are_few_and_do_not_depend_on_the_order(methods):
    chosen = held_out_files(methods)
    assert chosen == held_out_files(dict(reversed(methods.items())))
    assert sum(methods[name] for name in chosen) <= 1.5 * max(0.15 * sum(methods.values()), 40)


RIGHT, WRONG = "Returns the width of this box.", "Returns nothing."
BETTER, WORSE, SAME = (WRONG, RIGHT), (RIGHT, WRONG), (WRONG, WRONG)


def comparisons(files, methods=1):
    return [
        Comparison(f"{number}.java", "getWidth", RIGHT, *summaries)
        for number, summaries in enumerate(files)
        for _ in range(methods)
    ]


@pytest.mark.parametrize(
    ("files", "verdict", "is_offered"),
    [
        ([BETTER] * 9 + [SAME], "It is better by", True),
        ([BETTER] * 3 + [WORSE] * 2, "not clearly better", True),
        ([SAME] * 5, "no better", False),
        ([WORSE] * 5, "no better", False),
    ],
)
def test_the_verdict_follows_the_interval(files, verdict, is_offered, tiny_bundle):
    text = "\n".join(report(comparisons(files), tiny_bundle))
    assert verdict in text
    assert ("hnet models select" in text) == is_offered


def test_the_gain_is_also_given_without_repeated_sentences(tiny_bundle):
    repeats = [each._replace(is_repeat=True) for each in comparisons([BETTER] * 2)]
    lines = report(repeats + comparisons([SAME] * 3), tiny_bundle)
    assert "  gain    +0.0  (95% interval +0.0 to +0.0) on the other 3" in lines


def test_more_methods_in_the_same_files_do_not_narrow_the_interval():
    few, many = (scores(comparisons([BETTER, BETTER, WORSE], count))[2] for count in (1, 50))
    assert (many.low, many.high) == pytest.approx((few.low, few.high))
