"""Losing and regaining wounds, and the morale marks that follow (F19, F27, F28, F33)."""

from collections.abc import Mapping
from typing import NamedTuple

from skirmish.engine.answers import Aim
from skirmish.engine.prompts import Roll, Step
from skirmish.rules.fantasy.battle import DISMAYED, SHAKEN, FantasyBattle, FantasyFigure
from skirmish.tabletop.events import Report, Rolled, Strike
from skirmish.tabletop.figures import ATTACKED
from skirmish.text import counted

SHAKEN_WITHIN = 2
REGENERATES_ON = 6


def suffer(battle: FantasyBattle, harm: Mapping[str, int]) -> None:
    slain = {name for name, wounds in harm.items() if wounds >= battle.figures[name].wounds}
    for name, wounds in harm.items():
        figure = battle.figures[name]
        if name in slain:
            battle.remove(figure, "slain")
            friends = [each for each in friends_shaken_by(battle, figure) if each.id not in slain]
            for friend in friends:
                special = figure.cost >= 2 * friend.cost
                battle.put(friend.marked(SHAKEN, DISMAYED) if special else friend.marked(SHAKEN))
            battle.emit(Slain(figure, friends))
        else:
            hurt = battle.put(figure.changed(wounds=figure.wounds - wounds).marked(SHAKEN))
            battle.emit(Wounded(hurt, wounds))


def friends_shaken_by(battle: FantasyBattle, fallen: FantasyFigure) -> list[FantasyFigure]:
    """The friends that a figure's death marks."""
    army = battle.armies[fallen.side]
    near = battle.bases.near(fallen.at, fallen.radius + SHAKEN_WITHIN)
    friends = [
        army[disc.figure_id]
        for disc in near
        if disc.figure_id in army and disc.figure_id != fallen.id
    ]
    return [friend for friend in friends if is_shaken_by(friend, fallen)]


def is_shaken_by(friend: FantasyFigure, fallen: FantasyFigure) -> bool:
    return 2 * fallen.cost >= friend.cost


def heal(battle: FantasyBattle, aim: Aim) -> None:
    if aim.figure not in battle.figures:
        return
    healer = battle.put(battle.figures[aim.figure].marked(ATTACKED))
    patient = battle.figures.get(aim.target)
    if patient and patient.wounds < patient.max_wounds:
        patient = battle.put(patient.changed(wounds=patient.wounds + 1))
        title, who = f"{healer.label} heals {patient.label}", (healer.id, patient.id)
        strikes = (Strike("heal", *who),)
        battle.emit(Report(title, _left(patient), healer.side, "F27", who, strikes=strikes))


def regeneration(battle: FantasyBattle) -> Step[None]:
    for figure in list(battle.figures.values()):
        if figure.profile.regenerates and figure.wounds < figure.max_wounds:
            die = yield Roll(figure.side, "regeneration", figure.id, REGENERATES_ON)
            if die >= REGENERATES_ON:
                battle.put(figure.changed(wounds=figure.wounds + 1))
            battle.emit(Regenerated(battle.figures[figure.id], die))


def _left(figure: FantasyFigure) -> str:
    return f"{figure.wounds} of {counted(figure.max_wounds, 'wound')} left"


class Wounded(NamedTuple):
    figure: FantasyFigure
    wounds: int

    def report(self) -> Report:
        figure = self.figure
        title = f"{figure.label} loses {counted(self.wounds, 'wound')}"
        return Report(title, f"{_left(figure)}; must test morale", figure.side, "F19", (figure.id,))


class Slain(NamedTuple):
    figure: FantasyFigure
    marked: list[FantasyFigure]

    def report(self) -> Report:
        figure, marked = self
        who = marked[0].label if len(marked) == 1 else f"{len(marked)} friends"
        detail = f'{who} within {SHAKEN_WITHIN}" must test morale' if marked else ""
        ids = (figure.id, *(friend.id for friend in marked))
        return Report(f"{figure.label} is slain", detail, figure.side, "F28", ids)


class Regenerated(NamedTuple):
    figure: FantasyFigure
    die: int

    def report(self) -> Report:
        figure, passed = self.figure, self.die >= REGENERATES_ON
        title = f"{figure.label} {'regenerates' if passed else 'fails to regenerate'}"
        roll = Rolled(
            "regeneration", figure.side, (self.die,), figure.id, None, REGENERATES_ON, passed, 1 / 6
        )
        detail = f"needs {REGENERATES_ON}+: {_left(figure)}"
        return Report(title, detail, figure.side, "F33", (figure.id,), (roll,))
