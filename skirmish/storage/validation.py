"""Checking the tables of a file against pydantic models, and turning values back into tables."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeVar, get_args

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
from skirmish.storage.keys import (
    NONE,
    defaults_of,
    fields_of,
    hints_of,
    key_of,
    toml_value,
    typed_cache,
)
from skirmish.storage.where import Where, quoted, suggestion

T = TypeVar("T")
TomlTable = Mapping[str, Any]

MAX_NAME_LENGTH = 200
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@typed_cache
def adapter(kind: type[T]) -> TypeAdapter[T]:
    """The validator of a type. Making one is slow, so each is kept."""
    return TypeAdapter(kind)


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
    def from_table(cls, data: object, where: Where) -> Self:
        """The checked values of a table. A `Refusal` names the place and cause of any fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal_for(error, data, where) from error

    def to_dataclass(self, kind: type[T], **converted: Any) -> T:
        """A dataclass with this table's values for the fields that they share, and `converted`."""
        names = {field.name for field in fields_of(kind).values()}
        return kind(**{name: value for name, value in self if name in names} | converted)

    @classmethod
    def data_of(cls, source: object, **converted: Any) -> dict[str, Any]:
        """The inverse of `to_dataclass`: the table to write, without the default values."""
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
    return model_of(kind).from_table(data, where).to_dataclass(kind)


def table_for(kind: type) -> BeforeValidator:
    """Marks a field of a model as a dataclass that a file gives as a table."""
    return BeforeValidator(lambda data: model_of(kind).model_validate(data).to_dataclass(kind))


def check_value(kind: type, key: str, value: object) -> None:
    """Refuse a value that one key of a dataclass cannot have. The refusal names no place."""
    try:
        model_of(kind).model_validate({"name": key, key: value})
    except ValidationError as error:
        raise Refusal(cause_of(error)) from error


def _with_tuples(value: object, depth: int = 0) -> object:
    """A value with tuples in place of its lists. Text with a control character is refused."""
    if isinstance(value, list | tuple) and depth < 4:
        return tuple([_with_tuples(each, depth + 1) for each in value])
    if isinstance(value, str) and (problem := control_problem(value)):
        raise ValueError(problem)
    return value


def control_problem(text: str) -> str:
    """Words that name a text's first control character, or "" if it has none."""
    found = _CONTROL.search(text)
    return f"has the control character {found[0]!a}" if found else ""
