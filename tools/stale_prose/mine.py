"""Finds commits that changed both a guard or special result, and the sentence about it.

    python -m tools.stale_prose.mine GIT_DIRECTORY > cases.jsonl

The rule knows nothing of how claims are read or proved. A member is a case if it kept its name and
parameters, its set of exits changed, and a sentence of its old comment was reworded or dropped in
a word that matters, and that sentence names the exception, the result or a parameter of such an
exit. A commit gives at most two cases, so that a sweeping change counts little.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.syntax.comments import comment_text
from hierarchynet.syntax.limits import OverLimitError
from hierarchynet.syntax.members import Member, members
from hierarchynet.syntax.parsing import ancestors, parse, text_of

_CASES_PER_COMMIT = 2
_OLD_PROSE = re.compile(rb"(?im)^-\s*\*.*(?:null|exception|-1|negative|positive|must|empty|zero)")
_CODE = re.compile(rb"(?m)^[-+]\s*[^*\s].*(?:if ?\(|throw new|null|Null|-1|check|Validate|Assert)")
_HEADER = re.compile(rb"index (\w+)\.\.(\w+).*\n--- a/(.*)")
_SPECIAL = re.compile(r"null|-1L?|0|\"\"|.*\bempty\w*\(\)|.*EMPTY\w*")
_CHECKS = re.compile(r"(?:require|check)[A-Z]\w*|not[A-Z]\w+|is(?:True|False)")
_MATTERS = re.compile(
    r"null|not|never|non|negative|positive|zero|empty|less|greater|equal|[<>=]+|-?\d+|\w+exception"
)
_GIVE = ("return_statement", "ternary_expression")
_STRING = re.compile(r'"(?:\\.|[^"\\])+"')


class Exit(NamedTuple):
    outcome: str  # an exception's name, a check's name or a special result
    condition: str


def cases(repository: str) -> Iterator[dict[str, object]]:
    for commit, files in _commits(repository):
        found = (case for file in files for case in _cases_in(repository, *file))
        for case in islice(found, _CASES_PER_COMMIT):
            yield {"repository": repository, "commit": commit} | case


def _commits(repository: str) -> Iterator[tuple[str, list[tuple[str, ...]]]]:
    """Each with those of its files whose diff could hold a case: two blobs and a path."""
    options = "-p -U0 --no-merges --no-renames --diff-filter=M --full-index --format=%x00%H"
    paths = ["*.java", ":!*/test/*", ":!*Test.java"]
    log = git(repository, "log", *options.split(), "--", *paths)
    for entry in log.split(b"\0")[1:]:
        commit, *diffs = entry.split(b"\ndiff --git ")
        likely = (each for each in diffs if _OLD_PROSE.search(each) and _CODE.search(each))
        headers = filter(None, map(_HEADER.search, likely))
        yield commit.decode().strip(), [tuple(map(bytes.decode, h.groups())) for h in headers]


def git(repository: str, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", repository, *arguments], capture_output=True).stdout


def _cases_in(repository: str, old: str, new: str, path: str) -> Iterator[dict[str, object]]:
    before, after = (_members(git(repository, "cat-file", "blob", blob)) for blob in (old, new))
    for key, ours in before.items():
        if (theirs := after.get(key)) and (sentences := _changed_sentences(ours, theirs)):
            yield {
                "path": path.strip(),
                "blob": new,
                "start": theirs.start,
                "old_comment": comment_text(ours.comment_nodes),
                "old_code": text_of(ours.first_node),
                "sentences": sentences,
            }


def _members(source: bytes) -> dict[tuple[str, ...], Member]:
    try:
        found = members(parse(source.decode(errors="replace").encode()))
    except OverLimitError:
        return {}
    return {_key(each): each for each in found if each.body and each.comment_nodes}


def _key(member: Member) -> tuple[str, ...]:
    parameters = text_of(member.first_node.child_by_field_name("parameters"))
    return member.owner, member.name, re.sub(r"\bfinal\b|\s", "", parameters)


def _changed_sentences(old: Member, new: Member) -> list[str]:
    ours, theirs = comment_text(old.comment_nodes), comment_text(new.comment_nodes)
    if ours == theirs or not (exits := set(_exits(old)) ^ set(_exits(new))):
        return []
    parameters = {tag.name.lower() for tag in old.param_tags}
    tested = parameters & {w for each in exits for w in re.findall(r"\w+", each.condition.lower())}
    outcomes = {each.outcome.lower() for each in exits}
    before, after = _tags(ours), _tags(theirs)
    changed = []
    for head, words in before.items():
        said, now = (Counter(filter(_MATTERS.fullmatch, w)) for w in (words, after.get(head, [])))
        kind, _, name = head.partition(" ")
        if kind == "@throws":
            is_about = name in outcomes or bool(tested & {*words})
            has_changed = head not in after or (said != now and bool(said))
        else:
            moved = {*(said - now), *(now - said)}
            is_about = name in tested if kind == "@param" else bool(outcomes & {*words})
            has_changed = bool(said and moved) and (kind == "@param" or bool(outcomes & moved))
            has_changed |= kind == "@return" and is_about and bool(moved & {"not", "never", "non"})
        if is_about and has_changed:
            changed.append(f"{head} {' '.join(words)}")
    return changed


def _tags(comment: str) -> dict[str, list[str]]:
    """The words of the description and of each tag, without markup."""
    text = re.sub(r"(?m)^\s*/?\*+|\*/|</?\w+>|\{@\w+|\}", " ", comment).lower()
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("@exception", "@throws")
    text = re.sub(r"cannot|can't", "can not", re.sub(r"\bjavax?\.(?:\w+\.)+", "", text))
    parts = ["", *re.split(r"(@(?:param|throws)\s+\w+|@\w+)", text)]
    tags: dict[str, list[str]] = {}
    for written, words in zip(parts[::2], parts[1::2], strict=True):
        head = " ".join(written.split())
        if head.startswith(("@param", "@throws", "@return")) or not head:
            tags.setdefault(head, []).extend(re.findall(r"-1\b|\w+|[<>=]+", words))
    return tags


def _exits(member: Member) -> Iterator[Exit]:
    """Each `throw new`, check and special result, with the nearest condition around it."""
    pending = list(member.body)
    while pending:
        node = pending.pop()
        pending += node.named_children
        if node.type == "throw_statement":
            if created := re.match(r"throw\s+new\s+(?:\w+\.)*(\w+)", text_of(node)):
                yield Exit(created[1], _condition(node))
        elif node.type == "method_invocation":
            name = text_of(node.child_by_field_name("name"))
            arguments = node.child_by_field_name("arguments")
            if _CHECKS.fullmatch(name) and arguments and arguments.named_children:
                if name in ("requireNonNull", "checkNotNull"):
                    yield Exit(
                        "NullPointerException", f"{_bare(arguments.named_children[0])}==null"
                    )
                else:
                    yield Exit(name, _STRING.sub("", _bare(arguments)))
        elif (
            node.parent and node.parent.type in _GIVE and _SPECIAL.fullmatch(text := text_of(node))
        ):
            is_empty = "empty" in text.lower() or text == '""'
            yield Exit("empty" if is_empty else text.rstrip("L"), _condition(node))


def _condition(node: Node) -> str:
    tests = (a for a in ancestors(node) if a.type in ("if_statement", "ternary_expression"))
    test = next(tests, None)
    condition = _bare(test.child_by_field_name("condition")) if test else ""
    return re.sub(
        r"null==(\w+)", r"\1==null", condition.replace("(", " ").replace(")", " ").strip()
    )


def _bare(node: Node | None) -> str:
    return re.sub(r"\s|\bthis\.", "", text_of(node))


if __name__ == "__main__":
    for each in cases(sys.argv[1]):
        print(json.dumps(each))
