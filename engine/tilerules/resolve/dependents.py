"""Which values read which, in a table or a program."""

from collections.abc import Iterable, Mapping

from ..loading.model import Definition, Each, Search, bodies, expressions_in, names_in


def names_read(piece: object) -> set[str]:
    """By a body, a check, or any tuple of such, in any branch."""
    return {name for formula in expressions_in(piece) for name in names_in(formula.tree)}


def reached(values: Mapping[str, Definition], names: Iterable[str]) -> set[str]:
    """These names, and all that they read at any remove."""
    found = set(names)
    waiting = list(found)
    for value in (values[name] for name in waiting if name in values):
        more = names_read(value.body) - found - set(value.parameters)
        found |= more
        waiting += more
    return found


def dependents(values: Mapping[str, Definition]) -> dict[str, tuple[str, ...]]:
    """For each parameter or candidate, the values to work out again when it changes: lists, and called tables'."""
    bound = {
        name: {*value.parameters, *(body.variable for body in bodies(value.body) if isinstance(body, Search | Each))}
        for name, value in values.items()
    }
    loose = {variable: {variable} for variables in bound.values() for variable in variables}
    found: dict[str, list[str]] = {}
    for name, value in values.items():  # each comes after those that it reads
        loose[name] = {variable for other in names_read(value.body) for variable in loose.get(other, ())} - bound[name]
        for variable in loose[name]:
            found.setdefault(variable, []).append(name)
    return {variable: tuple(names) for variable, names in found.items()}
