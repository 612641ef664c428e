import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.errors import HierarchyNetError
from hnet_train.scoring.files import read_predictions, read_references

sentences = st.text("abé“ .", max_size=8).map(str.strip)


def read(folder, predictions, references, suffix=".txt"):
    paths = folder / f"predictions{suffix}", folder / "references.txt"
    for path, content in zip(paths, (predictions, references), strict=True):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_predictions(paths[0], read_references(paths[1]))


@given(
    st.lists(sentences, min_size=1, max_size=5),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(0, 3),
    st.booleans(),
)
def test_a_file_reads_the_same_however_it_is_saved(
    tmp_path_factory, texts, encoding, ending, final_endings, numbered
):
    texts = ["first", *texts]
    lines = [f"{number}\t{text}" for number, text in enumerate(texts)] if numbered else texts
    content = ending.join(lines) + ending * max(final_endings, not lines[-1])
    folder = tmp_path_factory.mktemp("files")
    assert read(folder, content.encode(encoding), "a\n" * len(texts) + "\n") == texts


def test_only_a_line_ending_ends_a_row(tmp_path):
    row = "a\fb\u2028c\x85d\re"
    assert read(tmp_path, f"{row}\nf\n", "a\nb\n") == [row, "f"]


def test_numbers_alone_are_sentences(tmp_path):
    assert read(tmp_path, "1\n2\n", "a\nb\n") == ["1", "2"]


def test_rows_are_matched_by_id(tmp_path):
    assert read(tmp_path, "7\tseven\n0\tzero\n", "0\ta\n7\tb\n") == ["zero", "seven"]


def test_json_lines_hold_text_or_tokens(tmp_path):
    rows = "\n\n".join(json.dumps({"prediction": each}) for each in ("a\nb", ["c", "."]))
    assert read(tmp_path, rows, "a\nb\n", ".jsonl") == ["a\nb", "c ."]


@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        ("a\n", "a\nb\n", r"predictions.txt has 1 rows, but .*references.txt has 2$"),
        ("a\nb\nc\n\n", "a\nb\n", r"predictions.txt has 3 rows, but .*references.txt has 2$"),
        ("", "a\n", "predictions.txt has 0 rows"),
        ("a\n", "\n\n", "references.txt has no references"),
        ("1\ta\n2\tb\n", "0\ta\n1\tb\n", r"references.txt has the id 0, but .*predictions.txt"),
        ("1\ta\n1\tb\n", "0\ta\n1\tb\n", "predictions.txt has the id 1 more than once"),
        ("0\ta\nb\n2\tc\n", "a\nb\nc\n", "predictions.txt:2: no id"),
        ("a\n".encode("utf-16-le"), "a\n", "predictions.txt is not text"),
    ],
)
def test_a_bad_file_is_named(tmp_path, predictions, references, message):
    with pytest.raises(HierarchyNetError, match=message):
        read(tmp_path, predictions, references)


@pytest.mark.parametrize(
    "row", ["{", "[]", '{"text": "a"}', '{"prediction": [1]}', '{"prediction": null}']
)
def test_a_bad_json_row_is_named(tmp_path, row):
    with pytest.raises(HierarchyNetError, match=r"predictions.jsonl:2: "):
        read(tmp_path, f'{{"prediction": "a"}}\n{row}\n', "a\nb\n", ".jsonl")
