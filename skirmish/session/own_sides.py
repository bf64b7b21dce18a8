"""Keeping a player to their own sides, when a friend plays the others at another computer."""

from collections.abc import Collection

from skirmish.engine.battle import AnyBattle
from skirmish.errors import Refusal
from skirmish.tabletop.aids.cards import DrawCard
from skirmish.tabletop.aids.chance import ChanceCommand
from skirmish.tabletop.aids.counters import SetCounter, counters_of
from skirmish.tabletop.commands import Command


def check_sides(battle: AnyBattle, command: Command, own_sides: Collection[int]) -> None:
    """Refuse a command that names another side, or one of its figures."""
    names = {
        getattr(command, "figure", None),
        *getattr(command, "figures", ()),
        *(each.figure for each in getattr(command, "placements", ())),
    }
    known = {gone.figure.id: gone.figure for gone in battle.departures} | battle.figures
    # An unknown id gets the same words, so that no hidden piece's id can be found by trying.
    if any(name not in known or known[name].side not in own_sides for name in names - {None}):
        raise Refusal("You can move and change only your own pieces")
    if getattr(command, "side", None) not in (None, *own_sides) and not _is_shared(battle, command):
        raise Refusal("You can act only for your own side")


def _is_shared(battle: AnyBattle, command: Command) -> bool:
    """Whether a command changes nothing that belongs to the side that it names."""
    if isinstance(command, SetCounter):
        counter = counters_of(battle.items).get(command.name)
        return bool(counter and counter.shared)
    return isinstance(command, ChanceCommand) and not isinstance(command, DrawCard)
