"""A command as the JSON object that a save holds, and back."""

from dataclasses import asdict
from typing import Any

from skirmish.engine.game import Game
from skirmish.storage.formats.armies import profile_data, profile_from
from skirmish.storage.validation import adapter
from skirmish.storage.where import Where, one_of
from skirmish.tabletop.commands import COMMANDS, Add, Command


def command_data(command: Command) -> dict[str, Any]:
    fields = asdict(command)
    if isinstance(command, Add):
        fields["profile"] = profile_data(command.profile)
    return {"kind": command.kind, **fields}


def command_from(data: dict[str, Any], game: Game) -> Command:
    """The inverse of `command_data`. Bad data raises a `Refusal` or a `ValueError`."""
    where = Where("a command")
    kind = COMMANDS[one_of(str(data.get("kind")), COMMANDS, "kind", where)]
    if kind is Add:
        data = data | {"profile": profile_from(game, data.get("profile", {}), where)}
    return adapter(kind).validate_python(data)
