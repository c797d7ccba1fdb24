"""Rewrites what a stored file says in an older way into today's forms. No other file knows the older ones.

- `reserved` is dropped.
- `fallback`: the warning is tested only on the architectures that have no `support`.
- The former names under `renamed` become today's, wherever a file has them.
- `in_fit`, `tile_rows`, `safe_workspace_bytes` and a table's `OP.kernel` spoke only to `fit` and `largest`. So the
  table answers as it did, and they go into the version of it that an entry of `scratch` calls: IN_TILE + its name.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol

from ..errors import Position, Problems, suggestion
from .definitions import known_outputs
from .layouts import beside
from .model import (
    AS_VENDOR,
    SHIPPED,
    ByArch,
    Check,
    Definition,
    Example,
    Expression,
    Message,
    Row,
    Table,
    dotted,
    expressions_in,
    formula,
    name_node,
    names_in,
)
from .reader import REPORTED, Map, Seq, section
from .scopes import keys_of, renamed, renamed_in

_WORKSPACE, _SAFE_WORKSPACE, _TOUCHED = "workspace_bytes", "safe_workspace_bytes", "touched_bytes"
_MOST_WORKSPACE = "the most workspace"
_MARKS = {"in_fit": ("covered", "refused"), "fallback": (True, False)}


class Rules(Protocol):
    """What migration needs to know of a rule set."""

    problems: Problems

    def assembled(self, name: str, at: Position) -> Table | None: ...
    def supporting(self, table: Table) -> list[str]: ...
    def lineages(self, table: Table) -> Mapping[str, list[str]]: ...
    def is_shipped(self, at: Position) -> bool: ...


def kernel_of(size: str) -> str:
    return beside(size, "kernel")


class OlderForms:
    """Takes the older keys out of the YAML before it meets the schema, and then rewrites the tables that had them."""

    def __init__(self, renamed: Callable[[], Mapping[str, tuple[Any, Position]]]) -> None:
        self._renamed = renamed
        self._marks: defaultdict[tuple[str, object], set[Position]] = defaultdict(set)  # by table or part, and mark
        self._tile_rows: dict[str, tuple[str, Position]] = {}

    @staticmethod
    def document(document: Map) -> Map:
        kept = {key: value for key, value in document.items() if key != "reserved"}
        if stated := section(document, "renamed"):  # `{to: NAME, warn: WORDS}` is NAME
            plain = {key: each.get("to") if isinstance(each, Map) else each for key, each in stated.items()}
            kept["renamed"] = stated.with_items(plain)
        return document.with_items(kept)

    def body(self, owner: str, body: Map) -> Map:
        """Of a table or part. What is malformed stays, for the schema to report."""
        kept = {key: self._unmarked(owner, key, node) for key, node in body.items()}
        if isinstance(kept.get("tile_rows"), str):
            self._tile_rows[owner] = kept.pop("tile_rows"), body.value_at["tile_rows"]
        return body.with_items(kept)

    def _unmarked(self, owner: str, key: str, node: Any) -> Any:
        if isinstance(node, Seq):
            return node.with_items(self._unmarked(owner, key, item) for item in node)
        if not isinstance(node, Map):
            return node
        kept = {name: self._unmarked(owner, name, inner) for name, inner in node.items()}
        for name, marks in _MARKS.items() if key == "warn" and "unless" in node else ():
            if node.get(name) in marks:
                mark = kept.pop(name)
                self._marks[owner, name if mark is True else mark].add(node.value_at["unless"])
        return node.with_items(kept)

    def _marked(self, table: Table, mark: object) -> set[Position]:
        return {at for owner in (table.name, *table.parts) for at in self._marks.get((owner, mark), ())}

    def _stated_rows(self, table: Table) -> list[tuple[str, Position]]:
        return [self._tile_rows[owner] for owner in (table.name, *table.parts) if owner in self._tile_rows]

    @cached_property
    def _today(self) -> dict[str, dict[str, tuple[str, Position]]]:
        """Today's names, by the two sides of the last dot in each former one."""
        found: dict[str, dict[str, tuple[str, Position]]] = {}
        for key, (today, at) in self._renamed().items():
            if today is not REPORTED:
                owner, _, name = key.rpartition(".")
                found.setdefault(owner, {})[name] = today, at
        return found

    def name(self, name: str) -> str:
        """Today's name of a table or part, or of OWNER.NAME."""
        owner, _, last = name.rpartition(".")
        return self._today.get(owner, {}).get(last, (name,))[0]

    def _former_in(self, *owners: str) -> dict[str, tuple[str, Position]]:
        return {old: new for each in owners for old, new in self._today.get(each.removeprefix(SHIPPED), {}).items()}

    def former(self, table: Table) -> dict[str, str]:
        """Its former inputs and values, with today's names. One that it defines itself keeps that meaning."""
        return {
            old: SHIPPED + new if SHIPPED + new in table.values else new
            for old, (new, _) in self._former_in(*table.parts, table.name).items()
            if old not in table.inputs and old not in table.values
        }

    def replacement(self, stated: Definition, rules: Rules) -> Definition:
        """An entry of `except`."""
        owner, _, name = stated.name.rpartition(".")
        table = rules.assembled(owner, stated.at)
        former = self.former(table) if table else {old: new for old, (new, _) in self._former_in(owner).items()}
        stated = stated._replace(name=f"{owner}.{former[name]}") if name in former else stated
        self._rename_arguments(stated, rules)
        return renamed(stated, lambda at: former)

    def example(self, table: Table, example: Example) -> Example:
        former = {old: new for old, new in self.former(table).items() if new not in example.given}
        if former.keys().isdisjoint(example.given):
            return example
        given = {former.get(name, name): value for name, value in example.given.items()}
        return example._replace(given=MappingProxyType(given), warns=None)  # a former name used to draw a warning

    def table(self, table: Table, rules: Rules) -> Table:
        former, defined = self.former(table), {**table.inputs, **table.values}
        for old, (new, at) in self._former_in(*table.parts, table.name).items():
            if old in former and former[old] not in defined:
                rules.problems.add(at, f"{table.name} has no {new}; {suggestion(new, defined)}")
        known_outputs(self._stated_rows(table), table.outputs, rules.problems)
        for each in (table, *(overload.adapter for overload in table.reproduces)):
            self._rename_arguments((*each.values.values(), each.require, each.warn), rules)
        table = renamed_in(table, lambda at: former) if former else table
        if table.support and (marked := self._marked(table, "fallback")):
            silent = [arch for arch, lineage in rules.lineages(table).items() if table.support.keys() & set(lineage)]
            table = _silenced(table, marked, "its support is stated", silent, rules)
        if _SAFE_WORKSPACE in table.values and _WORKSPACE in table.inputs:
            at = table.values[_SAFE_WORKSPACE].at
            table = _with_value(table, _MOST_WORKSPACE, Expression(_SAFE_WORKSPACE, name_node(_SAFE_WORKSPACE), at), at)
        return table

    def _rename_arguments(self, stated: Any, rules: Rules) -> None:
        """In its calls of other tables. The trees are changed where they stand."""
        for expression in expressions_in(stated):
            for call in ast.walk(expression.tree) if "=" in expression.text else ():
                if isinstance(call, ast.Call) and call.keywords:
                    callee = rules.assembled(dotted(call.func), expression.at)
                    former = self.former(callee) if callee else {}
                    for keyword in call.keywords:
                        keyword.arg = former.get(str(keyword.arg), keyword.arg)

    def said_of_tiles(self, table: Table) -> str:
        """What `in_tile` makes of the table, which none of its answers shows, as text to compare."""
        said = [f"tile_rows: {name}" for name, _ in self._stated_rows(table)]
        for mark in _MARKS["in_fit"]:
            said += [
                f"{mark} unless {each.holds.text}" for each in table.warn if each.holds.at in self._marked(table, mark)
            ]
        reached = [_SAFE_WORKSPACE] if _MOST_WORKSPACE in table.values else []
        for name in reached:
            formulas = [*expressions_in(table.values[name].body)]
            said.append(f"{name}: {', '.join(each.text for each in formulas)}")
            reached += sorted(
                table.values.keys() & {read for each in formulas for read in names_in(each.tree)} - {*reached}
            )
        return "; ".join(said) or "nothing"

    def in_tile(self, table: Table, kernel: Table | None, rules: Rules) -> Table:
        """The table itself, unless it has older forms. `kernel` is the table that `kernel_of` names."""
        stated = table
        if _MOST_WORKSPACE in table.values:
            at = table.values[_MOST_WORKSPACE].at
            offered = formula("min(a, b)", name_node(_WORKSPACE), _call(stated, table.inputs, _MOST_WORKSPACE))
            table = _in_place_of(table, _WORKSPACE, "the safe workspace")
            table = _with_value(table, "the safe workspace", Expression(_SAFE_WORKSPACE, offered, at), at)
        refused = self._marked(table, "refused")
        demands = [check._replace(template="") for check in table.warn if check.holds.at in refused]
        for name, at in self._stated_rows(table):
            test = Expression(f"{name} != 0", formula("a != 0", name_node(name)), at)
            demands.append(Check(test, Message(("it has no rows in the bytes that are left",))))
        table = table._replace(require=(*table.require, *demands)) if demands else table
        if kernel and _counts_for(kernel, stated, rules):
            table = _silenced(table, self._marked(table, "covered"), "it has a kernel", rules.supporting(kernel), rules)
            table = _covering(table, kernel, rules) if "min_bytes" in table.outputs else table
        for old, new in self.former(stated).items():
            table = _also_taking(table, old, new) if new in table.inputs else table
        return table


def _counts_for(kernel: Table, size: Table, rules: Rules) -> bool:
    """A shipped size covers its own kernel. A user's table may have other inputs than a shipped kernel."""
    if kernel is size or _TOUCHED not in kernel.outputs:
        return False
    lacks = any(found.required and name not in size.inputs for name, found in kernel.inputs.items())
    return not rules.is_shipped(kernel.at) or not (lacks or rules.is_shipped(size.at))


def _covering(size: Table, kernel: Table, rules: Rules) -> Table:
    """Its minimum is at least what the kernel writes. The kernel gets its inputs, and any more from the entry."""
    more = {
        name: found._replace(by_arch=())
        for name, found in kernel.inputs.items()
        if name not in (*size.inputs, *size.values)
    }
    inputs, least, at = {**size.inputs, **more}, size.values["min_bytes"], kernel.at
    passed = [name for name, found in kernel.inputs.items() if name in inputs and inputs[name].kind == found.kind]
    writes = Expression(_TOUCHED, _call(kernel, passed, _TOUCHED), at)
    table = _in_place_of(size._replace(inputs=MappingProxyType(inputs)), "min_bytes", "the stated minimum")
    by_arch = _on(rules.supporting(kernel), writes, Expression("0", ast.Constant(0), at), table, rules)
    table = _with_value(table, "what the kernel writes", by_arch, at)
    stated = name_node("the stated minimum")
    larger = formula("max(a, b)", stated, name_node("what the kernel writes"))
    if AS_VENDOR not in inputs:  # so that `fit` can tell what the table itself asks for
        larger = formula("a if b else c", stated, name_node(SHIPPED + AS_VENDOR), larger)
    return _with_value(table, "min_bytes", Expression("min_bytes", larger, least.at), least.at)


def _also_taking(table: Table, old: str, new: str) -> Table:
    """The former input, whose value is the default of today's."""
    inputs = {}
    for name, found in table.inputs.items():
        if name == new and not found.optional:
            inputs[old] = found._replace(name=old, optional=found.default is None)
            found = found._replace(default=Expression(old, name_node(old), found.at))
        inputs[name] = found
    return table._replace(inputs=MappingProxyType(inputs))


def _silenced(table: Table, marked: Container[Position], why: str, archs: Container[str], rules: Rules) -> Table:
    """The marked warnings say nothing on these architectures."""
    if not any(check.holds.at in marked for check in table.warn):
        return table
    yes, no = (Expression(str(flag).lower(), ast.Constant(flag), table.at) for flag in (True, False))
    warn = (
        check._replace(holds=check.holds._replace(tree=formula("a or b", name_node(why), check.holds.tree)))
        if check.holds.at in marked
        else check
        for check in table.warn
    )
    return _with_value(table, why, _on(archs, yes, no, table, rules), table.at)._replace(warn=tuple(warn))


def _on(archs: Container[str], then: Expression, otherwise: Expression, table: Table, rules: Rules) -> ByArch:
    rows = (Row(None, then if arch in archs else otherwise, then.at, arch) for arch in rules.lineages(table))
    return ByArch(tuple(rows), then.at, implied=True)


def _call(table: Table, passed: Iterable[str], output: str) -> ast.expr:
    call = ast.Call(name_node(table.name), [], [ast.keyword(name, name_node(name)) for name in passed])
    return ast.Attribute(call, output, ast.Load())


def _with_value(table: Table, name: str, body: Expression | ByArch, at: Position) -> Table:
    values = {**table.values, name: Definition(name, (), body, at, "", keys=())}
    return table._replace(values=MappingProxyType(values), roots=(*table.roots, name))


def _in_place_of(table: Table, name: str, other: str) -> Table:
    """Its values and checks read `other` for `name`. If that is a value, `other` is the same value."""
    changed = renamed_in(table, lambda at: {name: other})._replace(inputs=table.inputs)
    if value := changed.values.get(name):
        keys = keys_of(table, value)
        return changed._replace(
            values=MappingProxyType({**changed.values, other: value._replace(name=other, keys=keys)})
        )
    return changed
