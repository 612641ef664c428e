"""Holds data-flow edges against an interpreter that runs random programs down every path."""

import itertools
import random
from collections import defaultdict

import pytest

from tests.support import Method


class Program:
    """Each statement is its Java text and a function from a state to its possible outcomes.

    A state is the text of the last assignment to `x`. An outcome is how the statement ended,
    and the state then. Any simple statement or condition may throw before it takes effect.
    """

    def __init__(self, seed):
        self.rng, self.ids = random.Random(seed), itertools.count()
        self.flows = defaultdict(set)

    def block(self, depth, in_loop):
        parts = [self.statement(depth, in_loop) for _ in range(self.rng.randint(1, 3))]

        def run(state):
            outcomes = {("next", state)}
            for _, part in parts:
                outcomes = then(outcomes, part)
            return outcomes

        return "{ " + " ".join(text for text, _ in parts) + " }", run

    def statement(self, depth, in_loop):
        kinds = ["assign", "use", "jump"] + ["if", "loop", "catch", "finally"] * (depth > 0)
        kind, number = self.rng.choice(kinds), next(self.ids)
        if kind == "assign":
            return f"x = {number};", lambda s: {("throw", s), ("next", f"x = {number}")}
        if kind == "use":
            return f"u{number}(x);", lambda s: self.use(s, f"u{number}(x)")
        if kind == "jump":
            jump = self.rng.choice(["return"] + ["break", "continue"] * in_loop)
            return f"if (c) {jump};", lambda s: {("throw", s), (jump, s), ("next", s)}
        first, run_first = self.block(depth - 1, in_loop or kind == "loop")
        if kind == "loop":
            return f"while (c) {first}", lambda s: loop(run_first, s)
        second, run_second = self.block(depth - 1, in_loop)
        if kind == "if":
            return f"if (c) {first} else {second}", lambda s: run_first(s) | run_second(s)
        if kind == "catch":
            return f"try {first} catch (E e) {second}", lambda s: then(
                run_first(s), run_second, "throw"
            )
        return f"try {first} finally {second}", lambda s: {
            (how if ended == "next" else ended, after)
            for how, state in run_first(s)
            for ended, after in run_second(state)
        }

    def use(self, state, text):
        self.flows[state].add(text)
        return {("throw", state), ("next", state)}


def then(outcomes, run, after="next"):
    return {each for how, s in outcomes for each in (run(s) if how == after else [(how, s)])}


def loop(body, state):
    outcomes, seen, pending = set(), set(), {state}
    while pending:
        seen.add(state := pending.pop())
        outcomes |= {("next", state), ("throw", state)}
        for how, after in body(state):
            if how in ("next", "continue"):
                pending |= {after} - seen
            else:
                outcomes.add(("next" if how == "break" else how, after))
    return outcomes


@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in (0, 100, 200)], ids=str)
def test_edges_are_exactly_the_flows_that_can_happen(seeds):
    flows = 0
    for seed in seeds:
        program = Program(seed)
        text, run = program.block(2, in_loop=False)
        run("header")
        edges = Method(f"void f(int x) {text}", max_nodes=10_000).edges("data")
        assert {source: set(uses) for source, uses in edges.items()} == program.flows, text
        flows += len(program.flows)
    assert flows > 100
