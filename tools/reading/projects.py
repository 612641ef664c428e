"""Reads what the product writes on whole projects, blind, among their authors' comments.

`sheet` copies the projects into FOLDER without their doc comments, and writes FOLDER/sheet-N.txt.
Label each by rubric.md into FOLDER/labels-N.txt, then run `score`.
"""

import json
import re
import subprocess
from argparse import ArgumentParser
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.project.files import java_names
from hierarchynet.project.inheritance import overrides
from hierarchynet.project.projects import Projects
from hierarchynet.syntax.comments import comment_text
from hierarchynet.syntax.members import Member
from hierarchynet.writing.describing import describe
from hierarchynet.writing.summarizer import Summarizer

_NO_PRODUCT_CODE = re.compile(r"(?i)(^|/)(\w*tests?|jmh|examples?|\w*-info\.java)(/|$)")
_DOC_COMMENT = re.compile(rb"(?ms)^[ \t]*/\*\*.*?\*/[ \t]*(?:\r?\n)?")
_LEAST_BODY = 55  # characters
_MOST_SHOWN = 6000
_PER_SHEET = 50
# The composer's last resorts, which are true of any code. `§` is the tag's own name.
_FILLER = re.compile(
    r"""(?x) (?: [Rr]eturns\ )? (?: the\ result (?:\ of\ `\w+`)?
        | an?\ (?:string|object|array|boolean) ) (?: \ for\ .* | ,.* | \. )?
    | [Rr]uns\ `\w+` (?:\ on\ .*)? \.? | the\ value (?:,.*)?
    | the\ (?:[\w\ ]+\ `§`|`\w+`) (?:,.*)? | the\ type\ `\w+` | the\ `[\w§]+`\ option
    | if\ an?\ (?!I/O|database)(?:[\w\ ]+\ )?error\ occurs
    | if\ an\ argument\ is\ invalid | if\ one\ of\ its\ checks\ fails"""
)


def is_wanted(declaration, kind):
    """Methods need a real body, and are neither constructors nor marked as overrides."""
    if not isinstance(declaration, Member):
        return kind == "others"
    is_own = not declaration.is_constructor and "@Override" not in declaration.modifiers
    body = b" ".join(word for part in declaration.body for word in part.text.split())
    return kind == "methods" and is_own and len(body) >= _LEAST_BODY


def copy_stripped(project, copy, comment_share, rng):
    """Returns the names of the files."""
    names = sorted(name for name in java_names(project) if not _NO_PRODUCT_CODE.search(name))
    for name in names:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        source = (project / name).read_bytes().decode(errors="replace").encode()
        kept = _DOC_COMMENT.sub(lambda found: found[0] * (rng.random() < comment_share), source)
        (copy / name).write_bytes(kept)
    (copy / "pom.xml").write_text("<project/>")
    return names


def drawn(project, copy, arguments, rng):
    """Yields undocumented declarations of the copy in random order, each with its original."""
    places, projects = [], Projects()
    for name in copy_stripped(project, copy, arguments.comment_share, rng):
        found = enumerate(ProjectDocument((copy / name).read_bytes()).declarations)
        places += [
            (name, i) for i, e in found if is_wanted(e, arguments.kind) and not e.comment_nodes
        ]
    for name, index in rng.sample(places, len(places)):
        document = ProjectDocument((copy / name).read_bytes(), 0, Origin(copy / name, projects))
        if not overrides(document, declaration := document.declarations[index]):
            original = ProjectDocument((project / name).read_bytes()).declarations[index]
            yield name, document, declaration, original


def sheet(arguments):
    rng, summarizer, key = Random(arguments.seed), Summarizer.load(arguments.model), []
    folder, sheets = arguments.folder.resolve(), defaultdict(list)
    sources = [(p, drawn(p, folder / p.name, arguments, rng)) for p in arguments.projects]
    for number in range(arguments.count):
        project, source = sources[number % len(sources)]
        name, document, declaration, original = next(source)
        written = describe(document, declaration, summarizer)
        lines = [("ours", "", written.summary), *(("ours", t.label, s) for t, s in written.tags)]
        if theirs := read_doc_comment(comment_text(original.comment_nodes) or "/** */").summary:
            lines.insert(rng.randrange(2), ("author", "", theirs))
        node, line = declaration.first_node, original.name_node.start_point.row + 1
        sheets[number // _PER_SHEET] += [
            f"## {number} in {declaration.owner}, {folder / project.name / name}"
            f":{node.start_point.row + 1}",
            node.text.decode()[:_MOST_SHOWN],
            *(f" {n}. {label} {text}" for n, (_, label, text) in enumerate(lines, 1)),
        ]
        key.append({"place": [project.name, _commit_of(project), name, line], "lines": lines})
    for number, text in sheets.items():
        (folder / f"sheet-{number}.txt").write_text("\n".join(text) + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def is_filler(tag, text):
    name = tag.partition(" ")[2]
    if name.endswith("ErrorException") or name == "value" or text.startswith("the new value of"):
        return False  # these say what the name or the body says
    return bool(_FILLER.fullmatch(text.replace(f"`{name}`", "`§`")))


def score(arguments):
    """The rows that `--labels` keeps hold no text of the projects."""
    key = json.loads((arguments.folder / "key.json").read_bytes())
    texts = (each.read_text() for each in arguments.folder.glob("labels-*.txt"))
    labels = dict(re.findall(r"(?m)^(\d+) ([FGNSB]+)", "\n".join(texts)))
    counts, rows = defaultdict(Counter), []
    for number, entry in enumerate(key):
        labelled = list(zip(entry["lines"], labels[str(number)], strict=True))
        for (writer, tag, _), letter in labelled:
            counts[f"{writer}: {'tags' if tag else 'summaries'}"][letter] += 1
            rows.append([*entry["place"], writer, tag.partition(" ")[0] or "summary", letter])
        ours = {letter for (writer, _, _), letter in labelled if writer == "ours"}
        counts["ours: whole comments"][min(ours, key="FGBSN".index)] += 1
    for name, count in sorted(counts.items()):
        shares = (f"{letter} {count[letter] / count.total():.1%}" for letter in "FGNSB")
        print(f"{name} ({count.total()}):", *shares)
    filled = sum(
        any(writer == "ours" and is_filler(tag, text) for writer, tag, text in entry["lines"])
        for entry in key
    )
    print(f"ours: comments with a filler line: {filled} ({filled / len(key):.1%})")
    if arguments.labels:
        arguments.labels.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def _commit_of(project):
    command = ["git", "-C", project, "rev-parse", "--short=12", "HEAD"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def main(command_line=None):
    parser = ArgumentParser(prog="python -m tools.reading.projects", description=__doc__)
    commands = parser.add_subparsers(required=True)
    writing, scoring = commands.add_parser("sheet"), commands.add_parser("score")
    writing.set_defaults(run=sheet)
    writing.add_argument("folder", type=Path)
    writing.add_argument("projects", type=Path, nargs="+", help="each gives as many")
    writing.add_argument("--kind", choices=("methods", "others"), default="methods")
    writing.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    writing.add_argument("--count", type=int, default=300)
    writing.add_argument("--seed", type=int, default=0)
    writing.add_argument("--comment-share", type=float, default=0.0)
    scoring.set_defaults(run=score)
    scoring.add_argument("folder", type=Path)
    scoring.add_argument("--labels", type=Path, metavar="FILE", help="keep the labels there")
    arguments = parser.parse_args(command_line)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
