"""Intents: what a player at either laptop wants to do. Only the host carries one out."""

from dataclasses import dataclass

from skirmish.engine.answers import Answer
from skirmish.tabletop.armies import Army
from skirmish.tabletop.commands import Command


@dataclass(frozen=True)
class Undo:
    """Take back the last action of either player or, with `redo`, do it again."""

    redo: bool = False


# An army is one that the guest wants to play with.
Intent = Answer | Command | Undo | Army
