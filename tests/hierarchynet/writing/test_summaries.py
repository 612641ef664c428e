"""Wordings that a name or a call invites, but that the code does not bear out."""

import pytest

from hierarchynet.javadoc.tags import SUMMARY, Tag
from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.project.projects import Projects
from hierarchynet.writing.composer.candidates import candidates
from hierarchynet.writing.describing import describe
from hierarchynet.writing.facts import Facts
from hierarchynet.writing.guards import keeps_to_the_signature
from tests.support import first_member

FIELDS = "Map<String, List<Book>> rows; List<Book> books; Owner owner; Date validUntil;"


def member(code):
    return first_member(f"final class Shelf {{ {code} {FIELDS} }}")


@pytest.mark.parametrize(
    ("code", "wanted", "unwanted"),
    [
        ("void f(Root root) { owner.wrap(root); }", "calls `wrap` on the owner", "using"),
        ("void f(Registry registry) { owner.register(registry); }", "`register`", "registers"),
        ("void f(Long sid) { names.add(sid); }", "`sid`", "given long"),
        ("List<Book> f() { return reconcileRows(a, b); }", "`reconcileRows`", "the reconcile"),
        ('String f() { return Shell.run("ls"); }', '`run("ls")`', "the run"),
        ("void enable(int k) { if (k == 1) off(); else if (k == 2) on(); }", "enable", "1 or 2"),
        ("B next() { if (b == null) b = a(); B r = b; b = null; return r; }", "next", "first"),
        ("void wrap(Root root) { this.root = root; }", "sets the root", "wraps"),
        ("void f(Stat stat) { node.copyStat(stat); }", "`copyStat` on the node", "using"),
        ("Grid elementDivide(Grid a) { return a.b(1).c(); }", "returns a grid", "the element"),
        ("void extractPerRow() { a(); }", "`a`", "per the"),
        ('void f(int n) { builder.with("size", n); }', 'for `"size"`', "using"),
        ('B getBook() { return a().withPath("/top").fetch().wrapUp(); }', '`"/top"`', "wrapUp"),
        ("Book getBook() { open(); return readBook(a, b); }", "`readBook`", "`open`"),
        ("void f() { owner.respondToServer(); }", "`respondToServer`", "responds the"),
        ("int f() { return showBody(a) ? A_1 : B_2; }", "`A_1`", "succeeds"),
        ("void f() { busy = true; try { a.open(); } finally { busy = false; } }", "opens", "busy"),
        ("void deleteInBatch();", "`deleteInBatch`", "deletes in"),
        ("void connectOne(long id);", "`connectOne`", "the one"),
        ("int smcReadKey(String name);", "reads the key", "returns"),
        ("void changeName(String name);", "changes the name", "given"),
        ("static Shelf generate(Seed seed);", "from the given seed", "generates the given"),
        ("boolean isBlockSemicolon();", "`isBlockSemicolon`", "is a block"),
        ("void f() { for (Book b : books) b.verify(a, c); }", "on each book", "on it"),
        ("Grid loadCSV(File file);", "loads the CSV", "`loadCSV`"),
        ("void f() { owner.queryWMI(); }", "`queryWMI`", "the WMI"),
        ("void keyPressed(KeyEvent e);", "handles the given key event", "runs"),
        ("Key engineUnwrap(Bytes data);", "returns a key", "engine unwrap"),
        ("void f() { queue.removeInternal(); }", "`removeInternal`", "removes the queue"),
        (
            "String f() { var b = new StringBuilder(); if (a) b.append(c); return b.toString(); }",
            "string",
            "empty",
        ),
        ("void removeOwner(Owner o) { owner = owner.cut(o); }", "removes", "\nsets"),
        ("void f(int psCount) { names.add(psCount); }", "`psCount`", "PS"),
        ("void f(String which) { names.add(which); }", "adds", "given which"),
        ("void f() { numJobsRunning++; }", "the number of jobs running", "number jobs"),
        ("void f() { store.saveBookInStore(); }", "saves the book in store", "in the store"),
        ("int deviceGetHeat(Slot out);", "gets the heat", "returns"),
        ("void f() { owner.unregister(); }", "`unregister`", "unregisters"),
        ("void f(Task task) { executor.execute(task); }", "using the executor", "`execute`"),
        ("boolean close(int timeout) { return stop(timeout, 1); }", "`close`", "closes the given"),
        ("int cpu_load(Id id) { return (int) LOAD.invokeExact(id); }", "handle `LOAD`", "the CPU"),
        ("void f(OutputStream os) { os.flush(); }", "the given output stream", "OS"),
        ("void f(String ret) { names.add(ret); }", "`ret`", "given ret"),
        ("long parseUpTime(String s) { return s.length(); }", "the length", "parses up"),
        ("List<Kind> f() { return Arrays.asList(A_1, B_2); }", "`A_1` and `B_2`", "as a list"),
        ("List<Book> f(String key) { return rows.get(key); }", "the entry for", "the row for"),
        ("Book getBook(String query) { return load(); }", "the book", "query"),
        ("Book getBookOrNull() { return a.b(c, d); }", "the book", "or null"),
        ("boolean isOffZero(int i) { return a(i) < b(i); }", "`isOffZero`", "`i` is"),
        ("boolean f(Call call) { return rules.isLogin(call); }", "`isLogin`", "are a login"),
        ("boolean f() { return useShared && a > b; }", "`useShared` is set", "the use"),
        ("String f() { validUntil = now(); return a.b().compact(); }", "string", "compacts"),
        (
            "void addBook(Book b) { if (books == null) books = new ArrayList<>(); books.add(b); }",
            "adds",
            "a new list",
        ),
        (
            "void setName(String name) { if (name.equals(this.name)) return; rename(name, 1); }",
            "equals the current one",
            "equals the given name",
        ),
        (
            "int[] getRow(int[] to) { if (to == null) to = new int[2]; to[0] = 1; return to; }",
            "the row",
            "or `to` if",
        ),
        (
            "byte[] parseAddress(String s) { byte[] b = new byte[4]; parsePart(s, b); return b; }",
            "parses the address",
            "parses the part",
        ),
        ("void walk(BookVisitor visitor);", "`walk`", "walks the given"),
        ("static int count(BookIterator all, int year);", "`count`", "counts the given"),
        ("Shelf wrap(String paper);", "`wrap`", "wraps the given"),
        ("static void setNightMode(Lamp lamp) { lamp.dim(3); }", "lamp", "to the given lamp"),
        ("static void setLamp(Lamp lamp) { lamp.dim(3); shared = lamp; }", "sets the lamp", "runs"),
        ("Label setLabel(String text) { return Label.of(text); }", "returns", "sets"),
        ("void copyOnto(Book book, Crate crate);", "`copyOnto`", "the onto"),
        ("void showVertical(Book book, Crate crate);", "`showVertical`", "the vertical"),
        ("void printLowLevel(Book book);", "`printLowLevel`", "the low level"),
        ("void findTitleIgnoreCase(String text);", "`findTitleIgnoreCase`", "ignore case"),
        ("boolean fallbackToIndex(Book book);", "book", "converts"),
        ("boolean textToBoolean(String text);", "converts text to boolean", "runs"),
        (
            "String label() { Pad p = Pads.take(); fill(p); return Pads.releasePad(p); }",
            "label",
            "releases",
        ),
        (
            "Note lend(Book b) { if (owner == null) return showNote(); send(b); return null; }",
            "returns a note",
            "shows the note, returning",
        ),
    ],
)
def test_a_summary_says_no_more_than_is_certain(code, wanted, unwanted):
    lines = "\n".join(each.text for each in candidates(member(code), ())[SUMMARY])
    assert wanted in lines
    assert unwanted not in lines


@pytest.mark.parametrize(
    ("summary", "stands"),
    [
        ("updates the row norms", True),
        ("updates the row norms of this shelf", True),
        ("updates the row norms matrix", False),
        ("updates the number of row norms", False),
        ("updates the norms", False),
        ("updates the row norms of a row", False),
        ("update the row norms", False),
    ],
)
def test_the_networks_sentence_keeps_to_the_signature(summarizer, summary, stands):
    subject = summarizer.read(member("void updateRowNorms() { matrix.scale(); }"))
    facts = Facts(subject.member, subject.hcr, subject.context)
    assert keeps_to_the_signature(summary, facts) == stands


def test_a_doer_is_not_what_it_acts_on():
    scan = first_member("class BookScanner { void scan() { a(); } }")
    assert all("this scanner" not in each.text for each in candidates(scan, ())[SUMMARY])


@pytest.mark.parametrize(("owner", "stands"), [("Shelf", True), ("ShelfFunctions", False)])
def test_the_networks_sentence_takes_no_thing_from_a_toolbox(summarizer, owner, stands):
    subject = summarizer.read(first_member(f"class {owner} {{ void add(Book book) {{ a(); }} }}"))
    facts = Facts(subject.member, subject.hcr, subject.context)
    assert keeps_to_the_signature("adds a book to the shelf", facts) == stands


def test_the_networks_sentence_skips_no_input(summarizer):
    subject = summarizer.read(member("void pack(Book book, int size, Crate crate);"))
    facts = Facts(subject.member, subject.hcr, subject.context)
    assert keeps_to_the_signature("packs the book in the crate", facts)
    assert not keeps_to_the_signature("packs the crate", facts)


def test_a_check_in_another_file_reaches_the_comment(summarizer, tmp_path):
    source = b"class Shelf { void put(int size) { Checks.check(size); this.size = size; } }"
    for folder, test, said in (("a", "< 0", "negative"), ("b", "> 9", "greater than 9")):
        (root := tmp_path / folder).mkdir()
        (root / "pom.xml").write_text("<project/>")
        (root / "Shelf.java").write_bytes(source)
        (root / "Checks.java").write_text(
            "class Checks { static void check(int n) {"
            f" if (n {test}) throw new IllegalArgumentException(); }} }}"
        )
        document = ProjectDocument(source, 0, Origin(root / "Shelf.java", Projects()))
        put = document.declarations[-1]
        tags = [Tag("throws", "IllegalArgumentException")]
        assert describe(document, put, summarizer, tags=tags).tags[0][1] == f"if `size` is {said}"
