import re
from argparse import ArgumentTypeError
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hierarchynet.text.charsets import to_bytes, to_text
from hnet_server.cli.charsets import codec_name
from tests.repositories import repository

SOURCE = """class A {{
    // {text}
    String label = "{text}.";

    public String get{name}(int {name}Count) {{
        return "{text}." + {name}Count;
    }}

    /**
     * {text}
     *
     * @param b {text}
     * @param a {text}
     */
    public void swap(int a, int b) {{}}
}}
"""
LEGACY = {
    "latin-1": ("Größe", "café × ÿ"),  # noqa: RUF001
    "cp1252": ("Œuvre", "“€ 5”…"),
    "koi8-r": ("Размер", "размер файла"),
    "shift_jis": ("名前アイ", "日本語のテスト"),
    "gbk": ("数量", "文件的大小"),
    "euc-kr": ("크기", "파일 크기"),
}
COMMENT = re.compile(r"(?s)/\*\*.*?\*/\s*")


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("encoding", LEGACY)
def test_a_legacy_file_keeps_its_bytes_and_gets_text_in_its_encoding(hnet, encoding, is_named):
    name, text = LEGACY[encoding]
    source, path = SOURCE.format(name=name, text=text), Path("A.java")
    path.write_bytes(source.encode(encoding))
    command = ["doc", path, "--write", "--update", *["--encoding", encoding] * is_named]
    assert hnet(*command)[0] == 0
    written = path.read_bytes().decode(encoding)
    assert COMMENT.sub("", written) == COMMENT.sub("", source)
    assert f"@param {name}Count " in written
    assert f"@param a {text}\n     * @param b {text}\n" in written
    assert set(written.lower()) - set(source.lower()) <= set(map(chr, range(128)))
    assert hnet(*command) == (0, "", "0 comment(s) written in 0 file(s)\n")


@pytest.mark.parametrize(
    ("code", "encoding", "java_name", "cause"),
    [
        ('String s = "表";', "shift_jis", "SJIS", "line 2 is not UTF-8 and does not parse"),
        ("int データ;", "shift_jis", "MS932", "line 2 is not UTF-8 and does not parse"),
        ("// 日本", "iso2022_jp", "ISO2022JP", "it has the escapes of ISO 2022"),
        ("// é", "utf-16", "UTF-16", "it is binary, or UTF-16"),
        ("// é", "utf-16-be", "UTF-16", "it is binary, or UTF-16"),
    ],
)
def test_an_unsafe_file_is_named_until_its_encoding_is(hnet, code, encoding, java_name, cause):
    source, path = f"class A {{\n{code}\npublic void run() {{}}\n}}", Path("A.java")
    path.write_bytes(source.encode(encoding))
    status, _, errors = hnet("doc", path, "--write")
    assert (status, path.read_bytes()) == (1, source.encode(encoding))
    assert f"A.java: {cause}" in errors
    assert hnet("doc", path, "--write", "--encoding", java_name)[0] == 0
    assert COMMENT.subn("", path.read_bytes().decode(encoding)) == (source, 1)


@pytest.mark.parametrize(
    ("start", "flags"),
    [
        (b"\xef\xbb\xbf", []),
        (b"\xef\xbb\xbf", ["--encoding", "UTF8"]),
        (b"\xef\xbb\xbf/* caf\xe9 */\n", []),
        (b"/* \xfb\xfc */\n", ["--encoding", "MS932"]),  # Python would save it as EE E0
    ],
)
def test_marks_and_second_spellings_stay(hnet, start, flags):
    (path := Path("A.java")).write_bytes(start + b"public void main() {}\n")
    assert hnet("doc", path, "--write", "--all", *flags)[0] == 0
    assert path.read_bytes().startswith(start + b"/**\n")


def test_a_file_that_is_not_in_the_named_encoding_is_left(hnet):
    Path("A.java").write_bytes(b"class A {\r// caf\xe9\r}")
    status, _, errors = hnet("doc", "A.java", "--encoding", "UTF8")
    assert (status, errors.splitlines()[0]) == (1, "hnet: A.java: line 2 is not valid utf-8")


def test_javas_names_are_known():
    names = "Cp1252 ISO8859_1 MS932 windows-31j UTF8 x-windows-949 MS874 x-MacRoman IBM037 EUC_JP"
    codecs = "cp1252 iso8859-1 cp932 cp932 utf-8 cp949 cp874 mac-roman cp037 euc_jp"
    assert list(map(codec_name, names.split())) == codecs.split()
    for name in ("klingon", "base64", ""):
        with pytest.raises(ArgumentTypeError):
            codec_name(name)


@given(st.sampled_from([b"", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes_read_as_letters_and_come_back(mark, content):
    text = to_text(mark + content, None)
    assert to_bytes(text, None) == mark + content
    assert all(c.isascii() or c.isidentifier() for c in text.removeprefix("\ufeff"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.text("表ソー本アイ名　", min_size=1, max_size=2), min_size=4, max_size=4))
def test_second_bytes_that_look_like_code_never_cause_damage(hnet, words):
    comment, first, second, name = words
    source = (
        f'class A {{ // {comment}\nString a = "{first}";\npublic String get(int a{name.strip()}) {{'
        f' return "{second}" + a; }}\nString b = "void c() {{}}";\n}}'
    )
    (path := Path("A.java")).write_bytes(source.encode("shift_jis"))
    status, _, _ = hnet("doc", path, "--write", "--all")
    written = path.read_bytes().decode("shift_jis")
    assert COMMENT.subn("", written) == (source, 0 if status else 4)
    assert status or f"@param a{name.strip()} " in written
    assert {c for c in written if not c.isascii()} <= set(source)


@pytest.mark.parametrize(
    ("encoding", "before", "name", "after"),
    [
        ("latin-1", "größe die Zahl", "grüße", "grüße die Zahl"),
        ("latin-1", "café le nom", "caféNoir", "caféNoir le nom"),
        ("latin-1", "größe die Zahl", "size", "size die Zahl"),
        ("latin-1", "name\xa0le nom", "title", "title\xa0le nom"),
        ("gbk", "name\uff1a文件的名字", "name", "name\uff1a文件的名字"),
        ("gbk", "name文件 名字", "title", "title文件 名字"),
    ],
)
def test_an_update_in_an_unknown_encoding_keeps_the_text(hnet, encoding, before, name, after):
    old, new = (
        f"class A {{\n/** S.\n * @param {tag}\n */\npublic void f(int {name}) {{}}\n}}"
        for tag in (before, after)
    )
    old_name = re.match(r"name|\w+", before)[0]
    (path := Path("A.java")).write_bytes(old.replace(f"{name})", f"{old_name})").encode(encoding))
    repository(Path(), {})
    path.write_bytes(old.encode(encoding))
    assert hnet("doc", path, "--write", "--update")[0] == 0
    assert path.read_bytes().decode(encoding) == new
