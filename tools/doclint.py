"""Strips a copy of a project's doc comments, runs `hnet doc --write --all`, and lets javac judge.

Usage: python -m tools.doclint FOLDER [--classpath PATH] [--keep DIR] [hnet doc's flags]
The files must be UTF-8. The exit status is 1 if a check fails.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tree_sitter import Query

from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import LANGUAGE, find_all, parse
from tools.paths import installed

COMMENTS = Query(LANGUAGE, "[(block_comment) (line_comment)] @comment")
DIAGNOSTIC = re.compile(r"^(.+\.java):(\d+): (?:warning|error): (?!\[)(.*)$", re.MULTILINE)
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


def complaints(files, classpath, classes):
    """All that javac says, but for missing comments on what is no method or constructor."""
    limits = ["-Xmaxwarns", "1000000", "-Xmaxerrs", "1000000"]
    options = ["-encoding", "UTF-8", "-proc:none", "-Xlint:none", "-cp", classpath, "-d", classes]
    command = ["javac", "-J-Duser.language=en", "-Xdoclint:all", *limits, *options, *files]
    result = subprocess.run(command, capture_output=True, text=True)
    member_lines = {
        (str(path), str(member.name_node.start_point.row + 1))
        for path, source in files.items()
        for member in members(parse(source))
    }
    found = [
        match[0]
        for match in DIAGNOSTIC.finditer(result.stderr)
        if match[3] != NO_DEFAULT_COMMENT
        and (match[3] != "no comment" or match.group(1, 2) in member_lines)
    ]
    return found or ([result.stderr] if result.returncode else [])


def check(project, copy, classes, classpath="", flags=()):
    """Returns the faults."""
    for path, source in contents(project).items():
        target = copy / path.relative_to(project)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(stripped(source))
    command = [installed("hnet"), "doc", "--all", *flags, copy]
    faults = ["hnet doc failed"] * bool(subprocess.run([*command, "--write"]).returncode)
    written = contents(copy)
    if subprocess.run([*command, "--write", "--update"]).returncode or contents(copy) != written:
        faults.append("a second run, with --update, failed or changed a file")
    if subprocess.run([*command, "--check"]).returncode:
        faults.append("--check still finds problems")
    if not (original := tokens(project)) or tokens(copy) != original:
        faults.append("the code's tokens changed, or there are none")
    faults += complaints(written, classpath, classes)
    print(f"{len(written)} files, {len(original)} tokens, {len(faults)} faults")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0], allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--classpath", default="")
    parser.add_argument("--keep", type=Path, help="a new folder for the documented copy")
    arguments, flags = parser.parse_known_args()
    if arguments.keep and arguments.keep.exists():
        parser.error(f"{arguments.keep} exists")
    with tempfile.TemporaryDirectory() as scratch:
        copy, classes = arguments.keep or Path(scratch, "copy"), Path(scratch, "classes")
        faults = check(arguments.folder, copy, classes, arguments.classpath, flags)
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
