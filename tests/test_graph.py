"""The graph means what the reference evaluator does, and every back end covers it."""

import random

import pytest

import tilerules
from tilerules import InputError
from tilerules.backends.inputs import read_input
from tilerules.backends.interval import Intervals
from tilerules.backends.python import compile_program
from tilerules.backends.python.writer import Writer
from tilerules.backends.reference import interpret
from tilerules.backends.result import shown
from tilerules.graph.builtins import BUILTINS, RUN
from tilerules.graph.structs import packer
from tilerules.graph.walker import Walker, rows_of
from tilerules.resolve.passes import graph_of


class Refused(Exception):
    pass


class Plain(Walker):
    """Evaluates a graph. Unlike compiled code, it has no interpreter to fall back on."""

    CASES = {name: builtin.run for name, builtin in BUILTINS.items() if not builtin.expands}

    def __init__(self, inputs):
        super().__init__()
        self.inputs = inputs

    def const(self, node):
        return node.detail

    def input(self, node):
        return self.inputs[node.detail]

    def given(self, node):
        return node.detail in self.inputs

    def apply(self, node, args):
        found = RUN[node.op](*args)
        return list(found) if node.op == "halvings" else found

    def shape(self, node, args):
        return tuple(args)

    def among(self, node, args):
        return args[0] in node.detail

    def lookup(self, node, args):
        return dict(node.detail)[args[0]]

    def after(self, node, args):
        return args[-1]

    def refuse(self, node, args):
        quoted = iter(args)
        raise Refused("".join(shown(next(quoted)) if piece is None else piece for piece in node.detail.pieces))

    def branch(self, node):
        return self.value(next((then for test, then in rows_of(node) if self.value(test)), node.args[-1]))

    def attempt(self, node):
        try:
            return self.value(node.args[0])
        except Refused:
            return False

    def first(self, node):
        for candidate in self.value(node.args[0]):
            with self.bound(node, candidate):
                if self.value(node.args[1]):
                    return candidate
        return self.value(node.args[2])

    def best(self, node):
        candidates, where, until, otherwise, *keys = node.args
        ranked = []
        for candidate in self.value(candidates):
            with self.bound(node, candidate):
                ranked += [([self.value(key) for key in keys], candidate)] if self.value(where) else []
                if self.value(until):
                    break
        return max(ranked, key=lambda pair: pair[0])[1] if ranked else self.value(otherwise)

    def each(self, node):
        kept = []
        for item in self.value(node.args[0]):
            with self.bound(node, item):
                kept += [self.value(node.args[2])] if self.value(node.args[1]) else []
        return tuple(kept)

    def broken(self, conditions):
        for holds, message in conditions:
            if not self.value(holds):
                yield "".join(piece if isinstance(piece, str) else shown(self.value(piece)) for piece in message)

    def answer(self, graph):
        for message in self.broken(graph.require):
            raise Refused(message)
        branch = next(branch for branch in graph.branches if self.value(branch.when))
        for message in self.broken(branch.require):
            raise Refused(message)
        outputs = {name: self.value(node) for name, node in branch.outputs.items()}
        data = packer(branch.data).pack(*map(self.value, branch.fields))
        return branch.template, outputs, data, list(self.broken(branch.warn))


FORMS = {
    "I": [
        *(f"(I {op} I)" for op in ("+", "-", "*", "//", "%", "+", "*")),
        *(f"{name}(I, I)" for name in ("min", "max", "ceil_div", "align_up", "align_down", "gcd", "largest_divisor")),
        *(f"{name}(L)" for name in ("len", "prod", "sum", "min", "max")),
        *("(I if B else I)", "L[I]", "L[-1]", "G[I][0]", "(-I)", "floor_pow2(I)", "pow2(I % 9 - 1)", "min(I, I, I)"),
        *("sizeof(D)", "bitsof(D)", "float32_bits(F) % 7", "sum(len(V) for V in G)", "helper.size(n=I, shape=L).size"),
    ],
    "B": [
        *(f"(I {op} I)" for op in ("<", "<=", "==", "!=", ">", ">=")),
        *("(B and B)", "(B or B)", "(not B)", "(I < I <= I)", "(I in L)", "(I not in (1, 2))", "(I in (I, I))"),
        *("(L == L)", "(D in (int4, float16))", "(D == D)", "any(B for V in L)", "all(B for V in L)", "(F < F)"),
    ],
    "L": [
        *("(I, I)", "(L + L)", "L[I:]", "L[:I]", "(L if B else L)", "G[I]", "(I for V in L if B)", "(I for V in L)"),
        *("(I for V in count_up(0, I))", "(prod(V) for V in G if len(V) > I)"),
    ],
    "G": ["(L, L)", "(V[I:] for V in G)", "(G if B else G)"],
    "D": ["dtype_of_size(I)", "(D if B else D)"],
    "F": ["float32_div(I, I)", "float32_div(F, F)", "float32_mul(F, I)", "float32_sqrt(F)"],
}
ATOMS = {
    "I": ["n", "k", "0", "1", "2", "3", "8", "chip.vector_cores"],
    "B": ["flag", "given(bias)", "true", "false"],
    "L": ["shape", "shape", "shape", "bias", "(1, 2, 3)"],
    "G": ["(shape, (n,))"],
    "D": ["dtype", "float32"],
    "F": ["scale"],
}


class Author:
    """Writes a random table that is well typed."""

    def __init__(self, seed):
        self.rng, self.values, self.functions = random.Random(seed), [], []

    def text(self, kind="I", depth=2, local=()):
        rng = self.rng
        if depth == 0 or rng.random() < 0.15:
            return rng.choice(ATOMS[kind] + ([*local, *local, *local, *self.values] if kind == "I" else []))
        if kind == "I" and self.functions and rng.random() < 0.2:
            return f"{rng.choice(self.functions)}({self.text('I', depth - 1, local)})"
        form, variable, written = rng.choice(FORMS[kind]), f"x{depth}", ""
        for place, letter in enumerate(form):
            inside = "V in G" not in form and "V" in form and not form[:place].endswith((" in ", "count_up(0, "))
            if letter in FORMS:
                letter = self.text(letter, depth - 1, (*local, variable) if inside else local)
            written += variable if letter == "V" else letter
        return written

    def body(self, local=()):
        def text(kind="I", *more):
            return f'"{self.text(kind, 2, (*local, *more))}"'

        sequence = self.rng.choice(["halvings(n * 3)", "count_down(n, k)", "count_up(k, n)", "shape"])
        search = f'"{sequence}", where: {text("B", "candidate")}, otherwise: {text()}'
        ranking = f"maximize: [{text('I', 'candidate')}, {text('I', 'candidate')}], until: {text('B', 'candidate')}"
        refusal = f'{{refuse: "not {{{self.text("I", 1, local)}}}"}}'
        rows = (
            f"{{when: {text('B')}, then: {self.rng.choice([text(), refusal])}}}, {{when: {text('B')}, then: {text()}}}"
        )
        forms = [text(), text(), f"[{rows}, {{otherwise: {text()}}}]"]
        return self.rng.choice([*forms, f"{{first_of: {search}}}", f"{{best_of: {search}, {ranking}}}"])

    def table(self, name):
        values = ""
        for index in range(4):
            values += f"      f{index}(p): {self.body(['p'])}\n" if index % 2 else f"      v{index}: {self.body()}\n"
            (self.functions if index % 2 else self.values).append(f"{'vf'[index % 2]}{index}")
        return f"""  {name}:
    archs: [DAV_2201]
    inputs: {{n: int, k: signed int, flag: bool, shape: shape, bias: optional shape, scale: float, dtype: dtype}}
    require: [{{that: "{self.text("B", 1)} or n != 2", message: "n is {{n}}"}}]
    warn: [{{unless: "{self.text("B")}", message: "doubt {{{self.text("L", 1)}}}"}}]
    values:
{values}    outputs:
      int64 answer: {self.body()}
    templates:
      one:
        when: "{self.text("B")}"
        require: [{{that: "{self.text("B", 1)} or n != 3", message: three}}]
        outputs: {{int8 key: "{self.text()}"}}
        struct: One
        data: {{int32 a: "{self.text()}", "int64 b[4]": "{self.text("L")}", c: "{self.text("F", 1)}"}}
      two:
        struct: Two
        data: {{"int16 a[3][4]": "{self.text("G", 1)}", b: "{self.text("B")}"}}
"""


HELPER = """tables:
  helper.size:
    archs: [DAV_2201]
    inputs: {n: int, shape: shape}
    require: [{that: n != 1, message: one is too few}]
    outputs: {size: {first_of: shape, where: candidate > n, otherwise: 12 // n}}
"""


def random_inputs(rng):
    given = {"n": rng.randint(0, 9), "k": rng.choice([-1, 0, 1, 1, 2, 2, 3]), "flag": rng.random() < 0.5}
    given |= {"shape": tuple(rng.choices(range(5), k=rng.randint(0, 4))), "scale": rng.choice([0.0, -1.5, 2.0, 3e38])}
    return (
        given | {"dtype": rng.choice(["float16", "float32", "int4"])} | ({"bias": (2, 3)} if rng.random() < 0.8 else {})
    )


def outcome(call):
    try:
        result = call()
    except InputError as error:
        return str(error).partition(": ")[2]
    outputs = {name: value for name, value in result.items() if name not in ("template", "data")}
    return result.template, outputs, bytes(result), [warning.partition(": ")[2] for warning in result.warnings]


def counted(function, results):
    def call(*arguments):
        results.append(function(*arguments))
        return results[-1]

    return call


def compare_on_random_tables(write, seeds):
    """Returns how many calls were answered."""
    rules = tilerules.load(write(HELPER + "".join(Author(seed).table(f"t{seed}.op") for seed in seeds)))
    answered, handed_over = 0, []
    for seed in seeds:
        program, traced = (rules.program(f"t{seed}.op", "910B3", folded) for folded in (True, False))
        compiled, graph, rng = compile_program(program, quiet=True), graph_of(program, worded=True), random.Random(seed)
        assert compiled.__code__.co_filename == f"<t{seed}.op>"
        compiled.__globals__["_interpreted"] = counted(compiled.__globals__["_interpreted"], handed_over)
        for given in (random_inputs(rng) for _ in range(25)):
            expected = outcome(lambda: interpret(traced, given))  # noqa: B023
            assert outcome(lambda: interpret(program, given)) == expected, (seed, given)  # noqa: B023
            assert outcome(lambda: compiled(**given)) == expected, (seed, given)  # noqa: B023
            try:
                found = Plain({key: read_input(program, program.inputs[key], given[key]) for key in given}).answer(
                    graph
                )
            except Refused as refusal:
                found = str(refusal)
            assert found == expected, (seed, given)
            answered += not isinstance(expected, str)
    assert len(handed_over) < answered / 10, "compiled code leaves calls that have an answer to the interpreter"
    return answered


def test_random_tables_mean_the_same_everywhere(write):
    assert compare_on_random_tables(write, range(40)) > 100


@pytest.mark.parametrize("back_end", [Writer, Intervals])
def test_a_back_end_covers_each_built_in(back_end):
    assert back_end.uncovered() == [] and not back_end.__abstractmethods__
