"""Turns a table's `templates` and `data` into plain values, so that later passes need know little of them.

A template's own values and outputs are named `template.value`, and its fields `template.data.field`.
"""

import ast
import re
from collections.abc import Container, Mapping, Sequence
from types import MappingProxyType

from ..errors import Position, Problems, suggestion
from .definitions import by_name, c_type_of, check_name, prose, read_body, read_checks, read_outputs, read_values
from .model import (
    IMPLIED,
    TEMPLATE,
    Body,
    Definition,
    Expression,
    Message,
    Refusal,
    Row,
    Rows,
    StatedCase,
    StatedField,
    StatedStruct,
    Table,
    name_node,
)
from .reader import REPORTED, Map
from .scopes import ScopeAt, renamed
from .structs import Structs
from .syntax import parse_expression

_MOST_QUOTED = 8


def with_cases(
    table: Table,
    templates: Sequence[tuple[str, Map]],
    shared: Map,
    problems: Problems,
    structs: Structs,
    overlays: Container[str],
) -> Table:
    """`templates` pairs each owner with those that it states. `shared` may hold the `data` of those that have none."""
    cases = _Cases(table, shared, structs, overlays, problems)
    for owner, stated in templates:
        for name, node in stated.items():
            if node is not REPORTED:
                cases.add(owner, name, node, stated.key_at[name])
    return cases.table()


class _Cases:
    def __init__(
        self, table: Table, shared: Map, structs: Structs, overlays: Container[str], problems: Problems
    ) -> None:
        self.plain, self.shared, self.structs, self.problems = table, shared, structs, problems
        self.overlays = overlays
        self.declared: dict[str, None] = {}
        self.values, self.types = dict(table.values), dict(table.outputs)
        demands = [check for check in table.require if not check.promise]
        self.checks = {"require": demands, "ensure": [], "warn": list(table.warn)}
        # The table's own promises wait until a template's `require` has admitted the inputs.
        self.promises = [check for check in table.require if check.promise]
        self.cases: list[StatedCase] = []
        self.rows: list[Row] = []
        self.needs: list[str] = []
        self.roots: list[str] = []
        self.given_by: dict[str, list[str]] = {}  # output -> the templates that state it
        self.seen: dict[str, Position] = {}

    def add(self, owner: str, name: str, node: Map, at: Position) -> None:
        problems = self.problems
        if self.seen.setdefault(name, at) != at:
            return problems.add(at, f"the template {name} is already defined at {self.seen[name]}; rename one")
        if self.rows and self.rows[-1].when is None:
            return problems.add(
                at, f"{name} never applies, as {self.cases[-1].template} always does; give that a `when`"
            )
        outputs, types = read_outputs(owner, node, problems)
        taken = {key: item.at for named in (self.plain.inputs, self.plain.values) for key, item in named.items()}
        taken = {key: at for key, at in taken.items() if key not in types or key not in self.plain.outputs}
        # A shipped template keeps its values to itself, so a user's text may have the same names.
        users = {key for key, other in taken.items() if other.file in self.overlays and at.file not in self.overlays}
        taken = {key: other for key, other in taken.items() if key in types or key not in users}
        own = by_name([*read_values(owner, node, problems), *outputs], taken, problems)
        full = {key: f"{name}.{key}" for key in own}

        def scope(at: Position) -> Mapping[str, str]:
            return {key: full[key] for key in full.keys() - users} if at.file in self.overlays else full

        for value in own.values():
            check_name(value.name, value.at, problems, ("when", "data"))
            self.define(value._replace(name=full[value.name]), scope)
        for key, c_type in types.items():
            if c_type and self.types.get(key, "") not in ("", c_type):
                problems.add(at, f"{key} is {self.types[key]} above, and {c_type} in {name}; give it one type")
            self.types[key] = self.types.get(key) or c_type
            self.given_by.setdefault(key, []).extend([name] if key in own else [])
        self.checks["ensure"] += [renamed(check, scope)._replace(template=name) for check in self.promises]
        for key, checks in self.checks.items():
            checks += [renamed(check, scope)._replace(template=name) for check in read_checks(node, key, problems)]
        when = None
        if "when" in node:
            body = read_body(node["when"], node.value_at["when"], problems)
            self.needs += [f"{name} needs `{body.text}`"] if isinstance(body, Expression) else []
            when = _reading(self.define(Definition(f"{name}.when", (), body, node.key_at["when"], owner), scope), at)
        self.rows.append(Row(when, Expression(name, ast.Constant(name), at), at, "template"))
        gives = tuple(dict.fromkeys([*self.plain.outputs, *types]))
        data = self.data(node if "data" in node or "struct" in node else self.shared, f"{name}.data", scope)
        self.cases.append(StatedCase(name, gives, data, prose(node)))

    def table(self) -> Table:
        table = self.plain
        if self.rows:
            reasons = "; ".join(["no template applies to these inputs", *self.needs[:_MOST_QUOTED]])
            none = [Row(None, Refusal(Message((reasons,)), self.rows[-1].at), table.at, IMPLIED)]
            rows = Rows(tuple(self.rows + (none if self.rows[-1].when else [])))
            self.roots.append(self.define(Definition(TEMPLATE, (), rows, table.at, ""), _unscoped))
        else:
            self.checks["ensure"] += self.promises
            self.cases.append(StatedCase("", tuple(table.outputs), self.data(self.shared, "data", _unscoped)))
        for name, templates in self.given_by.items():
            self.values[name] = self.chosen_output(name, templates)
        for name in {"data", *(["template"] if self.rows else [])} & self.types.keys():
            self.problems.add(self.values[name].at, f"the result's own {name} has this name; choose another")
        return table._replace(
            values=MappingProxyType(self.values),
            outputs=MappingProxyType(self.types),
            require=(*self.checks["require"], *self.checks["ensure"]),
            warn=tuple(self.checks["warn"]),
            cases=tuple(self.cases),
            roots=tuple(self.roots),
            structs=tuple(self.declared),
        )

    def chosen_output(self, name: str, templates: list[str]) -> Definition:
        """That of the template that applies, or else the table's own."""
        at = self.plain.at
        missing = Message(("the template ", _reading(TEMPLATE, at), f" gives no {name}"))
        default = (
            self.plain.values[name]
            if name in self.plain.outputs
            else Definition(name, (), Refusal(missing, at), at, "")
        )
        rows = [Row(is_template(each, at), _reading(f"{each}.{name}", at), at, IMPLIED) for each in templates]
        return default._replace(body=Rows((*rows, Row(None, default.body, at, IMPLIED))))

    def define(self, value: Definition, scope: ScopeAt) -> str:
        self.values[value.name] = renamed(value, scope)
        return value.name

    def data(self, owner: Map, path: str, scope: ScopeAt) -> str | StatedStruct | None:
        stated, name = owner.get("data"), owner.get("struct")
        if stated is None or stated is REPORTED:
            if name and stated is None:
                self.problems.add(owner.key_at["struct"], "this struct has no fields; add `data` beside it")
            return None
        if not isinstance(stated, Map):
            if name:
                self.problems.add(owner.key_at["struct"], "the called table names the struct; remove this line")
            return self.field_value(path, read_body(stated, owner.value_at["data"], self.problems), owner.at, scope)
        if not isinstance(name, str):
            self.problems.add(owner.key_at["data"], "the struct has no name; add `struct: NAME` beside `data`")
        fields: dict[str, StatedField] = {}
        for field in (field for key in stated for field in self.fields(stated, key, path, scope)):
            if fields.setdefault(field.name, field) is not field:
                self.problems.add(field.at, f"the struct already has a field {field.name}; rename one")
        declared = self.structs.declared(name, owner.at) if isinstance(name, str) else None
        return self.filled(declared, fields) if declared else StatedStruct(str(name), tuple(fields.values()))

    def filled(self, declared: StatedStruct, given: Mapping[str, StatedField]) -> StatedStruct:
        fields = {field.name: field for field in declared.fields}
        for name, field in given.items():
            if name not in fields:
                self.problems.add(field.at, f"{declared.name} has no field {name}; {suggestion(name, fields)}")
            elif field.c_type or field.lengths:
                self.problems.add(field.at, f"{declared.name} is declared under `structs`; write {name} alone here")
            else:
                fields[name] = fields[name]._replace(source=field.source, at=field.at)
        waiting = [declared]
        for struct in waiting:
            if struct.name not in self.declared:
                self.declared[struct.name] = None
                types = [field.declared for field in struct.fields]
                waiting += [each for each in types if isinstance(each, StatedStruct)]
                self.declared |= dict.fromkeys(each for each in types if isinstance(each, str))
        return declared._replace(fields=tuple(fields.values()))

    def fields(self, stated: Map, key: str, path: str, scope: ScopeAt) -> list[StatedField]:
        node, at = stated[key], stated.key_at[key]
        typed = re.match(r"(\w+) +(?=\w)", key)
        found = []
        for name, brackets in re.findall(r"(\w+)((?:\[[^]]*\])*)", key[typed.end() if typed else 0 :]):
            lengths = tuple(parse_expression(length, at, self.problems) for length in re.findall(r"\w+", brackets))
            if lengths:  # so that a length's name counts as used
                all_lengths = Expression(brackets, ast.Tuple([length.tree for length in lengths], ast.Load()), at)
                self.field_value(f"{path}.{name} lengths", all_lengths, at, scope)
            if isinstance(node, Map) and "data" in node:
                source = self.data(node, f"{path}.{name}", scope)
            else:
                source = self.field_value(
                    f"{path}.{name}", read_body(node, stated.value_at[key], self.problems), at, scope
                )
            c_type = c_type_of(typed[1]) if typed else ""
            found += [StatedField(name, c_type, renamed(lengths, scope), source, at)] if source else []
        return found

    def field_value(self, name: str, body: Body, at: Position, scope: ScopeAt) -> str:
        self.roots.append(name)
        return self.define(Definition(name, (), body, at, self.plain.name), scope)


def is_template(name: str, at: Position) -> Expression:
    test = ast.Compare(name_node(TEMPLATE), [ast.Eq()], [ast.Constant(name)])
    return Expression(f"the template is {name}", test, at)


def _reading(name: str, at: Position) -> Expression:
    return Expression(name, name_node(name), at)


def _unscoped(at: Position) -> Mapping[str, str]:
    return {}
