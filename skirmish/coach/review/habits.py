"""Bad habits that a battle's record shows in one side's play, each with the drill that trains it.

A habit is named only if the figures that it exposed came to harm, or the objective was lost.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from skirmish.coach.review.turns import TurnSummary
from skirmish.coach.sketch import labels_of
from skirmish.engine.objectives import Escape, Hold, Kill, Objective, Protect, Survive
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.geometry.region import enclosed_by
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.text import figure_noun, joined_with_and

Figures = Sequence[Figure[Any]]

_MIN_HARM = 0.15  # as a share of the army
_OUTNUMBERED = 1.3  # times the share of its own army that a side has in the fighting
_AHEAD = 3  # inches, or squares, from the rest of the army
_MIN_UNDER_BLAST = 3
_MIN_IDLE = 0.28  # of the army, over the turns of fighting; a veteran seldom passes a fifth


class Habit(NamedTuple):
    title: str
    evidence: str  # what the record shows, in a sentence
    drill: str  # the name of its file
    harm: float = 0  # as a share of the army, by which habits are ranked


@dataclass(frozen=True, slots=True)
class _Play:
    """One side's part in a recorded battle."""

    scenario: Scenario
    turns: Sequence[TurnSummary]
    side: int
    has_lost: bool

    def share(self, strength: float, side: int | None = None) -> float:
        """A strength as a share of what a side began with."""
        return strength / max(1, _cost(self.turns[0].army(self.side if side is None else side)))

    def is_losing(self, turn: TurnSummary) -> bool:
        """Whether the side lost a larger share of its army in a turn than the enemy did."""
        enemy = 1 - self.side
        return self.share(turn.loss(self.side)) > self.share(turn.loss(enemy), enemy)


def worst_habit(
    scenario: Scenario, turns: Sequence[TurnSummary], side: int, winner: int | None
) -> Habit | None:
    """The habit that did a side most harm, if any did enough."""
    if not turns:
        return None
    play = _Play(scenario, turns, side, winner == 1 - side)
    # Figures are left idle by most other habits too, so that one is named only by itself.
    for finders in ((_ignoring_objective, _unscreened, _piecemeal, _bunching), (_idle,)):
        if habits := [it for find in finders if (it := find(play)) and it.harm >= _MIN_HARM]:
            return max(habits, key=lambda each: each.harm)
    return None


def _piecemeal(play: _Play) -> Habit | None:
    """Figures went ahead, and were beaten by more enemies while most of the army was far behind."""
    first, found, harm = play.turns[0].start, dict[int, Figures](), 0.0
    for turn in filter(play.is_losing, play.turns):
        army, enemies = turn.army(play.side), turn.army(1 - play.side)
        struck = {it.target.id: it.target for it in turn.attacks if it.target.side == play.side}
        attackers = {it.figure.id: it.figure for it in turn.attacks if it.target.id in struck}
        rest = [turn.end[it.id] for it in army if it.id in turn.end and it.id not in struck]
        ahead = [
            each
            for each in struck.values()
            if math.dist(each.at, first.get(each.id, each).at) > _AHEAD
            and _cost(it for it in rest if math.dist(it.at, each.at) > _AHEAD) > _cost(army) / 2
        ]
        fighters = {each.figure.id for each in turn.attacks} | struck.keys()
        own = _cost(each for each in army if each.id in fighters) / _cost(army)
        theirs = _cost(attackers.values()) / max(1, _cost(enemies))
        is_outnumbered = theirs >= _OUTNUMBERED * own or len(attackers) >= 2 * len(struck)
        if own <= 0.5 and is_outnumbered and (loss := sum(map(turn.loss_of, ahead))) > 0:
            found[turn.number], harm = ahead, harm + loss
    if not found:
        return None
    evidence = (
        f"In {turns_text(found)}, {_dearest(found)} fought ahead of the army and outnumbered, "
        "while most of it could not help."
    )
    return Habit("Attacking piecemeal", evidence, "together", play.share(harm))


def _unscreened(play: _Play) -> Habit | None:
    """Shooters were caught in a fight, while most of those who could screen them were free."""
    rank, found, harm = game_named(play.scenario.rules).rank, dict[int, Figures](), 0.0
    for turn in play.turns:
        blows = [each for each in turn.attacks if each.is_blow]
        engaged = {figure.id for each in blows for figure in (each.figure, each.target)}
        army = turn.army(play.side)
        shooters = [each for each in army if each.profile.facts.shoots and rank(each.profile)]
        fighters = [each for each in army if not rank(each.profile) and ROUTING not in each.marks]
        caught = [each for each in shooters if each.id in engaged and turn.loss_of(each) > 0]
        if caught and sum(each.id not in engaged for each in fighters) > len(fighters) / 2:
            found[turn.number], harm = caught, harm + sum(map(turn.loss_of, caught))
    if not found:
        return None
    evidence = (
        f"In {turns_text(found)}, {_dearest(found)} came to harm in close combat, while most of "
        "the fighters who could have stood in the way were free."
    )
    return Habit("Leaving shooters unscreened", evidence, "bodyguard", play.share(harm))


def _idle(play: _Play) -> Habit | None:
    """Many figures neither moved nor fought, while the side came to harm in several turns."""
    objectives = play.scenario.sides[play.side].objectives
    if any(isinstance(each, Survive | Protect | Hold) for each in objectives):
        return None  # standing may be just what such a side must do
    fighting = [turn for turn in play.turns if turn.attacks and turn.army(play.side)]
    idle = {turn.number: _idle_figures(turn, play.side) for turn in fighting}
    shares = (len(idle[turn.number]) / len(turn.army(play.side)) for turn in fighting)
    costly = [it for it in fighting if len(idle[it.number]) >= 2 and it.loss(play.side) > 0]
    if len(costly) < 2 or fmean(shares) < _MIN_IDLE:
        return None
    found = {turn.number: idle[turn.number] for turn in costly}
    harm = sum(turn.loss(play.side) for turn in costly)
    noun = figure_noun(play.scenario.map.grid)
    evidence = (
        f"In {turns_text(found)}, as many as {max(map(len, found.values()))} {noun}s neither "
        "moved nor attacked, while the enemy was doing harm."
    )
    return Habit("Standing idle", evidence, "reserves", play.share(harm))


def _idle_figures(turn: TurnSummary, side: int) -> Figures:
    """The side's figures that were free to act in a turn, and neither moved nor attacked."""
    busy = {each.figure.id for each in turn.attacks}
    busy |= {each.target.id for each in turn.attacks if each.is_blow}
    free = (it for it in turn.army(side) if it.id not in busy and ROUTING not in it.marks)
    return [each for each in free if turn.end.get(each.id, each).at == each.at]


def _bunching(play: _Play) -> Habit | None:
    """The enemy's blasts covered several of the side's figures at a time."""
    found, harm, most = dict[int, Figures](), 0.0, 0
    for turn in play.turns:
        blasts = (each.under_blast for each in turn.attacks if each.figure.side != play.side)
        groups = [[each for each in under if each.side == play.side] for under in blasts]
        groups = [each for each in groups if len(each) >= _MIN_UNDER_BLAST]
        if covered := list({each.id: each for group in groups for each in group}.values()):
            found[turn.number], harm = covered, harm + sum(map(turn.loss_of, covered))
            most = max(most, *map(len, groups))
    if not found:
        return None
    evidence = f"In {turns_text(found)}, one blast caught as many as {most} figures."
    return Habit("Bunching under blasts", evidence, "spread-out", play.share(harm))


def _ignoring_objective(play: _Play) -> Habit | None:
    """The side lost without coming near any way to win, and did not fall in the attempt."""
    objectives, last = play.scenario.sides[play.side].objectives, play.turns[-1]
    left = play.share(_cost(each for each in last.end.values() if each.side == play.side))
    starts = play.turns[0].army(play.side)
    has_moved = any(
        math.dist(it.at, turn.end.get(it.id, it).at) > _AHEAD
        for turn in play.turns
        for it in starts
    )
    if not (play.has_lost and objectives) or (left <= 0.5 and has_moved):
        return None
    neglect = [_neglect(play, each) for each in objectives]
    return Habit("Ignoring the objective", neglect[0], "the-shrine", 1) if all(neglect) else None


def _neglect(play: _Play, objective: Objective) -> str:
    """A sentence on how a side never came near an objective, or "" if it did."""
    attacks = [it for turn in play.turns for it in turn.attacks if it.figure.side == play.side]
    figures = [it for turn in play.turns for it in turn.end.values() if it.side == play.side]
    # A figure that fell to a blow may have made no attack, and is in no turn's end.
    figures += [
        it.target for turn in play.turns for it in turn.attacks if it.target.side == play.side
    ]
    if isinstance(objective, Kill) and not any(objective.concerns(it.target) for it in attacks):
        return f"The task was to kill {objective.figure}, and nobody ever attacked it."
    if isinstance(objective, Hold):
        area = enclosed_by(objective.points)
        fighters = (each for attack in attacks for each in (attack.figure, attack.target))
        if not any(area.contains(each.at) for each in (*figures, *fighters)):
            name = objective.name or "the marked area"
            return f"The task was to hold {name}, and nobody stood or fought there."
    if isinstance(objective, Escape) and (edge := objective.edge):
        depth, runners = play.scenario.map.depth, list(filter(objective.concerns, figures))
        starts = (depth(each.at, edge) for each in play.turns[0].army(play.side))
        nearest = min((depth(each.at, edge) for each in runners), default=0)
        if nearest > min(starts, default=0) / 2 and not any(it.escaped for it in play.turns):
            return f"The task was to leave by the {edge} edge, and nobody got halfway there."
    return ""


def _cost(figures: Iterable[Figure[Any]]) -> int:
    return sum(each.cost for each in figures)


def _dearest(found: dict[int, Figures]) -> str:
    """The figures of all the turns in words, beginning with the dearest."""
    return labels_of(
        sorted((it for each in found.values() for it in each), key=lambda it: -it.cost)
    )


def turns_text(numbers: Iterable[int]) -> str:
    """Turns in words, such as "turns 2, 3 and 5"."""
    turns = list(map(str, numbers))
    if len(turns) > 4:
        return f"{len(turns)} turns from turn {turns[0]} on"
    return f"{'turns' if len(turns) > 1 else 'turn'} {joined_with_and(turns)}"
