"""Plays the framework: fills the stand-in's tiling contexts, and calls the generated glue."""

import shutil
from typing import NamedTuple

from conftest import ROOT
from cpp.build import built_and_run
from tilerules.backends.cpp.glue import Glue
from tilerules.tools.export.exporter import header_of
from vendor.replay import Answer

STAND_IN = ROOT / "examples/cmake/stand_in"
OUTPUTS = ("tiling_key", "block_dim", "workspace_bytes", "local_memory_bytes", "schedule_mode")
# In the order of CoreMemType.
MEMORIES = ("l0a_bytes", "l0b_bytes", "l0c_bytes", "l1_bytes", "l2_bytes", "ub_bytes", None, "fixpipe_bytes")
MEMORIES += ("bias_table_bytes",)
_ENUMERATORS = {"float32": "DT_FLOAT", "float64": "DT_DOUBLE", "bfloat16": "DT_BF16"}


class Tensor(NamedTuple):
    shape: list
    dtype: str
    origin: list | None = None


class Context(NamedTuple):
    """An input is a Tensor, None, or a list of tensors. `broken` names a part that is null or fails."""

    table: str
    chip: str
    inputs: list
    outputs: list = []
    attrs: list = []
    deterministic_level: int = 0
    capacity: int = 8192
    broken: str = "nothing"
    facts: dict = {}


def launched(rules, folder, contexts, *flags, as_vendor=False, using=None):
    """What the glue makes of each context."""
    tables = sorted({context.table for context in contexts})
    header = header_of(tables, (), rules, "tilerules", as_vendor)
    (folder / "tiling.h").write_text(header.text(), encoding="utf-8")
    (folder / "glue.h").write_text(Glue(header).text("tiling.h"), encoding="utf-8")
    dtypes = {}
    given = "\n".join(" ".join(map(str, _words(rules, tables, dtypes, context))) for context in contexts)
    functions = ", ".join(f"tilerules::{each.word}::gert_tiling" for each in header.interfaces)
    enumerators = ", ".join(f"ge::{_ENUMERATORS.get(name, f'DT_{name.upper()}')}" for name in dtypes)
    (folder / "functions.h").write_text(
        f'#include "glue.h"\nstd::uint32_t (*const functions[])(gert::TilingContext*) = {{{functions}}};\n'
        f"const ge::DataType dtypes[] = {{{enumerators}}};\n"
    )
    source = folder / "launch.cpp"
    shutil.copy(ROOT / "tests/cpp/launch.cpp", source)
    status, printed = built_and_run(source, f"-I{STAND_IN}", "-Wformat=2", *flags, given=given, using=using)
    assert status == 0 and len(printed.splitlines()) == len(contexts)
    return [*map(_answer, printed.splitlines())]


def _words(rules, tables, dtypes, context):
    def tensors(some):
        yield len(some)
        for shape, dtype, origin in some:
            origin = shape if origin is None else origin
            yield from (dtypes.setdefault(dtype, len(dtypes)), len(shape), *shape, len(origin), *origin)

    (chip,) = rules.library.hardware.target(context.chip).chips
    facts = dict(chip.facts(), arch=chip.arch) | context.facts
    yield from (tables.index(context.table), facts["arch"].removeprefix("DAV_"))
    yield from (facts.get(name, 0) for name in ("vector_cores", "cube_cores", *MEMORIES))
    yield len(context.inputs)
    for each in context.inputs:
        yield from tensors([each] if isinstance(each, Tensor) else each or [])
    yield from tensors(context.outputs)
    yield len(context.attrs)
    for value in context.attrs:
        yield type(value).__name__
        yield from (len(value), *value) if isinstance(value, list) else [int(value) if type(value) is bool else value]
    yield from (context.deterministic_level, context.capacity, context.broken)


def _answer(line):
    figures, *log = line.split("\t")
    status, *numbers, data = figures.split()
    errors = [text[1:] for text in log if text[0] == "E"]
    assert (int(status), len(errors)) in ((0, 0), (0xFFFFFFFF, 1)), line
    if errors:
        return Answer(refusal=errors[0])
    outputs = dict(zip(OUTPUTS, map(int, numbers), strict=True))
    return Answer(outputs, bytes.fromhex(data[1:]), tuple(text[1:] for text in log))
