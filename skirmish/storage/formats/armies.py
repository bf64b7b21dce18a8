"""Armies of any game, to and from the tables of a file."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, field
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Ge, MaxLen

from skirmish.engine.game import Game
from skirmish.games import MAIN_GAME, game_named, game_names
from skirmish.storage.files.finding import expect
from skirmish.storage.images.pictures import TOKEN, picture_from, picture_url
from skirmish.storage.lengths import base_width, whole_millimeters
from skirmish.storage.validation import (
    LONGEST_NAME,
    NONE,
    TomlTable,
    build,
    changed_values,
    checked,
    current,
    defaults_of,
    hints_of,
    key_of,
    table_of,
    values_of,
)
from skirmish.storage.where import Where, one_of, quoted
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry
from skirmish.tabletop.figures import Profile

_OWN_KEYS = ("name", "type", "picture")  # of an entry, and no part of its type

_LastingId = Annotated[str, MaxLen(LONGEST_NAME)]

# Named sets of profile values, which an entry's `type` starts from.
Types = Mapping[str, TomlTable]


@dataclass(frozen=True, slots=True)
class _ArmyFile:
    rules: str = ""
    name: str = ""
    figures: tuple[Any, ...] = ()
    types: dict[str, Any] = field(default_factory=dict)


def game_of(stated: str, wanted: str | None, where: Where) -> Game:
    """The game that a file names, which must be the one wanted if both are given."""
    one_of(wanted or MAIN_GAME, game_names(), "game", Where("--rules"))
    name = one_of(stated or wanted or MAIN_GAME, game_names(), "game", where.at("rules"))
    if wanted and name != wanted:
        raise where.refusal(f"this is for {name}, not {wanted}")
    return game_named(name)


def entry_keys(game: Game) -> list[str]:
    """The keys of an army's entry, in the order that they are written."""
    return list(dict.fromkeys(["name", "count", "type", *hints_of(game.profile_type)]))


def army_from(data: TomlTable, where: Where, rules: str | None = None) -> Army:
    expect("armies", data, where)
    file = build(_ArmyFile, current(data, where), where)
    game = game_of(file.rules, rules, where)
    types = _types(game, file.types, where)
    entries = (
        (entry_from(game, table, spot := where.item("figure", number, table), types), spot)
        for number, table in enumerate(file.figures, start=1)
    )
    return enlist(game, file.name or Path(where.file).stem, entries, where)


def enlist(game: Game, name: str, entries: Iterable[tuple[Entry, Where]], where: Where) -> Army:
    """An army of those entries, which are read no further than the limit."""
    kept, figures = [], 0
    for entry, spot in entries:
        kept.append(entry)
        figures += entry.count
        if figures > MAX_FIGURES:
            raise spot.refusal(f"the army is over the limit of {MAX_FIGURES} figures a side")
    if not kept:
        raise where.refusal("the army has no figures")
    return Army(name, game.name, tuple(kept))


def entry_from(game: Game, data: object, where: Where, types: Types | None = None) -> Entry:
    values = dict(table_of(data, [*entry_keys(game), "id"], where))
    lasting_id = checked(_LastingId, values.pop("id", ""), where.at("id"))
    count = checked(Annotated[int, Ge(1)], values.pop("count", 1), where.at("count"))
    values = _typed(game, values, types or _types(game, {}, where), where)
    return Entry(profile_from(game, values, where), count, lasting_id)


def army_data(army: Army, earlier: TomlTable | None = None) -> dict[str, Any]:
    """The inverse of `army_from`. Defaults are left out, unless the army's `earlier` file, which
    must be a sound one, spells them out. So its types and its keys keep their comments.
    """
    game = game_named(army.rules)
    usual = _typed(game, {}, _types(game, {}, Where(army.name)), Where(army.name))
    own: dict[str, TomlTable] = {}
    for entry in army.entries:
        name = getattr(entry.profile, "type", "")
        if name and name not in game.types and name not in own:
            values = changed_values(entry.profile, usual)
            own[name] = {key: values[key] for key in values if key not in _OWN_KEYS}
    for name, table in (earlier or {}).get("types", {}).items():
        own.setdefault(name, {key: value for key, value in table.items() if key != "picture"})
    types = _types(game, own, Where(army.name))
    written = {table.get("name"): table for table in (earlier or {}).get("figures", ())}
    figures = [
        entry_data(entry, types) | _spelled(entry.profile, written.get(entry.profile.name, {}))
        for entry in army.entries
    ]
    return {"rules": army.rules, "name": army.name} | _if("types", own) | {"figures": figures}


def entry_data(entry: Entry, types: Types) -> dict[str, Any]:
    name = getattr(entry.profile, "type", "")
    head = {"name": entry.profile.name, "count": entry.count}
    head |= _if("id", entry.id) | _if("type", name)
    return head | profile_data(entry.profile, types.get(name))


def profile_data(profile: Profile, base: TomlTable | None = None) -> dict[str, Any]:
    """Its values that differ from the defaults, or from `base`, with any picture embedded."""
    values = changed_values(profile, base)
    if "base" in values and (millimeters := whole_millimeters(profile.base)):
        values["base"] = f"{millimeters}mm"
    if values.pop("picture", None) and profile.picture:
        values["picture"] = picture_url(profile.picture)
    return values


def profile_from(game: Game, data: TomlTable, where: Where) -> Profile:
    """The inverse of `profile_data` with no base."""
    return build(game.profile_type, _understood(data, where), where)


def _understood(data: TomlTable, where: Where) -> TomlTable:
    """With the values that a file spells as text: a base such as "32mm", and a picture."""
    values = dict(data)
    if isinstance(values.get("base"), str):
        values["base"] = base_width(values["base"], where.at("base"))
    if values.get("picture") not in (None, NONE):
        values["picture"] = picture_from(values["picture"], TOKEN, where.at("picture"))
    return values


def _spelled(profile: Profile, keys: Iterable[str]) -> dict[str, Any]:
    """The values of those keys, whether or not they are the usual ones."""
    values = profile_data(profile, dict.fromkeys(hints_of(type(profile)), MISSING))
    return {key: values[key] for key in keys if key in values}


def _if(key: str, value: object) -> dict[str, Any]:
    return {key: value} if value else {}


def _types(game: Game, own: TomlTable, where: Where) -> Types:
    """An army's own type changes the game's of that name, or starts from the `type` it gives."""
    types = {
        name: {key_of(field): value for field, value in values.items()}
        for name, values in game.types.items()
    }
    for name, data in own.items():
        spot = where.at(f"type {quoted(name)}")
        checked(str, name, spot)
        values = table_of(data, [key for key in entry_keys(game) if key != "count"], spot)
        start = {"type": name} if name in types else {}
        values = _typed(game, {**start, **values}, types, spot)
        types[name] = values_of(game.profile_type, _understood(values, spot), spot)
        types[name] = {key: value for key, value in types[name].items() if key != "type"}
    return types


def _typed(game: Game, values: TomlTable, types: Types, where: Where) -> dict[str, Any]:
    """Lay values over those of their type. A profile keeps the type's name if it has the field."""
    usual = defaults_of(game.profile_type).get("type", "")
    name = checked(str, values.get("type", usual), where.at("type"))
    merged = {**types[one_of(name, types, "type", where)], **values} if name else dict(values)
    if "type" not in hints_of(game.profile_type):
        merged.pop("type", None)
    return merged
