from tools.doclint import check, complaints, contents, tokens
from tools.paths import EXAMPLE


def test_the_example_passes(tmp_path):
    assert check(EXAMPLE.parent, tmp_path / "copy", tmp_path / "classes") == []


def test_the_judge_sees_all_but_implicit_constructors(tmp_path):
    (tmp_path / "A.java").write_text(
        "public class A {\n  public int field;\n  /** Runs. */\n  public void run(int a) {}\n"
        "  void stop() {}\n}"
    )
    found = complaints(contents(tmp_path), "", tmp_path / "classes", "private")
    assert [fault.partition("A.java:")[2] for fault in found] == [
        "1: warning: no comment",
        "2: warning: no comment",
        "4: warning: no @param for a",
        "5: warning: no comment",
    ]
    assert b" ".join(tokens(tmp_path)).endswith(
        b"; public void run ( int a ) { } void stop ( ) { } }"
    )
