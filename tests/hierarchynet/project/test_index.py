import pickle
import random
from threading import Event, Thread

import pytest

from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.view import FileView
from hierarchynet.syntax.parsing import parse


def found_in(index, path, name, header="package p;"):
    """The file of the type that a name means in the file at `path`."""
    root = parse(f"{header} class Asker {{}}".encode()).root_node
    known = FileView(root, index, path).type_named(name, root.children[-1])
    return known and known.path


def index_of(*paths, source=b"package p; public class B {}"):
    return ProjectIndex.of(dict.fromkeys(paths, source))


@pytest.mark.parametrize(
    ("asker", "paths", "expected"),
    [
        ("one/src/p/A.java", ["two/src/p/B.java", "one/src/p/B.java"], "one/src/p/B.java"),
        ("one/src/p/A.java", ["two/src/p/B.java", "three/src/p/B.java"], None),
        (
            "m/src/test/p/A.java",
            ["m/src/main/p/B.java", "n/src/test/p/B.java"],
            "m/src/main/p/B.java",
        ),
        (
            "m/src/main/p/A.java",
            ["n/src/main/p/B.java", "m/src/test/p/B.java"],
            "n/src/main/p/B.java",
        ),
        ("src/main/p/A.java", ["src/test/p/B.java"], None),
        ("src/p/A.java", ["elsewhere/B.java"], "elsewhere/B.java"),
        ("flat/A.java", ["flat/Other.java"], "flat/Other.java"),
        ("src/test/p/A.java", ["src/main/p/Other.java"], "src/main/p/Other.java"),
    ],
)
def test_the_nearest_declaration_wins(asker, paths, expected):
    assert found_in(index_of(*paths), asker, "B") == expected


def test_a_question_reads_only_the_files_that_it_needs():
    sources = {
        f"q{n}/B{n}.java": f"package q{n}; public class B{n} {{}}".encode() for n in range(50)
    }
    read = []
    index = ProjectIndex(sources.keys, lambda path: read.append(path) or sources[path])
    assert found_in(index, "p/A.java", "B7", "package p; import q7.*;") == "q7/B7.java"
    assert set(read) == {"q7/B7.java"}


def test_a_buffer_wins_until_it_is_closed():
    disk = {"p/B.java": b"package p; class B {}"}
    index = ProjectIndex(disk.keys, disk.__getitem__)

    def declared():
        return [name for name in "BCD" if found_in(index, "p/A.java", name)]

    assert declared() == ["B"]
    index.update("p/B.java", b"package p; class C {}")
    disk["p/B.java"] = b"package p; class D {}"
    index.update("p/B.java")
    assert declared() == ["C"]
    index.close("p/B.java")
    assert declared() == ["D"]
    index.update("p/C.java", b"package p; class C {}")
    disk.clear()
    index.remove("p")
    assert (declared(), index.paths()) == (["C"], ["p/C.java"])


@pytest.mark.parametrize("seed", range(20))
def test_any_history_gives_the_answers_of_a_new_index(seed):
    rng, disk, buffers = random.Random(seed), {}, {}
    index = ProjectIndex(disk.keys, disk.__getitem__)

    def answers(of):
        return [found_in(of, "m/p/A.java", name) for name in "BCD"]

    for _ in range(15):
        path = f"{rng.choice(['m/p', 'n/p', 'odd'])}/{rng.choice('BCD')}.java"
        text = f"package {rng.choice('ppq')}; class {rng.choice('BCD')} {{}}".encode()
        match rng.choice(["write", "write", "edit", "close", "delete", "fill", "ask"]):
            case "write":
                disk[path] = text
                index.update(path)
            case "edit":
                buffers[path] = text
                index.update(path, text)
            case "close" if buffers:
                index.close(buffers.popitem()[0])
            case "delete" if disk:
                index.remove(disk.popitem()[0])
            case "fill":
                index.fill()
            case _:
                answers(index)
    fresh = ProjectIndex.of(disk | buffers)
    assert (answers(index), index.paths()) == (answers(fresh), fresh.paths())


def test_a_slow_fill_neither_holds_up_nor_undoes_an_edit():
    is_reading, may_go_on = Event(), Event()

    def read(path):
        if path == "q/Slow.java":
            is_reading.set()
            assert may_go_on.wait(30)
        return b"package p; class B {}"

    index = ProjectIndex(lambda: ["p/B.java", "q/Slow.java"], read)
    (filling := Thread(target=index.fill)).start()
    assert is_reading.wait(30)
    assert found_in(index, "p/A.java", "B") == "p/B.java"
    index.update("q/Slow.java", b"package edited;")
    may_go_on.set()
    filling.join()
    assert index.symbols("q/Slow.java").package == "edited"


def test_workers_fill_it_as_questions_would_and_it_can_be_pickled():
    sources = {f"p/B{n}.java": f"/** {n} */ class B{n} {{}}".encode() for n in range(120)}
    sources["p/Binary.java"] = bytes(range(32)) * 20
    lazy = pickle.loads(pickle.dumps(ProjectIndex.of(sources)))
    paths, filled = list(sources), ProjectIndex(sources.keys, sources.__getitem__)
    filled.fill(workers=2)
    sources.clear()
    assert list(map(filled.symbols, paths)) == list(map(lazy.symbols, paths))
    assert filled.symbols("p/B7.java").types[0].comments.doc == "/** 7 */"
    assert filled.symbols("p/Binary.java").types == ()
