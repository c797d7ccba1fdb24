"""Random tables answer in C++ as the interpreter does, or refuse for overflow where a value is past 64 bits."""

import itertools
import random
import re
from collections import Counter
from contextlib import suppress

import pytest

import tilerules
from cpp.build import OVERFLOW, SANITIZED, Driver, compiler, in_full, tool
from test_graph import HELPER, Author, Plain, Refused, random_inputs
from tilerules.backends.cpp.writer import Writer
from tilerules.backends.inputs import read_input
from tilerules.graph.builtins import RUN

HUGE = [2**31, 2**32 - 1, 2**32, 3037000500, 2**62, 2**63 - 2, 2**63 - 1]
RISKY = re.compile(r"\[[^:]*\]|bias(?!\))|size|pow2|(//|%|div|align|divisor).*\b(0|k|n)\)|m(in|ax)\((shape|\()")


class BoldAuthor(Author):
    """Adds huge and negative numbers, more shared values, long lists of rows, and searches that skip refusals."""

    def __init__(self, seed):
        super().__init__(seed)
        self.boldness = self.rng.choice([0, 0.01, 0.05])
        self.daring = self.rng.choice([0.1, 0.3, 1])

    def text(self, kind="I", depth=2, local=()):
        rng = self.rng
        if kind == "I" and rng.random() < self.boldness:
            past = ["pow2(63)", "pow2(64)", "(-pow2(63))", "(-1)", "(-7)", "pow2(n)", "(n * k)"]
            return rng.choice([*map(str, HUGE), *past])
        if kind == "I" and self.values and rng.random() < 0.25:
            return rng.choice(self.values)
        while True:  # otherwise nearly every call would be refused, and little of a table would run
            text = super().text(kind, depth, local)
            if not RISKY.search(text) or rng.random() < self.daring:
                return text

    def body(self, local=()):
        roll = self.rng.random()
        if roll < 0.12 and not local:
            size = self.text("I", 2, ("candidate",))
            buffers = f'{{x: {{shape: ["candidate * 3000", "{size}"], dtype: float32}}}}'
            return f'{{largest: {{from: 1, to: "n % 9"}}, buffers: {buffers}, otherwise: "{self.text("I", 1)}"}}'
        if roll < 0.2:
            rows = [
                f'{{when: "n == {at} and {self.text("B", 1, local)}", then: "{self.text("I", 1, local)}"}}'
                for at in range(14)
            ]
            return f"[{', '.join(rows)}, {{otherwise: {super().body(local)}}}]"
        return super().body(local)

    def table(self, name):
        shared = ""
        for index in range(4):
            shared += f"      shared{index}: {self.body()}\n"
            self.values.append(f"shared{index}")
        text = super().table(name).replace("    values:\n", f"    values:\n{shared}")
        return text if self.daring == 1 else re.sub(r"\bint(8|16|32) ", "int64 ", text).replace("[4]", "[16]")


def bold_inputs(rng):
    given = random_inputs(rng)
    if rng.random() < 0.6:
        given |= {"shape": tuple(rng.choices(range(1, 6), k=rng.randint(2, 4))), "dtype": "float16", "scale": 0.1}
    for name in rng.choices(["n", "k", "shape", "none", "none", "none"], k=2) if rng.random() < 0.5 else ():
        if name == "shape":
            given[name] = tuple(rng.choices([0, 1, 2, 3, *HUGE], k=rng.choice([1, 2, 3, 16])))
        elif name != "none":
            given[name] = rng.choice(HUGE if name == "n" else [*HUGE, *(-1 - each for each in HUGE)])
    return given


class Widths(Plain):
    """Stops where the call meets a number that 64 bits do not hold."""

    is_wide = False

    def made(self, node, value):
        numbers = value if type(value) is tuple else [value]
        self.is_wide |= any(type(each) is int and not -(2**63) <= each < 2**63 for each in numbers)
        if self.is_wide:
            raise Refused
        return value

    def apply(self, node, args):
        if node.op == "sum":
            self.made(node, tuple(sum(args[0][:end]) for end in range(len(args[0]))))
        return super().apply(node, args)


def meets_a_wide_number(driver, table, inputs):
    program, graph = driver.interfaces[table].versions["DAV_2201"][:2]
    facts = {"chip.vector_cores": 40, "chip.usable_ub_bytes": 196352}
    walker = Widths(facts | {name: read_input(program, program.inputs[name], inputs[name]) for name in inputs})
    with suppress(Refused, ArithmeticError):
        walker.answer(graph)
    return walker.is_wide


def is_within_limits(path):
    try:
        return bool(tilerules.load(path))
    except tilerules.RuleError as error:
        assert "over the limit" in str(error)
        return False


def compare(write, seeds, *flags, using=None):
    """Returns how many calls ended in each way."""
    using = using or compiler()
    tables = {seed: BoldAuthor(seed).table(f"t{seed}.op") for seed in seeds}
    seeds = [seed for seed in seeds if is_within_limits(write(HELPER + tables[seed]))]
    path = write(HELPER + "".join(tables[seed] for seed in seeds))
    driver = Driver(tilerules.load(path), [f"t{seed}.op" for seed in seeds])
    calls = [(f"t{seed}.op", "910B3", bold_inputs(random.Random(seed * 99 + at))) for seed in seeds for at in range(40)]
    ends = Counter()
    for call, found in zip(calls, driver.answers(path.parent, calls, *flags, using=using), strict=True):
        if OVERFLOW in (found.refusal or ""):
            assert meets_a_wide_number(driver, call[0], call[2]), call
            ends["overflowed"] += 1
            continue
        wanted = driver.interpreted(*call)
        if "steps" in (wanted.refusal or ""):  # C++ may count fewer, as the docs say
            continue
        assert driver.agree(found, wanted), (call, found, wanted)
        ends[found.outcome] += 1
    return ends


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(tilerules.limits, "SEARCH_STEPS", 20_000)


def test_a_few_random_tables(write):
    ends = compare(write, range(5))
    assert min(ends[end] for end in ("answered", "warned", "refused", "overflowed")) > 0


@in_full
@pytest.mark.parametrize(
    ("first", "using", "flags"),
    [(100, "g++", SANITIZED), (200, "g++", ["-O2"]), (300, "clang++", ["-DTILERULES_PORTABLE", "-ftrapv"])],
)
def test_many_random_tables(write, first, using, flags):
    ends = compare(write, range(first, first + 16), *flags, using=tool(using))
    assert ends["answered"] + ends["warned"] > 40 and ends["overflowed"] > 10


def related(rng, name):
    """A table of few, much shared values, so that the writer can often tell which of two is the greater."""
    names, lines = ["a", "b", "c", "2", "4"], []
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} * {}", "{} // {}", "{} % {}", "max({}, {})", "min({}, {})"]

    def comparison():
        return f"{rng.choice(names[5:])} {rng.choice(['<', '<=', '>', '>='])} {rng.choice(names)}"

    for at in range(9):
        lines.append(f"      v{at}: {rng.choice(forms).format(rng.choice(names[-4:]), rng.choice(names))}")
        names.append(f"v{at}")
    tests = [f"{each} >= {rng.choice([-2, 0, 1, 1])}" for each in "abc"] + [comparison(), comparison()]
    require = ", ".join(f"{{that: {test}, message: refused}}" for test in tests)
    pairs = enumerate(itertools.combinations(names[:3] + names[5:], 2))
    outputs = [f"      int64 x{at}: {rng.choice(['min', 'max'])}({x}, {y})" for at, (x, y) in pairs]
    head = f"  {name}:\n    archs: [DAV_2201]\n    inputs: {{a: signed int, b: signed int, c: signed int}}"
    return "\n".join([head, f"    require: [{require}]", "    values:", *lines, "    outputs:", *outputs, ""])


@in_full
def test_tables_whose_values_are_related(write):
    rng, names = random.Random(0), [f"related.t{at}" for at in range(30)]
    path = write("tables:\n" + "".join(related(rng, name) for name in names))
    driver = Driver(tilerules.load(path), names)
    calls = [(name, "A2", {each: rng.randint(-2, 9) for each in "abc"}) for name in names for _ in range(60)]
    answers = driver.answers(path.parent, calls)
    for call, found in zip(calls, answers, strict=True):
        assert driver.agree(found, driver.interpreted(*call)), call
    assert sum(not found.refusal for found in answers) > 100


def test_each_built_in_has_a_case():
    assert Writer.uncovered() == [] and Writer.CASES.keys() == RUN.keys()
