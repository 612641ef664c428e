import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hnet_server.cli.search import java_files

FOLDERS = ["", "gen", "src", "src/gen", "src/gen/a b"]
FILES = [Path(folder, name) for folder in FOLDERS for name in ("A.java", "B.java")]
PATTERNS = st.tuples(
    st.sampled_from(["", "", "!"]),
    st.sampled_from(
        "gen,gen/,/gen,A.java,/A.java  ,*.java,src/gen,**/gen/B.java,**/src/**/gen/,gen/*,gen/**,"
        "*,**,*/,?,/,a b/,[A].java,# A.java,\\,".split(",")
    ),
).map("".join)
IGNORE_FILES = [".gitignore", "src/.gitignore", "src/gen/.gitignore", ".git/info/exclude"]


def repository(root, ignore_files):
    subprocess.run(["git", "init", "-q", root], check=True)
    for name, text in (dict.fromkeys(FILES, "") | ignore_files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def found(root, *names):
    paths = java_files([root / name for name in names], pytest.fail)
    return sorted(path.relative_to(root).as_posix() for path in paths)


@given(st.dictionaries(st.sampled_from(IGNORE_FILES), st.lists(PATTERNS, max_size=4)))
def test_the_search_finds_what_git_does(ignore_files):
    with tempfile.TemporaryDirectory() as folder:
        root = repository(Path(folder), {k: "\n".join(v) for k, v in ignore_files.items()})
        command = ["git", "-c", "core.excludesFile=", "ls-files", "-oz", "--exclude-standard"]
        listed = subprocess.check_output(command, cwd=root, text=True).split("\0")
        assert found(root, ".") == sorted(name for name in listed if name.endswith(".java"))


def test_parents_count_and_what_is_named_is_taken(tmp_path):
    root = repository(tmp_path, {".gitignore": "\ufeffgen/\r\n/src/B.java\r\n"})
    assert found(root, "src") == ["src/A.java"]
    assert found(root, "src/B.java", "src", "src/A.java") == ["src/A.java", "src/B.java"]
    assert found(root, "gen") == ["gen/A.java", "gen/B.java"]


def test_rules_stop_at_the_edge_of_a_repository(tmp_path):
    repository(tmp_path, {".gitignore": "*.java"})
    inner = repository(tmp_path / "inner", {})
    assert len(found(inner, ".")) == len(found(tmp_path, ".")) == len(FILES)
