"""`tilerules new-arch`: writes a commented overlay for a new architecture or chip."""

import ast
import configparser
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..backends.reference import shown
from ..errors import InputError, listed, printable, quoted
from ..loading.model import Expression, Program, Rows, Table, rows_in
from ..loading.reader import read_bytes
from ..loading.schema import FORMAT, data_folder
from ..resolve.fold import fold
from ..resolve.library import Library

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.+-]{0,60}")


class Platform(NamedTuple):
    chip: str
    arch: str
    ub_bytes: int
    vector_cores: int


def read_platform(path: str) -> Platform:
    """The facts in one of CANN's platform_config/<SoC>.ini files. `arch` is empty if the file lacks it."""
    parser = configparser.ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_file(read_bytes(Path(path), path).decode("utf-8-sig").splitlines(), path)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except configparser.Error as error:
        raise InputError(f"{path} is not a CANN platform file: {printable(error.message.splitlines()[0])}") from None
    sections = {name.lower(): parser[name] for name in parser.sections()}

    def text(section: str, key: str) -> str:
        return sections[section.lower()].get(key, "").strip() if section.lower() in sections else ""

    def wanted(section: str, key: str, pattern: str = "[1-9][0-9]{0,8}") -> str:
        if not re.fullmatch(pattern, text(section, key)):
            found = quoted(text(section, key)) if text(section, key) else "missing"
            raise InputError(f"{path}: {key} under [{section}] is {found}; give an unchanged CANN platform file")
        return text(section, key)

    # Only where cube and vector cores are separate does the vendor count the vector cores.
    separate = text("SoCInfo", "core_type_list").replace(" ", "") == "CubeCore,VectorCore"
    return Platform(
        chip=wanted("version", "SoC_version", _NAME.pattern),
        arch=wanted("version", "NpuArch", "[0-9]{0,9}"),
        ub_bytes=int(wanted("AICoreSpec", "ub_size")),
        vector_cores=int(wanted("SoCInfo", "vector_core_cnt" if separate else "ai_core_cnt")),
    )


def write_overlay(library: Library, name: str | None, like: str | None, platform: Platform | None) -> str:
    hardware = library.hardware
    known = hardware.matching(platform.arch) if platform and platform.arch else []
    if like is None and not known:
        raise InputError(f"give --like, the architecture to follow: {listed(hardware.architectures, 'or')}")
    model = hardware.target(like).arch if like else known[0].arch
    if name is None and (platform is None or (platform.arch and not known)):
        raise InputError("give the new architecture a name, as in `tilerules new-arch LAB_X --like ARCH`")
    if name is not None and not _NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} cannot name an architecture; start with a letter, as in LAB_X")
    if name is not None and (taken := hardware.matching(name)):
        raise InputError(f"{name} already means {taken[0]}; choose another name")
    lines = [
        f"# yaml-language-server: $schema={(data_folder('schemas') / 'rules.schema.json').as_uri()}",
        "# Save this as FILE.yaml, run `tilerules check FILE.yaml`, then pass `--rules FILE.yaml`.",
        f"format: {FORMAT}",
        "",
        *_chip(library, name or model, model, platform),
    ]
    if name:
        lines += ["", "architectures:", f'  "{name}":' if name.lower() in ("true", "false") else f"  {name}:"]
        lines += [f"    like: {model}", *_choices(library, model)]
    return "\n".join(lines)


def _chip(library: Library, arch: str, model: str, platform: Platform | None) -> Iterator[str]:
    hardware = library.hardware
    if platform is None:
        sample = next(iter(hardware.of_architecture(model).chips), None)
        yield f"# UB size and cores are never taken from {model}. For `fit`, describe the chip:"
        yield from ("# chips:", f"#   {arch}_1:", f"#     arch: {arch}")
        yield f"#     ub_bytes: {sample.ub_bytes if sample else 1}"
        yield f"#     vector_cores: {sample and sample.vector_cores or 1}"
        return
    chip = platform.chip
    yield "chips:"
    if hardware.matching(chip) or chip.lower() == arch.lower():
        yield f"  # The platform file calls it {chip}, and that name is taken."
        chip = f"{arch}_{chip}"
    yield from (f"  {chip}:", f"    arch: {arch}", f"    ub_bytes: {platform.ub_bytes}")
    if reserved := hardware.reserved_ub_bytes(model):
        yield f"    usable_ub_bytes: {platform.ub_bytes - reserved}  # {model} reserves {reserved}"
    yield f"    vector_cores: {platform.vector_cores}"


def _choices(library: Library, model: str) -> Iterator[str]:
    tables = library.all_tables()
    programs = {table.name: _programs(library, table) for table in tables}
    yield ""
    yield f"    # Where {model} differs from other architectures. To follow one of those, uncomment its line."
    yield "    like_for:"
    for table in tables:
        yield from _differences(table, programs[table.name], model)
    yield ""
    yield f"    # The coefficients that {model} reads. To change one, uncomment its line. Any other value of a"
    yield "    # table or part can be replaced too, by a number, a formula or rows."
    yield "    except:"
    read = [(table, programs[table.name][model]) for table in tables if model in programs[table.name]]
    yield from dict.fromkeys(line for table, program in read for line in _coefficients(table, program))


def _programs(library: Library, table: Table) -> dict[str, Program]:
    targets = map(library.hardware.of_architecture, library.supporting(table))
    return {target.arch: library.program(table, target, folded=False) for target in targets}


def _differences(table: Table, programs: dict[str, Program], model: str) -> Iterator[str]:
    alike: dict[object, list[str]] = {}
    for arch, program in programs.items():
        rows = frozenset(row.at for value in program.values.values() for row in rows_in(value.body))
        alike.setdefault((rows, tuple(found.choices for found in program.inputs.values())), []).append(arch)
    others = [archs for archs in alike.values() if model not in archs]
    if others:
        own = f"{model} is {table.groups.get(model) or 'apart'}" if model in programs else f"not on {model}"
        groups = "; ".join(f"{table.groups.get(archs[0]) or 'others'}: {' '.join(archs)}" for archs in others)
        yield f"      # {table.name}: {others[0][0]}  # {own}; {groups}"


def _coefficients(table: Table, program: Program) -> Iterator[str]:
    read = fold(program)[1]
    for name, written in table.values.items():
        body = program.values[name].body if name in read else None
        while isinstance(body, Rows) and len(body.rows) == 1:
            body = body.rows[0].then
        if isinstance(body, Expression) and isinstance(body.tree, ast.Constant):
            yield f"      # {written.owner}.{name}: {shown(body.tree.value)}"
