"""Reads the pieces of a table from validated YAML: inputs, values, checks and examples."""

import keyword
import re
from collections.abc import Iterable
from types import MappingProxyType
from typing import Any, TypeVar

from .. import limits
from ..errors import Position, Problems, nearest, printable, quoted, suggestion
from .keys import read_key
from .model import (
    AS_VENDOR,
    BOOL,
    CHOICE,
    DTYPE,
    FLOAT,
    INT,
    RESERVED_OUTPUTS,
    SHAPE,
    UNKNOWN,
    Body,
    ByArch,
    Check,
    Definition,
    DtypeNames,
    Example,
    Input,
    Largest,
    Message,
    Refusal,
    Row,
    Rows,
    Search,
)
from .reader import REPORTED, Map, Seq, items, section
from .syntax import parse_expression, parse_message

# The words of the language. A rule's own name hides any other, such as a built-in's.
RESERVED = {"true", "false", "candidate", "chip", *keyword.kwlist}
_RESERVED_INPUTS = {"arch", "strict", "table", "self"}
_INPUT_KINDS = {kind: kind for kind in (INT, BOOL, SHAPE, DTYPE, FLOAT)} | {"signed int": INT, "float32": FLOAT}

Named = TypeVar("Named", Input, Definition)


def prose(owner: Map) -> str:
    return printable(" ".join(owner.get("about", "").split()))


def c_type_of(stated: str) -> str:
    """`int64_t` and `float` are C's spellings."""
    return "float32" if stated == "float" else stated.removesuffix("_t")


def check_name(name: str, at: Position, problems: Problems, also_reserved: Any = ()) -> None:
    if name in RESERVED or name in also_reserved:
        problems.add(at, f"the name {name} is reserved; choose another")


def read_body(node: Any, at: Position, problems: Problems) -> Body:
    if isinstance(node, Seq):
        return _read_rows(node, problems)
    if not isinstance(node, Map):
        return parse_expression(node, at, problems)
    if "by_arch" in node:
        branches = section(node, "by_arch")
        rows = (Row(None, _member(branches, key, problems), branches.key_at[key], key) for key in branches)
        return ByArch(tuple(rows), node.key_at["by_arch"])
    if "refuse" in node:
        return Refusal(parse_message(node["refuse"], node.value_at["refuse"], problems), node.key_at["refuse"])
    if "key_of" in node:
        return read_key(node, problems)
    if "largest" in node:
        from .layouts import read_largest

        stated = read_largest(node, problems)
        otherwise = _member(node, "otherwise", problems) if "otherwise" in node else None
        return Largest(*stated, otherwise) if stated else parse_expression(REPORTED, at, problems)
    return _read_search(node, problems)


def _read_search(node: Map, problems: Problems) -> Search:
    keys = ("first_of", "best_of", "where", "until")
    stated = {key: parse_expression(node[key], node.value_at[key], problems) for key in keys if key in node}
    candidates = stated.get("first_of") or stated["best_of"]
    where = stated.get("where") or parse_expression(True, candidates.at, problems)
    otherwise: Body = Refusal(Message((f"no candidate satisfies `{where.text}`",)), where.at)
    search = Search(candidates, where, _member(node, "otherwise", problems) if "otherwise" in node else otherwise)
    if "first_of" in node:
        return search
    ranks = items(node, "maximize") or [(node["maximize"], node.value_at["maximize"])]
    return search._replace(keys=tuple(parse_expression(*rank, problems) for rank in ranks), until=stated.get("until"))


def _member(owner: Map, key: str, problems: Problems) -> Body:
    return read_body(owner[key], owner.value_at[key], problems)


def _read_rows(nodes: Seq, problems: Problems) -> Rows:
    rows: list[Row] = []
    for node in nodes:
        if rows and rows[-1].when is None:
            problems.add(node.at, "this row follows `otherwise`, so it never fires; move `otherwise` to the end")
            break
        if "otherwise" in node:
            rows.append(Row(None, _member(node, "otherwise", problems), node.at, "otherwise"))
        else:
            when = parse_expression(node["when"], node.value_at["when"], problems)
            rows.append(Row(when, _member(node, "then", problems), node.at, "when"))
    if rows[-1].when is not None:
        problems.add(rows[-1].at, "the rows have no `otherwise`; add `- otherwise: ...` after this one")
        rows.append(Row(None, parse_expression(REPORTED, nodes.at, problems), nodes.at, "otherwise"))
    return Rows(tuple(rows))


def read_definition(owner: str, named: Map, key: str, problems: Problems) -> Definition:
    """`key` is `name`, `name(parameter, ...)`, or for an output `type name`."""
    head, _, tail = key.partition("(")
    name, at = head.split()[-1], named.key_at[key]
    parameters = tuple(tail.replace(",", " ").replace(")", " ").split())
    for word in (name, *parameters):
        check_name(word, at, problems)
    if len(set(parameters)) < len(parameters):
        problems.add(at, f"two parameters of {name} share a name; rename one")
    return Definition(name, parameters, _member(named, key, problems), at, owner)


def read_outputs(owner: str, node: Map, problems: Problems) -> tuple[list[Definition], dict[str, str]]:
    """Their definitions, and the C type that each states."""
    outputs, defined, types = section(node, "outputs"), [], {}
    for key in outputs:
        output = read_definition(owner, outputs, key, problems)
        check_name(output.name, output.at, problems, RESERVED_OUTPUTS)
        defined.append(output)
        types[output.name] = c_type_of(key.removesuffix(output.name).strip())
    return defined, types


def read_values(owner: str, node: Map, problems: Problems) -> list[Definition]:
    values = section(node, "values")
    return [read_definition(owner, values, key, problems) for key in values]


def read_checks(owner: Map, key: str, problems: Problems) -> list[Check]:
    condition = "unless" if key == "warn" else "that"
    return [
        Check(
            parse_expression(node[condition], node.value_at[condition], problems),
            parse_message(node["message"], node.value_at["message"], problems),
            vendor_warns="vendor" in node,
            promise=key == "ensure",
        )
        for node, _ in items(owner, key)
    ]


def read_inputs(named: Map, dtypes: DtypeNames, problems: Problems) -> list[Input]:
    for name in named:
        check_name(name, named.key_at[name], problems, _RESERVED_INPUTS)
    return [_read_input(named, name, dtypes, problems) for name in named]


def _read_input(named: Map, name: str, dtypes: DtypeNames, problems: Problems) -> Input:
    node, at = named[name], named.value_at[name]
    found = Input(name, UNKNOWN, named.key_at[name])
    if isinstance(node, Map):
        if "default" in node:
            found = found._replace(default=parse_expression(node["default"], node.value_at["default"], problems))
        found = found._replace(about=prose(node))
        if "by_arch" in node:
            lists = node["by_arch"]
            every = [pair for key in lists for pair in items(lists, key)]
            by_arch = tuple((key, tuple(lists[key]), lists.key_at[key]) for key in lists)
            return _with_choices(found, every, dtypes, problems)._replace(by_arch=by_arch)
        node, at = node["type"], node.value_at["type"]
    if isinstance(node, Seq):
        return _with_choices(found, list(zip(node, node.value_at, strict=True)), dtypes, problems)
    if node is REPORTED:
        return found
    kind, equals, default = node.partition("=")
    if equals:
        default_at = at._replace(column=at.column + len(node) - len(default.lstrip()))
        found = found._replace(default=parse_expression(default, default_at, problems))
    kind = " ".join(kind.split())
    optional, kind = kind.startswith("optional "), kind.removeprefix("optional ")
    if as_list := re.fullmatch(r"(signed )?list ?\[ ?([1-9][0-9]{0,9}) ?\]", kind):
        found, kind = found._replace(signed=bool(as_list[1]), longest=int(as_list[2]), is_list=True), SHAPE
        if found.longest > limits.LIST_ITEMS:
            problems.add(at, f"the list is over the limit of {limits.LIST_ITEMS} items; shorten it")
    if kind not in _INPUT_KINDS:
        hint = suggestion(kind, _INPUT_KINDS, f"use {', '.join(_INPUT_KINDS)}, list[N], or a list of allowed names")
        hint = "give its greatest length in digits, as in list[64]" if "list" in kind else hint
        problems.add(at, f"unknown input type {quoted(kind)}; {hint}")
        return found
    if optional and found.default:
        problems.add(at, f"{name} is optional and has a default; keep one of the two")
    return found._replace(kind=_INPUT_KINDS[kind], signed=found.signed or kind == "signed int", optional=optional)


def _with_choices(found: Input, names: list[tuple[str, Position]], dtypes: DtypeNames, problems: Problems) -> Input:
    of_dtypes = found.name.endswith("dtype") or dtypes.is_list_of_dtypes([name for name, _ in names], found.at)
    names = [(dtypes.written(name, at), at) for name, at in names] if of_dtypes else names
    for name, at in names:
        if of_dtypes and name not in dtypes.bits:
            meant = dtypes.find(name) or nearest(name, dtypes.bits)
            hint = f"did you mean {meant}?" if meant else "add it under `dtypes`"
            problems.add(at, f"unknown dtype {quoted(name)}; {hint}")
        elif not of_dtypes:
            check_name(name, at, problems)
    choices = tuple(dict.fromkeys(name for name, _ in names))
    if of_dtypes and not dtypes.bits.keys() >= set(choices):
        return found
    return found._replace(kind=DTYPE if of_dtypes else CHOICE, choices=choices)


def read_example(node: Map) -> Example:
    given = {name: tuple(value) if isinstance(value, Seq) else value for name, value in section(node, "given").items()}
    expected = section(node, "expect")
    expect = {name: (value, expected.value_at[name]) for name, value in expected.items()}
    refused, warns = node.get("refused", False), node.get("warns")
    frozen = MappingProxyType(given), MappingProxyType(expect)
    return Example(str(node["arch"]), *frozen, refused, warns, node.at, node.get(AS_VENDOR, False))


def example_words(wanted: Any) -> list[str]:
    """Those of `refused` or `warns`, spaced as messages are."""
    stated = [wanted] if isinstance(wanted, str) else wanted if isinstance(wanted, list) else []
    return [re.sub(r"\s+", " ", words) for words in stated]


def by_name(found: Iterable[Named], taken: dict[str, Position], problems: Problems) -> dict[str, Named]:
    """Nothing is overridden silently: a name in `taken` is a mistake."""
    named = {}
    for item in found:
        if item.name in taken:
            first = taken[item.name]
            problems.add(item.at, f"{item.name} is already defined at {first}; remove or rename one")
        else:
            taken[item.name], named[item.name] = item.at, item
    return named


def known_outputs(names: Iterable[tuple[str, Position]], outputs: Iterable[str], problems: Problems) -> tuple[str, ...]:
    known = []
    for name, at in names:
        if name in outputs:
            known.append(name)
        else:
            problems.add(at, f"{quoted(name)} is not an output; {suggestion(name, outputs)}")
    return tuple(known)
