"""Opens files at and past the limits in one server, with its memory capped, and uses each feature.

Usage: python -m tools.stress.hard_files
"""

import random
import resource
import time

import psutil

from tools.wire import Wire, place, selection

URI = "untitled:Hard"
_MEMORY_CAP = 4 * 10**9  # of address space


def method(body):
    return f"class A {{\n  public int total(int a) {{\n{body}\n  }}\n}}\n"


def methods(count):
    others = (
        f"  /** Gets it. */\n  public int get{n}(int a) {{ return a; }}\n" for n in range(count)
    )
    return method("return a;").removesuffix("}\n") + "".join(others) + "}\n"


FILES = {
    "10,000 chained operators": lambda: method("return a" + " + a" * 10_000 + ";"),
    "10,000 chained calls": lambda: method("return a" + ".b()" * 10_000 + ";"),
    "A 5,000-line method": lambda: method("    if (a > 0) a = next(a);\n" * 5_000 + "return a;"),
    "10 MB of methods": lambda: methods(170_000),
    "10,000 nested brackets": lambda: method(f"return {'(' * 10_000}a{')' * 10_000};"),
    "100,000 chained operators": lambda: method("return a" + " + a" * 100_000 + ";"),
    "17 MB": lambda: method("return a;") + " " * 17_000_000,
    "1 MB of random bytes": lambda: random.Random(0).randbytes(10**6).decode(errors="replace"),
}


def use(wire, text):
    """Returns whether a comment was written, and the seconds until each answer."""
    index, seconds = max(text.find("total"), 0), {}

    def ask(name, method, params):
        start = time.perf_counter()
        result = wire.ask(method, params)
        seconds[name] = max(seconds.get(name, 0), time.perf_counter() - start)
        return result

    wire.open(URI, text)
    ask("hover", "textDocument/hover", place(URI, text, index))
    actions = ask("actions", "textDocument/codeAction", selection(URI, text, index))
    edit = actions and ask("comment", "codeAction/resolve", actions[0])["edit"]
    for inside in (index, text.find("a +"), text.find("+ a"), text.find("a.b")):
        ask("heat map", "hierarchynet/heatMap", place(URI, text, max(inside, 0)))
        ask("hover", "textDocument/hover", place(URI, text, max(inside, 0)))
    ask("completion", "textDocument/completion", place(URI, text, index))
    return bool(edit), seconds


def main():
    with Wire() as wire:
        psutil.Process(wire.process.pid).rlimit(resource.RLIMIT_AS, (_MEMORY_CAP, _MEMORY_CAP))
        wire.initialize()
        use(wire, method("return a;"))
        for name, make in FILES.items():
            is_written, seconds = use(wire, make())
            print(f"{name}: {'documented' if is_written else wire.warnings()}")
            print("   ", ", ".join(f"{key} {value:.2f} s" for key, value in seconds.items()))
            wire.close(URI)
        assert use(wire, method("return a;"))[0] and not wire.log, wire.log


if __name__ == "__main__":
    main()
