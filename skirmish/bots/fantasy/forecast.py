"""How a battle stands once everybody has moved: this turn's exact odds, and what lies beyond."""

from math import dist
from operator import mul
from typing import NamedTuple

from skirmish.bots.fantasy.aiming import Volley
from skirmish.bots.fantasy.pieces import Piece, ground_of, pieces_of
from skirmish.bots.fantasy.weights import Weights
from skirmish.rules.fantasy.attacks import Attacked
from skirmish.rules.fantasy.battle import FantasyBattle
from skirmish.rules.fantasy.screens import is_screened, screens_against
from skirmish.rules.fantasy.sight import in_sight
from skirmish.rules.fantasy.targets import (
    first_strike_targets,
    max_move_before_shooting,
    may_attack,
    melee_targets,
    shot_targets,
)
from skirmish.tabletop.figures import ROUTING

_PHASES = ((shot_targets, False), (first_strike_targets, True), (melee_targets, True))
_ATTACK_PHASES = ("shooting", "long-reach", "melee")
_NEAREST = 8


class Prospects(NamedTuple):
    """One side's, in points."""

    loss: float = 0  # that it can expect this turn
    blows: float = 0  # the harm that it can do next turn, by those already fighting
    shots: float = 0  # by those that have a target in range and sight
    charges: float = 0  # by the rest, that can get to an enemy
    reserves: float = 0  # and later, by those farther off
    crowding: float = 0
    cornered: float = 0
    ground: float = 0


# Guided by a fit to how battles between veterans ended.
_WEIGHTS = Prospects(-1, 1.1, 0.55, 0.25, 0.1, -0.4, -0.4, 0.1)


def lead(battle: FantasyBattle, side: int, weights: Weights) -> float:
    """How many points a side can expect to gain on the other."""
    both = prospects(battle, weights)
    return sum(map(mul, _WEIGHTS, both[side])) - sum(map(mul, _WEIGHTS, both[1 - side]))


def prospects(battle: FantasyBattle, weights: Weights) -> list[Prospects]:
    volley, armies = _this_turn(battle, weights), pieces_of(battle, weights).armies
    return [_prospects(battle, volley, side, armies[side], armies[1 - side]) for side in (0, 1)]


def _this_turn(battle: FantasyBattle, weights: Weights) -> Volley:
    """The attacks made on the move count by their odds too, so they must have been missed."""
    volley = Volley(battle, weights)
    for line in battle.journal:
        if isinstance(line.event, Attacked) and line.event.attack.target.id in battle.figures:
            volley.count_on(line.event.attack)
    if battle.phase in _ATTACK_PHASES:
        waiting = [each for each in battle.figures.values() if may_attack(each)]
        for targets_of, melee in _PHASES:
            ready = [(each, found) for each in waiting if (found := targets_of(battle, each))]
            alive = [volley.survival(each) for each, _ in ready]
            for (figure, targets), chance in zip(ready, alive, strict=True):
                if volley.aim(figure, targets, melee, chance):
                    waiting.remove(figure)
    return volley


def _prospects(
    battle: FantasyBattle, volley: Volley, side: int, army: list[Piece], enemies: list[Piece]
) -> Prospects:
    totals = dict.fromkeys(Prospects._fields, 0.0)
    totals["loss"] -= volley.healed[side]
    edge = battle.scenario.sides[side].edge
    for piece in army:
        figure, alive = piece.figure, volley.survival(piece.figure)
        totals["loss"] += volley.loss(figure)
        if enemies and ROUTING not in figure.marks:
            near = sorted(enemies, key=lambda each: dist(each.at, piece.at))[:_NEAREST]
            kind, harm = _next_turn(battle, volley, piece, near)
            heat = alive / (1 + figure.gap(near[0].figure) / 6)
            cornered = max(0, 1 - battle.map.depth(piece.at, edge) / (3 * piece.move))
            totals[kind] += alive * harm
            totals["crowding"] += heat * piece.frailty * piece.grief(army)
            totals["cornered"] += heat * piece.fear * cornered
            totals["ground"] += heat * piece.power * (piece.cover + piece.high)
    return Prospects(**totals)


def _next_turn(
    battle: FantasyBattle, volley: Volley, piece: Piece, near: list[Piece]
) -> tuple[str, float]:
    """The best that it can do next turn, and which kind of prospect that is."""
    figure, terrain = piece.figure, battle.terrain
    fighting = battle.foes(figure) or (figure.profile.long_reach and melee_targets(battle, figure))
    if foes := [each for each in near if fighting and each.figure in fighting]:
        blows = [piece.harm_to(each, ground_of(battle, figure, each.figure)) for each in foes]
        return "blows", max(blows) * (1 + max(volley.survival(each.figure) for each in foes)) / 2
    gaps = [dist(piece.at, each.at) - piece.radius - each.radius for each in near]
    if piece.range:
        reach = piece.range + max_move_before_shooting(figure)
        shots = [
            (piece.harm_to(each, each.cover), number)
            for number, each in enumerate(near)
            if gaps[number] <= reach
        ]
        for harm, number in sorted(shots, reverse=True):
            if in_sight(terrain, figure, near[number].figure):
                return "shots", harm
    move = piece.move / (1 + terrain.slow.contains(piece.at) * 0.5)
    screens = screens_against(battle, figure) if min(gaps) <= move else []
    charges = [
        piece.harm_to(each, ground_of(battle, figure, each.figure))
        for each, gap in zip(near, gaps, strict=True)
        if gap <= move and not is_screened(figure, each.figure, screens)
    ]
    if charges:
        return "charges", max(charges)
    return "reserves", piece.power / max(1, (min(gaps) - piece.range / 2) / move)
