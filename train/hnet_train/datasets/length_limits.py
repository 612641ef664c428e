"""The limits of length that Chai and Li's code for PA-former sets on FunCom, to make FunCom-50."""

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import leaves, text_of
from hierarchynet.text.words import split_identifier

_SUB_TOKENS, _TOKENS, _STATEMENTS, _SUMMARY_WORDS = 256, 196, 32, 32
_INSIDE_STRINGS = frozenset({"string_fragment", "multiline_string_fragment", "escape_sequence"})


def length_fault(member: Member, summary: str) -> str | None:
    """Names the limit that is reached. A string is one token, and a subtree one statement."""
    parts = [leaf for part in member.header + member.body for leaf in leaves(part)]
    quotes = sum(leaf.type in ('"', '"""') for leaf in parts)
    tokens = [text_of(leaf) for leaf in parts if leaf.type not in _INSIDE_STRINGS]
    if len(tokens) - quotes // 2 >= _TOKENS:
        return f"{_TOKENS} tokens or more"
    if _word_count(tokens) - quotes // 2 >= _SUB_TOKENS:
        return f"{_SUB_TOKENS} sub-tokens or more"
    if len(build_hcr(member, mask_strings=True).subtrees) >= _STATEMENTS:
        return f"{_STATEMENTS} statements or more"
    if _word_count(summary.split()) >= _SUMMARY_WORDS:
        return f"a summary of {_SUMMARY_WORDS} words or more"
    return None


def _word_count(tokens: list[str]) -> int:
    return sum(len(split_identifier(token)) or 1 for token in tokens)
