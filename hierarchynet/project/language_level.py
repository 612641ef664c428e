"""Reads which Java a folder's sources are written in from Maven's and Gradle's files.

No build is run, so what only a build could compute stays unknown, which is 0.
"""

import os
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar
from xml.etree import ElementTree

T = TypeVar("T")

_MOST_STEPS = 20  # from a variable to the next, or from a POM to its parent
_VERSION = re.compile(r"(?:1[._])?([1-9]\d?)(?:\.0)?")
_REFERENCE = re.compile(r"\$\{([^}]*)\}")
# The last is the one that Spring Boot's parent, which is not on the disk, passes to the compiler.
_MAVEN_KEYS = (
    "<release>",
    "maven.compiler.release",
    "<source>",
    "maven.compiler.source",
    "java.version",
)

_GRADLE_SCRIPTS = ("build.gradle", "build.gradle.kts")
_GRADLE_ROOTS = ("settings.gradle", "settings.gradle.kts")
_GRADLE_PLUGINS = ("buildSrc/src/main/*/*.gradle*", "build-logic/src/main/*/*.gradle*")
_GRADLE_COMMENT = re.compile(r"""(?s)("[^"\n]*"|'[^'\n]*')|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)""")
# The strongest first: a toolchain only says which compiler runs.
_GRADLE_SETTINGS = [
    re.compile(rf"\b{setting}[ \t]*+(?:=|\.set\(|\()?([^\n;}}]*)")
    for setting in (
        r"(?:options\.release|release(?=\.set\(|\s*=))",
        "sourceCompatibility",
        r"(?:JavaLanguageVersion\.of|jvmToolchain)",
    )
]
_APPLIED_SCRIPT = re.compile(r"""\bapply\W{1,3}from[ :=]*+["'](\$[^/"']*+/)?([^"'\n]+)""")
_ASSIGNMENT = re.compile(r"(?m)\b(\w++)(?::[ \t]*+\w++)?[ \t]*+=[ \t]*+([^\n;]*)")
_GRADLE_WORD = re.compile(r"VERSION_([\d_]+)|(?<![\w.])(\d[\d.]*)|([A-Za-z_][\w.]*)")


class _Pom(NamedTuple):
    artifact: str
    parent: str
    parent_path: str
    values: dict[str, str]  # its properties, and the compiler's `<release>` and `<source>`


def java_version(folder: Path) -> int:
    """Takes the nearest build in `folder` or above it."""
    folder = Path(os.path.normpath(folder.absolute()))
    for each in (folder, *folder.parents):
        is_gradle = _holds(each, *_GRADLE_SCRIPTS, *_GRADLE_ROOTS)
        if is_gradle or _holds(each, "pom.xml"):
            return _of_maven(each / "pom.xml") or (_of_gradle(each) if is_gradle else 0)
        if _holds(each, ".git"):
            break
    return 0


def _holds(folder: Path, *names: str) -> bool:
    return any(os.path.lexists(folder / name) for name in names)


def _of_maven(path: Path) -> int:
    values: dict[str, str] = {}
    pom = _read(path, _pom)
    for _ in range(_MOST_STEPS):
        if pom is None:
            break
        values = pom.values | values
        path = path.parent / pom.parent_path
        path = path / "pom.xml" if os.path.isdir(path) else path
        parent = _read(path, _pom) if pom.parent and pom.parent_path else None
        pom = parent if parent and parent.artifact == pom.parent else None
    for key in _MAVEN_KEYS:
        value = values.get(key, "")
        for _ in range(_MOST_STEPS):
            if reference := _REFERENCE.fullmatch(value):
                value = values.get(reference[1], "")
        if version := _number(value):
            return version
    return 0


def _pom(path: Path) -> _Pom:
    project = ElementTree.parse(path).getroot()
    values = {
        each.tag.rpartition("}")[2]: (each.text or "").strip()
        for each in project.iterfind("{*}properties/*")
    }
    for plugin in project.iterfind("{*}build//{*}plugin"):
        if plugin.findtext("{*}artifactId", "").strip() == "maven-compiler-plugin":
            for key in ("release", "source"):
                own = plugin.findtext("{*}configuration/{*}" + key)
                if value := own or plugin.findtext(".//{*}configuration/{*}" + key):
                    values[f"<{key}>"] = value.strip()
    return _Pom(
        project.findtext("{*}artifactId", "").strip(),
        project.findtext("{*}parent/{*}artifactId", "").strip(),
        project.findtext("{*}parent/{*}relativePath", "..").strip(),
        values,
    )


def _of_gradle(project: Path) -> int:
    """A project's own script comes first, then those above it, then the build's own plugins."""
    above = [project, *project.parents]
    root = next((each for each in above if _holds(each, *_GRADLE_ROOTS)), project)
    folders = above[: above.index(root) + 1]
    paths = [folder / name for folder in folders for name in _GRADLE_SCRIPTS]
    for path in paths:  # it grows as scripts apply others
        for variable, name in _APPLIED_SCRIPT.findall(_read(path, _script) or ""):
            applied = Path(os.path.normpath((root if variable else path.parent) / name))
            paths += [] if applied in paths else [applied]
    paths += sorted(path for pattern in _GRADLE_PLUGINS for path in root.glob(pattern))
    scripts = [script for path in paths if (script := _read(path, _script))]
    properties = [_read(folder / "gradle.properties", _script) or "" for folder in folders]
    variables = dict(_read(root / "gradle/libs.versions.toml", _catalog) or {})
    for text in reversed(scripts + properties):
        variables.update(_ASSIGNMENT.findall(text))
    for setting in _GRADLE_SETTINGS:
        for script in scripts:
            expressions = (found[1] for found in setting.finditer(script))
            if version := min(_versions(expressions, variables), default=0):
                return version
    return 0


def _versions(expressions: Iterable[str], variables: Mapping[str, str]) -> Iterator[int]:
    """Yields the versions that Gradle expressions hold, directly or through variables."""
    pending, seen = list(expressions), set()
    while pending:
        for constant, number, name in _GRADLE_WORD.findall(
            pending.pop().replace("JavaVersion.", "")
        ):
            if version := _number(constant or number):
                yield version
            catalog_key = name.partition(".get")[0]
            for key in {catalog_key} if catalog_key in variables else set(name.split(".")):
                if key in variables and key not in seen:
                    seen.add(key)
                    pending.append(variables[key])


def _script(path: Path) -> str:
    return _GRADLE_COMMENT.sub(r"\1", path.read_text("utf-8", errors="replace"))


def _catalog(path: Path) -> dict[str, str]:
    versions = tomllib.loads(path.read_text("utf-8")).get("versions")
    pairs = versions.items() if isinstance(versions, dict) else ()
    return {"libs.versions." + re.sub("[-_]", ".", name): str(value) for name, value in pairs}


def _number(text: str) -> int:
    version = _VERSION.fullmatch(text)
    return int(version[1]) if version else 0


def _read(path: Path, reader: Callable[[Path], T]) -> T | None:
    """None for a file that is missing or malformed. An unchanged one is not read again."""
    try:
        if not path.is_file():
            return None
        status = path.stat()
        return _read_version(path, reader, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError, LookupError, RecursionError, ElementTree.ParseError):
        return None


@lru_cache(maxsize=256)
def _read_version(path: Path, reader: Callable[[Path], T], *_stamp: int) -> T:
    return reader(path)
