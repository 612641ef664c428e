"""Turns a line of tokens back into Java that parses."""

import re

from hnet_train.datasets.split_names import rejoin_names

_STRING_MARKS = frozenset({"_STR", "STR_", "str_"})
_SPLIT_OPERATOR = re.compile(
    r"(?<= )(?:(?:>(?: >){0,2}|< <)(?: ?=)?|[-+*/%^&|!=<] =|- >|: :|\. \. \.)(?= )"
)


def as_java(line: str, has_split_names: bool = False) -> str:
    """The marks for numbers and booleans stay as names, since their values are unknown."""
    tokens = ['""' if token in _STRING_MARKS else token for token in line.split()]
    if has_split_names:
        tokens = rejoin_names(tokens)
    return _SPLIT_OPERATOR.sub(lambda match: match[0].replace(" ", ""), " ".join(tokens))
