"""The moves by which one figure might attack or help a friend.

A route is slow to work out, so a move that is unlikely to be legal is left out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import dist
from typing import Literal

from skirmish.bots.fantasy.ratings import Rating
from skirmish.bots.fantasy.spot_score import Enemy, SpotScorer
from skirmish.bots.search import ranked
from skirmish.engine.answers import Stop
from skirmish.geometry.points import TOLERANCE, Point, ahead, bearing
from skirmish.rules.fantasy.screens import ignores_screens
from skirmish.rules.fantasy.targets import may_attack, shot_targets
from skirmish.tabletop.figures import MOVED

MARGIN = 0.05  # inches that a figure keeps inside its own range, or outside an enemy's
_MIN_SLOW_SHARE = 0.22  # the share of a charge that is slow, for each end in slow ground
_SCREEN_GAP = 0.5  # inches between a screen and the friend behind it
_WAY_ROUND = 0.4  # inches to get past a friend that stands where a charge would end

Purpose = Literal[
    "stand", "charge", "attack-on-move", "second-rank", "heal", "screen", "advance", "shift", "door"
]


@dataclass(slots=True)
class Candidate:
    """A move that a figure might make, before its route is known."""

    purpose: Purpose
    at: Point
    stops: tuple[Stop, ...] = ()
    target: str = ""  # the id of the figure that it attacks or helps
    gain: float = 0  # what it gains that the spot's score does not show
    attack_after: int | None = None  # how many stops come before an attack on the move


def attack_candidates(scorer: SpotScorer, *, thorough: bool) -> list[Candidate]:
    """Standing still, with any help that the figure gives from there, and then its moves."""
    me, profile = scorer.me, scorer.me.figure.profile
    candidates = [stand := Candidate("stand", me.at)]
    if may_attack(me.figure) and (profile.long_reach or profile.heals):
        for candidate in _helping_friends(scorer):
            if candidate.stops:
                candidates.append(candidate)
            else:
                stand.gain = max(stand.gain, candidate.gain)
    for enemy in scorer.enemies:
        if 0 < (gap := dist(me.at, enemy.at) - enemy.contact) <= me.move:
            spot = ahead(enemy.at, bearing(enemy.at, me.at), enemy.contact - TOLERANCE)
            if thorough or _charge_is_likely(scorer, enemy, spot, gap):
                candidates.append(Candidate("charge", spot, (enemy.rating.id,), enemy.rating.id))
    if may_attack(me.figure) and profile.attack_on_the_move:
        candidates += _attacks_on_the_move(scorer, 4 if thorough else 2)
    if not profile.range and me.id not in scorer.army_plan.wards:
        candidates += _screen(scorer)
    return candidates


def healing_gain(weight: float, patient: Rating) -> float:
    return weight * patient.worth / patient.figure.max_wounds


def _charge_is_likely(scorer: SpotScorer, enemy: Enemy, spot: Point, gap: float) -> bool:
    """Whether a charge has inches to spare for slow ground and a crowd, and meets no screen."""
    me = scorer.me
    if gap >= me.move / 2:
        slow_cost = me.slow_cost + me.pace.slow_cost * scorer.battle.terrain.slow.contains(spot)
        spare = me.move - gap * (1 + _MIN_SLOW_SHARE * slow_cost)
        if spare < 0 or (spare < _WAY_ROUND * (1 + enemy.foes) and scorer.overlaps_friend(spot)):
            return False
    return not scorer.is_screened(me.figure, enemy.rating.figure)


def _helping_friends(scorer: SpotScorer) -> Iterator[Candidate]:
    """The ways to strike from the second rank (F23) or to heal (F27). Some need no move."""
    battle, me, weights = scorer.battle, scorer.me, scorer.weights
    profile = me.figure.profile
    in_range = shot_targets(battle, me.figure) if profile.heals else []
    for friend in scorer.friends:
        figure = friend.figure
        if figure in in_range:
            yield Candidate("heal", me.at, (), friend.id, healing_gain(weights.healing, friend))
        if dist(me.at, friend.at) - me.radius - friend.radius > me.move:
            continue
        touching = battle.bases.contacts[friend.id]
        foes = [enemy for enemy in scorer.enemies if enemy.rating.id in touching]
        if profile.heals and figure.wounds < figure.max_wounds:
            stays = 1 if foes or MOVED in figure.marks else 0.5
            gain = stays * healing_gain(weights.healing, friend)
            yield from _touching(scorer, friend, bearing(friend.at, me.at), "heal", gain)
        if profile.long_reach and foes:
            gain = max(foe.shot for foe in foes) * (1 + weights.ganging_up)
            behind = bearing(foes[0].at, friend.at)
            yield from _touching(scorer, friend, behind, "second-rank", gain)
        elif profile.long_reach and scorer.enemies and _wants_second_rank(friend, me, touching):
            behind = bearing(scorer.enemies[0].at, friend.at)
            gain = weights.second_rank * me.harm_per_turn
            yield from _touching(scorer, friend, behind, "second-rank", gain)


def _wants_second_rank(friend: Rating, me: Rating, touching: Iterable[str]) -> bool:
    """Whether a friend with long reach has moved, and has nobody else behind it."""
    figure = friend.figure
    return figure.profile.long_reach and MOVED in figure.marks and set(touching) <= {me.id}


def _touching(
    scorer: SpotScorer, friend: Rating, direction: float, purpose: Purpose, gain: float
) -> Iterator[Candidate]:
    """The move into contact with a friend, on the given side of it if possible, if there is one."""
    me = scorer.me
    if me.figure.touches(friend.figure):
        yield Candidate(purpose, me.at, (), friend.id, gain)
        return
    for side in (direction, bearing(friend.at, me.at)):
        spot = ahead(friend.at, side, friend.radius + me.radius)
        if dist(me.at, spot) > me.move or scorer.overlaps_friend(spot):
            continue
        if not scorer.touches_enemy(spot):
            yield Candidate(purpose, spot, (spot,), friend.id, gain)
            return


def _screen(scorer: SpotScorer) -> Iterator[Candidate]:
    """The move into the way of the worst charge on a shooter or a ward, if there is one (F12)."""
    me, wards = scorer.me, scorer.army_plan.wards
    friends = [each for each in scorer.friends if each.range > 3 or each.id in wards]
    # An enemy that the figure can reach is better pinned by a charge.
    chargers = [
        enemy.rating
        for enemy in (scorer.enemies if friends else ())
        if not (enemy.foes or enemy.rating.range or ignores_screens(enemy.rating.figure))
        and dist(me.at, enemy.at) - enemy.contact > me.charge_move
    ]
    charges = ranked(
        (enemy.harm_to(friend) + friend.harm_per_turn, (friend, enemy))
        for enemy in chargers
        for friend in friends
        if 2 * (me.radius + _SCREEN_GAP) < friend.figure.gap(enemy.figure) <= enemy.move
    )
    for harm, (friend, enemy) in charges:
        distance = friend.radius + _SCREEN_GAP + me.radius
        spot = ahead(friend.at, bearing(friend.at, enemy.at), distance)
        if dist(me.at, spot) <= me.charge_move and not scorer.battle.foes(friend.figure):
            is_taken = scorer.overlaps_friend(spot) or scorer.touches_enemy(spot)
            if not (is_taken or scorer.is_screened(enemy.figure, friend.figure)):
                yield Candidate("screen", spot, (spot,), friend.id, scorer.weights.screen * harm)
            return


def _attacks_on_the_move(scorer: SpotScorer, count: int) -> Iterator[Candidate]:
    """Shots and blows at the best few enemies, each followed by a move away (F14)."""
    me, reach = scorer.me, scorer.me.reach - 1
    shoots = scorer.can_shoot_after(1) and not scorer.battle.foes(me.figure)
    near = [enemy for enemy in scorer.enemies if dist(me.at, enemy.at) - enemy.contact <= reach]
    for enemy in sorted(near, key=lambda each: -each.shot)[:count]:
        gap = max(0, dist(me.at, enemy.at) - enemy.contact + TOLERANCE)
        if shoots:
            approach, gain = max(0, gap - me.range + MARGIN), scorer.weights.shot * enemy.shot
            allowance = me.move_before_shot + TOLERANCE - MARGIN
            yield from _in_and_out(scorer, enemy, approach, allowance, gain, melee=False)
        if gap <= me.move - 1:
            gain, loss = scorer.melee(ahead(me.at, bearing(me.at, enemy.at), gap), enemy)
            yield from _in_and_out(scorer, enemy, gap, me.move, gain - loss, melee=True)


def _in_and_out(
    scorer: SpotScorer, enemy: Enemy, approach: float, allowance: float, gain: float, melee: bool
) -> Iterator[Candidate]:
    """The move that approaches an enemy, attacks, and goes straight back, if there is room."""
    me, enemy_id, direction = scorer.me, enemy.rating.id, bearing(scorer.me.at, enemy.at)
    turn = ahead(me.at, direction, approach)
    spot = scorer.battle.map.nearest_place(ahead(turn, direction, approach - allowance), me.radius)
    stops = (enemy_id if melee else turn, spot) if approach > 2 * TOLERANCE else (spot,)
    if approach <= allowance - 1 and not scorer.touches_enemy(spot):
        yield Candidate("attack-on-move", spot, stops, enemy_id, gain, len(stops) - 1)
