"""Chooses the tables and architectures of a header."""

from collections.abc import Iterable, Sequence

from ...api.ruleset import RuleSet, default_rules
from ...backends.cpp.header import Header, on_platform
from ...errors import InputError, listed

NAMESPACE = "tilerules"


def export(
    *tables: str | Sequence[str],
    arch: str | Iterable[str] | None = None,
    rules: RuleSet | None = None,
    namespace: str = NAMESPACE,
    as_vendor: bool = False,
) -> str:
    """The text of a C++17 header for these tables: on all their architectures, or on those that `arch` names."""
    names = [name for each in tables for name in ([each] if isinstance(each, str) else each)]
    return header_of(names, arch or (), rules or default_rules(), namespace, as_vendor).text()


def header_of(
    names: Iterable[str], arch: str | Iterable[str], rules: RuleSet, namespace: str, as_vendor: bool = False
) -> Header:
    library = rules.library
    tables = sorted({library.table(name).name for name in names})
    if not tables:
        raise InputError("name a table to export, such as softmax.size; `tilerules list` shows them")
    typed = [arch] if isinstance(arch, str) else list(arch)
    wanted = {library.hardware.target(name).arch for name in typed}
    chosen = {table: [each for each in rules.architectures(table) if each in wanted or not typed] for table in tables}
    for table, archs in chosen.items():
        if not archs:
            supported = listed(rules.architectures(table))
            raise InputError(f"{table} is not supported on {listed(sorted(wanted), 'or')}; it supports {supported}")
    programs = {
        table: [rules.program(table, on_platform(each), as_vendor=as_vendor) for each in archs]
        for table, archs in chosen.items()
    }
    return Header(library, programs, namespace)
