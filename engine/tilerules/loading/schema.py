"""Validates a file against its JSON Schema, and words each violation for the person who typed it."""

import json
import re
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from .. import limits
from ..errors import Position, Problems, listed, nearest, quoted, suggestion
from .reader import REPORTED, Map, Seq

FORMAT = 1

_VALID: set[bytes] = set()  # validation is slow, and two rule sets, as in a diff, have most of their text in common

_TYPE_WORDS = {
    "object": "`key: value` lines",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "null": "nothing",
}


def data_folder(name: str) -> Path:
    """`rules` or `schemas`: inside the installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent.parent / name


@cache
def _validator(name: str) -> Any:
    schema = json.loads((data_folder("schemas") / f"{name}.schema.json").read_bytes())
    _inline_references(schema, schema.get("definitions", {}))
    return Draft7Validator(schema)


def _inline_references(node: Any, definitions: dict[str, Any]) -> None:
    """Following `$ref` anew for each value would take most of the validator's time."""
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in list(children):
        if isinstance(child, dict) and "$ref" in child:
            node[key] = definitions[child["$ref"].rpartition("/")[2]]
        else:
            _inline_references(child, definitions)


def validate(document: Map, schema_name: str, problems: Problems) -> list[tuple[str | int, ...]]:
    """Report each violation. Returns the paths of the values that later passes cannot rely on."""
    version = document.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        message = f"the file is in format {version}, and this tilerules reads up to {FORMAT}; upgrade tilerules"
        problems.add(document.value_at["format"], message)
        return [()]
    digest = sha256(f"{schema_name} {document!a}".encode()).digest()
    if digest in _VALID:
        return []
    broken: list[tuple[str | int, ...]] = []
    errors = list(islice(_validator(schema_name).iter_errors(document), 10 * limits.PROBLEMS))
    if not errors:
        _VALID.add(digest)
    mistyped = {id(error.instance) for error in errors if _mistyped_keys(error)}
    if len(errors) == 10 * limits.PROBLEMS:  # the rest went unread, so nothing in the file can be relied on
        broken.append(())
    for error in errors:
        path = tuple(error.absolute_path)
        if error.validator == "additionalProperties":
            _report_unknown_keys(error, problems)
            if id(error.instance) not in mistyped:
                continue
        elif error.instance is not REPORTED and id(error.instance) not in mistyped:
            problems.add(_position(document, error), _message(error))
        broken.append(path)
    return broken


def _unknown_keys(error: Any) -> list[str]:
    if error.validator != "additionalProperties":
        return []
    return [key for key in error.instance if key not in error.schema["properties"]]


def _mistyped_keys(error: Any) -> bool:
    """Whether an unknown key was meant as a known one, whose absence is then no news."""
    return any(nearest(key, error.schema["properties"]) for key in _unknown_keys(error)[:20])


def _report_unknown_keys(error: Any, problems: Problems) -> None:
    allowed = list(error.schema["properties"])
    for key in _unknown_keys(error):
        hint = suggestion(key, allowed, f"the keys here are {listed(allowed)}")
        problems.add(error.instance.key_at[key], f"unknown key {quoted(key)}; {hint}")


def _position(document: Map, error: ValidationError) -> Position:
    node: Any = document
    at = document.at
    for step in error.absolute_path:
        whole_block = isinstance(node, Map) and isinstance(node[str(step)], Map | Seq | None)
        at = node.key_at[step] if whole_block else node.value_at[step]
        node = node[step]
    return node.key_at[str(error.instance)] if "propertyNames" in error.absolute_schema_path else at


def _message(error: Any) -> str:
    found, wanted = error.instance, error.validator_value
    shown = "nothing" if found is None else _TYPE_WORDS["object"] if isinstance(found, Map) else quoted(found)
    if error.validator == "required":
        return f"add the missing {listed(f'`{key}`' for key in wanted if key not in found)}"
    if error.validator == "dependencies":
        key = next(key for key in wanted if key in found and not set(wanted[key]) <= set(found))
        return f"`{key}` needs {listed(f'`{other}`' for other in wanted[key])} beside it; add it"
    if error.validator in ("minItems", "minProperties"):
        return "this is empty; fill it in or remove it"
    if error.validator in ("maxItems", "maxProperties"):
        return f"this is over the limit of {wanted} entries; remove some"
    if wanted == "integer" and isinstance(found, str) and re.fullmatch("[1-9][0-9]*", found) and len(found) < 20:
        return f"expected a number, found the text {shown}; remove the quotes"
    if "title" in error.schema:
        return f"expected {error.schema['title']}, found {shown}"
    if error.validator == "type":
        kinds = [wanted] if isinstance(wanted, str) else wanted
        return f"expected {listed((_TYPE_WORDS[kind] for kind in kinds), 'or')}, found {shown}"
    if error.validator == "enum":
        return f"{shown} is not allowed here; {suggestion(str(found), map(str, wanted))}"
    return str(error.message)[-200:]
