"""The start of a turn (F8)."""

from skirmish.engine.prompts import Step
from skirmish.rules.common.turn_start import refresh, roll_off
from skirmish.rules.fantasy.battle import FantasyBattle, Notes


def initiative(battle: FantasyBattle) -> Step[None]:
    refresh(battle)
    first = yield from roll_off(battle, "Initiative", "F8", last=battle.notes.initiative)
    touched = frozenset(
        (figure.id, foe.id)
        for figure in battle.figures.values()
        if figure.profile.long_reach
        for foe in battle.foes(figure)
    )
    battle.notes = Notes(initiative=first, touched=touched)
    battle.acting = first
