"""What the panels and overlays say about a figure and an army."""

import math

from skirmish.engine.display import ArmyStatus, Card, Threat
from skirmish.geometry.points import inches
from skirmish.geometry.routing.mover import Pace
from skirmish.rules.common.limits import limit_traits
from skirmish.rules.common.panels import applicable, army_status, touches_enemy
from skirmish.rules.common.threats import charge_threat, shot_threat
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure, move_of, range_of
from skirmish.tabletop.figures import ATTACKED, MOVED

MARKS = {MOVED: "Moved", ATTACKED: "Fired"}
_TRAITS = {
    "none": "Loses every fight",
    "weak": "Weak: −1 in a fight",
    "experienced": "Experienced: may roll again",
    "strong": "Strong: the better of two dice",
}


def card(battle: SixFourSixBattle, figure: SixFourSixFigure) -> Card:
    profile, options = figure.profile, battle.options
    move, reach = options.move(profile), options.range(profile)
    stats = (
        (inches(move) if move else "–", "Move"),
        ("Any" if reach == math.inf else inches(reach) if reach else "–", "Range"),
        (f"{profile.hit}+" if reach else "–", "Hit"),
        ({"none": "–", "experienced": "Exp."}.get(profile.fight, profile.fight.title()), "Fight"),
        (f"{profile.save}+" if profile.save else "–", "Save"),
    )
    idle = "has not moved" if figure.side == battle.acting else "waits for its go"
    status = [f"moved {inches(figure.spent)}" if MOVED in figure.marks else idle]
    if ATTACKED in figure.marks:
        status.append("one shot left" if figure.id in battle.notes.second_shot else "has fired")
    traits = {text: profile.fight == trait for trait, text in _TRAITS.items()}
    traits["Big gun: two shots"] = profile.shots > 1
    situation = _situation(battle, figure)
    limits = limit_traits(battle, figure, move, reach)
    return Card(" · ".join(status).capitalize(), stats, limits + applicable(traits), situation)


def _situation(battle: SixFourSixBattle, figure: SixFourSixFigure) -> str:
    if figure.id not in battle.figures:
        return "Off the table"
    where = "In cover" if battle.terrain.cover.contains(figure.at) else "In the open"
    if battle.terrain.hedges.are_near(figure.at):
        where = "At a hedge" if where == "In the open" else f"{where} · at a hedge"
    return where + (" · engaged" if touches_enemy(battle, figure) else "")


def standing(battle: SixFourSixBattle, side: int) -> ArmyStatus:
    return army_status(battle, side, "", "Goes first" if battle.notes.first == side else "", None)


def threat(battle: SixFourSixBattle, figure: SixFourSixFigure) -> Threat:
    """The ground that a figure could attack in its next go. Other bases may move, so none count."""
    if figure.id in battle.figures and battle.foes(figure):
        return Threat()
    terrain, profile = battle.terrain, figure.profile
    move, reach = move_of(battle, figure), range_of(battle, figure)
    charge = (charge_threat(terrain, figure, Pace(move)),) if move else ()
    if not reach:
        return Threat(charge)
    # A figure can move to shoot round a corner, but at long range that would cover the whole table.
    reach = min(reach + move, math.hypot(battle.map.width, battle.map.height))
    from_here = not move or profile.range == "long"
    return Threat(charge, (shot_threat(figure, reach, terrain.solid if from_here else None),))
