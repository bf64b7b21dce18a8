"""Each game's page of the manual gives every rule, and every key of its figures and options."""

import json
import re
from dataclasses import fields
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from skirmish.folders import BUNDLED
from skirmish.games import game_named, game_names

LAST_RULES = {"fantasy": "F33", "six-four-six": "S12", "microbattle": "M20"}


def page_of(name):
    return (BUNDLED / "docs" / f"{name}.md").read_text("utf-8")


def literals(annotation):
    """The values that a field may have, if its type lists them."""
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    if annotation is bool:
        return [True, False]
    return [value for part in get_args(annotation) for value in literals(part)]


def as_code(value):
    return f"`{json.dumps(value)}`"


@pytest.mark.parametrize("name", game_names())
def test_the_page_has_every_rule_in_order(name):
    letter, last = LAST_RULES[name][0], int(LAST_RULES[name][1:])
    numbers = re.findall(rf"^\*\*{letter}(\d+)\.\*\*", page_of(name), re.MULTILINE)
    assert list(map(int, numbers)) == list(range(1, last + 1))


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("owner", ["figure", "option"])
def test_the_page_gives_every_key_with_its_values_and_default(name, owner):
    game = game_named(name)
    schema = game.profile_type if owner == "figure" else game.options_type
    found = re.findall(rf"^\| `(\w+)` \| {owner} \|(.*?)\|(.*?)\|", page_of(name), re.MULTILINE)
    rows = {key: (values.strip(), default.strip()) for key, values, default in found}
    keys = {field.name.rstrip("_"): field for field in fields(schema)}
    assert rows.keys() == keys.keys()
    for key in keys.keys() - {"name", "base", "sprite", "kit", "picture"}:
        field, (values, default) = keys[key], rows[key]
        assert default == ("None" if field.default is None else as_code(field.default)), key
        if allowed := literals(get_type_hints(schema)[field.name]):
            assert values == ", ".join(map(as_code, allowed)), key
