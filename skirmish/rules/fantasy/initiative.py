"""The start of a turn, when the sides roll for the initiative (F8)."""

from skirmish.engine.prompts import Step
from skirmish.rules.common.turn_start import refresh, roll_off
from skirmish.rules.fantasy.battle import FantasyBattle, Notes


def initiative(battle: FantasyBattle) -> Step[None]:
    """Clear last turn's moves and attacks, and roll to see which side goes first."""
    refresh(battle)
    first = yield from roll_off(battle, "Initiative", "F8", last=battle.notes.initiative)
    # Long reach does not strike first at an enemy that it already touches now (F23).
    touched = frozenset(
        (figure.id, foe.id)
        for figure in battle.figures.values()
        if figure.profile.long_reach
        for foe in battle.foes(figure)
    )
    battle.notes = Notes(initiative=first, touched=touched)
    battle.acting = first
