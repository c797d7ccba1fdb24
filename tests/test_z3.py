"""The formulas against the reference evaluator. One that rules out a true result could prove anything."""

import random
import textwrap

import pytest

import tilerules
from tilerules.backends.z3.builtins import alike
from tilerules.backends.z3.encoder import Encoder
from tilerules.backends.z3.query import Session
from tilerules.backends.z3.terms import equal, every, negation, script
from tilerules.graph.builtins import BUILTINS
from tilerules.graph.nodes import const, reached
from tilerules.tools.diff.calls import Call, domains
from tilerules.tools.diff.equivalence import answered

SESSION = Session()
INPUTS = "{a: signed int, b: signed int, s: shape, t: shape, x: float, y: float, o: optional int, d: [int4, float16]}"
EXACT = [
    *(f"a {operator} b" for operator in ("+", "-", "*", "//", "%")),
    *(f"{name}(a, b)" for name in ("min", "max", "ceil_div", "align_up", "align_down")),
    *(
        f"1 if {left} {test} {right} else 0"
        for test in ("<", "<=", ">", ">=", "==", "!=")
        for left, right in ("ab", "xy")
    ),
    *("-a", "a // -3 + a % -3 + a % 3", "a // 3 // b + a // b // 2", "a * b // b", "pow2(a)", "floor_pow2(a * b)"),
    *("len(s)", "sum(s)", "min(s) + 10 * max(s)", "s[a]", "s[-1]", "1 if a in s else 0", "1 if s == t else 0"),
    *(
        "sum(s[a:b])",
        "s[a:][0]",
        "len(s[-2:]) + s[-2:][-1]",
        "(s + t)[a]",
        "(s if a > 0 else (7, b))[-1]",
        "(s, t)[a][0]",
    ),
    *("(n * 2 for n in count_up(a, b))[1]", "(n + 1 for n in s if n > 1)[a]", "sum(6 // n for n in s if n != 1)"),
    *("sum(6 // (n - 2) for n in s)", "1 if any(n in t for n in s) else 0", "len(n for n in (a, b, 2) if n > 0)"),
    *(
        "float32_bits(x)",
        "o + 1",
        "o if given(o) else 9",
        "sizeof(d)",
        "bitsof(d)",
        "1 if a in (1, 2) and b > 0 else 0",
    ),
    "{first_of: 'count_down(10, 3)', where: 12 // (candidate - 4) < a, otherwise: b}",
    "{first_of: halvings(20), where: candidate < a}",
    "{first_of: s, where: candidate > a, otherwise: b}",
]
BOUNDED = [
    *("prod(s)", "gcd(a, b)", "largest_divisor(a, b)", "float32_bits(float32_div(a, b))", "pow2(a + 64) // pow2(60)"),
    *("len(s + t + s + t + s) + (s + t + s + t + s)[-1]", "prod(s[a:]) * prod(s[:a]) // max(b, 1)", "sum(s[17:])"),
    *("float32_bits(float32_mul(x, y))", "float32_bits(float32_sqrt(x))", "sum(n * 2 for n in count_up(a, b))"),
    *("float32_bits(float32_div(x, y))", "floor_log2(a * pow2(63))"),
    "{first_of: 'count_up(a, b)', where: candidate % 3 == 1, otherwise: 99}",
    "{first_of: 'count_down(a + 9, b)', where: 6 // (candidate - 5) < 1}",
    "{first_of: halvings(a * 9), where: candidate % 4 == b, otherwise: 99}",
    "{best_of: 'count_up(a, 9)', where: candidate % 2 == 0, maximize: [6 // candidate], until: candidate > b}",
    "{best_of: s, where: 6 // candidate > a, maximize: [candidate % 3], otherwise: 99}",
]


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "formulas.yaml"
    tables = [
        f"t{number}.size:\n  archs: [DAV_2201]\n  inputs: {INPUTS}\n  outputs:\n    int64 answer: "
        + (formula if formula[0] == "{" else f'"{formula}"')
        for number, formula in enumerate(EXACT + BOUNDED)
    ]
    path.write_text("tables:\n" + textwrap.indent("\n".join(tables), "  "))
    rules = tilerules.load(path)
    programs = (rules.program(f"t{number}.size", "DAV_2201", folded=False) for number in range(len(tables)))
    return dict(zip(EXACT + BOUNDED, map(Call, programs), strict=True))


def draw(rng):
    inputs = {name: rng.randint(-4, 7) for name in "ab"} | {"d": rng.choice(["int4", "float16"])}
    inputs |= {name: tuple(rng.choices([0, 1, 1, 2, 3, 5], k=rng.choice([0, 1, 2, 2, 3, 16]))) for name in "st"}
    inputs |= {name: rng.choice([0.0, -0.0, 0.5, -2.0, 3.0, 2.0**127]) for name in "xy"}
    return inputs | ({"o": 3} if rng.random() < 0.5 else {})


def pinned(encoder, call, inputs):
    """By equations, so that the solver gets the formulas and not their results."""
    for node in reached(call.meaning.roots()):
        if node.op == "given":
            yield equal(encoder.value(node).value, node.detail in inputs)
        elif node.op == "input" and node.detail in inputs:
            yield alike(encoder.value(node).value, encoder.value(const(inputs[node.detail])).value)


def given_and_truth(encoder, call, inputs):
    outputs = call.outcome(inputs, interpreted=True).outputs
    truth = equal(answered(encoder, call.meaning), outputs is not None)
    if outputs:
        truth = every(truth, equal(encoder.value(dict(call.meaning.values)[" answer"]).value, outputs["answer"]))
    return every(*pinned(encoder, call, inputs), *encoder.facts), truth


def agrees(call, inputs, fixed, exact):
    (given, truth), session = given_and_truth(Encoder(domains(call.program), fixed), call, inputs), SESSION
    allowed = session.ask(script(every(given, truth)), 10**7, 600).model is not None
    allowed &= session.ask(script(every(given, truth), linear=True), 10**7, 600).model is not None
    return allowed and (not exact or session.ask(script(every(given, negation(truth))), 10**7, 600).impossible)


def test_every_built_in_is_covered_and_tried(calls):
    assert Encoder.uncovered() == []
    tried = {node.op for call in calls.values() for node in reached(call.meaning.roots())}
    assert {*BUILTINS, "first", "best", "each", "lookup", "among", "given"} - tried == set()


@pytest.mark.parametrize("formula", EXACT + BOUNDED)
def test_the_formulas_allow_the_true_result(calls, formula):
    rng = random.Random(formula)
    for turn in range(6):
        inputs = draw(rng)
        fixed = {"s": len(inputs["s"]), "t": len(inputs["t"]), "d": inputs["d"]} if turn % 3 == 0 else {}
        assert agrees(calls[formula], inputs, fixed, formula in EXACT), inputs


@pytest.mark.parametrize("formula", EXACT + BOUNDED)
def test_open_lengths_and_the_laws_of_products_allow_the_true_result(calls, formula):
    rng, call = random.Random(formula), calls[formula]
    for _ in range(3):
        inputs = draw(rng)
        whole = every(*given_and_truth(Encoder(domains(call.program), {}, unrolled=0), call, inputs))
        assert whole is True or not any(reply.impossible for reply in SESSION.converse(whole, 10**6)), inputs


def test_a_search_does_not_forgive_an_absent_input(write):
    text = """
        tables:
          my.size:
            archs: [DAV_2201]
            inputs: {o: optional int}
            outputs:
              answer:
                largest: {from: 1, to: 4}
                buffers: {x: {shape: [candidate, o], dtype: float32}}
                otherwise: 0
    """
    call = Call(tilerules.load(write(text)).program("my.size", "Ascend910B3", folded=False))
    assert call.outcome({}).outputs is None and agrees(call, {}, {}, exact=False)
