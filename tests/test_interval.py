"""The interval back end is sound: no value that a call computes lies outside its bounds."""

import itertools
import random

import pytest

import tilerules
from conftest import table_text
from test_graph import Plain
from tilerules.backends.inputs import read_input
from tilerules.backends.interval import ANY, Intervals, Items, Span, hull, of_value, survey
from tilerules.graph.builtins import BUILTINS, RUN
from tilerules.graph.nodes import Node
from tilerules.resolve.passes import graph_of

REFUSED = (ArithmeticError, LookupError)


def holds(bounds, value):
    if isinstance(bounds, Items):
        return bounds.shortest <= len(value) <= len(bounds.spans) and all(map(holds, bounds.spans, value))
    if isinstance(bounds, Span):
        return all(bounds.low <= each <= bounds.high for each in ([value] if isinstance(value, int) else value))
    return bounds == ANY or (bounds is not None and value in bounds)


class Concrete(Plain):
    """Runs a graph, and holds each value to its bounds."""

    CASES = RUN

    def __init__(self, given, bounds):
        super().__init__(given)
        self.bounds, self.checked = bounds, 0

    def made(self, node, value):
        value = list(itertools.islice(value, 5000)) if node.kind == "sequence" else value
        assert holds(self.bounds[node], value), (node, value, self.bounds[node])
        self.checked += 1
        return value

    def apply(self, node, args):
        return RUN[node.op](*args)

    def refuse(self, node, args):
        raise LookupError

    def junction(self, node):
        return (all if node.op == "and" else any)(map(self.value, node.args))

    def attempt(self, node):
        try:
            return self.value(node.args[0])
        except REFUSED:
            return False

    def run(self, graph):
        try:
            for name, default in graph.defaults.items():
                if name not in self.inputs:
                    self.inputs[name] = self.value(default)
            if all(self.value(holds) for holds, _ in graph.require):
                branch = next(branch for branch in graph.branches if self.value(branch.when))
                if all(self.value(holds) for holds, _ in branch.require):
                    for node in (*branch.outputs.values(), *branch.fields, *(holds for holds, _ in branch.warn)):
                        self.value(node)
        except REFUSED:
            pass
        return self.checked


def test_every_builtin_is_covered():
    assert Intervals.uncovered() == []


@pytest.mark.parametrize("op", [op for op in Intervals.CASES if "float" not in op])
def test_each_builtin(op):
    rng, checked = random.Random(op), 0
    for _ in range(300):
        low, wide = rng.choice([-20, -3, 0, 0, 1, 7]), rng.choice([0, 1, 5, 40])

        def one(kind, low=low, wide=wide):
            if kind == "shape":
                return tuple(one("int") for _ in range(rng.choice([0, 1, 2, 2, 3, 9, 40])))
            return rng.random() < 0.5 if kind == "bool" else rng.randint(low, low + wide) + rng.choice([0, 0, 3])

        choices = [[one(kind) for _ in range(rng.randint(1, 3))] for kind in BUILTINS[op].takes]
        bounds = Intervals.CASES[op](*(hull(map(of_value, values)) for values in choices))
        for args in itertools.product(*choices):
            try:
                value = RUN[op](*args)
            except REFUSED:
                continue
            checked += 1
            assert holds(bounds, list(value) if BUILTINS[op].gives == "sequence" else value), (args, bounds)
    assert checked > 100


def number(rng, names, depth=3):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([*names, *names, str(rng.randint(0, 9)), "shape[-1]", "prod(shape)", "len(shape)"])
    a, b = number(rng, names, depth - 1), number(rng, names, depth - 1)
    return rng.choice(
        [f"({a} {op} {b})" for op in ("+", "-", "*", "//", "%")]
        + [f"{name}({a}, {b})" for name in ("min", "max", "align_up", "align_down", "ceil_div", "gcd")]
        + [f"({a} if {flag(rng, [a, *names], 1)} else {b})"] * 4
        + [f"sizeof(dtype) * {a}", f"floor_pow2({a})", f"shape[{a} % 3]", f"prod(shape[{a} % 3:])"]
        + [f"sum(x + {a} for x in shape if x > {b})", f"len((x for x in count_up(0, {a} % 5)))"]
    )


def flag(rng, names, depth=2):
    if depth < 2 or rng.random() < 0.6:
        return (
            f"{number(rng, names, 0)} {rng.choice(['<', '<=', '==', '!=', '>', '>='])} {number(rng, names, depth - 1)}"
        )
    a, b = flag(rng, names, 1), flag(rng, names, 1)
    return rng.choice(
        [f"{a} and {b}", f"{a} or {b}", f"not ({a} or {b})", f"dtype == float16 or {a}", "n in (1, 4, 6)"]
    )


@pytest.mark.parametrize("seed", range(12))
def test_random_tables(write, seed):
    rng, tables = random.Random(seed), []
    for index in range(12):
        source = rng.choice(["halvings(a % 50)", "count_down(n, 2)", "count_up(n - 4, 9)"])
        search = rng.choice([f"first_of: {source}", f"best_of: {source}\n  maximize: candidate % 4"])
        values = (
            f"a: {number(rng, ['n'], 2)}\nb:\n  {search}\n  where: {flag(rng, ['candidate', 'a'])}\n  otherwise: n - 3"
        )
        text = table_text(values, number(rng, ["a", "b", "n"], 2) + " + b", name=f"toy.t{index}").removeprefix(
            "tables:\n"
        )
        text = text.replace(text[text.index("[DAV_") : text.index("]") + 1], "[DAV_2201]")
        tables.append(
            f"{text}    require:\n      - that: {flag(rng, ['n', 'a', 'n * shape[0]'])}\n        message: not so\n"
        )
    rules, checked = tilerules.load(write("tables:\n" + "".join(tables))), 0
    for index, _ in itertools.product(range(12), range(4)):
        graph = graph_of(rules.program(f"toy.t{index}", "A2"))
        choices = {
            "n": [rng.randint(0, 12) for _ in range(rng.randint(1, 3))],
            "shape": [tuple(rng.randint(0, 6) for _ in range(rng.randint(0, 3))) for _ in range(rng.randint(1, 3))],
            "dtype": rng.sample(["float16", "float32"], rng.randint(1, 2)),
        }
        bounds = survey(graph, {name: hull(map(of_value, values)) for name, values in choices.items()})
        for given in itertools.product(*choices.values()):
            checked += Concrete(dict(zip(choices, given, strict=True)), bounds).run(graph)
    assert checked > 1000


def test_shipped_tables_over_all_their_inputs():
    rules, checked = tilerules.load(), 0
    for table in random.Random(0).sample(rules.library.all_tables(), 40):
        for example in [example for example in rules.library.examples(table) if not example.refused][:2]:
            program = rules.program(table.name, example.arch)
            if example.given.keys() <= program.inputs.keys():
                given = {
                    name: read_input(program, program.inputs[name], value) for name, value in example.given.items()
                }
                checked += Concrete(given, survey(graph := graph_of(program))).run(graph)
    assert checked > 1000


def test_a_require_narrows_what_follows():
    graph = graph_of(tilerules.load().program("softmax.tiling", "A2", as_vendor=True))
    length: Node = graph.branches[0].outputs["srcK"]
    assert survey(graph)[length.args[-1]] == Span(1, 2**32 - 1)
