"""What the panels and overlays say about a figure and an army."""

import math

from skirmish.engine.display import Card, Threat
from skirmish.geometry.points import inches
from skirmish.geometry.routing.mover import Pace
from skirmish.rules.common.threats import charge_threat, shot_threat
from skirmish.rules.six_four_six.battle import SixFourSixBattle, SixFourSixFigure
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
    traits = (_TRAITS.get(profile.fight), "Big gun: two shots" if profile.shots > 1 else "")
    return Card(
        " · ".join(status).capitalize(),
        stats,
        tuple(filter(None, traits)),
        _situation(battle, figure),
    )


def _situation(battle: SixFourSixBattle, figure: SixFourSixFigure) -> str:
    if figure.id not in battle.figures:
        return "Off the table"
    where = "In cover" if battle.terrain.cover.contains(figure.at) else "In the open"
    engaged = any(figure.touches(enemy) for enemy in battle.armies[1 - figure.side].values())
    return where + (" · engaged" if engaged else "")


def threat(battle: SixFourSixBattle, figure: SixFourSixFigure) -> Threat:
    """Bases are left out, since they may move out of its way."""
    if figure.id in battle.figures and battle.foes(figure):
        return Threat()
    terrain, profile = battle.terrain, figure.profile
    move, reach = battle.options.move(profile), battle.options.range(profile)
    charge = (charge_threat(terrain, figure, Pace(move)),) if move else ()
    if not reach:
        return Threat(charge)
    # It shoots after moving, and so round corners. At long range only its present lines tell much.
    reach = min(reach + move, math.hypot(battle.map.width, battle.map.height))
    fixed = not move or profile.range == "long"
    return Threat(charge, (shot_threat(figure, reach, terrain.solid if fixed else None),))
