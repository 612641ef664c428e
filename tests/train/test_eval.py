import json
import subprocess
import sys
from dataclasses import replace

import pytest

from hierarchynet.syntax.members import parse_member
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.cli import main
from hnet_train.corpus.store import Corpus
from hnet_train.metrics import bleu_cn
from hnet_train.scoring.predictions import predict
from hnet_train.scoring.scores import METRICS
from tests.support import SHARED, needs_shared


@pytest.fixture
def evaluate(capsys):
    def run(*arguments):
        capsys.readouterr()
        assert main(["eval", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def values(report, system):
    return {name: score["value"] for name, score in report["scores"][str(system)].items()}


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def saved_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@needs_shared
def test_the_published_values_are_reproduced(evaluate):
    ours, theirs = (SHARED / f"data/metrics/{name}.txt" for name in ("predictions", "references"))
    scores = values(evaluate("--predictions", ours, "--references", theirs), ours)
    published = {"BLEU-CN": 27.989, "BLEU-NCS": 28.420, "BLEU-DC": 21.869, "corpus BLEU": 18.368}
    from_pycocoevalcap = {"CIDEr": 2.169, "ROUGE-L": 40.994}
    for name, expected in (published | from_pycocoevalcap).items():
        assert round(scores[name], 3) == expected


@needs_shared
def test_codex_gets_its_published_score(evaluate):
    folder = SHARED / "data/codexglue-java"
    answers = folder / "codex-10-shot.txt"
    report = evaluate("--predictions", answers, "--references", folder / "test.jsonl")
    assert round(values(report, answers)["BLEU-CN"], 2) == 21.88


def test_a_model_is_scored_beside_the_baselines(evaluate, corpus, tiny_bundle):
    report = evaluate(corpus, "--model", tiny_bundle, "--split", "test", "--device", "cpu")
    assert report["rows"] == 24
    assert values(report, "name template") == values(report, "nearest neighbour")
    tiny, examples = Summarizer.load(tiny_bundle), Corpus(corpus).examples("test")
    written = [tiny.describe(parse_member(each.code), owner=each.owner) for each in examples]
    ours, theirs = ([each.summary.replace("`", "") for each in x] for x in (written, examples))
    model, template = (values(report, name)["BLEU-CN"] for name in ("model", "name template"))
    assert model == pytest.approx(bleu_cn(ours, theirs))
    gain = report["gains"]["model"]["name template"]["BLEU-CN"]
    assert gain["low"] < gain["value"] == pytest.approx(model - template)


def test_the_table_shows_the_figures_of_the_json(evaluate, corpus, capsys):
    report = evaluate(corpus, "--limit", "5", "--comments", "half")
    assert main(["eval", str(corpus), "--limit", "5", "--comments", "half"]) == 0
    heading, columns, *lines = capsys.readouterr().out.splitlines()
    assert heading == "5 valid methods, comments left: half"
    for system, scores in report["scores"].items():
        for name, line in zip(METRICS, lines, strict=False):
            cell = "{value:5.2f} ({low:.2f} to {high:.2f})".format(**scores[name])
            assert line.startswith(name)
            assert line[columns.index(system) :].startswith(cell)
    assert lines[len(METRICS)].startswith("model over name template: ")


def test_a_file_stays_aligned_with_a_sample_of_the_split(evaluate, corpus, tmp_path):
    summaries = [example.summary for example in Corpus(corpus).examples("valid")]
    perfect = write_lines(tmp_path / "perfect.txt", summaries)
    report = evaluate(corpus, "--predictions", perfect, "--limit", "7")
    assert list(report["scores"]) == ["name template", "nearest neighbour", str(perfect)]
    assert (report["rows"], values(report, perfect)["BLEU-CN"]) == (7, pytest.approx(100))


def test_saved_rows_score_as_the_model_did(evaluate, corpus, tmp_path):
    saved = tmp_path / "rows.jsonl"
    expected = values(evaluate(corpus, "--save", saved), "model")
    ours = write_lines(tmp_path / "ours.txt", (r["written"]["model"] for r in saved_rows(saved)))
    assert values(evaluate(corpus, "--predictions", ours), ours) == pytest.approx(expected)
    alone = evaluate("--references", saved, "--predictions", ours, "--tokenize")
    assert values(alone, ours) == pytest.approx(expected)


def test_files_are_split_on_spaces_unless_tokenized(evaluate, tmp_path):
    ours = write_lines(tmp_path / "ours.txt", ["Stops."])
    files = "--predictions", ours, "--references", write_lines(tmp_path / "r.txt", ["stops ."])
    assert values(evaluate(*files), ours)["F1"] == 0
    assert values(evaluate(*files, "--tokenize"), ours)["F1"] == 100


def test_tags_are_scored_by_kind(evaluate, corpus, tmp_path):
    report = evaluate(corpus, "--tags", "--save", tmp_path / "rows")
    counts = {kind: part["rows"] for kind, part in report["by_tag"].items()}
    assert counts == {"@param": 12, "@return": 12, "@throws": 12}
    assert values(report["by_tag"]["@param"], "the <name>")["BLEU-CN"] == pytest.approx(100)
    assert values(report["by_tag"]["@return"], "model")["F1"] > 0
    assert saved_rows(tmp_path / "rows")[0]["reference"] == "the current width"


def test_a_hidden_name_reaches_no_system(corpus, summarizer):
    example = Corpus(corpus).examples("valid")[0]

    def written(name, hide_names):
        named = replace(example, code=f"void {name}() {{ count++; }}")
        return predict([named], {"model": summarizer}, hide_names=hide_names).systems

    assert written("closeSocket", True) == written("paintBorder", True)
    assert written("closeSocket", False)["model"] != written("paintBorder", False)["model"]


def test_hiding_names_skips_constructors(evaluate, corpus):
    assert evaluate(corpus, "--hide-names", "--limit", "2")["hide_names"]
    constructor = replace(Corpus(corpus).examples("valid")[0], code="Box() {}")
    predictions = predict([constructor], {}, hide_names=True)
    assert (predictions.rows, predictions.skipped) == ([], {"a constructor": 1})


def test_code_that_does_not_parse_keeps_its_row(corpus, summarizer):
    broken = replace(Corpus(corpus).examples("valid")[0], code="} not Java")
    predictions = predict([broken], {"model": summarizer})
    assert (predictions.systems["model"], predictions.unparsed) == ([""], 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("CORPUS --predictions p.txt", "p.txt has 1 rows, but the valid split of CORPUS has 24"),
        ("CORPUS --predictions absent.txt", "absent.txt"),
        ("CORPUS --predictions p.txt --hide-names", "--hide-names does not go with --predictions"),
        ("CORPUS --predictions p.txt --save p.txt", "would overwrite"),
        ("--references p.txt", "--references needs --predictions"),
        ("--references p.txt --predictions p.txt --model m", "--model does not go with"),
    ],
)
def test_bad_arguments_are_named(corpus, tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_lines(tmp_path / "p.txt", ["one"])
    assert main(["eval", *(word.replace("CORPUS", str(corpus)) for word in arguments.split())]) == 2
    assert message.replace("CORPUS", str(corpus)) in capsys.readouterr().err
    assert (tmp_path / "p.txt").read_text() == "one\n"


def test_the_onnx_back_end_needs_neither_torch_nor_the_network(corpus):
    script = """
import sys
from hnet_train.cli import main
events = set()
sys.addaudithook(lambda event, _: events.add(event))
assert main(sys.argv[1:]) == 0
assert "torch" not in sys.modules
assert not events & {"socket.connect", "socket.getaddrinfo"}
"""
    command = [sys.executable, "-c", script, "eval", str(corpus), "--limit", "2"]
    assert subprocess.check_output(command, text=True).startswith("2 valid methods")
