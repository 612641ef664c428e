"""Corpora and checkpoints that are cut short, foreign or from a newer release."""

import json
import lzma
import pickle
import shutil
from pathlib import Path

import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save

from hnet_train.cli import main
from hnet_train.run import LATEST
from tools.paths import ROOT

CORPUS, CHECKPOINT = ROOT / "tests/stored/corpus-1", ROOT / "tests/stored/checkpoint-1" / LATEST


def shard(*rows):
    return lambda _: lzma.compress("".join(json.dumps(row) + "\n" for row in rows).encode())


def halved(content):
    return content[: len(content) // 2]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("corpus.json", halved, "its corpus.json is damaged or another program's"),
        ("corpus.json", lambda _: b"[1]", "its corpus.json is damaged or another program's"),
        ("corpus.json", lambda _: b'{"format_version": 99}', "by a newer release"),
        ("0001.jsonl.xz", halved, "0001.jsonl.xz is cut short or damaged"),
        ("0001.jsonl.xz", lambda _: b"", "0001.jsonl.xz is cut short or damaged"),
        ("0001.jsonl.xz", shard([1]), "0001.jsonl.xz is cut short or damaged"),
        ("0001.jsonl.xz", shard(), "0001.jsonl.xz has 0 methods, but corpus.json gives it 48"),
    ],
)
def test_a_bad_corpus_is_named(tmp_path, capsys, name, change, message):
    file = shutil.copytree(CORPUS, tmp_path / "corpus") / name
    file.write_bytes(change(file.read_bytes()))
    assert main(["fit", str(file.parent), "--out", str(tmp_path / "run"), "--preset", "tiny"]) == 2
    assert message in capsys.readouterr().err


def checkpoint(tensors=(), **metadata):
    with safe_open(CHECKPOINT, "pt") as file:
        return save(load_file(CHECKPOINT) | dict(tensors), file.metadata() | metadata)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: halved(checkpoint()), "is cut short, damaged or no checkpoint"),
        (lambda: pickle.dumps(Trap()), "is cut short, damaged or no checkpoint"),
        (lambda: checkpoint({"output.bias": torch.zeros(1)}), "is cut short, damaged"),
        (lambda: checkpoint(vocabulary='{"tokenizers": [{}]}'), "is cut short, damaged"),
        (lambda: save({"weight": torch.zeros(1)}), "holds weights, but is no checkpoint"),
        (lambda: checkpoint(run='{"format_version": 99}'), "is from a newer release"),
    ],
)
def test_a_bad_checkpoint_is_named_kept_and_never_run(
    tmp_path, monkeypatch, capsys, content, message
):
    monkeypatch.chdir(tmp_path)
    Path(LATEST).write_bytes(held := content())
    for command in (["export", ".", "--out", "bundle"], ["fit", str(CORPUS), "--out", "."]):
        assert main(command) == 2
        assert f"{LATEST} {message}" in capsys.readouterr().err
    assert Path(LATEST).read_bytes() == held
    assert not Path("sprung").exists()
