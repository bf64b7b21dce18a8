"""Attacking a line of shooters at one end, where only its last figure can shoot back.

A frontal attack gives the whole line a free volley, since a shooter that moves cannot shoot.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import cos, dist, radians, remainder, sin, tau

from skirmish.bots.army_plan import ArmyPlan
from skirmish.engine.state import State
from skirmish.geometry.map import OUTWARD
from skirmish.geometry.points import Point, ahead, bearing
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.sight import in_sight
from skirmish.tabletop.figures import ROUTING

_MIN_SHOOTERS = 0.6  # the share of each army's points that must stand still to shoot
_MIN_RANGE = 9
_SLANT = radians(25)  # off the straight way, toward the wing
_MAX_ANGLE = radians(80)
_SPACING = 0.4  # inches between the bases of two shooters at their posts
_INSIDE, _OUTSIDE = -0.03, 0.5  # inches from the edge of its range at which a shooter stands
_RANKS = 2
_TURNS_PER_RANK = 4
_READY = 0.7  # the share of the shooters that must be near their posts before any steps in


def with_flank_attack(battle: FantasyBattle, start: State, side: int, plan: ArmyPlan) -> ArmyPlan:
    """The plan with a post for each shooter, if both armies are mostly shooters."""
    figures = [each for each in start.figures if ROUTING not in each.marks]
    ours, theirs = (
        _shooters([each for each in figures if each.side == s]) for s in (side, 1 - side)
    )
    if not (ours and theirs):
        return plan
    home = OUTWARD[battle.scenario.sides[side].edge]
    wings = [_Wing(battle, ours, theirs, home, turn) for turn in (1, -1)]
    wing = min(wings, key=_Wing.turns_to_form)
    if len(wing.places) < len(ours):
        return plan
    attacks = sum(map(wing.is_ready, ours)) >= _READY * len(ours)
    posts = {each.id: wing.post(each, attacks) for each in ours}
    return replace(plan, stance="attack" if attacks else plan.stance, posts=posts)


def _shooters(army: Sequence[FantasyFigure]) -> list[FantasyFigure]:
    """The figures that shoot far and stand still to do it, or none if they are few."""
    found = [f for f in army if f.profile.range >= _MIN_RANGE and not f.profile.moving_fire]
    enough = sum(each.cost for each in found) >= _MIN_SHOOTERS * sum(each.cost for each in army)
    return found if enough else []


class _Wing:
    """An arc of posts round the enemy's last shooter on one wing. `turn` is 1 or -1."""

    def __init__(
        self,
        battle: FantasyBattle,
        ours: Sequence[FantasyFigure],
        theirs: Sequence[FantasyFigure],
        home: float,
        turn: int,
    ) -> None:
        east, south = cos(home + turn * _SLANT), sin(home + turn * _SLANT)
        self._battle, self._ours = battle, ours
        self._target = target = max(theirs, key=lambda f: f.at[0] * east + f.at[1] * south)
        # The direction from the target to each shooter's post, and the rank of that post.
        self.places: dict[str, tuple[float, int]] = {}
        waiting = sorted(
            ours, key=lambda f: -turn * remainder(bearing(target.at, f.at) - home, tau)
        )
        for rank in range(_RANKS):
            angle = 0.0
            while waiting and angle < _MAX_ANGLE:
                figure, direction = waiting[-1], home + turn * angle
                if self._has_shot(figure, direction):
                    self.places[waiting.pop().id] = direction, rank
                angle += (2 * figure.radius + _SPACING) / figure.profile.range

    def post(self, figure: FantasyFigure, attacks: bool = True) -> Point:
        """Where a shooter should stand. Only the first rank steps into range, to attack."""
        direction, rank = self.places[figure.id]
        margin = _INSIDE if attacks and not rank else _OUTSIDE + rank * 3 * figure.radius
        return self._spot(figure, direction, margin)

    def is_ready(self, figure: FantasyFigure) -> bool:
        return self._turns_away(figure) <= 1

    def turns_to_form(self) -> float:
        """The turns that the shooters need in all, with more for each that is not in front."""
        ranks = (self.places.get(each.id, (0, _RANKS))[1] for each in self._ours)
        placed = (each for each in self._ours if each.id in self.places)
        return sum(map(self._turns_away, placed)) + _TURNS_PER_RANK * sum(ranks)

    def _turns_away(self, figure: FantasyFigure) -> float:
        return dist(figure.at, self.post(figure)) / figure.profile.move

    def _spot(self, figure: FantasyFigure, direction: float, margin: float) -> Point:
        distance = self._target.radius + figure.profile.range + margin + figure.radius
        return ahead(self._target.at, direction, distance)

    def _has_shot(self, figure: FantasyFigure, direction: float) -> bool:
        at, terrain = self._spot(figure, direction, _INSIDE), self._battle.terrain
        fits = terrain.map.holds(at, figure.radius) and terrain.has_room(at, figure.radius)
        return fits and in_sight(terrain, figure.changed(at=at), self._target)
