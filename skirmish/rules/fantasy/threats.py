"""The ground that a figure endangers. Bases are left out, since they may move out of its way."""

from skirmish.engine.display import Threat
from skirmish.engine.state import ROUTING
from skirmish.rules.common.threats import charge_threat, shot_threat
from skirmish.rules.fantasy.notes import Fighter, Skirmish
from skirmish.rules.fantasy.pace import is_pinned, pace_of
from skirmish.rules.fantasy.targets import blind_spot, may_move_and_shoot

# A usual base can be shot this deep into cover (F21).
_SEEN_INSIDE = 1


def threat(battle: Skirmish, figure: Fighter) -> Threat:
    if ROUTING in figure.marks or (figure.id in battle.figures and is_pinned(battle, figure)):
        return Threat()
    terrain, profile = battle.terrain, figure.profile
    charge = (charge_threat(terrain, figure, pace_of(figure)),)
    if not profile.range:
        return Threat(charge)
    # One that can shoot on the move may find a line from anywhere along it.
    stride = may_move_and_shoot(figure)
    screens = (
        (terrain.solid, 0.0, 0.0),
        (terrain.cover, blind_spot(terrain, figure.at, figure.radius), _SEEN_INSIDE),
    )
    return Threat(charge, (shot_threat(figure, profile.range + stride, () if stride else screens),))
