"""Labels candidate summaries, and fits `calibration.choice` for bundle.json.

`sheet` writes FOLDER/sheet.txt. Label it by ../reading/rubric.md into FOLDER/labels.txt, and `add`
those labels to ours. CLONES is a folder with a clone of each repository, under its own name.
"""

import json
import subprocess
from argparse import ArgumentParser
from pathlib import Path
from random import Random

from hierarchynet.bundle.calibration import Traits
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse, text_of
from hierarchynet.writing.summarizer import Summarizer
from hierarchynet.writing.writer import Writer
from tools.choice.fitting import comparison, fit
from tools.choice.labels import WORTH, Place, digest, read_labels, write_labels

_SHORTEST_BODY = 55
_SHARE_OF_A_FILE = 0.04


def git(clones, repository, *command):
    return subprocess.check_output(["git", "-C", clones / repository.split("/")[1], *command])


def members_in(clones, repository, commit, path):
    source = git(clones, repository, "show", f"{commit}:{path}")
    return {member.name_node.start_point.row + 1: member for member in members(parse(source))}


def weighed(summarizer, member):
    writer = Writer(summarizer.profile, summarizer.backend, summarizer.least_confidence)
    return writer.write(summarizer.read(member), (), None).weighed


def drawn(clones, repositories, rng):
    """Yields methods with a real body that override nothing, from each repository in turn."""
    files = {}
    for repository in repositories:
        commit = git(clones, repository, "rev-parse", "HEAD").decode().strip()
        paths = git(clones, repository, "ls-tree", "-r", "--name-only", commit).decode().split("\n")
        files[repository, commit] = [p for p in paths if p.endswith(".java") and "test" not in p]
    while True:
        for (repository, commit), paths in files.items():
            path = rng.choice(paths)
            found = [
                (Place(repository, commit, path, line), member)
                for line, member in members_in(clones, repository, commit, path).items()
                if sum(len(text_of(part)) for part in member.body) >= _SHORTEST_BODY
                and not member.is_constructor
                and "@Override" not in member.modifiers
            ]
            yield from (each for each in found if rng.random() < _SHARE_OF_A_FILE)


def sheet(arguments):
    rng, summarizer, key, lines = Random(arguments.seed), Summarizer.load(arguments.model), [], []
    methods = drawn(arguments.clones, arguments.repositories, rng)
    for number, (place, member) in zip(range(arguments.count), methods, strict=False):
        texts = [candidate.text for candidate, _ in weighed(summarizer, member)]
        rng.shuffle(texts)
        key.append((place, list(map(digest, texts))))
        lines += f"## {number} in {member.owner}", " ".join(text_of(member.first_node).split())
        lines += (f" {index}. {text}" for index, text in enumerate(texts, 1))
    arguments.folder.mkdir(parents=True)
    (arguments.folder / "sheet.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (arguments.folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def add(arguments):
    labels, key = read_labels(), json.loads((arguments.folder / "key.json").read_bytes())
    for row in (arguments.folder / "labels.txt").read_text(encoding="utf-8").splitlines():
        number, letters = row.split()
        place, digests = key[int(number)]
        if len(letters) != len(digests) or not set(letters) <= set(WORTH):
            raise SystemExit(
                f"method {number} needs {len(digests)} of the letters {''.join(WORTH)}"
            )
        labels.setdefault(Place(*place), {}).update(zip(digests, letters, strict=True))
    write_labels(labels)


def fit_labels(arguments):
    summarizer, methods = Summarizer.load(arguments.model), []
    for place, letters in read_labels().items():
        member = members_in(arguments.clones, *place[:3])[place.line]
        found = ((traits, digest(each.text)) for each, traits in weighed(summarizer, member))
        if labelled := [(traits, letters[text]) for traits, text in found if text in letters]:
            methods.append(labelled)
    weights = dict(zip(Traits._fields, fit(methods).round(2).tolist(), strict=True))
    print(*comparison(methods), json.dumps(weights, indent=1), sep="\n")


def main(command_line=None):
    parser = ArgumentParser(prog="python -m tools.choice", description=__doc__)
    commands = parser.add_subparsers(required=True)
    writing, adding, fitting = map(commands.add_parser, ("sheet", "add", "fit"))
    for command, run in ((writing, sheet), (adding, add), (fitting, fit_labels)):
        command.set_defaults(run=run)
    for command in (writing, fitting):
        command.add_argument("clones", type=Path)
        command.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    for command in (writing, adding):
        command.add_argument("folder", type=Path)
    writing.add_argument("repositories", nargs="+", metavar="OWNER/NAME")
    writing.add_argument("--count", type=int, default=100)
    writing.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(command_line)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
