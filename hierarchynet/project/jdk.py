"""The signatures of the JDK's public types, which `tools/JdkSignatures.java` writes.

The archive has an entry for each package. Each line is a top-level type's name, a tab and its
declaration.
"""

from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from hierarchynet.project.reading import read_file
from hierarchynet.project.symbols import FileSymbols
from hierarchynet.syntax.parsing import parse


def jdk_file(package: str, name: str) -> FileSymbols | None:
    is_known = package in jdk_packages() and name in _declarations(package)
    return _symbols(package, name) if is_known else None


@cache
def jdk_packages() -> frozenset[str]:
    """Those whose public types are all known."""
    return frozenset(_archive().namelist())


@cache
def _symbols(package: str, name: str) -> FileSymbols:
    symbols = read_file(parse(_declarations(package)[name].encode()).root_node)
    return symbols._replace(package=package)


@cache
def _declarations(package: str) -> dict[str, str]:
    return dict(line.split("\t") for line in _archive().read(package).decode().splitlines())


@cache
def _archive() -> ZipFile:
    """It is held in memory, as forked workers would share an open file's position."""
    return ZipFile(BytesIO(Path(__file__).with_name("jdk.zip").read_bytes()))
