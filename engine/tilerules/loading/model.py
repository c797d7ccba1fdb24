"""A table as it is written. Its values keep these forms in a Program."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol, TypeAlias

from .. import limits
from ..errors import Position

# Kinds of value. UNKNOWN goes with every other kind: it marks a refusal, or a fault already reported.
INT, BOOL, SHAPE, DTYPE, CHOICE, FLOAT = "int", "bool", "shape", "dtype", "choice", "float"
SEQUENCE, UNKNOWN = "sequence", "unknown"

# The C type of an output that states none. Every other C type is a number.
C_TYPES = {INT: "uint32", BOOL: "bool", FLOAT: "float32"}
C_KINDS = {c_type: kind for kind, c_type in C_TYPES.items()}

# An adapter's outputs are a table's inputs. The mark keeps them apart from parameters of the same name.
ADAPTED = "="
# The values that hold chip facts.
CHIP = "chip."
# The value that names the template that applies, and the ending of those that say whether an optional input is given.
TEMPLATE, GIVEN = "the template", " is given"
# In a program, a rule's own function is called as CALL(name, argument, ...), so that it cannot clash with a built-in.
CALL = "call"
# Marks a name in shipped text that a user's table also defines: it means the shipped value, or what no table defines.
SHIPPED = "shipped."
# Before the name of a table, in the call that an entry of `scratch` makes.
IN_TILE = "in a tile: "
# The flag that is true in a table's vendor reading.
AS_VENDOR = "as_vendor"
# What generated trees may read of a call besides its outputs. The first is true, or refuses.
ACCEPTED, SILENT = "the inputs are accepted", "the call draws no warning"
# The label of a row that the engine adds, and no example has to reach.
IMPLIED = "implied"

# Attributes that every result has.
RESERVED_OUTPUTS = ("warnings", "as_dict", "keys", "values", "items", "get")


class DtypeNames(Protocol):
    """What reading a table needs to know of dtypes."""

    bits: dict[str, int]

    def find(self, value: object, /) -> str | None: ...
    def written(self, name: str, at: Position, /) -> str: ...
    def is_list_of_dtypes(self, names: list[str], at: Position, /) -> bool: ...


class Vocabulary(NamedTuple):
    """What reading a table needs to know of the hardware."""

    dtypes: DtypeNames
    arch_named: Callable[[object, Position], str | None]


class Expression(NamedTuple):
    text: str
    tree: ast.expr
    at: Position


class Message(NamedTuple):
    pieces: tuple[str | Expression, ...]


class Row(NamedTuple):
    """`when` is None in the last row. `label` is "when", "otherwise", or the key of a `by_arch` branch."""

    when: Expression | None
    then: "Body"
    at: Position
    label: str


class Rows(NamedTuple):
    rows: tuple[Row, ...]


class ByArch(NamedTuple):
    """Only in a Table. A Program keeps the branch that applies, as Rows of one."""

    rows: tuple[Row, ...]
    at: Position
    implied: bool = False  # the engine added it, and no example has to reach its branches


class Search(NamedTuple):
    """With no `keys` it ends at the first candidate that passes. If `forgiving`, one whose test refuses is skipped."""

    candidates: Expression
    where: Expression
    otherwise: "Body"
    variable: str = "candidate"
    steps_per_candidate: int = 1
    keys: tuple[Expression, ...] = ()
    until: Expression | None = None
    forgiving: bool = False
    forgives_all: bool = False  # also an absent fact or input, as the search is a mere hint


class Each(NamedTuple):
    """Only in a Program: `(item for variable in items if where)`."""

    items: Expression
    where: Expression
    item: Expression
    variable: str
    steps_per_item: int = 1


class Refusal(NamedTuple):
    message: Message
    at: Position
    cause: str = "rule"  # or "absent", or for a called table "range" or "promise"


# An expression or a literal, or a list of them.
Stated: TypeAlias = Expression | tuple[Expression, ...]


class Range(NamedTuple):
    """Its values go up by `step`, or by `factor` if that is not 0, or are those of `listed` between its ends."""

    first: Expression
    last: Expression
    step: Expression
    factor: int
    listed: tuple[int, ...]
    at: Position


class Buffer(NamedTuple):
    name: str
    shape: Stated
    dtype: Expression
    copies: Expression
    memory: str | None  # as it is typed
    phase: str  # empty for one that is always alive
    flags: tuple[str, ...]  # those that choose its padding, the one that pads least first
    at: Position
    memory_at: Position


class Argument(NamedTuple):
    name: str
    stated: Stated
    at: Position


class Operator(NamedTuple):
    """An entry of `scratch`, as it is typed. `phase` is among the arguments, as it may be an input's name."""

    table: str
    at: Position
    use_max: bool
    arguments: tuple[Argument, ...]


class Layout(NamedTuple):
    """What one tile holds, and the budget for it."""

    buffers: tuple[Buffer, ...]
    operators: tuple[Operator, ...]
    require: tuple["Check", ...]
    reserve: Expression
    ub_bytes: Expression | None
    data_cache: Expression
    frees_api_reserve: Position | None  # where `api_reserve: false` stands
    at: Position


class Largest(NamedTuple):
    """Only in a Table. A Program has searches in its place."""

    range: Range
    layout: Layout
    otherwise: "Body | None"


Body: TypeAlias = Expression | Rows | ByArch | Search | Largest | Each | Refusal


class Definition(NamedTuple):
    """A value, an output, or (with parameters) a function. `owner` is the table or part that states it."""

    name: str
    parameters: tuple[str, ...]
    body: Body
    at: Position
    owner: str  # empty where the engine made it
    keys: tuple[str, ...] | None = None  # what `except` calls it, if not the usual


class Check(NamedTuple):
    """An entry of `require`, `ensure` or `warn`: the message applies where `holds` is false."""

    holds: Expression
    message: Message
    template: str = ""  # the only one that it concerns, if any
    vendor_warns: bool = False  # a warning in the vendor reading; in the safe one a refusal, or for `warn` nothing
    promise: bool = False  # an entry of `ensure`; those stand last in `require`


class Support(NamedTuple):
    """What the vendor documents on one architecture. `only` pairs inputs with the names that they may have."""

    at: Position
    exists: bool
    instead: str = ""
    only: tuple[tuple[str, tuple[str, ...]], ...] = ()


class Input(NamedTuple):
    """`choices` is empty for a dtype input that takes every dtype. `by_arch` is empty in a Program."""

    name: str
    kind: str
    at: Position
    choices: tuple[str, ...] = ()
    by_arch: tuple[tuple[str, tuple[str, ...], Position], ...] = ()
    default: Expression | None = None
    about: str = ""
    signed: bool = False
    optional: bool = False
    longest: int = limits.RANK  # of a shape or list
    is_list: bool = False

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional


class Struct(NamedTuple):
    name: str
    fields: tuple[str, ...]


class StatedField(NamedTuple):
    """`source` is a nested struct, the name of the value that fills the field, or None where it stays zero."""

    name: str
    c_type: str
    lengths: tuple[Expression, ...]
    source: "str | StatedStruct | None"
    at: Position
    declared: "StatedStruct | str | None" = None  # the type of a nested struct, or the table that gives one


class StatedStruct(NamedTuple):
    name: str
    fields: tuple[StatedField, ...]
    plain: bool = False  # a C struct, not the vendor's container


class StatedCase(NamedTuple):
    """A template, or with no name all of a table that has none. `data` is like a field's source."""

    template: str
    outputs: tuple[str, ...]
    data: str | StatedStruct | None
    about: str = ""


class Example(NamedTuple):
    """`refused` and `warns` are False, True, or words that the message must hold. None is not compared."""

    arch: str
    given: Mapping[str, Any]
    expect: Mapping[str, tuple[Any, Position]]
    refused: bool | str
    warns: bool | str | None
    at: Position
    as_vendor: bool = False


class Table(NamedTuple):
    name: str
    about: str
    at: Position
    groups: Mapping[str, str]  # architecture -> its group, or "" in a plain list
    unsupported: frozenset[str]
    inputs: Mapping[str, Input]
    values: Mapping[str, Definition]  # outputs too
    outputs: Mapping[str, str]  # name -> its stated C type, or ""
    require: tuple[Check, ...] = ()
    warn: tuple[Check, ...] = ()
    parts: tuple[str, ...] = ()
    struct: Struct | None = None
    in_bytes: frozenset[str] = frozenset()
    reproduces: tuple["Overload", ...] = ()
    foreign_choices: tuple[str, ...] = ()  # those of hidden inputs, or in an adapter of the table that it feeds
    support: Mapping[str, Support] = MappingProxyType({})
    uses_api_reserve: frozenset[str] = frozenset()  # the architectures where its kernel does
    cases: tuple[StatedCase, ...] = ()  # empty where it has neither templates nor data
    roots: tuple[str, ...] = ()  # the values, other than outputs, that the cases read
    overlay: bool = False
    scopes: Mapping[str, Mapping[str, str]] = MappingProxyType({})  # by shipped part: its names that a user's hide
    structs: tuple[str, ...] = ()  # the declared ones that it fills, those nested in them, and the tables that give any
    no_kernel: Mapping[str, Position] = MappingProxyType({})  # where only the host function exists
    context: Mapping[str, tuple[str, Position]] = MappingProxyType({})  # input -> where an operator gets it


class Overload(NamedTuple):
    """A vendor function. `adapter` is a table from its parameters to the inputs of the table it stands for."""

    function: str
    table: str
    adapter: Table
    returns: str | Mapping[str, str] | None  # one output; vendor's name -> output; or every output
    at: Position


def bodies(body: Body) -> Iterator[Body]:
    """A body and all those nested in it."""
    yield body
    if isinstance(body, Rows | ByArch):
        for row in body.rows:
            yield from bodies(row.then)
    elif isinstance(body, Search | Largest) and body.otherwise:
        yield from bodies(body.otherwise)


def rows_in(body: Body) -> Iterator[Row]:
    for inner in bodies(body):
        if isinstance(inner, Rows) or (isinstance(inner, ByArch) and not inner.implied):
            yield from (row for row in inner.rows if row.label != IMPLIED)


def expressions_in(piece: Any) -> Iterator[Expression]:
    """Those of a body, a check, or any tuple of such."""
    if isinstance(piece, Expression):
        yield piece
    elif isinstance(piece, tuple) and not isinstance(piece, Position):
        for inner in piece:
            yield from expressions_in(inner)


def with_expressions(piece: Any, change: Callable[[Expression], Expression]) -> Any:
    """The same, with each expression changed."""
    if isinstance(piece, Expression):
        return change(piece)
    if not isinstance(piece, tuple) or isinstance(piece, Position):
        return piece
    return getattr(piece, "_make", tuple)([with_expressions(inner, change) for inner in piece])


def operators_in(body: Body) -> list[Operator]:
    return [operator for inner in bodies(body) if isinstance(inner, Largest) for operator in inner.layout.operators]


def tables_in(tree: ast.expr) -> list[str]:
    """The tables that an expression, as written, calls."""
    nodes = list(ast.walk(tree))
    read = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    calls = (node for node in nodes if isinstance(node, ast.Call) and not node.args)
    return [dotted(call.func) for call in calls if call.keywords or id(call) in read or "." in dotted(call.func)]


def dotted(node: ast.expr) -> str:
    words = []
    while isinstance(node, ast.Attribute):
        words.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "?", *reversed(words)])


def named_choices(table: Table) -> tuple[str, ...]:
    return tuple(name for found in table.inputs.values() if found.kind == CHOICE for name in found.choices)


def name_node(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def among(name: str, choices: Iterable[str]) -> ast.expr:
    return ast.Compare(name_node(name), [ast.In()], [ast.Tuple([*map(ast.Constant, choices)], ast.Load())])


def formula(text: str, *trees: ast.expr) -> ast.expr:
    """The engine's own text, with these trees in place of `a`, `b` and so on."""
    named = dict(zip("abcdefgh", trees, strict=False))

    def filled(node: Any) -> Any:
        if isinstance(node, list):
            return [*map(filled, node)]
        if isinstance(node, ast.Name) and node.id in named:
            return named[node.id]
        if isinstance(node, ast.AST):
            return type(node)(**{key: filled(field) for key, field in ast.iter_fields(node)})
        return node

    return filled(_parsed(text))  # type: ignore[no-any-return]


@cache
def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def names_in(tree: ast.expr) -> list[str]:
    """In a program's tree, the rule's own functions are among them."""
    nodes: list[Any] = list(ast.walk(tree))
    called = [
        node.args[0]
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == CALL and node.args
    ]
    own = [node.value for node in called if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return [node.id for node in nodes if isinstance(node, ast.Name)] + own
