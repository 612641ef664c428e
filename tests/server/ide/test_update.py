import pytest

from tests.writing import comment
from tools.rewriting import rewritten


def check(before, after, earlier=None, **settings):
    assert rewritten(before, earlier, **settings) == after
    assert rewritten(after, **settings) == after


@pytest.mark.parametrize(
    ("before", "code", "after"),
    [
        ("S.", "int f(int a) {}", "S.||@param a NEW|@return NEW"),
        (
            "S.|@param b B",
            "void f(int a, int b, int c) {}",
            "S.|@param a NEW|@param b B|@param c NEW",
        ),
        ("S.||@param a A|@param b B|    more", "void f(int a) {}", "S.||@param a A"),
        ("S.||@param a A|@param b B", "void f(int b) {}", "S.||@param b B"),
        ("S.||@param a A|@return R", "void f() {}", "S."),
        ("S.|@param T A", "<T> void f() {}", "S.|@param <T> A"),
        ("S.|@param <T> A", "void f(int a) {}", "S.|@param a NEW"),
        (
            "S.|@return R|@param b B|  b2|@custom C|@param a A",
            "int f(int a, int b) {}",
            "S.|@param a A|@param b B|  b2|@custom C|@return R",
        ),
        (
            "S.||@param a A|@param b B||@return R",
            "int f(int a) throws E {}",
            "S.||@param a A||@return R|@throws E NEW",
        ),
        ("S.||@author A|@since 1", "int f() {}", "S.||@author A|@return NEW|@since 1"),
        ("S.|@param a A|@param b B||Note.", "void f(int a) {}", "S.||Note.|@param a A"),
        ("S.", "void f() { throw new E(); }", "S.||@throws E NEW"),
        ("S.|@throws IOException if so", "void f() {}", "S."),
        (
            "S.|@throws IOException if so",
            "void f() throws SQLException {}",
            "S.|@throws SQLException NEW",
        ),
        ("S.|@throws E|@param", "void f() {}", "S.|@throws E NEW"),
        ("S.|@param a|@param a A", "void f(int a) {}", "S.|@param a A"),
        ("S.|@author A", "interface I<T> {}", "S.|@author A|@param <T> NEW"),
        ("{@return R}|@return", "int f() {}", "{@return R}"),
        ("S.|@return {@inheritDoc}", "void f(int a) {}", "S.|@param a NEW"),
        # A type before the name.
        (
            "S.|@param String b B|@param String a A",
            "void f(String a, String b) {}",
            "S.|@param a A|@param b B",
        ),
        ("S.|@param Map<K, V>[] a A", "void f(Map<K, V>[] a) {}", "S.|@param a A"),
        ("S.|@param n count of rows", "void f(int count) {}", "S.|@param count count of rows"),
        ("S.|@param T a type", "<T> void f(T a) {}", "S.|@param <T> a type|@param a NEW"),
        ("{@returns R}", "int f() {}", "{@returns R}||@return NEW"),
        ("S. {@@|@param x X }", "void f() {}", "S. {@@"),
        # Labels that javadoc cannot read, and repeats.
        ("S.|@param <b>a</b> A", "void f(int a) {}", "S.|@param a A"),
        ("S.|@param {@code a} A|@Returns R", "int f(int a) {}", "S.|@param a A|@return R"),
        ("S.|@throws {@link FooError} so", "void f() {}", "S.|@throws FooError so"),
        ("A `Map`.|@param Map M", "A(Map map) {}", "A `Map`.|@param map M"),
        ("S.|@return R|@return R", "int f() {}", "S.|@return R"),
        ("S.|@param timeout T|@param timeoutMs", "A(int timeoutMs) {}", "S.|@param timeoutMs T"),
        # What stands below a tag.
        ("S.|@return R|<p>Use:|<pre>|a|</pre>", "void f() {}", "S.||<p>Use:|<pre>|a|</pre>"),
        ("S.|@param x X|<!-- end -->", "void f() {}", "S.|<!-- end -->"),
        ("S.|@param a A|<!-- end -->", "int f(int a) {}", "S.|@param a A|@return NEW|<!-- end -->"),
        # Columns and line breaks.
        ("S.|@param  a A", "A(int a, int b) {}", "S.|@param  a A|@param  b NEW"),
        (
            "S.|@param a   A|           more|@param bcd B",
            "void f(int a, int bcd, int efghi) {}",
            "S.|@param a     A|             more|@param bcd   B|@param efghi NEW",
        ),
        (
            "S.|@param a  A|@param bc B|@param ... the rest of them|@return",
            "int f(int a, int bc, int... more) {}",
            "S.|@param a  A|@param bc B|@param ... the rest of them|@return NEW",
        ),
        (
            "S.|@param a|      A",
            "int f(int a, int b) throws E {}",
            "S.|@param a|      A|@param b|      NEW|@return NEW|@throws E|      NEW",
        ),
        ("S.|@param x X @return R", "int f() {}", "S.|@param x X @return R|@return NEW"),
        # Stubs, as jdtls and IntelliJ write them.
        ("|@param a|@return", "int f(int a) {}", "Summary.||@param a NEW|@return NEW"),
        ("@param x|@throws E", "A(int a) throws E {}", "Summary.||@param a NEW|@throws E NEW"),
        ("", "int f() {}", "Summary.||@return NEW"),
        ("", "@Override void f() {}", "Summary."),
        ("|@param <T>", "class A<T> {}", "Summary.||@param <T> NEW"),
        ("", "class A {}", "Summary."),
        ("@return the size", "int f() {}", "Summary.||@return the size"),
        ("@deprecated", "void f() {}", "Summary.||@deprecated"),
    ],
)
def test_an_update(before, code, after):
    check(
        *(
            f"import java.io.*; import java.sql.*; class Z {{\n{comment(c)}{code}}}"
            for c in (before, after)
        )
    )


@pytest.mark.parametrize(
    ("before", "old_code", "code", "after"),
    [
        ("S.|@param old  A", "void f(int old) {}", "void f(int young) {}", "S.|@param young  A"),
        (
            "S {@code T}.|@param <T> A|@param a B",
            "<T> void f(T a) {}",
            "<E> void f(E a) {}",
            "S {@code E}.|@param <E> A|@param a B",
        ),
        (
            "S.|@param <T> A|@param x B",
            "record R<T>(T x) {}",
            "record R<T, U>(T left) {}",
            "S.|@param <T> A|@param <U> NEW|@param left B",
        ),
        ("{@inheritDoc}|@param b A", "A(int b) {}", "A(int a) {}", "{@inheritDoc}|@param a A"),
        # A name ends where Java ends it, or where text runs into it.
        ("S.|@param नाम A", "A(int नाम) {}", "A(int name) {}", "S.|@param name A"),
        ("S.|@param name名前です", "A(int name) {}", "A(int id) {}", "S.|@param id名前です"),
        ("S.|@param user名 A", "A(int user名) {}", "A(int owner名) {}", "S.|@param owner名 A"),
        (
            "Is {@code n < a.n}, n, <code>n</code> or {@code n()}.|<pre>{@code n}</pre>|@param n A",
            "A(int n) {}",
            "A(int m) {}",
            "Is {@code m < a.n}, n, <code>m</code> or {@code n()}.|<pre>{@code n}</pre>|@param m A",
        ),
        (
            'In `n.txt`, `<n>`, `n="x"` or the `n` column, `n.length`.|@param n A',
            "A(int[] n) {}",
            "A(int[] m) {}",
            'In `n.txt`, `<n>`, `n="x"` or the `n` column, `m.length`.|@param m A',
        ),
        (
            "S.|@param n A|         B",
            "A(int n) {}",
            "A(int size) {}",
            "S.|@param size A|            B",
        ),
    ],
)
def test_an_update_after_a_rename(before, old_code, code, after):
    versions = (before, code), (after, code), (before, old_code)
    check(*(f"class Z {{\n{comment(lines)}{each}}}" for lines, each in versions))


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("{@return the size}", "int f() {}"),
        ("@return the size", "@Override int f() {}"),
        ("{@inheritDoc}", "int f(int a) throws E { throw new F(); }"),
        ("S.|@param b B", "@Override int f(int a, int b) {}"),
        ("S.|@param a A|@param <T> B", "<T> void f(T a) {}"),
        ("S.|@param a one|@param a two", "void f(int a) {}"),
        ("S.|@param a: A|@param b - B", "void f(int a, int b) {}"),
        ("S.|@param|  a A", "void f(int a) {}"),
        ("S.|@param ชื่อ A|@param cafe\u0301 B", "void f(int ชื่อ, int cafe\u0301) {}"),
        ("S.|@param name名前です", "void f(int name) {}"),
        ("S.|@param a.The first|@param a.size B", "void f(List a) {}"),
        ("S.|@return R @throws E if so", "void f() {}"),
        ("S.|@exception java.io.IOException if so", "void f() throws IOException {}"),
        ("S.|@throws F if so|@throws E if not", "void f() throws E, F {}"),
        ("S.|@throws IllegalStateException if so|@throws Unknown if not", "void f() {}"),
        ("S.|@throws EOFException if so|@throws E if not", "void f() throws E {}"),
        ("S.|@throws EOFException if so|@throws IOException or", "void f() throws IOException {}"),
        ("S.|@throws IOException if so", "@SneakyThrows void f() {}"),
        (
            "S.|@throws SQLException if so",
            "void f() {} /** E. */ class SQLException extends Error {}",
        ),
        ("S.|<pre>|@param x X|</pre>", "void f() {}"),
        ("S. {@code {|@param x }|@return y }", "void f() {}"),
        ("S.|{@snippet :|@param x X|}", "void f() {}"),
        ("S.|```|@param x X|```|<!--|@return y|-->", "void f() {}"),
        ("S.|@parameter x X|@returns y", "void f() {}"),
        ("S.|@param n how many", "void f(int count, boolean strict) {}"),
        ("S.|@param old A", "void f(int a,, ) {}"),
        ("S.|@param n how many|@param b B", "void f(int b, int count) {}"),
        ("S.|@throws java.base/java.io.IOException if so", "void f() throws IOException {}"),
        ("S.|@param x \\u002a/ int x; /*", "void f() {}"),
        ("S.|@param b }|@param a {@code", "void f(int a, int b) {}"),
        (r"S.|@param x \u005c\\u002a/ int x; /*", "void f() {}"),
        ("S.|@param old A", "void f(int young) {}"),
        ("S.|@param buf A", "void f(int bufferSize) {}"),
        ("S.|@param maximum size", "void f(int size) {}"),
        ("S.|@param Optional name of it", "void f(String name) {}"),
        ("S.|@param the size", "void f() {}"),
        ("S.|@param x, y the place", "void f(int z) {}"),
        ("S.|@param y Y|@param x and y are a place", "void f(int y) {}"),
        ("S.|@param x X|Never call this twice", "void f() {}"),
        ("S.|@param x one of:||<ul><li>X</ul>", "void f() {}"),
        ("S.|@param x X||    More of X.", "void f() {}"),
        ("S.|@param x X <p>Not safe.", "void f() {}"),
        ("S.|@param x X", "class A {}"),
        ("S.|@return R|@return Q", "int f() {}"),
        ("{@return R}", "void f() {}"),
        ("S.|@param spans S|@return the widths, in spans", "void f(int[] spans) {}"),
        ("S.|@return when the queue is empty", "void f() {}"),
        ("S.|@throws Exception if it is closed", "void f() {}"),
        ("S.|@returns R|@return Q", "int f() {}"),
        ("S.|@return the value;|@param key K|  null if none", "int f(int key) {}"),
        ("S.|@param x,y the place", "void f(int x, int y) {}"),
        ("S.|@return nothing, but fills the cache", "void f() {}"),
        ("S.|@return the count|  <ul><li>x|@see Foo</ul>", "void f() {}"),
        ("S.|@throws java.io.IOException on error. It is always closed.", "void f() {}"),
        ("S.|@param b two. This method is not safe.", "void f() {}"),
        (
            "S.|@param <E> A|@throws E so|@throws java.io.IOException if bad",
            "<E extends Exception> void f() throws E {}",
        ),
        ("S.|@param T one|@param T two", "<T> void f() {}"),
        ("S.|@param int a one|@param a two", "void f(int a) {}"),
        ("S.|@param b B|<!-- end -->|@param a A", "void f(int a, int b) {}"),
        ("S.|@param b B|@param a A||Note.", "void f(int a, int b) {}"),
        ("S.|@throws EOFException if so", "void f() {}"),
        ("S.|@throws java.io.IOException wrapped", "void f() {}"),
    ],
)
def test_what_stays_as_it_is(lines, code):
    source = f"class Z {{\n{comment(lines)}{code}}}"
    assert rewritten(source) == source


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("/** S. */", "/**\n   * S.\n   *\n   * @param a NEW\n   */"),
        ("/** @param b B */", "/**\n   * Summary.\n   *\n   * @param a B\n   */"),
        ("/** S. **/", "/**\n   * S.\n   *\n   * @param a NEW\n   */"),
        (
            "/** @param a A *\n   * @return R*/",
            "/**\n   * Summary.\n   *\n   * @param a A * */",
        ),
        ("/** */", "/**\n   * Summary.\n   *\n   * @param a NEW\n   */"),
        ("/** S.\n   * More. */", "/** S.\n   * More.\n   *\n   * @param a NEW */"),
        ("/**\n     S.\n  **/", "/**\n     S.\n\n     @param a NEW\n  **/"),
        ("/**\n\t*S.  \n\t*@return R\n\t*\n\t*/", "/**\n\t*S.  \n\t*@param a NEW\n\t*\n\t*/"),
        ("/// S.", "/// S.\n  ///\n  /// @param a NEW"),
        ("///\n  /// @param a", "/// Summary.\n  ///\n  /// @param a NEW"),
        ("///", "/// Summary.\n  ///\n  /// @param a NEW"),
        (
            "/// `{@a` S.\n  ///\n  ///     @param x X\n  /// @param b `}`",
            "/// `{@a` S.\n  ///\n  ///     @param x X\n  /// @param a `}`",
        ),
        ("/// S.\n  ///      @param b B", "/// S.\n  /// @param a B"),
        (
            "/// S.\n  /// @param b B\n  ////\n  /// M.",
            "/// S.\n  /// @param a B\n  ////\n  /// M.",
        ),
        (
            "/// @param x X\n\n  /// @param b B",
            "/// @param x X\n\n  /// Summary.\n  ///\n  /// @param a B",
        ),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_comment_keeps_its_own_form(before, after, line_end):
    versions = (before, "a"), (after, "a"), (before, "b")
    sources = (f"class Z {{\n  {each}\n  void f(int {name}) {{}}\n}}" for each, name in versions)
    settings = {"comment_style": "javadoc", "java_version": 23}
    check(*(source.replace("\n", line_end) for source in sources), **settings)


@pytest.mark.parametrize("heading", ["/******/", "/**** Getters ****/", "/// Getters\n"])
def test_a_sections_heading_is_not_touched(heading):
    source = f"class Z {{\n{heading}\nint f(int a) {{}}\n}}"
    assert rewritten(source, java_version=23) == source


def test_a_comment_that_was_left_open_is_not_touched():
    source = "class Z {\n/**\nvoid g() {}\n/** @param b B */\nvoid f(int a) {}\n}"
    assert rewritten(source) == source


@pytest.mark.parametrize(
    "code",
    [
        "void f() {} void g(int x) {}",
        "// void g(int x) {}\nvoid f(int y) {}",
    ],
)
def test_another_members_comment_is_not_touched(code):
    start = "class Z {\n" + comment("S.|@param x X")
    assert rewritten(f"{start}{code}}}").startswith(start)
