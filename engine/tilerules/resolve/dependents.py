"""Finds the values that must be worked out again when a parameter or a candidate changes."""

from collections.abc import Mapping

from ..loading.model import Definition, Each, Search, bodies, expressions_in, names_in


def dependents(values: Mapping[str, Definition]) -> dict[str, tuple[str, ...]]:
    """Those are the lists and the tables' values that a function, a search or another list holds."""
    bound = {
        name: {*value.parameters, *(body.variable for body in bodies(value.body) if isinstance(body, Search | Each))}
        for name, value in values.items()
    }
    loose = {variable: {variable} for variables in bound.values() for variable in variables}
    found: dict[str, list[str]] = {}
    for name, value in values.items():  # each comes after those that it reads
        read = (loose.get(other, ()) for formula in expressions_in(value.body) for other in names_in(formula.tree))
        loose[name] = {variable for variables in read for variable in variables} - bound[name]
        for variable in loose[name]:
            found.setdefault(variable, []).append(name)
    return {variable: tuple(names) for variable, names in found.items()}
