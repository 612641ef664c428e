"""The signatures of the JDK's public types, which `tools/JdkSignatures.java` writes.

Each line of the data is a top-level type's qualified name, a tab and its declaration.
"""

import gzip
from functools import cache
from pathlib import Path

from hierarchynet.project.reading import read_file
from hierarchynet.project.symbols import FileSymbols
from hierarchynet.syntax.parsing import parse

# Marks a type whose methods, constructors and fields the data leaves out.
WITHOUT_MEMBERS = "@WithoutMembers"


def jdk_file(package: str, name: str) -> FileSymbols | None:
    qualified = f"{package}.{name}".encode()
    return _symbols(qualified) if qualified in _declarations() else None


@cache
def jdk_packages() -> frozenset[str]:
    """Those whose public types are all known."""
    return frozenset(name.rpartition(b".")[0].decode() for name in _declarations())


@cache
def _symbols(qualified: bytes) -> FileSymbols:
    symbols = read_file(parse(_declarations()[qualified]).root_node)
    return symbols._replace(package=qualified.decode().rpartition(".")[0])


@cache
def _declarations() -> dict[bytes, bytes]:
    lines = gzip.decompress(Path(__file__).with_name("jdk.tsv.gz").read_bytes()).splitlines()
    return dict(line.split(b"\t") for line in lines)
