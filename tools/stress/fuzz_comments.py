"""Fuzzes the doc-comment reader, the renderer and the updater, with javac as the last judge.

Usage: python -m tools.stress.fuzz_comments [CASES [SEED]]
"""

import random
import re
import sys
import tempfile
from pathlib import Path

from hierarchynet.javadoc.layout import layout_of
from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.javadoc.tag_heads import Parameters
from hierarchynet.project.document import ProjectDocument
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.actions import can_replace_summary, offers, summary_offers
from hnet_server.ide.edits import applied
from hnet_server.settings import Settings
from tools.doclint import tokens as javac_tokens
from tools.java_tokens import tokens
from tools.rewriting import rewritten

MARKS = [
    *'*/\\@{}<>&#_[]|`-~.:"é😀\t\f\0\x1a\x85\u2028',
    *"{@code |{@link |{@return |{@summary |{@inheritDoc}|@@|<p>|<pre>|</pre>|<!--|-->".split("|"),
    *r"``` ~~~ /* // 1. e.g. \\u \u0041 \u002a \u002f \u000a \uu002a/ \u005c".split(),
    *[" "] * 12,
]
_TAGS = [
    *(f"@param {name}" for name in ("a", "b", "buf", "buffer", "n", "<T>", "T", "int a", "")),
    *"@return|@throws E|@exception F|@throws IOException|@see|@deprecated".split("|"),
]
_FORMS = [
    ("/**\n * ", "\n * ", "\n */"),
    ("/** ", "\n * ", " */"),
    ("/**", "\n*", "*/"),
    ("/**", "\n\t", "**/"),
    ("/// ", "\n/// ", ""),
    ("///", "\n  ///", ""),
]
_BEFORE = ["\n", "\n  ", "\n\f\t", " {} ", " {}\f ", " /* c */ ", "\n//////\n", " // c\n"]
_HEADERS = ["int f({})", "<T> void f({}) throws E", "@Override int f({})", "record R<T>({})"]
_PLAIN_TOKEN = re.compile(r'[A-Za-z]\w*|[{}()<>,;@]|"\*/"', re.ASCII)
_TRAILING_BLANK = re.compile(r"[ \t\f](?:[\r\n]|\Z)")


def random_source(chance):
    """A member whose comment, if it has one, has a numbered word here and there."""
    numbers, wildness = iter(range(1000)), chance.choice([0, 2, 6])
    opening, line_break, closing = chance.choice(_FORMS)

    def text():
        marks = chance.choices([*MARKS, *[line_break] * 6], k=chance.randint(0, wildness))
        parts = marks + [f" w{next(numbers)}w " for _ in range(chance.randint(0, 2))]
        return "".join(chance.sample(parts, len(parts))).rstrip(" ")

    lines = [text()] * chance.randint(0, 1)
    for tag in chance.choices(_TAGS, k=chance.randint(0, 4)):
        lines += [""] * (chance.random() < 0.2)
        lines.append(" " * chance.choice([0] * 12 + [1, 5]) + f"{tag} {text()}")
    comment = opening + line_break.join(lines) + closing + "\n" if chance.random() < 0.8 else ""
    names = chance.sample(["a", "b", "buffer", "count"], chance.randint(0, 3))
    header = chance.choice(_HEADERS).format(", ".join(f"int {name}" for name in names))
    body = "{}" if "record" in header else chance.choice(["{}", '{ throw new F("*/"); }'])
    source = f"class Z {{{chance.choice(_BEFORE)}{comment}{header} {body}\n}}"
    return source.replace("\n", chance.choice(["\n", "\r\n", "\r"])), comment.rstrip("\n")


def random_text(chance):
    parts = chance.choices(
        [*MARKS, "*/", "\\u", "\n", "\r", *["word"] * 20], k=chance.randint(0, 30)
    )
    return "".join(chance.sample([*parts, "word"], len(parts) + 1))


def edited(source, settings, chance):
    """Yields the file after each action that is offered, with its offer."""
    document = ProjectDocument(source.encode())
    for member in document.declarations[1:]:
        offered = list(offers(document, member, settings))
        if can_replace_summary(document, member):
            offered += summary_offers(document, member, [random_text(chance)], settings)
        for offer in offered:
            action = offer.action
            tags = [(tag, random_text(chance)) for tag in action.wanted(document, member) or ()]
            edit = action.edit(document, member, Description(random_text(chance), tags), settings)
            yield offer, applied(document.source, [edit]).decode()


def check(source, comment, chance):
    """Returns the file's edited versions."""
    if comment:
        read, layout = read_doc_comment(comment), layout_of(comment, Parameters(frozenset("ab")))
        assert not re.search(r"[\r\n]", read.summary + "".join(read.tags.values()))
        assert len(layout.bare) == len(layout.prose) == len(comment)
    style, width = chance.choice(["javadoc", "markdown"]), chance.choice([40, 100])
    options = {"comment_style": style, "line_width": width}
    results = []
    for offer, result in edited(source, Settings(**options), chance):
        results.append(result)
        assert tokens(result) == tokens(source), ("tokens changed", result)
        words = re.findall(r"w\d+w", result)
        assert len(words) == len(set(words)), ("text is doubled", result)
        if not comment:
            assert not _TRAILING_BLANK.search(result), ("a line ends in a blank", result)
        if offer.action.verb in ("generate", "update") and not offer.is_choice:
            assert rewritten(result, **options) == result, ("a second update changes it", result)
    return results


def is_lexable(source, comment):
    """Whether javac would find only tokens. Unicode escapes may hide code in the comment."""
    try:
        is_plain = all(_PLAIN_TOKEN.fullmatch(token) for token in tokens(source))
        return is_plain and ("\\u" in comment or not tokens(comment))
    except ValueError:
        return False


def fuzz(cases, seed=0):
    files, pairs, faults = 0, [], []
    for number in range(cases):
        chance = random.Random(f"{seed} {number}")
        source, comment = random_source(chance)
        if is_lexable(source, comment):
            try:
                pairs += [(source, result) for result in check(source, comment, chance)]
            except Exception as error:
                error.add_note(f"case {number}: {source!r}")
                faults.append(error)
            files += 1
    if faults:
        raise ExceptionGroup(f"faults in {files} files", faults)
    with tempfile.TemporaryDirectory() as folder:
        for name, texts in zip("AB", zip(*pairs, strict=True), strict=True):
            Path(folder, f"{name}.java").write_bytes("\n".join(texts).encode())
        both = javac_tokens(folder)
    half = len(both) // 2
    assert both[:half] == both[half:], "javac finds other tokens"
    return {"files": files, "edits": len(pairs), "tokens that javac compared": half}


if __name__ == "__main__":
    for name, count in fuzz(*map(int, sys.argv[1:] or [30_000])).items():
        print(f"{count:,} {name}")
