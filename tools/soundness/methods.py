"""Writes seeded random Java methods, full of what could mislead an analysis."""

import random
from collections.abc import Callable

PARAMETERS = "int a, int b, double p, boolean z, String s, int[] xs, Box o, Box q"
EXCEPTIONS = ("IllegalArgumentException", "IllegalStateException")
HELPERS = """
    static final int MAX = 3;
    private int bump() { return ++f; }
    private int getTicket() { return g++; }
    private int twice(int n) { return n + n; }
    public int getLevel() { return g; }
    private void positive(int n) { if (n <= 0) throw new IllegalArgumentException("meant"); }
    private void ready() { if (f < 0) throw new IllegalStateException("meant"); g = f; }
    private void chained(int n) { ready(); if (g > n) positive(f - n); }
    private static void inRange(int[] all, double most) {
        for (int each : all) if (!(each <= most)) throw new IllegalStateException("meant");
    }
    private String label(int n) { if (n < f) return null; f = n; return n == g ? "" : "x" + n; }
    private static int find(int[] all, int wanted) {
        for (int i = 0; i < all.length; i++) if (all[i] == wanted) return i;
        return -1;
    }
"""
_RESULTS = "int int int String String String boolean void void double int[] List<Integer>".split()


class MethodWriter:
    """Each method compiles and ends. A jump stands under a test, so all code can be reached."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.result = self._random.choice(_RESULTS)
        self._ints = ["a", "b", "a", "b", "x", "f", "g", "o.n", "q.n", "box.n"]
        self._loops: list[str] = []
        self._names = 0
        self._is_calm = self._random.random() < 0.5  # few effects leave more to be proved

    def method(self, name: str) -> str:
        start = (
            f"int x = {self._pick('0', '-1', 'a', 'f')}; boolean y = {self._pick('false', 'z')};"
        )
        start += f" String u = {self._pick('null', 's', 't')};"
        body = f"{start} {self._block(3, 4)} {self._return()}"
        if self.result == "String" and self._random.random() < 0.1:
            body = f"{self._block(0, 1)} if (t == null) t = {self._text()}; return t;"
            body = f"{start} {body}"
        elif self.result in ("int", "double") and self._random.random() < 0.15:
            body = f"{start} {self._clamp(self._int(0) if self.result == 'int' else 'p')}"
        return f"{self.result} {name}({PARAMETERS}) {{ {body} }}"

    def _clamp(self, value: str) -> str:
        steps = []
        for _ in range(self._random.randint(1, 3)):
            bound, relation = self._pick(self._small, "b"), self._pick("<", "<=", ">", ">=")
            test = self._pick(
                f"v {relation} {bound}", f"{bound} {relation} v", f"!(v {relation} {bound})"
            )
            steps.append(
                self._pick(
                    f"if ({test}) v = {bound};",
                    f"if ({test}) return {bound};",
                    f"v = {test} ? v : {bound};",
                    f"v = Math.{self._pick('min', 'max')}(v, {bound});",
                )
            )
        return f"var v = {value}; {' '.join(steps)} return v;"

    def _pick(self, *options: str | Callable[[], str]) -> str:
        chosen = self._random.choice(options)
        return chosen if isinstance(chosen, str) else chosen()

    def _name(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def _small(self) -> str:
        return self._pick("0", "0", "1", "-1", "2", "MAX")

    def _int(self, depth: int = 1) -> str:
        if not depth or self._random.random() < 0.6:
            return self._pick(*self._ints, *self._ints[10:] * 4, self._small)
        one, other = self._int(depth - 1), self._int(depth - 1)
        effects = ("bump()", "getTicket()", "getLevel()", "x++", "++f", f"(x = {one})")
        return self._pick(
            f"({one} {self._pick(*'+-*')} {other})",
            f"({one} {self._pick('/', '%', '<<')} {other})",
            f"Math.{self._pick('min', 'max')}({one}, {other})",
            f"Math.max(0, Math.min({one}, MAX))",
            f"({one} < 0 ? 0 : {one})",
            lambda: f"({self._test(0)} ? {one} : {other})",
            lambda: (
                f"switch ({one}) {{ case 0 -> {other}; case 1, 2 -> {{ yield 7; }} default -> 1; }}"
            ),
            *(f"twice({one})", f"find(xs, {one})", f"list.indexOf({one})", "(int) p"),
            *("xs.length", "list.size()", "row[0]", "xs[0]"),
            *(() if self._is_calm else effects),
        )

    def _double(self) -> str:
        return self._pick("p", "p", "p * 2", "(double) a / 2", "Math.min(p, 1.0)", self._int)

    def _text(self) -> str:
        return self._pick(
            *("null", "null", '""', '"a"', "s", "t", "u", "u"),
            lambda: f"label({self._int(0)})",
            lambda: f"map.get({self._int(0)})",
            lambda: f'a + 1 + "" + {self._int(0)}',
            lambda: f"({self._test(0)} ? u : null)",
        )

    def _test(self, depth: int = 1) -> str:
        relation = self._pick("<", "<=", ">", ">=", "==", "!=")
        if depth and self._random.random() < 0.35:
            one, other = self._test(depth - 1), self._test(depth - 1)
            return self._pick(f"({one} && {other})", f"({one} || {other})", f"!({one})")
        return self._pick(
            *[lambda: f"{self._int(depth)} {relation} {self._small()}"] * 3,
            *[lambda: f"{self._int(depth)} {relation} {self._int(0)}"] * 2,
            f"{self._pick('s', 't', 'u')} {self._pick('==', '!=')} null",
            f"{self._pick('p', 'p', 'p + a')} {relation} {self._small()}",
            self._pick("z", "y", "!y", "o == q", "list.isEmpty()", '"a".equals(u)'),
        )

    def _return(self) -> str:
        value = {
            "int": lambda: self._pick("-1", "0", "x", "x", self._int, self._int),
            "double": self._double,
            "String": self._text,
            "boolean": lambda: self._pick("true", "false", "y", self._test),
            "int[]": lambda: self._pick(
                "null", "row", "xs.clone()", "Arrays.copyOf(row, row.length)"
            ),
            "List<Integer>": lambda: self._pick(
                "null", "list", "new ArrayList<>(list)", "Collections.emptyList()"
            ),
            "void": str,
        }[self.result]
        return f"return {value()};"

    def _jump(self) -> str:
        throw = f'throw new {self._pick(*EXCEPTIONS)}("meant");'
        jumps = [f"{word} {each};" for each in self._loops for word in ("break", "continue")]
        return self._pick(self._return, self._return, throw, *jumps)

    def _block(self, depth: int, most: int = 2) -> str:
        return " ".join(self._statement(depth) for _ in range(self._random.randint(1, most)))

    def _statement(self, depth: int) -> str:
        roll = self._random.random()
        if roll < 0.3:
            return f"if ({self._test()}) {self._jump()}"
        if not depth or roll < 0.6:
            return self._simple()
        return self._random.choice(
            (self._if, self._if, self._loop, self._loop, self._try, self._switch)
        )(depth - 1)

    def _simple(self) -> str:
        effects = (
            lambda: f"{self._pick('f', 'this.g', 'o.n', 'q.n', 'row[0]')} = {self._int()};",
            lambda: f"{self._pick('f', 'box.n', 'xs[0]')} += {self._int()};",
            lambda: self._pick("bump();", "ready();", "chained(a);", "list.add(b);", "o = q;"),
            lambda: self._pick("Arrays.fill(row, 1);", "map.clear();", "t = s;", "xs = row;"),
        )
        return self._pick(
            lambda: f"{self._pick('x', 'x', 'a')} {self._pick('=', '=', '+=')} {self._int()};",
            lambda: f"y = {self._pick('true', self._test)};",
            lambda: f"u = {self._text()};",
            lambda: self._pick("x += p;", "p = a; p /= 2;", "if (x > MAX) x = MAX;"),
            lambda: f"mark({self._name('')});",
            lambda: self._pick(
                f"positive({self._int(0)});",
                "inRange(xs, p);",
                f'Objects.requireNonNull({self._pick("s", "u")}, "meant");',
            ),
            *(() if self._is_calm else effects),
        )

    def _if(self, depth: int) -> str:
        first = f"if ({self._test()}) {{ {self._block(depth)} {self._pick('', '', self._jump)} }}"
        return first + self._pick("", lambda: f" else {{ {self._block(depth)} }}")

    def _loop(self, depth: int) -> str:
        label, i = self._name("loop"), self._name("i")
        head, start, values = self._random.choice(
            [
                (f"for (int {i} : xs)", "", [i]),
                (f"for (int {i} : xs)", "", [i]),
                (f"for (int {i} = 0; {i} < xs.length; {i}++)", "", [i, f"xs[{i}]", f"xs[{i}]"]),
                (f"for (int {i} = 1; {i} < MAX; {i}++)", "", [i]),
                (f"for (int {i} : List.copyOf(list))", "", [i]),
                (f"while ({i}++ < 2)", f"int {i} = 0;", [i]),
                ("while (true)", f"int {i} = 0;", [i]),
                ("do", f"int {i} = 0;", [i]),
                (f"while ({i}t.hasNext())", f"var {i}t = list.iterator();", [i]),
            ]
        )
        opening = f"if (++{i} > 2) break;" if head == "while (true)" else ""
        opening += f"int {i} = {i}t.next();" if "hasNext" in head else ""
        self._loops.append(label)
        self._ints += values
        body = self._block(depth)
        del self._ints[-len(values) :], self._loops[-1]
        end = f" while (++{i} < 2);" if head == "do" else ""
        return f"{start} {label}: {head} {{ {opening} {body} }}{end}"

    def _try(self, depth: int) -> str:
        caught = self._pick(*EXCEPTIONS, "ArithmeticException", "RuntimeException")
        ending = self._pick("", self._jump)
        catch = f"catch ({caught} {self._name('e')}) {{ {self._block(0, 1)} {ending} }}"
        cleanup = f"finally {{ {self._block(0, 1)} }}"
        return (
            f"try {{ {self._block(depth)} }} {self._pick(catch, catch, cleanup, catch + cleanup)}"
        )

    def _switch(self, depth: int) -> str:
        labels = self._random.sample(["case 0", "case 1, 2", "case -1", "default"], 3)
        endings = ("", "break;", "break;", self._jump)
        cases = [f"{each}: {{ {self._block(depth, 1)} {self._pick(*endings)} }}" for each in labels]
        return f"switch ({self._int()}) {{ {' '.join(cases)} case 7: }}"
