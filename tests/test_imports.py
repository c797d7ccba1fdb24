"""No file of the engine imports itself by way of others, not even for types alone or inside a function."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from conftest import ROOT


def imports_under(folder):
    """Each module, with the modules of the folder that it imports."""
    files = {".".join(file.relative_to(folder).with_suffix("").parts): file for file in folder.rglob("*.py")}
    modules = {name.removesuffix(".__init__"): name for name in files}
    found = {}
    for module, name in modules.items():
        wanted = set()
        for node in ast.walk(ast.parse(files[name].read_text())):
            if isinstance(node, ast.Import):
                wanted |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                members = [f"{source}.{alias.name}" for alias in node.names]
                wanted |= {member if member in modules else source for member in members}
        found[module] = wanted & modules.keys()
    return found


def test_the_engine_has_no_circle():
    imports = imports_under(ROOT / "engine")
    assert "tilerules.loading.model" in imports["tilerules.resolve.link"]
    TopologicalSorter(imports).prepare()


def test_a_circle_of_types_alone_is_seen(write, tmp_path):
    write("from . import b", "p/a.py")
    write("if TYPE_CHECKING:\n    from .a import A", "p/b.py")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_under(tmp_path)).prepare()
