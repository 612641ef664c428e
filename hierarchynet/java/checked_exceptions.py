"""Tells when a member certainly cannot throw an exception, with no types resolved."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hierarchynet.java.members import Member

# The JDK's checked exceptions, leaving out names that libraries like to reuse for unchecked ones.
_CHILDREN = {
    "Throwable": "Exception",
    "Exception": """CloneNotSupportedException GeneralSecurityException InterruptedException
        IOException ReflectiveOperationException SQLException URISyntaxException""",
    "GeneralSecurityException": "InvalidKeyException NoSuchAlgorithmException",
    "IOException": """EOFException FileNotFoundException MalformedURLException SocketException
        UnknownHostException UnsupportedEncodingException""",
    "ReflectiveOperationException": """ClassNotFoundException IllegalAccessException
        InstantiationException InvocationTargetException NoSuchFieldException
        NoSuchMethodException""",
}
_PARENTS = {child: parent for parent, names in _CHILDREN.items() for child in names.split()}
_IN_JAVA_LANG = frozenset(
    {"Throwable", "Exception", "CloneNotSupportedException", "InterruptedException"}
    | {"ReflectiveOperationException", *_CHILDREN["ReflectiveOperationException"].split()}
) - {"InvocationTargetException"}
_PACKAGES = {
    "sql": "SQL",
    "security": "Security|Key|Algorithm",
    "net": "UR[IL]|Socket|Host",
    "lang.reflect": "Invocation",
    "io": "",
}
_OWN_NAME = re.compile(rb"(?:import\s+(?!java\.)[\w.]+\.|class\s+)(\w*Exception)\b")


def cannot_throw(source: bytes, member: Member, exception: str) -> bool:
    """Whether `exception` is checked, and is no relative of any that the member declares."""
    declared = [tag.name for tag in member.declared_tags if tag.kind == "throws"]
    if "@SneakyThrows" in member.modifiers:
        return False
    ours, *theirs = lineages = [list(_lineage(name)) for name in (exception, *declared)]
    return (
        all(lineages)
        and not any(ours[0] in other or other[0] in ours for other in theirs)
        and _own_names(source).isdisjoint(lineage[0].encode() for lineage in lineages)
        and _is_imported_from_the_jdk(source, exception)
    )


def _is_imported_from_the_jdk(source: bytes, exception: str) -> bool:
    """Any other name may be that of a class in the file's own package."""
    if "." in exception or exception in _IN_JAVA_LANG:
        return True
    package = next(name for name, held in _PACKAGES.items() if re.search(held, exception))
    return not _jdk_imports(source).isdisjoint((f"{package}.{exception}", f"{package}.*"))


@lru_cache(maxsize=1)
def _jdk_imports(source: bytes) -> frozenset[str]:
    return frozenset(name.decode() for name in re.findall(rb"import\s+java\.([\w.*]+)", source))


def _lineage(exception: str) -> Iterator[str]:
    """Yields a known exception's simple name and those of its superclasses."""
    package, _, name = exception.rpartition(".")
    if not package or package.startswith("java."):
        while name in _PARENTS or name in _CHILDREN:
            yield name
            name = _PARENTS.get(name, "")


@lru_cache(maxsize=1)
def _own_names(source: bytes) -> frozenset[bytes]:
    """The exceptions that a file declares, or imports from outside the JDK."""
    return frozenset(_OWN_NAME.findall(source))
