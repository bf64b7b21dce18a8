"""Pydantic's errors in a player's words, with the place in the file where each was found."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from skirmish.errors import Refusal
from skirmish.storage.where import Where, quoted

# What a value should have been, by the type of the error. The braces take the error's context.
_EXPECTED = {
    "int_type": "a whole number",
    "int_parsing_size": "a smaller number",
    "float_type": "a number",
    "finite_number": "an ordinary number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list",
    "dict_type": "a table",
    "model_type": "a table",
    "literal_error": "{expected}",
    "greater_than": "over {gt:.10g}",
    "greater_than_equal": "at least {ge:.10g}",
    "less_than_equal": "at most {le:.10g}",
}


def refusal_for(error: ValidationError, data: Any, where: Where) -> Refusal:
    """A refusal for the first fault that pydantic found in `data`, which is at `where`."""
    first = error.errors(include_url=False)[0]
    path = first["loc"][:-1] if first["type"] == "missing" else first["loc"]
    for part in path:
        if isinstance(data, Mapping) and part in data:
            where = where.at(str(part))
        elif not (isinstance(data, list | tuple) and isinstance(part, int)):
            break  # the rest names a member of a union, which is no place in the file
        elif isinstance(data[part], Mapping):  # the second of `areas` is "area 2"
            thing = where.trail[-1].removesuffix("s")
            where = Where(where.file, where.trail[:-1]).item(thing, part + 1, data[part])
        else:
            return where.at(f"item {part + 1}").refusal(cause_of(error))
        data = data[part]
    return where.refusal(cause_of(error))


def cause_of(error: ValidationError) -> str:
    """What is wrong with the first value that pydantic refused."""
    faults = error.errors(include_url=False)
    first = faults[0]
    value, context = first["input"], first.get("ctx", {})
    match first["type"]:
        case "value_error":
            return str(context["error"])
        case "missing" if isinstance(key := first["loc"][-1], str):
            return f"{key!r} is missing"
        case "missing" | "too_short":
            return "has too few values"
        case "too_long" | "string_too_long":
            things = "characters" if isinstance(value, str) else "items"
            return f"has {len(value)} {things}; the limit is {context['max_length']}"
    # A union has a fault for each of its members.
    alike = (each for each in faults if each["loc"][:-1] == first["loc"][:-1])
    expected = dict.fromkeys(_expected(each) for each in alike if each["input"] is value)
    if not _expected(first):
        return first["msg"]
    return f"should be {' or '.join(filter(None, expected))}, not {quoted(value)}"


def _expected(fault: ErrorDetails) -> str:
    return _EXPECTED.get(fault["type"], "").format_map(fault.get("ctx", {}))
