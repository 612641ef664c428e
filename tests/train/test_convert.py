import gzip
import json
from pathlib import Path

import pytest

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import parse_member
from hnet_train.cli import main
from hnet_train.corpus.store import SPLITS, Corpus
from tests.support import SHARED, needs_shared

CODE = "int size ( ) { return count ; }"


def json_lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def row(summary="Counts them.", code=CODE):
    return {"code": code, "summary": summary}


@pytest.fixture
def convert(tmp_path, monkeypatch):
    """Writes the files, converts them, and gives each split's examples, or None on an error."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        before = set(Path().iterdir())
        if main(["convert", *arguments.split(), "--out", "out"]):
            assert set(Path().iterdir()) == before
            return None
        return {split: Corpus(Path("out")).examples(split) for split in SPLITS}

    return run


def summaries(splits):
    return {split: [each.summary for each in rows] for split, rows in splits.items() if rows}


@pytest.mark.parametrize(
    ("name", "files_of"),
    [
        (
            "tl-codesum",
            lambda s: {f"{s}/{s}.token.code": f"7\t{CODE}\n", f"{s}/{s}.token.nl": f"7\t{s} .\n"},
        ),
        ("tl-codesum", lambda s: {f"{s}.json": json_lines({"code": CODE, "comment": f"{s} ."})}),
        ("deepcom", lambda s: {f"{s}.json": json_lines({"code": CODE, "nl": f"{s} ."})}),
        ("deepcom", lambda s: {f"{s}.token.code": CODE, f"{s}.token.nl": f"{s} ."}),
        (
            "deepcom",
            lambda s: {
                f"{s}.source": CODE,
                f"{s}.token.code": "other",
                f"{s}_ast.json": "[]",
                f"{s}.token.nl": f"{s} .",
            },
        ),
        (
            "codesearchnet",
            lambda s: {
                f"java/final/jsonl/{s}/java_{s}_0.jsonl.gz": gzip.compress(
                    json_lines({"code": CODE, "docstring_tokens": [s, "."]}).encode()
                )
            },
        ),
        ("jsonl", lambda s: {f"our_{s}_rows.jsonl": json_lines(row(f"{s} ."))}),
    ],
)
def test_each_layout_keeps_its_splits(convert, name, files_of):
    files = {f"in/{path}": text for split in SPLITS for path, text in files_of(split).items()}
    splits = convert(f"{name} in", files)
    assert summaries(splits) == {split: [f"{split} ."] for split in SPLITS}
    assert {each.code for rows in splits.values() for each in rows} == {CODE}


def test_rows_can_be_one_array_under_any_case_of_name(convert):
    text = "\n" + json.dumps([row("One."), row("Two.")], indent=2)
    splits = convert("jsonl in", {"in/TRAIN.JSON": text.encode("utf-8-sig")})
    assert summaries(splits) == {"train": ["One.", "Two."]}


def test_code_past_the_limits_is_a_skipped_row(convert, capsys):
    rows = json_lines(row(), row(code="int f() { return " + "(" * 600 + "1" + ")" * 600 + "; }"))
    assert len(convert("jsonl a.jsonl", {"a.jsonl": rows})["train"]) == 1
    assert "1  train rows skipped: not a Java method" in capsys.readouterr().out


def test_copies_and_the_order_of_parts_are_kept(convert):
    files = {f"in/test_{part}.jsonl": json_lines(row(f"part {part}")) * 2 for part in (2, 10)}
    assert summaries(convert("jsonl in", files)) == {"test": ["part 2"] * 2 + ["part 10"] * 2}


def test_flags_name_the_split_and_the_keys(convert):
    files = {name: json_lines({"a": CODE, "b": name}) for name in ("x.jsonl", "test.jsonl")}
    splits = convert("jsonl x.jsonl --valid test.jsonl --code-key a --summary-key b", files)
    assert summaries(splits) == {"train": ["x.jsonl"], "valid": ["test.jsonl"]}


def test_a_row_gives_its_path_and_owner_and_no_comment(convert):
    given = {"repo": "a/b", "path": "C.java", "func_name": "C.Inner.size", "language": "java"}
    given |= {"code": f"\t/** Hint. */\n// hint\n{CODE}\n", "docstring_tokens": ["Counts"]}
    (example,) = convert("codexglue test.jsonl", {"test.jsonl": json_lines(given)})["test"]
    assert (example.path, example.owner, example.code) == ("a/b/C.java", "Inner", CODE)
    assert example.other_notes == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
        lambda text: gzip.compress(text.encode("utf-8-sig")),
    ],
)
@pytest.mark.parametrize("name", ["jsonl", "tl-codesum", "deepcom"])
def test_files_read_alike_however_they_were_saved(convert, name, saved):
    key = "1\t" * (name == "tl-codesum")
    files = {
        "in/test.jsonl": json_lines(row("a\xa0…\fcafé"), row("b")),
        "in/test.token.code": f"{key}{CODE}\n" * 2,
        "in/test.token.nl": f"{key}a\xa0…\fcafé\n{key}b\n",
    }
    splits = convert(f"{name} in", {path: saved(text) for path, text in files.items()})
    assert summaries(splits) == {"test": ["a … café", "b"]}


@pytest.mark.parametrize(
    ("flag", "text", "wanted"),
    [
        ("", "Stops it.  Then\nwaits.", "Stops it. Then waits."),
        ("", "/**\n * Stops {@code it}. Then waits.\n * @return x\n */\n", "Stops `it`."),
        ("--first-sentence", "Stops <b>it</b>. Then waits.", "Stops it."),
        ("--first-sentence", "stops , e . g . at 1 . 5 . waits .", "stops , e . g . at 1 . 5 ."),
    ],
)
def test_summaries_are_cut_only_on_request_or_from_a_whole_comment(convert, flag, text, wanted):
    splits = convert(f"jsonl a.jsonl {flag}", {"a.jsonl": json_lines(row(text))})
    assert summaries(splits) == {"train": [wanted]}


def test_skipped_rows_are_counted_and_held_out_code_is_never_dropped(convert, capsys):
    rows = [row(), row(None), row(" "), row(code="int x;"), row(code="void f() { int }")]
    text = json_lines(*rows) + json.dumps(row("half \ud83d", 'void f() { g("\ud83d"); }'))
    splits = convert("jsonl in", {"in/train.jsonl": text, "in/test.jsonl": text})
    assert (len(splits["train"]), len(splits["test"])) == (3, 4)
    printed = capsys.readouterr().out
    assert "2  test rows skipped: no summary (first at in/test.jsonl:2)" in printed
    assert "1  test rows kept, though not a Java method (first at in/test.jsonl:4)" in printed
    assert "1  train rows skipped: not a Java method (first at in/train.jsonl:4)" in printed
    assert "1  train rows kept, with syntax errors (first at in/train.jsonl:5)" in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json_lines(row()) + "\n{oops", "train.jsonl:3: not one JSON object"),
        ('{"a":' * 100_000, "train.jsonl:1: not one JSON object"),
        ("1", "train.jsonl:1: expected a JSON object"),
        ("[1]", "train.jsonl, row 1: expected a JSON object"),
        (json.dumps([row(), row()])[:-9], "train.jsonl, row 2: not JSON in UTF-8"),
        ("[" * 100_000, "train.jsonl nests deeper than the limit of 500"),
        ('{"code": "", "nl": ""}', "train.jsonl:1: no 'summary' among the keys ['code', 'nl']"),
        (json_lines(row(3)), "train.jsonl:1: 'summary' must be a string"),
        (json_lines(row() | {"language": "go"}), "train.jsonl:1: the language is 'go'"),
        (gzip.compress(json_lines(row()).encode())[:-9], "train.jsonl: Compressed file ended"),
        (json_lines(row()).encode("utf-16"), "train.jsonl is in UTF-16"),
        ("version https://git-lfs.github.com/spec/v1\n", "train.jsonl is a Git LFS pointer"),
    ],
    ids=range(12),
)
def test_a_bad_row_is_named_and_leaves_no_corpus(convert, capsys, content, message):
    files = {"in/test.jsonl": json_lines(row()), "in/train.jsonl": content}
    assert convert("jsonl in", files) is None
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "files", "message"),
    [
        ("jsonl", {}, "name at least one"),
        ("jsonl nowhere", {}, "nowhere is missing"),
        ("jsonl a.jsonl", {"a.jsonl": ""}, "no row can be used"),
        ("jsonl a.jsonl --test a.jsonl", {"a.jsonl": ""}, "a.jsonl would be read twice"),
        ("codexglue java.zip", {"java.zip": "PK"}, "must be unpacked"),
        ("codexglue .", {"a.jsonl": ""}, "no file named for a split"),
        ("codexglue .", {"go/test.jsonl": "", "java/test.jsonl": ""}, "go and java hold the same"),
        ("deepcom .", {"test.token.code": CODE}, "needs test.token.nl"),
        (
            "deepcom .",
            {"test.source": "a\nb", "test.token.nl": "a"},
            "test.source:2: test.token.nl",
        ),
        (
            "tl-codesum .",
            {"test.token.code": "1\ta", "test.token.nl": "2\ta"},
            "the id is 1, but 2",
        ),
        ("tl-codesum .", {"test.token.code": "", "test.token.nl": "2\ta"}, "nl:1: test.token.code"),
        ("tl-codesum .", {"test.token.code": CODE, "test.token.nl": ""}, "code:1: expected a num"),
        ("deepcom .", {"test.source": "1\ta", "test.token.nl": "1\ta"}, "in the tl-codesum format"),
        ("funcom .", {}, "must hold one functions.json"),
        ("funcom .", {"functions.json": "{}"}, "needs fid_pid.json or fid_pid"),
    ],
)
def test_bad_paths_and_mismatched_files_are_named(convert, capsys, arguments, files, message):
    assert convert(arguments, files) is None
    assert message in capsys.readouterr().err


def funcom(count):
    keys = range(count)
    return {
        "in/x/functions.json": json.dumps(dict.fromkeys(keys, f"\t{CODE}\n")),
        "in/x/comments.json": json.dumps({k: f"\t/** Row {k}. More. */\n" for k in keys[::-1]}),
        "in/x/fid_pid.json": json.dumps({key: key % 40 for key in keys}),
    }


@pytest.mark.parametrize("projects_as_text", [False, True])
def test_funcom_is_joined_by_id_and_split_by_project(convert, projects_as_text):
    files = funcom(200)
    files["in/x/comments.json.gz"] = gzip.compress(
        files.pop("in/x/comments.json").encode("utf-8-sig")
    )
    if projects_as_text:
        projects = json.loads(files.pop("in/x/fid_pid.json"))
        files["in/x/fid_pid"] = "".join(f"{key}\t{value}\r\n" for key, value in projects.items())
    splits = convert("funcom in", files)
    assert [len(splits[split]) for split in SPLITS] == [10, 10, 180]
    projects = [{each.path.split("/")[0] for each in rows} for rows in splits.values()]
    assert sum(map(len, projects)) == 40
    assert all(each.summary == f"Row {each.path.split('/')[1]}." for each in splits["train"])


@pytest.mark.parametrize(
    ("cause", "limit", "method_of"),
    [
        ("196 tokens", 196, lambda n: ('void f() { g("a\\tb c");' + ";" * (n - 11) + "}", "Runs.")),
        ("256 sub-tokens", 256, lambda n: ("void f" + "Of" * (n - 6) + "() {}", "Runs.")),
        ("32 statements", 32, lambda n: ("void f() {" + "a++;" * (n - 1) + "}", "Runs.")),
        ("a summary of 32 words", 32, lambda n: (CODE, "Counts" + " it" * (n - 3) + " byName.")),
    ],
)
def test_funcom_50s_limits_drop_a_row_that_reaches_one(convert, capsys, cause, limit, method_of):
    codes, comments = zip(method_of(limit - 1), method_of(limit), strict=True)
    columns = {"functions": codes, "comments": comments, "fid_pid": (1, 1)}
    files = {f"in/{name}.json": json.dumps(dict(enumerate(each))) for name, each in columns.items()}
    assert [each.path for each in convert("funcom in --length-limits", files)["train"]] == ["1/0"]
    assert f"1  train rows skipped: {cause} or more" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("functions.json", '{"0": "a", "1": oops', "functions.json, after method 0: not JSON"),
        ("functions.json", b'{"0": "\xe9"}', "functions.json, at its start: not JSON in UTF-8"),
        ("comments.json", "[]", "comments.json is not one JSON object"),
        ("comments.json", '{"1": []}', "comments.json, method 1: expected a string"),
        ("fid_pid.json", '{"0": 1}', "fid_pid.json has no project for method 1"),
    ],
)
def test_a_bad_funcom_entry_is_named(convert, capsys, name, content, message):
    assert convert("funcom in", funcom(2) | {f"in/x/{name}": content}) is None
    assert message in capsys.readouterr().err


@needs_shared
@pytest.mark.parametrize(
    ("name", "path", "count"),
    [
        ("tl-codesum", "formats/tl-codesum.test.token.code", 300),
        ("deepcom", "formats/deepcom-style.test.json", 300),
        ("codexglue", "codexglue-java", 1000),
    ],
)
def test_every_published_row_gives_an_hcr(tmp_path, name, path, count):
    assert main(["convert", name, str(SHARED / "data" / path), "--out", str(tmp_path)]) == 0
    members = [parse_member(each.code) for each in Corpus(tmp_path).examples("test")]
    assert len(members) == count
    assert not any(member.first_node.has_error for member in members)
    assert all(len(build_hcr(member).vertices) > 1 for member in members)
