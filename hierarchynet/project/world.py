"""Finds top-level types by qualified name, and by a file's package and imports."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise, takewhile

from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.java_types import UNKNOWN, Declared, Type, Unknown
from hierarchynet.project.jdk import jdk_file, jdk_packages
from hierarchynet.project.scopes import KnownType, doubted, member_type
from hierarchynet.project.symbols import FileSymbols, TypeSymbol


class World:
    """The files that one view has met, so that each type has one object. The live file wins."""

    def __init__(self, index: ProjectIndex, path: str, symbols: FileSymbols) -> None:
        self._index, self._path = index, path
        self.live = FileScope(self, path, symbols)
        self.pending_headers: set[KnownType] = set()
        self._files = {path: self.live}
        self._jdk: dict[tuple[str, str], Type | None] = {}
        self._answers: dict[tuple[str, str, str | None], dict[str, FileSymbols]] = {}
        self._has_read_package = False  # which takes as long to check as to do again

    def is_current(self) -> bool:
        return not self._has_read_package and all(
            self._index.declaring(*question, besides=self._path) == answer
            for question, answer in self._answers.copy().items()
        )

    def java_lang(self, name: str) -> Type:
        return self._platform_type("java.lang", name) or UNKNOWN

    def package_types(self) -> list[TypeSymbol]:
        self._has_read_package = True
        others = (each for each in self._index.paths_beside(self._path) if each != self._path)
        files = [self.live.symbols, *map(self._index.symbols, others)]
        return [each for file in files if file.package == self.live.package for each in file.types]

    def top_level(self, package: str, name: str, asker: "FileScope") -> Type | None:
        """Gives None if there is no such type, and an unknown one if two are equally near."""
        if package == asker.package and name in asker.types:
            return Declared(asker.types[name])
        if asker.path is None or self._is_reserved(package):
            return self._platform_type(package, name)
        return self._project_type(package, name, asker) or self._jdk_type(package, name)

    def _is_reserved(self, package: str) -> bool:
        """Only the JDK's own source declares `java.*`, so no other project is searched for it."""
        return package.startswith("java.") and not self.live.package.startswith("java.")

    def _platform_type(self, package: str, name: str) -> Type | None:
        if self.live.package.startswith("java."):
            return self._project_type(package, name, self.live) or self._jdk_type(package, name)
        return self._jdk_type(package, name)

    def _jdk_type(self, package: str, name: str) -> Type | None:
        if (package, name) not in self._jdk:
            symbols = jdk_file(package, name)
            found = symbols and Declared(FileScope(self, None, symbols).types[name])
            self._jdk[package, name] = found
        return self._jdk[package, name]

    def _project_type(self, package: str, name: str, asker: "FileScope") -> Type | None:
        near = asker.path or ""
        question = package, name, near if package == asker.package else None
        if question not in self._answers:
            self._answers[question] = self._index.declaring(*question, besides=self._path)
        found = self._answers[question].copy()
        if self.live.symbols.declares(package, name):
            found[self._path] = self.live.symbols
        paths = _nearest(near, list(found))
        if len(paths) != 1:
            return _named(f"{package}.{name}".removeprefix(".")) if paths else None
        if paths[0] not in self._files:
            self._files[paths[0]] = FileScope(self, paths[0], found[paths[0]])
        return Declared(self._files[paths[0]].types[name])


class FileScope:
    """A file's top-level types, and the names that its package and imports bring in."""

    def __init__(self, world: World, path: str | None, symbols: FileSymbols) -> None:
        self.world, self.path, self.symbols, self.package = world, path, symbols, symbols.package
        self.types = {each.name: KnownType(each, self) for each in symbols.types}
        self._top_levels: dict[tuple[str, str], Type | None] = {}
        self._single: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for each in symbols.imports:
            if not each.is_on_demand:
                self._single[each.name.rpartition(".")[2], each.is_static].append(each.name)
        self._on_demand = [each for each in symbols.imports if each.is_on_demand]

    @cached_property
    def has_lombok(self) -> bool:
        return any(each.name.partition(".")[0] == "lombok" for each in self.symbols.imports)

    def simple_type(self, name: str, may_be_hidden: bool) -> Type | None:
        if name in self.types:
            return Declared(self.types[name])
        if imported := self._single.get((name, False)):
            return self.qualified_type(imported[0])
        for owner in self.static_owners(name):
            if not isinstance(owner, Declared) or owner.known.member_type(name):
                return member_type(owner, [name])
        found = self._top_level(self.package, name) or self._imported_on_demand(name)
        if found is not None:
            return doubted(found) if may_be_hidden else found
        return self._public_type("java.lang", name)

    def missing_type(self, name: str) -> Unknown:
        """A name that nothing known declares comes from an on-demand import or this package."""
        places = {each.name for each in self._on_demand if not each.is_static} - jdk_packages()
        return Unknown(frozenset(f"{each}.{name}" for each in places or [self.package]))

    def qualified_type(self, name: str) -> Type:
        parts = name.split(".")
        for position in range(1, len(parts)):
            if found := self._top_level(".".join(parts[:position]), parts[position]):
                return member_type(found, parts[position + 1 :])
        return _named(name)

    def static_owners(self, name: str | None) -> list[Type]:
        """The types from which a name is imported statically, or for None, all their names are."""
        if name is None:
            owners = [each.name for each in self._on_demand if each.is_static]
        else:
            owners = [each.rpartition(".")[0] for each in self._single.get((name, True), ())]
        return [self.qualified_type(each) for each in owners]

    def can_import(self, modifiers: frozenset[str], owner: KnownType) -> bool:
        is_near = owner.file.package == self.package and "private" not in modifiers
        return is_near or "public" in modifiers

    def _imported_on_demand(self, name: str) -> Type | None:
        """In code that compiles only one import has the name, so unknown ones hide nothing."""
        found: list[Type | None] = []
        for each in self._on_demand:
            if isinstance(owner := self.qualified_type(each.name), Declared):
                known = owner.known
                member = known.member_type(name) if each.is_static else known.types.get(name)
                if member and self._can_see(member):
                    found.append(Declared(member))
            else:
                found.append(self._public_type(each.name, name))
        distinct = {each for each in found if each is not None}
        return UNKNOWN if len(distinct) > 1 else next(iter(distinct), None)

    def _public_type(self, package: str, name: str) -> Type | None:
        found = self._top_level(package, name)
        return None if isinstance(found, Declared) and not self._can_see(found.known) else found

    def _can_see(self, known: KnownType) -> bool:
        return self.can_import(known.symbol.modifiers, known)

    def _top_level(self, package: str, name: str) -> Type | None:
        if (package, name) not in self._top_levels:
            self._top_levels[package, name] = self.world.top_level(package, name, self)
        return self._top_levels[package, name]


def _named(qualified_name: str) -> Unknown:
    return Unknown(frozenset([qualified_name]), is_named=True)


def _nearest(asker: str, paths: list[str]) -> list[str]:
    """Those that share the most folders with the asker. Main code does not see tests."""
    own, shared = asker.split("/")[:-1], {}
    for path in paths:
        folders = path.split("/")[:-1]
        common = len(
            list(takewhile(lambda pair: pair[0] == pair[1], zip(own, folders, strict=False)))
        )
        apart = max(common - 1, 0)
        is_main = ("src", "main") in pairwise(own[apart:])
        if not (is_main and ("src", "test") in pairwise(folders[apart:])):
            shared[path] = common
    most = max(shared.values(), default=0)
    return [path for path, common in shared.items() if common == most]
