"""YAML to plain data that remembers where each key and value stands.

It works on the parser's events, because `safe_load` drops duplicate keys, expands aliases and retypes text.
Only `true`, `false`, plain decimal numbers and empty values become something other than text.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml

from .. import limits
from ..errors import Position, Problem, Problems, RuleError, quoted

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,38})")
_TOO_DEEP = f"nesting is over the limit of {limits.NESTING} levels; name the inner pieces"
_QUOTE_STAR = 'YAML reads a leading `*` as an alias; put the text in quotes, as in `step: "*2"`'
_WORDS = {"true": True, "false": False, "": None}

# Stands in for a value whose fault is already reported, so that later passes go on without echoing it.
REPORTED = "<reported>"


class Map(dict[str, Any]):
    def __init__(self, at: Position) -> None:
        self.at = at
        self.key_at: dict[str, Position] = {}
        self.value_at: dict[str, Position] = {}

    def with_items(self, contents: dict[str, Any]) -> "Map":
        """Other contents, at the same positions."""
        copied = Map(self.at)
        copied.update(contents)
        copied.key_at, copied.value_at = self.key_at, self.value_at
        return copied


class Seq(list[Any]):
    def __init__(self, at: Position) -> None:
        self.at = at
        self.value_at: list[Position] = []

    def with_items(self, contents: Iterable[Any]) -> "Seq":
        copied = Seq(self.at)
        copied.extend(contents)
        copied.value_at = self.value_at
        return copied


class Wrapped(str):
    """Text that spans lines, so an offset into it is not a column."""


def holding(key: str, value: Any, at: Position) -> Map:
    holder = Map(at)
    holder[key], holder.key_at[key], holder.value_at[key] = value, at, at
    return holder


def section(owner: Map, key: str) -> Map:
    """The mapping under `key`; an empty one if there is none."""
    found = owner.get(key)
    return found if isinstance(found, Map) else Map(owner.at)


def items(owner: Map, key: str) -> list[tuple[Any, Position]]:
    """The list under `key`, each item with its position."""
    found = owner.get(key)
    pairs = zip(found, found.value_at, strict=True) if isinstance(found, Seq) else ()
    return [(item, at) for item, at in pairs if item is not REPORTED]


def read_bytes(path: Path, label: str) -> bytes:
    if not path.is_file():
        cause = "this is not a regular file" if path.exists() else "there is no such file or folder"
        raise RuleError(Problem(Position(label), f"{cause}; check the path"))
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise RuleError(Problem(Position(label), f"cannot read it: {error.strerror}")) from None


def read_yaml(raw: bytes, label: str, problems: Problems) -> Map | None:
    """The file's top mapping, or None where a reported fault leaves nothing to work on."""
    if len(raw) > limits.FILE_BYTES:
        problems.add(Position(label), f"the file is over the limit of {limits.FILE_BYTES} bytes; split it")
        return None
    try:
        text = raw.decode("utf-8-sig")
        return _Builder(label, problems, yaml.parse(text, _LOADER)).document()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        problems.add(Position(label, line), "the file is not UTF-8 text; save it as UTF-8")
    except yaml.MarkedYAMLError as error:
        problems.add(*_syntax_problem(error, text, label))
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        problems.add(Position(label, line), "the file holds a control character; remove it")
    except _Unreadable as error:
        problems.add(*error.args)
    return None


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, label: str) -> Problem:
    mark = error.problem_mark
    at = Position(label, mark.line + 1, mark.column + 1) if mark else Position(label)
    lines = text.split("\n")
    line = "".join(lines[at.line - 1 : at.line])
    if tab := re.match(r"[ -]*\t", line):
        return Problem(at._replace(column=tab.end()), "YAML does not allow a tab here; indent with spaces")
    if "?" in line and " : " in line:
        return Problem(at._replace(column=line.index("?") + 1), "write `c ? a : b` as `a if c else b`")
    for number in range(max(at.line - 1, 1), min(at.line, len(lines)) + 1):  # YAML notices a lost colon a line late
        if odd := re.search("[\uff1a\u3000\xa0]", lines[number - 1].partition("#")[0]):
            return Problem(Position(label, number, odd.end()), _not_ascii(odd[0]))
    if "flow" in str(error.context) and re.search(r"[\w)]\[$|\{$", line[: at.column]):
        way_out = "put the text in quotes, or write `key: value` lines without the braces"
        return Problem(at, f"inside `{{...}}` or `[...]`, YAML ends the text at this bracket; {way_out}")
    if "alias" in str(error.context):
        return Problem(at, _QUOTE_STAR)
    if line.startswith("```"):
        return Problem(at, "this line is a Markdown fence; remove it")
    if re.search(r"(:|-) +!", line):
        return Problem(at, "YAML reads `!` as a tag; write `not`")
    if "nesting" in str(error.problem):  # libyaml's own limit, met while it reads ahead
        return Problem(at, _TOO_DEEP)
    advice = "check the indentation, and quote text that holds `: ` or starts with a bracket"
    return Problem(at, f"not valid YAML ({error.problem}); {advice}")


def _not_ascii(character: str) -> str:
    return f"{character!r} is not an ASCII colon or space; retype it"


def _plain(event: Any) -> str:
    """The text of a scalar that has no quotes."""
    return event.value if isinstance(event, yaml.ScalarEvent) and not event.style else ""


def _touch(before: Any, after: Any) -> bool:
    """Whether a comma alone stands between them."""
    return bool(before.end_mark.index + 1 == after.start_mark.index)


def _parted_number(before: Any, after: Any) -> bool:
    return bool(re.match(r"[0-9]{3}\b", _plain(after)) and re.search(r"\b[0-9]{1,3}$", _plain(before)[-4:]))


class _Unreadable(Exception):
    pass


class _Builder:
    def __init__(self, label: str, problems: Problems, events: Iterator[Any]) -> None:
        self.label = label
        self.problems = problems
        self.events = events
        self.nodes = 0

    def document(self) -> Map:
        top = Map(Position(self.label))
        for event in self.events:
            if not isinstance(event, yaml.NodeEvent):
                continue
            found, at = self.node(event, 0, False)
            if found is None or found is REPORTED:
                continue
            if top:
                raise _Unreadable(at, "a second YAML document starts here; remove the `---` or split the file")
            if not isinstance(found, Map):
                raise _Unreadable(at, "expected `key: value` lines at the top of the file")
            top = found
        return top

    def node(self, event: Any, depth: int, in_flow: bool) -> tuple[Any, Position]:
        at = Position(self.label, event.start_mark.line + 1, event.start_mark.column + 1)
        self.nodes += 1
        if self.nodes > limits.FILE_NODES:
            raise _Unreadable(at, f"the file is over the limit of {limits.FILE_NODES} keys and values; split it")
        if depth > limits.NESTING:
            raise _Unreadable(at, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent) and str(event.anchor)[0].isdigit():
            self.problems.add(at, _QUOTE_STAR)
        elif event.anchor is not None:
            self.problems.add(at, "YAML anchors and aliases are not allowed; share values with `parts`")
        if isinstance(event, yaml.AliasEvent):
            return REPORTED, at
        if event.tag is not None:
            self.problems.add(at, "YAML reads `!` as a tag, and tags are not allowed; to negate, write `not`")
        if isinstance(event, yaml.ScalarEvent):
            return (REPORTED, at) if event.tag is not None else self.scalar(event, at, in_flow)
        build = self.mapping if isinstance(event, yaml.MappingStartEvent) else self.sequence
        before = len(self.problems)
        built = build(at, depth + 1, bool(event.flow_style))
        spoilt = event.tag is not None or (event.flow_style and len(self.problems) > before)
        return (REPORTED if spoilt else built), at

    def scalar(self, event: Any, at: Position, in_flow: bool) -> tuple[Any, Position]:
        text: str = event.value
        if not (text.isascii() or event.style) and (
            odd := re.match("[A-Za-z0-9_.]+(:\xa0|:\u3000|\uff1a)[ -~]*$", text)
        ):
            self.problems.add(at._replace(column=at.column + odd.end(1) - 1), _not_ascii(odd[1][-1]))
            return REPORTED, at
        if event.start_mark.line != event.end_mark.line and text:
            return Wrapped(text), at
        if event.style:
            return text, at._replace(column=at.column + 1)
        if in_flow and text.count("(") > text.count(")"):
            self.problems.add(at, f"a comma splits the expression after {quoted(text)}; put it in quotes")
            return REPORTED, at
        return (int(text) if _DECIMAL.fullmatch(text) else _WORDS.get(text.lower(), text)), at

    def check_room(self, built: Map | Seq) -> None:
        if len(built) >= limits.MEMBERS:
            raise _Unreadable(built.at, f"this is over the limit of {limits.MEMBERS} entries; split it")

    def sequence(self, at: Position, depth: int, in_flow: bool) -> Seq:
        built, events = Seq(at), []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            item, item_at = self.node(event, depth, in_flow)
            self.check_room(built)
            built.append(item)
            built.value_at.append(item_at)
            events.append(event)
        if in_flow:
            self.check_commas(events, built.value_at)
        return built

    def check_commas(self, events: list[Any], places: list[Position]) -> None:
        """`[8,128]` is two items. In `[rows, 1,536]` and `[2,048]` a thousands mark parts one number into two."""
        pairs = list(zip(events, events[1:], places, strict=False))
        tight = [pair for pair in pairs if _touch(*pair[:2])]
        if padded := [pair for pair in pairs if _plain(pair[1])[:1] == "0" and _parted_number(*pair[:2])]:
            self.thousands_mark(*padded[0])
        elif 0 < len(tight) < len(pairs) and all(_parted_number(*pair[:2]) for pair in tight):
            self.thousands_mark(*tight[0], ", or put a space after the comma if these are two numbers")

    def thousands_mark(self, before: Any, after: Any, at: Position, otherwise: str = "") -> None:
        parted, whole = f"{before.value},{after.value}", before.value + after.value
        message = f"YAML splits {quoted(parted)} at the comma; write {quoted(whole)}, with no thousands mark"
        self.problems.add(at, message + otherwise)

    def mapping(self, at: Position, depth: int, in_flow: bool) -> Map:
        built, stated, value_at = Map(at), None, at
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if in_flow and stated and _touch(stated, event) and _parted_number(stated, event):
                self.thousands_mark(stated, event, value_at)
            read_key, key_at = self.node(event, depth, in_flow)
            value, value_at = self.node(stated := next(self.events), depth, in_flow)
            self.check_room(built)
            if read_key is REPORTED:
                continue
            if not isinstance(event, yaml.ScalarEvent):
                self.problems.add(key_at, "a key must be a name; quote text that starts with a bracket")
            elif (key := event.value) in built:
                first = built.key_at[key].line
                self.problems.add(key_at, f"duplicate key {quoted(key)}, first on line {first}; keep one")
            else:
                built[key], built.key_at[key], built.value_at[key] = value, key_at, value_at
        return built
