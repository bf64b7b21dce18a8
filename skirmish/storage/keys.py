"""The fields of a dataclass as the keys of a file, with their types, defaults and values."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import MISSING
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast, get_type_hints

P = ParamSpec("P")
T = TypeVar("T")
NONE = "none"  # TOML has no null


def typed_cache(function: Callable[P, T]) -> Callable[P, T]:
    """`functools.cache`, with the function's own signature. To mypy, a class is not hashable."""
    return cast(Callable[P, T], cache(function))


def key_of(field: str) -> str:
    """A field's key in files. The key `class` has a field called `class_`."""
    return field.removesuffix("_")


def fields_of(kind: type) -> dict[str, dataclasses.Field[Any]]:
    """The fields of a dataclass, by their keys."""
    return {key_of(field.name): field for field in dataclasses.fields(kind) if field.init}


@typed_cache
def hints_of(kind: type) -> dict[str, Any]:
    """The type and limits of each key of a dataclass."""
    hints = get_type_hints(kind, include_extras=True)
    return {key: hints[field.name] for key, field in fields_of(kind).items()}


def defaults_of(kind: type) -> dict[str, Any]:
    """The default of each key of a dataclass that has one."""
    return {
        key: field.default if field.default_factory is MISSING else field.default_factory()
        for key, field in fields_of(kind).items()
        if field.default is not MISSING or field.default_factory is not MISSING
    }


def all_values(source: object) -> dict[str, Any]:
    """The value of each key of a dataclass, ready to write."""
    fields = fields_of(type(source))
    return {key: toml_value(getattr(source, field.name)) for key, field in fields.items()}


def changed_values(source: object, base: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The values of a dataclass that differ from its defaults, or from `base`, ready to write."""
    usual = {**defaults_of(type(source)), **(base or {})}
    values = all_values(source).items()
    return {key: value for key, value in values if value != toml_value(usual.get(key, MISSING))}


def toml_value(value: Any) -> Any:
    """A value as a person would write it: 2 for 2.0, a list for a tuple, and "none" for None."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, tuple | list):
        return list(map(toml_value, value))
    return NONE if value is None else value
