"""Losing and regaining wounds, and the morale marks that follow (F19, F27, F28, F33)."""

from collections.abc import Container, Mapping

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Step
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.rolls import needed, roll_die
from skirmish.rules.fantasy.battle import DISMAYED, SHAKEN, FantasyBattle, FantasyFigure
from skirmish.tabletop.events import Report, Strike
from skirmish.tabletop.figures import ATTACKED
from skirmish.text import counted

SHAKEN_WITHIN = 2  # inches from a slain friend


def apply_wounds(battle: FantasyBattle, pending: Mapping[str, int]) -> None:
    """Take wounds from figures, by their ids, and give out the morale marks that follow."""
    slain = {each for each, wounds in pending.items() if wounds >= battle.figures[each].wounds}
    for figure_id, wounds in pending.items():
        figure = battle.figures[figure_id]
        if figure_id in slain:
            _slay(battle, figure, slain)
        else:
            hurt = battle.put(figure.changed(wounds=figure.wounds - wounds).marked(SHAKEN))
            detail = f"{_wounds_left(hurt)}; must test morale"
            battle.emit(FigureEvent(hurt, f"loses {counted(wounds, 'wound')}", "F19", detail))


def _slay(battle: FantasyBattle, figure: FantasyFigure, slain: Container[str]) -> None:
    """Remove a figure, and mark its friends, except those that are `slain` with it."""
    battle.remove(figure, "slain")
    friends = [each for each in friends_shaken_by(battle, figure) if each.id not in slain]
    for friend in friends:
        special = figure.cost >= 2 * friend.cost
        battle.put(friend.marked(SHAKEN, DISMAYED) if special else friend.marked(SHAKEN))
    who = friends[0].label if len(friends) == 1 else f"{len(friends)} friends"
    detail = f'{who} within {SHAKEN_WITHIN}" must test morale' if friends else ""
    ids = (figure.id, *(friend.id for friend in friends))
    battle.emit(Report(f"{figure.label} is slain", detail, figure.side, "F28", ids))


def friends_shaken_by(battle: FantasyBattle, fallen: FantasyFigure) -> list[FantasyFigure]:
    """The friends that get a morale mark when a figure is slain (F28)."""
    near = battle.bases.in_range(fallen.at, fallen.radius + SHAKEN_WITHIN, (fallen.id,))
    figures = [battle.figures[disc.figure_id] for disc in near]
    return [each for each in figures if each.side == fallen.side and is_shaken_by(each, fallen)]


def is_shaken_by(friend: FantasyFigure, fallen: FantasyFigure) -> bool:
    """Whether a slain figure is worth enough to mark a friend that is near it (F28)."""
    return 2 * fallen.cost >= friend.cost


def heal(battle: FantasyBattle, aim: Aim) -> None:
    """Restore a wound, if the healer and its wounded friend are still on the table (F27)."""
    if aim.figure not in battle.figures:
        return
    healer = battle.put(battle.figures[aim.figure].marked(ATTACKED))
    friend = battle.figures.get(aim.target)
    if friend and friend.wounds < friend.max_wounds:
        friend = battle.put(friend.changed(wounds=friend.wounds + 1))
        title, ids = f"{healer.label} heals {friend.label}", (healer.id, friend.id)
        strikes = (Strike("heal", *ids),)
        battle.emit(Report(title, _wounds_left(friend), healer.side, "F27", ids, strikes=strikes))


def regeneration(battle: FantasyBattle) -> Step[None]:
    for figure in list(battle.figures.values()):
        if figure.profile.regenerates and figure.wounds < figure.max_wounds:
            roll = yield from roll_die("regeneration", figure.side, needed(6), figure.id)
            after = battle.put(figure.changed(wounds=figure.wounds + 1)) if roll.passed else figure
            words = "regenerates" if roll.passed else "fails to regenerate"
            detail = f"needs {roll.needed}: {_wounds_left(after)}"
            battle.emit(FigureEvent(after, words, "F33", detail, (roll.rolled(),)))


def _wounds_left(figure: FantasyFigure) -> str:
    return f"{figure.wounds} of {counted(figure.max_wounds, 'wound')} left"
