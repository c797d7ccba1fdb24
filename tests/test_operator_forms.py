"""Declared structs, long lists, template keys, floats and group names, interpreted and compiled."""

import ctypes
import random
import struct

import numpy
import pytest

import tilerules
from tilerules import InputError, RuleError

C_TYPES = {f"{sign}int{bits}": getattr(ctypes, f"c_{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)}


@pytest.fixture(params=["evaluate", "compile"])
def table(request, write):
    """Gives my.op as a function."""

    def load(body, structs="", arch="Ascend910B3", archs="[DAV_2201]"):
        rules = tilerules.load(write(f"{structs}\ntables:\n  my.op:\n    archs: {archs}\n    {body}\n"))
        if request.param == "compile":
            return rules.compile("my.op", arch=arch)
        return lambda **given: rules.evaluate("my.op", arch=arch, **given)

    return load


def random_struct(rng, declared):
    """Its name, its class in ctypes, and a `data` entry with the struct that this fills."""
    fields, lines, data, values = [], [], [], {}
    for name in "abcd"[: rng.randint(1, 4)]:
        c_type, length, number = rng.choice(list(C_TYPES)), rng.choice([0, 0, 3]), rng.randint(1, 100)
        kind, entry, value = C_TYPES[c_type], f"n + {number}", number + 1
        if len(declared) < 3 and rng.random() < 0.3:
            declared.append("")
            c_type, kind, inner, value = random_struct(rng, declared)
            length, entry = 0, f"{{struct: {c_type}, data: {inner}}}"
        elif length:
            kind, entry, value = kind * length, f"'(n, {number})'", (1, number)
        fields.append((name, kind))
        lines.append(f"'{c_type} {name}{f'[{length}]' if length else ''}'")
        if not data or rng.random() < 0.7:
            data.insert(0, f"{name}: {entry}")
            values[name] = value
    name = f"S{len(declared)}"
    declared.append(f"  {name}: {{layout: c, fields: [{', '.join(lines)}]}}")
    kind = type(name, (ctypes.Structure,), {"_fields_": fields})
    return name, kind, f"{{{', '.join(data)}}}", kind(**values)


@pytest.mark.parametrize("seed", range(12))
def test_a_plain_struct_has_the_bytes_of_c(table, seed):
    declared = []
    name, _, data, expected = random_struct(random.Random(seed), declared)
    op = table(f"inputs: {{n: int}}\n    struct: {name}\n    data: {data}", "\n".join(["structs:", *declared]))
    assert bytes(op(n=1)) == bytes(expected)


def test_the_vendors_container_starts_and_ends_a_nested_struct_at_8(table):
    structs = "structs:\n  In: {fields: [uint16 a]}\n  Out: {fields: [uint8 x, In inner, uint8 y]}"
    op = table("struct: Out\n    data: {y: 3, inner: {struct: In, data: {a: 2}}}", structs)
    assert bytes(op()) == struct.pack("<B7xH6xB7x", 0, 2, 3)


def test_a_field_that_is_not_declared_is_named(table):
    with pytest.raises(RuleError, match="cuont.*did you mean count"):
        table("struct: S\n    data: {cuont: 1}", "structs:\n  S: {fields: [uint8 count]}")


LISTS = """inputs: {sizes: 'signed list[1024]', n: int}
    outputs:
      int64 total: sum(sizes) + sum(sizes[i] for i in count_up(0, len(sizes)) if i % 100 == 0)
      longest: len(sizes + (i for i in count_up(0, n)))
    struct: Scan
    data:
      int64 starts[64]: (i * 3 for i in count_up(0, n))"""


def test_long_lists(table):
    sizes = list(range(-500, 484))
    result = table(LISTS)(sizes=sizes, n=40)
    assert (result.total, result.longest) == (sum(sizes) + sum(sizes[::100]), 1024)
    assert result.data.starts == (*range(0, 120, 3), *[0] * 24)


@pytest.mark.parametrize(
    ("length", "n", "words"),
    [(1025, 0, "sizes is over the limit of 1024 items"), (1000, 25, "limit of 1024 items"), (0, 65, "holds 64 items")],
)
def test_a_longer_list_is_refused_and_never_cut(table, length, n, words):
    with pytest.raises(InputError, match=words):
        table(LISTS)(sizes=[1] * length, n=n)


def test_the_product_of_a_long_list(table):
    op = table("inputs: {sizes: 'list[200]'}\n    outputs: {low: prod(sizes) % 1000}")
    assert op(sizes=[3] * 200).low == 3**200 % 1000
    assert op(sizes=[2**62] * 199 + [0]).low == 0
    with pytest.raises(InputError, match="limit of 2048 bits"):
        op(sizes=[2**62] * 200)


KEY = """inputs: {flag: bool, mode: int, dtype: [float16, float32, int8]}
    outputs:
      uint64 tiling_key:
        key_of:
          - {bool: flag}
          - {uint: mode, bits: 4, values: [{from: 0, to: 3}, 8, 16]}
          - {dtype: dtype, values: {float16: 10, float32: 20}}"""


def test_a_key_packs_its_arguments_from_the_lowest_bit(table):
    op = table(KEY)
    assert op(flag=True, mode=16, dtype="float32").tiling_key == 1 | 5 << 1 | 20 << 5
    assert op(flag=False, mode=2, dtype="float16").tiling_key == 2 << 1 | 10 << 5
    for undeclared in ({"mode": 4, "dtype": "float16"}, {"mode": 0, "dtype": "int8"}):
        with pytest.raises(InputError, match="declare"):
            op(flag=True, **undeclared)


def test_floats_round_as_float32_does(table):
    op = table("""inputs: {n: int, x: float}
    values: {THIRD: 0.3333333}
    outputs:
      scale: float32_div(1, float32_sqrt(n))
      product: float32_mul(float32_mul(x, THIRD), n)""")
    rng, single = random.Random(0), numpy.float32
    for n, x in ((rng.randint(1, 2**40), rng.uniform(-9, 9)) for _ in range(200)):
        expected = single(1) / numpy.sqrt(single(n)), single(x) * single(0.3333333) * single(n)
        assert tuple(op(n=n, x=x).values()) == tuple(map(float, expected))
    with pytest.raises(InputError, match="too large for float32"):
        op(n=2**60, x=1e30)


@pytest.mark.parametrize(("arch", "template"), [("A2", "any"), ("A5", "new")])
def test_a_template_may_be_for_a_group_of_architectures(table, arch, template):
    body = "inputs: {n: int}\n    templates:\n      new: {when: later and n > 0, outputs: {key: 1}}\n"
    op = table(f"{body}      any: {{outputs: {{key: 2}}}}", arch=arch, archs="{earlier: [DAV_2201], later: [DAV_3510]}")
    assert op(n=1).template == template
