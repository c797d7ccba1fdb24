"""Reads `support`: what the vendor documents for each architecture."""

from collections.abc import Mapping

from ..errors import Problems, listed, quoted, suggestion
from .model import CHOICE, DTYPE, UNKNOWN, Input, Support, Vocabulary
from .reader import Map, Seq


def read_support(stated: Map, inputs: Mapping[str, Input], words: Vocabulary, problems: Problems) -> dict[str, Support]:
    found: dict[str, Support] = {}
    for key, node in stated.items():
        at = stated.key_at[key]
        if isinstance(node, str):
            support = Support(at, node == "any", node.partition(" ")[2].strip())
        else:
            lists = {"dtype": node} if isinstance(node, Seq) else node
            only = ((name, tuple(words.dtypes.written(each, at) for each in names)) for name, names in lists.items())
            support = Support(at, True, "", tuple(only))
        for name, names in support.only:
            if name not in inputs or inputs[name].kind not in (DTYPE, CHOICE, UNKNOWN):
                known = [other.name for other in inputs.values() if other.kind in (DTYPE, CHOICE)]
                problems.add(
                    at,
                    f"there is no list of names called {name}; write `INPUT: [...]` for {listed(known, 'or')}",
                )
                continue
            allowed = inputs[name].choices if inputs[name].kind == CHOICE else words.dtypes.bits
            for odd in (each for each in names if each not in allowed):
                problems.add(at, f"{name} is never {quoted(odd)}; {suggestion(odd, allowed)}")
        for name in key.replace(",", " ").split():
            if (arch := words.arch_named(name, at)) in found:
                problems.add(at, f"the support of {arch} is stated twice; keep one")
            elif arch:
                found[arch] = support
    return found
