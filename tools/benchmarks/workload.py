"""The files and members that every section works on, drawn with a fixed seed."""

import random
import re
import zipfile
from functools import cached_property
from itertools import chain, cycle
from typing import NamedTuple

from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import Member, members
from hierarchynet.syntax.parsing import parse, text_of
from hnet_server.ide.targets import needs_comment

_DOC_COMMENT = re.compile(r"(?s)/\*\*.*?\*/")
_MEMBERS = 300
_METHOD = "int area(int scale) { return scale * width * height; }"


class Sample(NamedTuple):
    document: ProjectDocument
    member: Member

    @property
    def text(self):
        return self.document.source.decode()

    @property
    def notes(self):
        return self.document.notes_beside(self.member)

    def index(self, offset):
        """Turns an offset in bytes into one in `text`."""
        return len(self.document.source[:offset].decode())


class Workload:
    def __init__(self, options, scratch):
        self.options, self.scratch = options, scratch
        self.texts = texts_in(options.folder)

    def scaled(self, amount):
        return max(1, round(amount * self.options.scale))

    @cached_property
    def samples(self):
        return draw_members(self.texts, self.scaled(_MEMBERS))

    @cached_property
    def java_base(self):
        """The folder of that module's sources, or None."""
        if self.options.jdk_sources is None:
            return None
        with zipfile.ZipFile(self.options.jdk_sources) as archive:
            names = [name for name in archive.namelist() if name.startswith("java.base/")]
            archive.extractall(self.scratch, names)
        return self.scratch / "java.base"

    def tree(self, name, texts):
        """Writes a folder of files."""
        folder = self.scratch / name
        folder.mkdir()
        for index, text in enumerate(texts):
            (folder / f"F{index}.java").write_text(text, encoding="utf-8")
        return folder

    def one_class(self, lines):
        """Returns a class of that many lines of real members, half of them documented.

        It ends with the same undocumented method at every size.
        """
        rng, parts = random.Random(0), []
        texts = cycle(rng.sample(self.texts, len(self.texts)))
        found = chain.from_iterable(_class_members(_halved(text, rng)) for text in texts)
        while lines > 0:
            parts.append(f"    {next(found)}\n")
            lines -= parts[-1].count("\n")
        return f"class Large {{\n{''.join(parts)}    {_METHOD}\n}}\n"


def texts_in(folder):
    return [path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.java"))]


def draw_members(texts, count):
    """Removes half of each file's comments, and draws from the members left without one."""
    rng = random.Random(0)
    found = [each for text in texts for each in undocumented(_halved(text, rng))]
    return rng.sample(found, min(count, len(found)))


def undocumented(text):
    document = ProjectDocument(text.encode())
    return [Sample(document, m) for m in members(document.tree) if needs_comment(document, m)]


def without_comments(text):
    return _DOC_COMMENT.sub("", text)


def _class_members(text):
    for node in parse(text.encode()).root_node.named_children:
        if node.type == "class_declaration":
            yield from map(text_of, node.child_by_field_name("body").named_children)


def _halved(text, rng):
    return _DOC_COMMENT.sub(lambda comment: rng.choice([comment[0], ""]), text)


(WARM_UP,) = undocumented(f"class Box {{ {_METHOD} }}")
