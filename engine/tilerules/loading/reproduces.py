"""Reads a table's `reproduces`: how each vendor function's parameters become its inputs."""

from types import MappingProxyType

from ..errors import Position, Problems, suggestion
from .definitions import by_name, check_name, known_outputs, read_body, read_checks, read_definition, read_inputs
from .model import ADAPTED, RESERVED_OUTPUTS, Definition, DtypeNames, Overload, Table, named_choices
from .reader import Map, Seq, items, section
from .vendor_names import Parameters


def read_overloads(
    table: Table, stated: str | Map, at: Position, signature: Map, dtypes: DtypeNames, problems: Problems
) -> list[Overload]:
    """One entry of `reproduces`. What it leaves out comes from the `signature` of the table or a part."""
    node = Map(at)
    for source in (signature, stated):
        if isinstance(source, Map):
            node.update(source)
            node.value_at.update(source.value_at)
    adapter = _adapter(table, node, dtypes, problems)
    returned = section(node, "returns")
    known_outputs(((name, returned.value_at[key]) for key, name in returned.items()), table.outputs, problems)
    for name in returned:
        check_name(name, returned.key_at[name], problems, RESERVED_OUTPUTS)
    returns = MappingProxyType(dict(returned)) if returned else None
    functions = node.get("functions")
    if isinstance(functions, Map):
        known_outputs(((name, functions.value_at[key]) for key, name in functions.items()), table.outputs, problems)
        found = [(name, output, functions.key_at[name]) for name, output in functions.items()]
    else:
        names = items(node, "functions") if isinstance(functions, Seq) else [(str(stated), at)]
        found = [(name, returns, name_at) for name, name_at in names]
    return [Overload(name, table.name, adapter._replace(name=name), gives, at) for name, gives, at in found]


def _adapter(table: Table, node: Map, dtypes: DtypeNames, problems: Problems) -> Table:
    taken: dict[str, Position] = {}
    parameters = by_name(read_inputs(section(node, "parameters"), dtypes, problems), taken, problems)
    helpers, mapped = section(node, "values"), _mapped(table, node, problems)
    values = by_name((read_definition(table.name, helpers, key, problems) for key in helpers), taken, problems)
    for name, body in mapped.items():
        at = mapped.key_at[name]
        if name in table.inputs:
            formula = read_body(body, mapped.value_at[name], problems)
            values[ADAPTED + name] = Definition(ADAPTED + name, (), formula, at, table.name)
        else:
            problems.add(at, f"{table.name} has no input {name}; {suggestion(name, table.inputs)}")
    for name, wanted in table.inputs.items():
        if wanted.default is None and name not in mapped:
            problems.add(node.at, f"nothing gives the input {name}; add it under this entry's `inputs`")
    outputs = {name: "" for name in values if name.startswith(ADAPTED)}
    require, warn = (tuple(read_checks(node, key, problems)) for key in ("require", "warn"))
    frozen = MappingProxyType(parameters), MappingProxyType(values), MappingProxyType(outputs)
    adapter = Table(table.name, "", node.at, table.groups, table.unsupported, *frozen, require, warn)
    return adapter._replace(foreign_choices=named_choices(table))


def _mapped(table: Table, node: Map, problems: Problems) -> Map:
    """What `inputs` states, after what a list of parameters gives by itself."""
    parameters, stated = section(node, "parameters"), section(node, "inputs")
    mapped = Map(stated.at)
    for name, formula, at, parameter in parameters.feeds if isinstance(parameters, Parameters) else ():
        if name in mapped:
            message = f"{parameter} and an earlier parameter both give the input {name}; state it under `inputs`"
            problems.add(parameters.key_at[parameter], message)
        elif name in table.inputs and name not in stated:
            mapped[name], mapped.key_at[name], mapped.value_at[name] = formula, parameters.key_at[parameter], at
    for name, formula in stated.items():
        mapped[name], mapped.key_at[name], mapped.value_at[name] = formula, stated.key_at[name], stated.value_at[name]
    return mapped
