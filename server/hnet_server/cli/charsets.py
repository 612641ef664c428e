"""Java's names for character sets."""

import codecs
import re
from argparse import ArgumentTypeError

# Java's spelling, and Python's. Python knows most other Java names as they are.
_SPELLINGS = (
    (r"^x-", ""),
    (r"^windows-31j$", "cp932"),
    (r"^(?:ms|windows-?|ibm-?|cp)0*(\d{3,4})$", r"cp\1"),
    (r"^iso8859_15_fdis$", "iso8859_15"),
    (r"^(?:utf-?8-sig|unicode-1-1-utf-8)$", "utf-8"),
    (r"^(?:unicodelittle|utf.16le.bom)$", "utf-16-le"),
    (r"^unicodebig$", "utf-16-be"),
)


def codec_name(name: str) -> str:
    """For `--encoding`."""
    spelled = name.lower()
    for java, python in _SPELLINGS:
        spelled = re.sub(java, python, spelled)
    try:
        "".encode(spelled)  # refuses codecs that are not for text
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f"unknown encoding: {name!r}") from error
    return codecs.lookup(spelled).name
