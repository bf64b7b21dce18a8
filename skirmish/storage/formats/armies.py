"""Armies of any game, to and from the tables of a file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING
from pathlib import Path
from typing import Annotated, Any, TypeVar

from annotated_types import Ge, Interval, MaxLen

from skirmish.engine.ruleset import Ruleset
from skirmish.games import ruleset_named
from skirmish.miniatures import ArmyColors, Kit, KitError, read_kit
from skirmish.storage.formats.header import Header, check_header, game_of
from skirmish.storage.images.pictures import TOKEN, picture_from, picture_url
from skirmish.storage.keys import NONE, changed_values, defaults_of, hints_of, key_of
from skirmish.storage.lengths import base_size, base_text, base_width, length, whole_millimeters
from skirmish.storage.validation import (
    MAX_NAME_LENGTH,
    FileModel,
    TomlTable,
    build,
    check_value,
    model_of,
)
from skirmish.storage.where import Where, one_of, quoted
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry
from skirmish.tabletop.figures import Profile
from skirmish.tabletop.free_profile import FreeProfile

T = TypeVar("T")
# Named sets of profile values, which an entry's `type` starts from.
Types = Mapping[str, TomlTable]
_NOT_OF_A_TYPE = ("name", "type", "picture", "kit")  # each entry is written with its own


class _ArmyFile(Header):
    colors: Any = None
    other_points: Annotated[int, Interval(ge=-(10**6), le=10**6)] = 0
    types: dict[str, TomlTable] = {}  # noqa: RUF012 (pydantic copies it)
    figures: tuple[TomlTable, ...] = ()  # their keys depend on the game


class _TypeFile(FileModel):
    """One of an army's own types. It also has the keys of the game's profile."""

    type: str = ""


class _EntryFile(_TypeFile):
    """An entry of an army. It also has the keys of the game's profile."""

    count: Annotated[int, Ge(1)] = 1
    id: Annotated[str, MaxLen(MAX_NAME_LENGTH)] = ""


def entry_keys(game: Ruleset) -> list[str]:
    """The keys that describe an entry's figures, in the order that they are written."""
    return list(dict.fromkeys(["name", "count", "type", *hints_of(game.profile_type)]))


def army_from(
    data: TomlTable, where: Where, rules: str | None = None, *, may_be_empty: bool = False
) -> Army:
    """The army in a file's tables. With `rules`, an army for any other game is refused."""
    check_header("armies", data, where)
    file = _ArmyFile.from_table(data, where)
    game = game_of(file.rules, rules, where)
    if file.other_points and not game.is_free:
        raise where.at("other_points").refusal("only an army for the free table has these")
    types = _all_types(game, file.types, where)
    entries, figures = [], 0
    for number, table in enumerate(file.figures, start=1):
        place = where.item("figure", number, table)
        entries.append(entry_from(game, table, place, types))
        figures += entries[-1].count
        if figures > MAX_FIGURES:
            raise place.refusal(f"the army is over the limit of {MAX_FIGURES} figures a side")
    if not (entries or may_be_empty):
        raise where.refusal("the army has no figures")
    name = file.name or Path(where.file).stem
    return Army(name, game.name, tuple(entries), colors_from(file.colors, where), file.other_points)


def colors_from(written: object, where: Where) -> ArmyColors | None:
    """The colors that the army at `where` gives, if any."""
    return _read_look(ArmyColors.from_data, written, where.at("colors"))


def entry_from(game: Ruleset, data: TomlTable, where: Where, types: Types | None = None) -> Entry:
    """The entry in one table. Without `types`, it may be of any of the game's own types."""
    values = _with_type(game, data, types or _all_types(game, {}, where), where)
    file = model_of(game.profile_type, _EntryFile).from_table(_parsed(game, values, where), where)
    return file.to_dataclass(Entry, profile=file.to_dataclass(game.profile_type))


def army_data(army: Army, earlier: TomlTable | None = None) -> dict[str, Any]:
    """The inverse of `army_from`. It leaves out the values that are defaults.

    The types and keys of the army's `earlier` tables, which must be valid, are written even so.
    They then keep their comments.
    """
    game, earlier = ruleset_named(army.rules), earlier or {}
    own_types = _own_types(game, army)
    for name, table in earlier.get("types", {}).items():
        own_types.setdefault(name, {key: table[key] for key in table if key != "picture"})
    types = _all_types(game, own_types, Where(army.name))
    written = {table.get("name"): table for table in earlier.get("figures", ())}
    figures = tuple(
        _entry_data(entry, types) | _values_of(entry.profile, written.get(entry.profile.name, {}))
        for entry in army.entries
    )
    colors = army.colors and army.colors.to_data()
    return _ArmyFile.data_of(army, colors=colors, types=own_types) | {"figures": list(figures)}


def profile_data(profile: Profile, base: TomlTable | None = None) -> dict[str, Any]:
    """A profile's values that differ from its defaults, or from `base`. A picture is embedded."""
    values = changed_values(profile, base)
    if "base" in values and (millimeters := whole_millimeters(profile.base)):
        values["base"] = f"{millimeters}mm"
    if isinstance(profile, FreeProfile):
        if values.pop("width", NONE) != NONE:
            values["base"] = base_text(profile.make_base())
        if "stats" in values:
            values["stats"] = dict(values.pop("stats"))
    if values.pop("picture", None) and profile.picture:
        values["picture"] = picture_url(profile.picture)
    if "kit" in values and profile.kit:
        values["kit"] = profile.kit.to_data()
    return values


def profile_from(game: Ruleset, data: TomlTable, where: Where) -> Profile:
    """The inverse of `profile_data` with no base."""
    return build(game.profile_type, _parsed(game, data, where), where)


def _entry_data(entry: Entry, types: Types) -> dict[str, Any]:
    type_name = getattr(entry.profile, "type", "")
    first = {"name": entry.profile.name, "count": entry.count}
    first |= _EntryFile.data_of(entry, type=type_name)
    return first | profile_data(entry.profile, types.get(type_name))


def _values_of(profile: Profile, keys: Iterable[str]) -> dict[str, Any]:
    """A profile's values for those keys, whether or not they are the defaults."""
    values = profile_data(profile, dict.fromkeys(hints_of(type(profile)), MISSING))
    return {key: values[key] for key in keys if key in values}


def _parsed(game: Ruleset, data: TomlTable, where: Where) -> TomlTable:
    """A table with these of its values read: a base such as "32mm", a picture and a kit."""
    values = _free_values(data, where) if game.is_free else dict(data)
    if isinstance(values.get("base"), str):
        values["base"] = base_width(values["base"], where.at("base"))
    if values.get("picture") not in (None, NONE):
        values["picture"] = picture_from(values["picture"], TOKEN, where.at("picture"))
    if "kit" in values and not isinstance(values["kit"], Kit):  # a type's has been read already
        values["kit"] = _read_look(read_kit, values["kit"], where.at("kit"))
    return values


def _free_values(data: TomlTable, where: Where) -> dict[str, Any]:
    """A free profile's table with its base of any shape, its move and its stats read."""
    values = dict(data)
    if isinstance(values.get("base"), str):
        values["base"], width = base_size(values["base"], where.at("base"))
        if width != values["base"]:
            values["width"] = width
    if isinstance(values.get("move"), str) and values["move"] != NONE:
        values["move"] = length(values["move"], where.at("move"))
    if isinstance(stats := values.get("stats"), Mapping):
        values["stats"] = [(word, _stat(stats[word], where.at("stats").at(word))) for word in stats]
    elif not isinstance(stats, tuple | None):  # a type's have been read already
        raise where.at("stats").refusal('should be a table, such as { Fight = "+2" }')
    return values


def _stat(value: object, where: Where) -> str:
    """A value of a card as text. A list is joined by commas."""
    if isinstance(value, Mapping):
        raise where.refusal("should be a word, a number or a list, not a table")
    if isinstance(value, list):
        return ", ".join(_stat(each, where) for each in value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _read_look(read: Callable[[Any], T], written: object, where: Where) -> T | None:
    """A kit or an army's colors, or None if the file gives none."""
    try:
        return None if written in (None, NONE) else read(written)
    except KitError as error:
        raise where.refusal(error) from error


def _own_types(game: Ruleset, army: Army) -> dict[str, TomlTable]:
    """The types in an army that the game lacks, each with the values of its first entry."""
    where = Where(army.name)
    usual = _with_type(game, {}, _all_types(game, {}, where), where)
    types: dict[str, TomlTable] = {}
    for entry in army.entries:
        name = getattr(entry.profile, "type", "")
        if name and name not in game.types and name not in types:
            values = changed_values(entry.profile, usual)
            types[name] = {k: v for k, v in values.items() if k not in _NOT_OF_A_TYPE}
    return types


def _all_types(game: Ruleset, own_types: Types, where: Where) -> Types:
    """The game's types and an army's own, which change one of the game's or add to them."""
    types = {
        name: {key_of(field): value for field, value in values.items()}
        for name, values in game.types.items()
    }
    for name, data in own_types.items():
        place = where.at(f"type {quoted(name)}")
        with place.prefix_refusals():
            check_value(Profile, "name", name)
        start = {"type": name} if name in types else {}
        values = _parsed(game, _with_type(game, {**start, **data}, types, place), place)
        file = model_of(game.profile_type, _TypeFile).from_table({"name": name, **values}, place)
        types[name] = {key_of(field): value for field, value in file if key_of(field) in values}
        types[name].pop("type", None)
    return types


def _with_type(game: Ruleset, values: TomlTable, types: Types, where: Where) -> TomlTable:
    """A table's values, with those of its type for the keys that it leaves out."""
    name = values.get("type", defaults_of(game.profile_type).get("type"))
    if not (name and isinstance(name, str)):
        return values
    return {**types[one_of(name, types, "type", where)], **values}
