"""Turning a file's tables into typed values, or into a refusal that names the place and cause."""

import dataclasses
import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from skirmish.errors import Refusal
from skirmish.storage.where import Where, one_of, quoted

T = TypeVar("T")
TomlTable = Mapping[str, Any]

FORMAT = 1
LONGEST_NAME = 200
NONE = "none"  # TOML has no null
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_WORDS = {
    "a valid integer": "a whole number",
    "a valid number": "a number",
    "a valid boolean": "true or false",
    "a valid string": "text in quotes",
    "a valid tuple": "a list",
    "a valid dictionary": "a table",
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
    "greater than": "over",
}


def table_of(data: object, keys: Collection[str], where: Where) -> TomlTable:
    """The data, if it is a table with none but those keys."""
    if not isinstance(data, Mapping):
        raise where.refusal(f"should be a table, not {quoted(data)}")
    for key in data:
        one_of(key, keys, "key", where)
    return data


def current(data: TomlTable, where: Where) -> TomlTable:
    """A file's top table without its `format`. A newer format may have any keys, so it is first."""
    version = checked(int, data.get("format", FORMAT), where.at("format"))
    if version != FORMAT:
        cause = "needs a newer Skirmish Table" if version > FORMAT else "does not exist"
        raise where.refusal(f"format {quoted(version)} {cause}; this one reads format {FORMAT}")
    return {key: value for key, value in data.items() if key != "format"}


def key_of(field: str) -> str:
    """A field's key in files. Python makes `class` a field called `class_`."""
    return field.removesuffix("_")


def fields_of(shape: type) -> dict[str, dataclasses.Field[Any]]:
    return {key_of(field.name): field for field in dataclasses.fields(shape) if field.init}


def hints_of(shape: type) -> dict[str, Any]:
    """The keys of a dataclass, with their types and limits."""
    return _hints_of(shape)


def defaults_of(shape: type) -> dict[str, Any]:
    return {
        key: field.default if field.default_factory is MISSING else field.default_factory()
        for key, field in fields_of(shape).items()
        if field.default is not MISSING or field.default_factory is not MISSING
    }


def values_of(shape: type, data: object, where: Where) -> dict[str, Any]:
    """Some of a dataclass's fields, checked."""
    hints = hints_of(shape)
    table = table_of(data, hints, where)
    values = {key: checked(hints[key], value, where.at(key)) for key, value in table.items()}
    if isinstance(values.get("name"), str):
        values["name"] = _name(values["name"], where.at("name"))
    return values


def build(shape: type[T], data: object, where: Where) -> T:
    """A dataclass from a table. Its `__post_init__` may refuse a combination of values."""
    values = values_of(shape, data, where)
    fields, defaults = fields_of(shape), defaults_of(shape)
    for key in fields:
        if key not in defaults and values.get(key, "") == "":
            raise where.refusal(f"{key!r} is missing")
    try:
        return shape(**{fields[key].name: value for key, value in values.items()})
    except (Refusal, ValueError) as error:
        raise where.refusal(error) from error


def checked(hint: Any, value: object, where: Where) -> Any:
    """A value of that type. Nothing is coerced: `true` is not 1, and "6" is not 6."""
    if type(None) in get_args(hint) and value in (NONE, None):
        return None
    try:
        result = adapter(hint).validate_python(_frozen(value, where), strict=True)
    except ValidationError as error:
        raise _explained(error, where) from error
    if isinstance(value, bool) and not isinstance(result, bool):
        raise where.refusal(f"should be a number, not {quoted(value)}")
    return result


def changed_values(value: object, base: TomlTable | None = None) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults, or from `base`, ready to write."""
    usual = {**defaults_of(type(value)), **(base or {})}
    fields = {key: getattr(value, field.name) for key, field in fields_of(type(value)).items()}
    return {
        key: toml_value(each) for key, each in fields.items() if usual.get(key, MISSING) != each
    }


def toml_value(value: Any) -> Any:
    """A value as a person would write it."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, tuple | list):
        return list(map(toml_value, value))
    return NONE if value is None else value


@cache
def _hints_of(shape: type) -> dict[str, Any]:
    hints = get_type_hints(shape, include_extras=True)
    return {key: hints[field.name] for key, field in fields_of(shape).items()}


# The validator of a type. Making one is slow, so each is kept.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _frozen(value: object, where: Where, depth: int = 0) -> object:
    """Lists become tuples. What no value of any key may be is refused here."""
    if isinstance(value, float):
        if not math.isfinite(value):
            raise where.refusal(f"should be an ordinary number, not {value}")
    elif isinstance(value, list | tuple) and depth < 4:
        return tuple([_frozen(each, where, depth + 1) for each in value])
    elif isinstance(value, str) and (found := _CONTROL.search(value)):
        raise where.refusal(f"has the control character {found[0]!a}")
    return value


def _name(text: str, where: Where) -> str:
    if len(text) > LONGEST_NAME:
        raise where.refusal(f"has {len(text)} characters; the limit is {LONGEST_NAME}")
    return " ".join(text.split())


def _explained(error: ValidationError, where: Where) -> Refusal:
    problems = error.errors(include_url=False)
    first = problems[0]
    if numbers := [part for part in first["loc"] if isinstance(part, int)]:
        where = where.at(f"item {numbers[0] + 1}")
    if first["type"] in ("missing", "too_long", "too_short"):
        few = "many" if first["type"] == "too_long" else "few"
        return where.refusal(f"has too {few} values")
    # A union has a problem for each of its members.
    alike = [each for each in problems if each["input"] is first["input"]]
    wanted = " or ".join(dict.fromkeys(each["msg"].split(" should be ")[-1] for each in alike))
    for jargon, words in _PLAIN_WORDS.items():
        wanted = wanted.replace(jargon, words)
    return where.refusal(f"should be {wanted}, not {quoted(first['input'])}")
