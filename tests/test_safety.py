"""A stranger's rule file cannot run code, read files, hang or exhaust memory."""

import bisect
import contextlib
import re
from functools import partial, reduce

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tilerules
from conftest import ARCHS, ROOT, table_text
from test_whole_operators import OPERATOR
from tilerules import InputError, RuleError
from tilerules.loading.files import RuleFile, find_files
from tilerules.resolve.library import Library
from tilerules.resolve.verify import Verifier

GIVEN = {"n": 3, "shape": (8, 8), "dtype": "float16"}
BASE = [file for file in find_files([]) if file.label.endswith(("architectures.yaml", "dtypes.yaml"))]


def chain(count, formula):
    return "\n".join(["v0: n", *(f"v{index + 1}: {formula.format(f'v{index}')}" for index in range(count))])


def doubling_calls(count):
    return "\n".join(["f0(x): x", *(f"f{index + 1}(x): f{index}(x) + f{index}(x + 1)" for index in range(count))])


def doubling_tables(count):
    calls = [f"t{index}.size(n=n).answer + t{index}.size(n=n + 1).answer" for index in range(count)]
    texts = [table_text(inputs="{n: int}", output=output, name=f"t{i}.size") for i, output in enumerate(["n", *calls])]
    return "tables:\n" + "".join(text.removeprefix("tables:\n") for text in texts)


def doubling_structs(count):
    fields = ["{a: 0}", *(f"{{a: t{index}.size(n=n), b: t{index}.size(n=n)}}" for index in range(count))]
    texts = [
        table_text(inputs="{n: int}", name=f"t{i}.size") + f"    struct: S\n    data: {data}\n"
        for i, data in enumerate(fields)
    ]
    return "tables:\n" + "".join(text.removeprefix("tables:\n") for text in texts)


@pytest.mark.parametrize(
    "formula",
    [
        "__import__(os)",
        "open(n)",
        "n.__class__",
        "shape.count(1)",
        "(lambda :1)()",
        "prod([x for x in shape])",
        "'\"a\".ljust(500000000)'",
        "1 << 10000",
        "9 ** 9 ** 9",
        "rand()",
        "(m := 3)",
        "max(*shape)",
        "sum(x for x in shape for y in shape)",
        "sum(x for x.y in shape)",
        "sum(x async for x in shape)",
        "sum(" * 4 + "x" + " for x in shape)" * 4,
        "len(((shape, shape), shape))",
        "float32_bits(1e999)",
        "float32_bits(1j)",
        "len(shape * 1000000000)",
        "None",
        "9" * 200,
        "+".join(["1"] * 600),
        "(" * 400 + "1" + ")" * 400,
        "-" * 900 + "1",
        f"acos.size(shape=({'-' * 900}1,), dtype=dtype).min_bytes",
    ],
    ids=lambda formula: formula[:30],
)
def test_expression_outside_the_whitelist(write, formula):
    with pytest.raises(RuleError):
        tilerules.load(write(table_text(output=formula)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#" * (1 << 20) + "\n", "limit of 1048576 bytes"),
        ("a: " + "[" * 100_000, "limit of 32 levels"),
        ("a: [" + "1," * 6000 + "]", "limit of 5000 entries"),
        ("a: [" + f"[{'1,' * 1000}]," * 101 + "]", "limit of 100000 keys"),
        (
            "a: &a [x, x]\n" + "".join(f"{'a' * n}a: &{'a' * n}a [*{'a' * n}, *{'a' * n}]\n" for n in range(1, 40)),
            "aliases",
        ),
        ("".join(f"k{index}: 1\n" for index in range(5000)), "stopped after 200"),
        (table_text(chain(2000, "{} + 1"), "v2000"), "nest past the limit"),
        (table_text(doubling_calls(30), "f30(n)"), "limit of 150000 steps"),
        (doubling_tables(30), "limit"),
        (table_text("f(x): f(x)", "f(1)"), "cycle"),
        (table_text(output="toy.size(n=n, shape=shape, dtype=dtype).answer"), "cycle"),
        ("parts: {a: {include: [b]}, b: {include: [a]}}\n" + table_text() + "    include: [a]", "cycle"),
        (table_text() + "    struct: S\n    data: {'a[99999999999][99999999999]': 0}", "limit of 16384 elements"),
        (
            table_text() + "    struct: S\n    data:\n" + "".join(f"      a{n}[16]: shape\n" for n in range(900)),
            "limit",
        ),
        (doubling_structs(16).replace(", ".join(ARCHS), "DAV_2201"), "limit"),
        (table_text() + "    struct: S\n    data: {a: 'toy.size(n=n, shape=shape, dtype=dtype)'}", "cycle"),
        (table_text() + "    templates: {a: {when: answer > 0}, b: {outputs: {answer: 1}}}", "cycle"),
        ("a: \x00", "control character"),
        ("format: 1".encode("utf-16"), "save it as UTF-8"),
    ],
    ids=lambda value: value[:20] if len(value) < 30 else "",
)
def test_file_past_a_limit(write, text, words):
    with pytest.raises(RuleError, match=words):
        tilerules.load(write(text))


@pytest.mark.parametrize(
    ("values", "output", "words"),
    [
        (chain(30, "{0} * {0}"), "v30", "limit of 2048 bits"),
        (chain(30, "prod(({0}, {0}))"), "v30", "limit of 2048 bits"),
        ("", "pow2(n * 1000000000)", "limit"),
        ("", "largest_divisor(pow2(61) - n + 2, pow2(40))", "trial divisions"),
        ("", "{first_of: 'count_down(pow2(60), 1)', where: candidate < n}", "limit of 400000 steps"),
        (
            "inner(x): {first_of: 'count_down(x, 1)', where: candidate < n}",
            "{first_of: 'count_down(5000, 1)', where: inner(candidate) < 0}",
            "limit of 400000 steps",
        ),
        ("", "{best_of: 'count_up(0, pow2(60))', maximize: candidate}", "limit of 400000 steps"),
        (chain(14, "sum(x * {0} * {0} for x in shape)"), "v14", "limit"),
        (
            "",
            "{first_of: 'count_down(pow2(60), 1)', where: 'acos.size(shape=shape, dtype=dtype).min_bytes > candidate'}",
            "limit of 400000 steps",
        ),
    ],
    ids=range(9),
)
def test_evaluation_past_a_limit(write, values, output, words):
    rules = tilerules.load(write(table_text(values, output)))
    with pytest.raises(InputError, match=words):
        rules.evaluate("toy.size", arch="A2", **GIVEN)
    with pytest.raises(InputError, match=words):
        rules.compile("toy.size", arch="A2")(**GIVEN)


def test_values_repeated_in_branches_do_not_double_the_compiled_code(write):
    rules = tilerules.load(write(table_text(chain(35, "{0} + 1 if n > 0 else {0}"), "v35")))
    assert rules.compile("toy.size", arch="A2")(**GIVEN).answer == 38


@pytest.mark.parametrize(
    "formula",
    [
        "{}",
        "-{}",
        "max({}, 1)",
        "prod(({},))",
        "(0 if n < 0 else {})",
        "shape[:{} * 0 + 1][0]",
        "f({})",
        "sum({} for x in (shape,))",
    ],
)
@pytest.mark.parametrize("nested", [False, True])
def test_the_deepest_table_allowed_runs_everywhere(write, formula, nested):
    def text(depth):
        inner = reduce(lambda inner, _: formula.format(inner), range(depth), "n")
        values = "f(x): x\n" + (f"v{depth}: {inner}" if nested else chain(depth, formula))
        return table_text(values, f"0 * v{depth}").replace(", ".join(ARCHS), "DAV_2201")

    def refused(depth):
        return any("unused" not in problem.message for problem in tilerules.check(write(text(depth))).problems)

    path = write(text(bisect.bisect_left(range(640), True, lo=1, key=refused) - 1))
    rules = tilerules.load(path)
    assert rules.evaluate("toy.size", arch="A2", **GIVEN).answer == 0
    assert rules.compile("toy.size", arch="A2")(**GIVEN).answer == 0
    assert "answer = 0" in str(rules.explain("toy.size", arch="A2", **GIVEN))
    assert tilerules.diff(path, write(table_text(output="1"), "new.yaml"), arch="A2").verdict == "changed"


def test_a_link_cannot_lead_out_of_the_folder(write):
    secret = write("password: hunter2", "secret.yaml")
    folder = write("format: 1", "rules/a.yaml").parent
    (folder / "b.yaml").symlink_to(secret)
    with pytest.raises(RuleError, match="leads out of the rules folder"):
        tilerules.load(folder)


def exercise(raw):
    """Only RuleError may come of loading, and only InputError of calling."""
    with contextlib.suppress(RuleError):
        library = Library([*BASE, RuleFile("fuzz.yaml", raw, True)])
        Verifier(library).overlays()
        rules = tilerules.RuleSet(library)
        for name in (name for name in rules.tables() if "DAV_2201" in rules.architectures(name)):
            outcomes = []
            for call in (partial(rules.evaluate, name, arch="DAV_2201"), rules.compile(name, arch="DAV_2201")):
                try:
                    outcomes.append(call(strict=True, **GIVEN))
                except InputError as error:
                    outcomes.append(str(error))
            assert outcomes[0] == outcomes[1]


ATOMS = st.sampled_from(["n", "shape", "dtype", "float16", "0", "1", "8", "true", "chip.ub_bytes", "candidate", "()"])
FORMS = ["({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})", "({} < {})", "({} == {})", "({} in {})"]
FORMS += [
    "({} and {})",
    "({} if n > 1 else {})",
    "({}, {})",
    "shape[{}:{}]",
    "{}[{}]",
    "max({}, {})",
    "(not {})",
    "-{}",
]
FORMS += ["align_up({}, {})", "prod({})", "sizeof({})", "halvings({})", "{}({})", "{}.size(n={}).answer", "{}[{}, :]"]
FORMS += ["({} for n in {})", "(x for x in {} if {})", "any({} for x in {})", "given({})", "sum({})", "min({})"]
FORMS += ["float32_div({}, {})", "({} < 0.5)", "gcd({}, {})", "len({})", "({},)", "count_up({}, {})"]
EXPRESSIONS = st.recursive(
    ATOMS, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=8
)
SEEDS = [
    (ROOT / path).read_text()
    for path in ("examples/lab_chip.yaml", "rules/math/power.yaml", "rules/select/select_simt.yaml")
]
SEEDS.append(re.sub(r"softmax\.tiling.*", "1", OPERATOR).replace("inputs: {", "inputs: {n: int, dtype: dtype, "))
SCRAPS = [
    "",
    "[]",
    "{}",
    "[[1]]",
    "{a: 1}",
    "-1",
    "true",
    "null",
    "x",
    "'",
    "!",
    "*a",
    "[a, a]",
    "{by_arch: 1}",
    "1.5",
    "? x",
]


@settings(max_examples=200)
@given(EXPRESSIONS | st.text(max_size=20))
def test_fuzz_expressions(expression):
    exercise(table_text(output="'" + expression.replace("'", "''") + "'").encode(errors="replace"))


@settings(max_examples=200, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(SCRAPS), st.booleans()), min_size=1, max_size=3),
)
def test_fuzz_rule_files(seed, edits):
    lines = seed.splitlines()
    for index, scrap, whole_block in edits:
        index %= len(lines)
        indent = len(lines[index]) - len(lines[index].lstrip())
        lines[index] = f"{lines[index].partition(':')[0]}: {scrap}"
        while whole_block and index + 1 < len(lines) and lines[index + 1].startswith(" " * (indent + 1)):
            del lines[index + 1]
    exercise("\n".join(lines).encode())


@given(st.binary(max_size=60))
def test_fuzz_bytes(raw):
    exercise(raw)
