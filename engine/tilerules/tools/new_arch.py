"""`tilerules new-arch`: writes a commented overlay for a new architecture or chip."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from ..backends.result import shown
from ..errors import InputError, listed, printable, quoted
from ..hardware.facts import ARCH, CHIP, UNKNOWN
from ..hardware.targets import Hardware
from ..loading.model import Expression, Rows, Table, rows_in
from ..loading.schema import FORMAT, data_folder
from ..resolve.fold import fold
from ..resolve.library import Library
from ..resolve.program import Program
from .platform_file import NAME, Platform


def write_overlay(
    library: Library, name: str | None, like: str | None, platform: Platform | None, tables: Sequence[Table] = ()
) -> str:
    """`tables` are those whose models and coefficients it offers."""
    hardware = library.hardware
    known = hardware.matching(platform.arch) if platform and platform.arch else []
    if like is None and not known:
        raise InputError(f"give --like, the architecture to follow: {listed(hardware.architectures, 'or')}")
    model = hardware.target(like).arch if like else known[0].arch
    followed = hardware.arch_facts(model)
    given = {fact.short: platform.facts.get(fact.name) for fact in hardware.facts_of(ARCH)} if platform else {}
    own = {short: value for short, value in given.items() if value not in (None, followed.get(short))}
    differing = [short for short in own if short in followed]
    if name is None and (platform is None or (platform.arch and not known) or differing):
        cause = f"the file's {listed(differing)} is not {model}'s; " if differing else ""
        raise InputError(f"{cause}give the new architecture a name, as in `tilerules new-arch LAB_X --like ARCH`")
    if name is not None and not NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} cannot name an architecture; start with a letter, as in LAB_X")
    if name is not None and (taken := hardware.matching(name)):
        raise InputError(f"{name} already means {taken[0]}; choose another name")
    lines = [
        f"# yaml-language-server: $schema={(data_folder('schemas') / 'rules.schema.json').as_uri()}",
        "# Save this as FILE.yaml, run `tilerules check FILE.yaml`, then pass `--rules FILE.yaml`.",
        f"format: {FORMAT}",
        "",
        *_chip(hardware, name or model, model, platform),
    ]
    if name:
        lines += ["", "architectures:", f'  "{name}":' if name.lower() in ("true", "false") else f"  {name}:"]
        lines += [f"    like: {model}", *_arch_facts(hardware, model, own), *_choices(library, model, tables)]
    return "\n".join(lines)


def _arch_facts(hardware: Hardware, model: str, own: Mapping[str, int | None]) -> Iterator[str]:
    yield ""
    yield f"    # The facts of {model}, for every table at once. To change one, uncomment its line."
    yield "    # Write `unknown` for one that you are not sure of: a call that needs it is then refused."
    followed = hardware.arch_facts(model)
    for fact in hardware.facts_of(ARCH):
        if fact.short in own:
            yield f"    {fact.short}: {own[fact.short]}  # from the platform file"
        elif fact.short in followed:
            yield f"    # {fact.short}: {followed[fact.short]}  # {printable(fact.about)}"


def _chip(hardware: Hardware, arch: str, model: str, platform: Platform | None) -> Iterator[str]:
    if platform is None:
        sample = next(iter(hardware.of_architecture(model).chips), None)
        facts = (sample and sample.facts()) or (("ub_bytes", UNKNOWN), ("vector_cores", UNKNOWN))
        yield f"# A chip's facts are never taken from {model}. For `fit`, describe the chip; only ub_bytes is required:"
        yield from ("# chips:", f"#   {arch}_1:", f"#     arch: {arch}")
        yield from (f"#     {short}: {value}" for short, value in facts if not short.startswith("usable_"))
        return
    chip = platform.chip
    yield "chips:"
    if any(target.facts() for target in hardware.matching(chip)) or chip.lower() == arch.lower():
        yield f"  # The platform file calls it {chip}, and that name is taken."
        chip = f"{arch}_{chip}"
    yield from (f"  {chip}:", f"    arch: {arch}")
    for fact in hardware.facts_of(CHIP):
        if fact.name in platform.facts:
            yield f"    {fact.short}: {platform.facts[fact.name]}"


def _choices(library: Library, model: str, tables: Sequence[Table]) -> Iterator[str]:
    yield ""
    yield f"    # The tables of {model} answer here too. List those that must not, or under `only` those that may."
    yield "    # unsupported: [TABLE, PREFIX.*]"
    if not tables:
        yield ""
        yield "    # One table may follow another architecture, and any value may be replaced. To see the"
        yield "    # choices, run the same command with `--table NAME`, or with `--all`."
        yield from ("    # like_for: {TABLE: ARCH}", "    # except: {TABLE.VALUE: NUMBER}")
        return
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
        if isinstance(body, Expression) and isinstance(body.tree, ast.Constant) and "(" not in body.text:
            yield f"      # {written.owner}.{name}: {shown(body.tree.value)}"
