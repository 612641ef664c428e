"""Negates one test of a method, and finds a composed sentence that changes with it."""

from difflib import SequenceMatcher
from typing import NamedTuple

from hierarchynet.javadoc.tags import SUMMARY
from hierarchynet.writing.choice import TraitReader, by_the_fixed_rule
from hierarchynet.writing.composer.candidates import Composer
from tools.judge.methods import Method

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_BRANCHES = ("if_statement", "ternary_expression")
_LEAST_LIKENESS, _MOST_TRIED = 0.6, 3


class Flip(NamedTuple):
    """Each sentence is composed for its own version, and not for the other."""

    flipped: Method
    of_original: str
    of_flipped: str


def composed(member):
    """The composer's summaries, the best by the fixed rule first."""
    lines = by_the_fixed_rule(Composer(member).lines(SUMMARY), TraitReader(member))
    return [each.text for each in lines]


def flip(method, member, own, rng):
    """`own` is what `composed` gives for the member. None if no sentence shows the change."""
    edits = list(_negations(member))
    tried = rng.sample(edits, min(len(edits), _MOST_TRIED))
    return next(filter(None, (_flip(method, member, own, *edit) for edit in tried)), None)


def _flip(method, member, own, start, end, text):
    code, shift = member.first_node.text, member.first_node.start_byte
    flipped = method._replace(code=(code[: start - shift] + text + code[end - shift :]).decode())
    theirs = composed(flipped.member())
    rivals = [each for each in theirs if each not in own]
    for sentence in own:
        if rivals and sentence not in theirs:
            likeness, rival = max((_likeness(sentence, each), each) for each in rivals)
            if likeness >= _LEAST_LIKENESS:
                return Flip(flipped, sentence, rival)
    return None


def _negations(member):
    """Yields byte ranges with their new text. A loop's test and an argument check are left."""
    waiting = [(part, False) for part in member.body]
    while waiting:
        node, is_test = waiting.pop()
        operator = node.child_by_field_name("operator")
        if operator and operator.type in _OPPOSITES and is_test:
            yield operator.start_byte, operator.end_byte, _OPPOSITES[operator.type].encode()
        elif operator and operator.type == "!" and is_test:
            yield operator.start_byte, operator.end_byte, b""
        elif is_test and node.type in ("identifier", "method_invocation"):
            yield node.start_byte, node.start_byte, b"!"
        else:
            joins = operator is not None and operator.type in ("&&", "||")
            inherits = is_test and (joins or node.type == "parenthesized_expression")
            test = node.child_by_field_name("condition") if _is_a_choice(node) else None
            for child in node.named_children:
                is_result = node.type == "return_statement" and member.return_type == "boolean"
                waiting.append((child, inherits or is_result or child == test))


def _is_a_choice(branch):
    if branch.type not in _BRANCHES:
        return False
    taken = branch.child_by_field_name("consequence")
    return not any(each.type == "throw_statement" for each in (taken, *taken.named_children))


def _likeness(one, other):
    return SequenceMatcher(None, one.split(), other.split()).ratio()
