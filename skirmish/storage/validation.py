"""Checking the tables of a file against pydantic models, and turning values back into tables."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING
from functools import cache
from typing import Any, ParamSpec, Self, TypeVar, cast, get_args, get_type_hints

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    create_model,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticKnownError

from skirmish.errors import Refusal
from skirmish.storage.error_messages import cause_of, refusal_for
from skirmish.storage.where import Where, quoted, suggestion

P = ParamSpec("P")
T = TypeVar("T")
TomlTable = Mapping[str, Any]

MAX_NAME_LENGTH = 200
NONE = "none"  # TOML has no null
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def typed_cache(function: Callable[P, T]) -> Callable[P, T]:
    """`functools.cache`, with the function's own signature. To mypy, a class is not hashable."""
    return cast(Callable[P, T], cache(function))


@typed_cache
def adapter(kind: type[T]) -> TypeAdapter[T]:
    """The validator of a type. Making one is slow, so each is kept."""
    return TypeAdapter(kind)


def key_of(field: str) -> str:
    """A field's key in files. The key `class` has a field called `class_`."""
    return field.removesuffix("_")


class FileModel(BaseModel):
    """A table in a player's file, with a field for each key.

    Nothing is coerced: `true` is not 1, and "6" is not 6. An optional value may be "none".
    """

    model_config = ConfigDict(
        strict=True, frozen=True, allow_inf_nan=False, alias_generator=key_of, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: object) -> object:
        known = [key_of(field) for field in cls.model_fields]
        for key in data if isinstance(data, Mapping) else ():
            if key not in known:
                raise ValueError(f"unknown key {quoted(key)}{suggestion(key, known)}")
        return data

    @field_validator("*", mode="wrap")
    @classmethod
    def _read_value(
        cls, value: object, check: Callable[[object], object], info: ValidationInfo
    ) -> object:
        annotation = cls.model_fields[str(info.field_name)].annotation
        if value == NONE and type(None) in get_args(annotation):
            return None
        result = check(_with_tuples(value))
        if isinstance(value, bool) and not isinstance(result, bool):  # `Literal[1]` accepts True
            raise ValueError(f"should be a number, not {quoted(value)}")
        return result

    @field_validator("name", check_fields=False)
    @classmethod
    def _tidy_name(cls, name: str) -> str:
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(f"has {len(name)} characters; the limit is {MAX_NAME_LENGTH}")
        if not name.strip() and cls.model_fields["name"].is_required():
            raise PydanticKnownError("missing")
        return " ".join(name.split())

    @classmethod
    def read(cls, data: object, where: Where) -> Self:
        """The checked values of a table. A `Refusal` names the place and cause of any fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal_for(error, data, where) from error

    def to(self, kind: type[T], **converted: Any) -> T:
        """A dataclass with this table's values for the fields that they share, and `converted`."""
        names = {field.name for field in fields_of(kind).values()}
        return kind(**{name: value for name, value in self if name in names} | converted)

    @classmethod
    def data_of(cls, source: object, **converted: Any) -> dict[str, Any]:
        """The inverse of `to`: the table to write for a dataclass, without the default values."""
        data = {}
        for name, field in cls.model_fields.items():
            value = converted.get(name, getattr(source, name, field.default))
            if value != field.default:
                data[key_of(name)] = toml_value(value)
        return data


@typed_cache
def model_of(kind: type, base: type[FileModel] = FileModel) -> type[FileModel]:
    """A model with the keys of `base`, and a key for each field of a dataclass."""
    hints, defaults = hints_of(kind), defaults_of(kind)
    fields: dict[str, Any] = {
        field.name: (hints[key], defaults.get(key, ...)) for key, field in fields_of(kind).items()
    }
    return create_model(kind.__name__, __base__=base, **fields)


def build(kind: type[T], data: object, where: Where) -> T:
    """A dataclass from a table that has a key for each of its fields."""
    return model_of(kind).read(data, where).to(kind)


def table_for(kind: type) -> BeforeValidator:
    """Marks a field of a model as a dataclass that a file gives as a table."""
    return BeforeValidator(lambda data: model_of(kind).model_validate(data).to(kind))


def check_value(kind: type, key: str, value: object) -> None:
    """Refuse a value that one key of a dataclass cannot have. The refusal names no place."""
    try:
        model_of(kind).model_validate({"name": key, key: value})
    except ValidationError as error:
        raise Refusal(cause_of(error)) from error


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


def changed_values(source: object, base: TomlTable | None = None) -> dict[str, Any]:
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


def _with_tuples(value: object, depth: int = 0) -> object:
    """A value with tuples in place of its lists. Text with a control character is refused."""
    if isinstance(value, list | tuple) and depth < 4:
        return tuple([_with_tuples(each, depth + 1) for each in value])
    if isinstance(value, str) and (found := _CONTROL.search(value)):
        raise ValueError(f"has the control character {found[0]!a}")
    return value
