"""A command as the JSON object that a save holds, and back."""

from dataclasses import fields
from typing import Any

from pydantic_core import to_jsonable_python

from skirmish.engine.free_table import EndGame
from skirmish.engine.ruleset import Ruleset
from skirmish.storage.formats.armies import army_data, army_from, profile_data, profile_from
from skirmish.storage.formats.items import item_data, item_from
from skirmish.storage.validation import adapter
from skirmish.storage.where import Where, one_of
from skirmish.tabletop import adding, commands, free_commands
from skirmish.tabletop.aids import cards, counters, editing, random_tables, rolling, solo, terrain
from skirmish.tabletop.commands import Command

COMMANDS: dict[str, type[Command]] = {
    each.kind: each
    for each in (
        adding.Add,
        adding.AddArmy,
        adding.BringBack,
        adding.Copy,
        commands.MoveFigures,
        free_commands.NextTurn,
        commands.Remove,
        free_commands.HoldInReserve,
        free_commands.SetCard,
        free_commands.SetHeight,
        commands.SetMark,
        free_commands.SetMeasures,
        free_commands.SetUnit,
        commands.SetWounds,
        EndGame,
        cards.DrawCard,
        cards.PlayCard,
        cards.Shuffle,
        counters.SetCounter,
        editing.PutAid,
        editing.RemoveAids,
        random_tables.RollOnTable,
        rolling.RollAgain,
        rolling.RollDice,
        rolling.RollScatter,
        solo.AskOracle,
        solo.PickUnit,
        terrain.AddTerrain,
        terrain.MoveTerrain,
        terrain.RemoveTerrain,
        terrain.SetDoor,
    )
}
# A field with one of these names is written as the players' own files have it.
_WRITERS: dict[str, Any] = {"profile": profile_data, "army": army_data, "item": item_data}


def command_data(command: Command) -> dict[str, Any]:
    """A command as plain data. It has no seed, which would give away the dice to come."""
    data = {"kind": command.kind}
    for name in (field.name for field in fields(command) if field.name != "seed"):
        data[name] = _WRITERS.get(name, to_jsonable_python)(getattr(command, name))
    return data


def command_from(data: dict[str, Any], game: Ruleset) -> Command:
    """The inverse of `command_data`. Bad data raises a `Refusal` or a `ValueError`."""
    where, values = Where("a command"), dict(data)
    kind = COMMANDS[one_of(str(data.get("kind")), COMMANDS, "kind", where)]
    for name in values.keys() & _WRITERS:
        if not isinstance(table := values[name], dict):
            raise where.at(name).refusal("should be a table")
        if name == "profile":
            values[name] = profile_from(game, table, where)
        else:
            values[name] = (
                army_from(table, where, game.name) if name == "army" else item_from(table, where)
            )
    return adapter(kind).validate_python(values)
