"""What the view should show during each kind of prompt and animation."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from skirmish.engine.prompts import Decision, Moving, Prompt, Targeting
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import ROUTING, Figure
from skirmish.ui.battle.animation.animations import Animation
from skirmish.ui.battle.following import Subject

Figures = Mapping[str, Figure[Any]]

_MELEE_GAP = 2  # inches between bases, up to which an attack is seen close up
_ROOM_TO_MOVE = 2.6  # inches


def armies(figures: Figures, stage: Hashable = None) -> Subject:
    """Every figure, but for those that are running away."""
    return Subject(_standing(figures), _spots(figures), _ROOM_TO_MOVE, stage)


def of_animation(animation: Animation, figures: Figures) -> Subject:
    """The subject while an animation plays. It may have no spots."""
    after = {**figures, **{k: v for line in animation.lines for k, v in line.changes.items()}}
    # The view does not chase a figure that runs away.
    standing = {name for name, each in after.items() if each and ROUTING not in each.marks}
    ends = {name: path[-1] for name, path in animation.moves.items() if name in standing}
    if animation.arrivals:
        return Subject(_spots(animation.arrivals), _standing(figures), _ROOM_TO_MOVE, wide=True)
    if fight := animation.fight:
        # Figures that ran away in an earlier turn are far off, and not worth a distant view.
        shown = [name for name in fight.first_figures if name in figures]
        if not fight.new_attacks:
            shown = [name for name in shown if ROUTING not in figures[name].marks] or shown
        spots = _spots(figures, shown)
        if not fight.stakes:  # where a figure falls back to would give the result away
            spots += [end for name, end in ends.items() if name in shown]
        return Subject(spots, _fighting(figures), stage=(animation.lines[0][:2], fight.number))
    # The rest of a moving army is framed too, so that its next moves need no second glide.
    sides = {figures[name].side for name in ends if name in figures}
    movers = {name: each for name, each in figures.items() if each.side in sides}
    spots = [*_standing(movers), *ends.values()]
    return Subject(spots, _standing(figures), _ROOM_TO_MOVE, wide=True)


def of_prompt(prompt: Prompt, figures: Figures, stage: Hashable) -> Subject:
    """The subject while a person answers a prompt."""
    everyone = _spots(figures)
    if isinstance(prompt, Moving):
        movers = [figures[name] for name in prompt.movable()]
        enemies = [each.at for each in figures.values() if each.side != prompt.side]
        spots = [each.at for each in movers]
        spots += {min(enemies, key=partial(math.dist, at)) for at in spots if enemies}
        return Subject(spots, _standing(figures), _ROOM_TO_MOVE, stage, wide=True)
    if isinstance(prompt, Targeting):
        aims = (*prompt.proposal().aims, *prompt.declared)
        pairs = [(figures[aim.figure], figures[aim.target]) for aim in aims]
        spots = [*_spots(figures, prompt.targets), *(each.at for pair in pairs for each in pair)]
        melee = bool(pairs) and all(one.gap(other) <= _MELEE_GAP for one, other in pairs)
        others = _fighting(figures) if melee else everyone
        return Subject(_densest_first(spots), others, stage=stage, close=melee)
    ids = prompt.about if isinstance(prompt, Decision) else (prompt.figure, prompt.target)
    return Subject(_spots(figures, ids), everyone, stage=stage)


def _spots(figures: Figures, ids: Iterable[str | None] | None = None) -> list[Point]:
    """Where the figures with these ids stand, or else all figures."""
    names = figures if ids is None else filter(None, ids)
    return [figures[name].at for name in names if name in figures]


def _standing(figures: Figures) -> list[Point]:
    """Where the figures stand that are not running away."""
    return [each.at for each in figures.values() if ROUTING not in each.marks]


def _fighting(figures: Figures) -> list[Point]:
    """Where the figures stand that are within striking distance of an enemy."""
    everyone = list(figures.values())
    if not everyone:
        return []
    spots = np.array([complex(*each.at) for each in everyone])
    radii, sides = np.array([(each.radius, each.side) for each in everyone]).T
    gaps = abs(spots[:, None] - spots) - radii[:, None] - radii
    fighting = ((gaps <= _MELEE_GAP) & (sides[:, None] != sides)).any(axis=1)
    return [each.at for each in compress(everyone, fighting)]


def _densest_first(spots: Sequence[Point]) -> list[Point]:
    """The spots in order of their distance from the one that is nearest to all the others."""
    spots = list(dict.fromkeys(spots))
    middle = min(spots, key=lambda at: sum(math.dist(at, each) for each in spots), default=(0, 0))
    return sorted(spots, key=lambda at: math.dist(at, middle))
