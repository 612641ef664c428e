"""Looks for comments, descriptions and members that cost more than their size warrants.

Usage: python -m tools.stress.comment_growth [PATTERNS [SEED]]
Each pattern is repeated to one size and to ten times that, and the CPU times are compared.
"""

import random
import sys
import time
from contextlib import suppress

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.analysis.throw_conditions import throw_condition
from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.limits import OverLimitError
from hnet_server.ide.actions import can_replace_summary, summary_offers
from hnet_server.ide.markup import Form
from hnet_server.settings import Settings
from tools.rewriting import rewritten
from tools.stress.fuzz_comments import MARKS

MOST_GROWTH = 30  # linear is 10, and quadratic 100
_PIECES = [
    *(mark for mark in MARKS if mark not in "\0\x1a"),
    *"\n\n\n\ra",
    "@param n# ",
    "@throws E# ",
    "@return ",
    "<b#>",
    "</b#>",
    "\n * ",
]
_CODE = [
    "if (a > #) throw new E#(); else ",
    "if (a > #) return; if (a < 0) throw new E();",
    "try { throw new E#(); } catch (F# f) {} ",
]


def repeated(pattern, size):
    """Each `#` becomes the number of its repeat."""
    return "".join(pattern.replace("#", str(n)) for n in range(size // len(pattern)))


def on_comment(comment):
    read = read_doc_comment(comment)
    source = f"class Z {{\n{comment}\nint f(int a, int b) {{}} }}"
    document = ProjectDocument(source.encode())
    member = document.declarations[-1]
    if can_replace_summary(document, member):
        list(summary_offers(document, member, ["New."], Settings()))
    return read.summary, read.tags, rewritten(source)


def on_text(text):
    on_comment(f"/** {text.replace('*/', '* ')} */")
    on_comment("/// " + text.replace("\r", "\n").replace("\n", "\n/// "))
    return [Form(is_markdown, "\n", "", 100).wrapped(text) for is_markdown in (False, True)]


def on_code(code):
    source = f"class Z {{\n/** Old. */ void f(int a) {{ {code}; }} }}"
    member = ProjectDocument(source.encode()).declarations[-1]
    return rewritten(source), [throw_condition(member, tag) for tag in complete_tags(member)[:3]]


def growth(work, lead, pattern, size, tries=1):
    """Each try differs in its first characters, so that no cache holds it."""

    def seconds(size, attempt):
        text = " " * attempt + lead + repeated(pattern, size)
        start = time.process_time()
        with suppress(OverLimitError):
            work(text)
        return time.process_time() - start

    small, large = (
        min(seconds(each, tries + n) for n in range(tries)) for each in (size, 10 * size)
    )
    return large / small


def survey(count, seed=0, size=3_000):
    """Returns the cases by growth, worst first."""
    chance = random.Random(seed)
    cases = [(on_code, "", code) for code in _CODE]
    for _ in range(count):
        lead = "".join(chance.choices(_PIECES, k=chance.randint(0, 2)))
        cases.append((on_text, lead, "".join(chance.choices(_PIECES, k=chance.randint(1, 3)))))
    found = []
    for work, lead, pattern in cases:
        if (ratio := growth(work, lead, pattern, size)) > MOST_GROWTH / 2:
            ratio = growth(work, lead, pattern, size, tries=3)
        found.append((ratio, lead, pattern))
    return sorted(found, reverse=True)


if __name__ == "__main__":
    found = survey(*map(int, sys.argv[1:] or [500]))
    for ratio, lead, pattern in found[:10]:
        print(f"{ratio:5.1f} times the cost at ten times the size: {lead!r}, then {pattern!r}")
    sys.exit(found[0][0] > MOST_GROWTH)
