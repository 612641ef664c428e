"""Strips a copy of a project's doc comments, runs `hnet doc --write`, and lets javac judge.

Usage: python -m tools.doclint FOLDER [--classpath PATH] [--checkstyle JAR] [--keep DIR] [FLAGS]
The flags go to `hnet doc`. With `--all`, doclint checks private code too. The files must be UTF-8.
The exit status is 1 if a check fails.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tree_sitter import Query

from hierarchynet.syntax.parsing import LANGUAGE, find_all, parse
from tools.paths import installed

COMMENTS = Query(LANGUAGE, "[(block_comment) (line_comment)] @comment")
DIAGNOSTIC = re.compile(r"^(.+\.java):(\d+): (?:warning|error): (?!\[)(.*)$", re.MULTILINE)
# JavadocVariable and JavadocPackage, like the rules named Missing, ask for more comments.
OF_A_COMMENT = re.compile(
    r"(?m)^.*\[(?!Missing|Javadoc(?:Variable|Package))\w*(?:Javadoc|[Aa]t[Cc]lause|BlockTag)\w*\]$"
)
NO_DEFAULT_COMMENT = "use of default constructor, which does not provide a comment"


def stripped(source):
    comments = sorted(find_all(COMMENTS, parse(source).root_node), key=lambda c: c.start_byte)
    parts, position = [], 0
    for comment in comments:
        if comment.text.startswith((b"/**", b"///")):
            parts.append(source[position : comment.start_byte])
            position = comment.end_byte
    return b" ".join([*parts, source[position:]])


def contents(folder):
    return {path: path.read_bytes() for path in sorted(folder.rglob("*.java"))}


def tokens(folder):
    packages = ("file", "parser", "util")
    exports = [f"--add-exports=jdk.compiler/com.sun.tools.javac.{p}=ALL-UNNAMED" for p in packages]
    scanner = Path(__file__).with_name("Tokens.java")
    return subprocess.check_output(["java", *exports, scanner, folder]).split(b"\0")[:-1]


def complaints(files, classpath, classes, access="protected"):
    """All that javac says, but for implicit constructors."""
    limits = ["-Xmaxwarns", "1000000", "-Xmaxerrs", "1000000"]
    options = ["-encoding", "UTF-8", "-proc:none", "-Xlint:none", "-cp", classpath, "-d", classes]
    command = ["javac", "-J-Duser.language=en", f"-Xdoclint:all/{access}", *limits, *options]
    result = subprocess.run([*command, *files], capture_output=True, text=True)
    found = [
        each[0] for each in DIAGNOSTIC.finditer(result.stderr) if each[3] != NO_DEFAULT_COMMENT
    ]
    return found or ([result.stderr] if result.returncode else [])


def style_complaints(folder, jar):
    """What Google's and Sun's rules say of the doc comments that are there."""
    found = []
    for rules in ("/google_checks.xml", "/sun_checks.xml"):
        command = ["java", "-Duser.language=en", "-jar", jar, "-c", rules, folder]
        result = subprocess.run(command, capture_output=True, text=True)
        if "Audit done" not in result.stdout:
            found.append(f"Checkstyle did not finish: {result.stderr[:300]}")
        found += OF_A_COMMENT.findall(result.stdout)
    return found


def check(project, copy, classes, classpath="", flags=(), checkstyle=None):
    """Returns the faults."""
    for path, source in contents(project).items():
        target = copy / path.relative_to(project)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(stripped(source))
    command = [installed("hnet"), "doc", *flags, copy]
    faults = ["hnet doc failed"] * bool(subprocess.run([*command, "--write"]).returncode)
    written = contents(copy)
    if subprocess.run([*command, "--write", "--update"]).returncode or contents(copy) != written:
        faults.append("a second run, with --update, failed or changed a file")
    if subprocess.run([*command, "--check"]).returncode:
        faults.append("--check still finds problems")
    if not (original := tokens(project)) or tokens(copy) != original:
        faults.append("the code's tokens changed, or there are none")
    faults += complaints(
        written, classpath, classes, "private" if "--all" in flags else "protected"
    )
    faults += style_complaints(copy, checkstyle) if checkstyle else []
    print(f"{len(written)} files, {len(original)} tokens, {len(faults)} faults")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0], allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--classpath", default="")
    parser.add_argument("--checkstyle", metavar="JAR")
    parser.add_argument("--keep", type=Path, help="a new folder for the documented copy")
    arguments, flags = parser.parse_known_args()
    if arguments.keep and arguments.keep.exists():
        parser.error(f"{arguments.keep} exists")
    with tempfile.TemporaryDirectory() as scratch:
        copy, classes = arguments.keep or Path(scratch, "copy"), Path(scratch, "classes")
        faults = check(
            arguments.folder, copy, classes, arguments.classpath, flags, arguments.checkstyle
        )
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
