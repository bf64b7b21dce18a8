"""Drawing one frame of an animation on the table: figures that move, strike, flinch and fall."""

import math
from itertools import pairwise
from typing import Any

from pygame import Vector2
from pygame.math import smoothstep

from skirmish.geometry.points import Point, Polyline, ahead, bearing, between, length_of
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import dice
from skirmish.ui.art.figures import filters
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, WHITE
from skirmish.ui.battle.aim_arrows import draw_arrow
from skirmish.ui.battle.animation import missiles
from skirmish.ui.battle.animation.animations import Animation
from skirmish.ui.battle.animation.timing import DICE_DOWN, FALL, IMPACT, between_moments, pulse
from skirmish.ui.battle.fights.attempts import Attempt, Figures
from skirmish.ui.battle.fights.grouping import Fight
from skirmish.ui.board.look import DIMMED, FALLEN, Look
from skirmish.ui.board.pen import Pen
from skirmish.ui.toolkit.ui import TONES

_MISSED = (176, 174, 172)
_LUNGE = 0.42  # inches
_FLINCH = 0.22
_MAX_REACH = 1.2  # inches, beyond which a target has been driven away from a blow
_MAX_CAPTIONS = 12
_PASSING = 0.5  # the opacity of a figure that falls back through another
_MIN_OVERLAP = 0.1  # inches


def draw_animation(pen: Pen, before: Figures, animation: Animation, progress: float) -> None:
    """Draw every figure, and the animation's effects over them."""
    now, looks = _figures_at(before, animation, progress)
    fight = animation.fight
    if fight and fight.figures:
        if not pen.grid:
            _fade_passing(now, looks, animation)
        ids = fight.figures if progress > DICE_DOWN / 2 else fight.first_figures
        filters.dim(pen.surface)
        for name in now.keys() - ids:
            looks[name] = looks[name]._replace(dimmed=True) if name in looks else DIMMED
        _draw_paths(pen, animation, progress > FALL)
        involved = {name: now[name] for name in ids if name in now}
        _draw_fight(pen, now, involved, looks, fight, set(animation.departures), progress)
    else:
        _draw_paths(pen, animation, True)
        pen.figures(now.values(), looks)
        _draw_dice(pen, now, animation, progress)


def _figures_at(
    before: Figures, animation: Animation, progress: float
) -> tuple[dict[str, Figure[Any]], dict[str, Look]]:
    """The figures at a moment, and the looks of those that are walking or leaving."""
    now, looks = dict(before), {}
    for figure_id, figure in animation.changes.items() if progress > IMPACT else ():
        if figure and figure_id in before:
            now[figure_id] = figure.changed(at=before[figure_id].at)
    start = FALL if animation.fight else DICE_DOWN if animation.rolls else 0
    walked = smoothstep(0, 1, between_moments(progress, start, 0.97))
    for figure_id, path in animation.moves.items():
        if figure_id in now and walked:
            at, heading = _place_on(path, walked)
            now[figure_id] = now[figure_id].changed(at=at)
            looks[figure_id] = Look(facing=heading if walked < 1 else None)
    arrived = smoothstep(0, 1, between_moments(progress, FALL if animation.fight else 0.3, 1))
    for figure_id, figure in animation.arrivals.items() if arrived else ():
        now[figure_id] = figure.changed(at=ahead(figure.at, figure.facing, arrived - 1))
        looks[figure_id] = Look(opacity=arrived)
    for figure_id in animation.departures:
        gone = between_moments(
            progress, *(0.85, 1) if figure_id in animation.moves else (FALL, 0.75)
        )
        looks[figure_id] = looks.get(figure_id, Look())._replace(opacity=1 - gone)
    return now, looks


def _fade_passing(figures: Figures, looks: dict[str, Look], animation: Animation) -> None:
    """Make a figure translucent while it passes through another, so that both can be seen."""
    for figure in (
        figures[name] for name in animation.moves.keys() & looks.keys() & figures.keys()
    ):
        others = (each for each in figures.values() if each is not figure)
        gaps = (math.dist(each.at, figure.at) - each.radius - figure.radius for each in others)
        if min(gaps, default=0) < -_MIN_OVERLAP:
            look = looks[figure.id]
            looks[figure.id] = look._replace(opacity=min(look.opacity, _PASSING))


def _place_on(path: Polyline, share: float) -> tuple[Point, float | None]:
    """The point that lies a share of the way along a path, and the path's bearing there."""
    left = share * length_of(path)
    for start, end in pairwise(path):
        if left < (length := math.dist(start, end)):
            return between(start, end, left / length), bearing(start, end)
        left -= length
    return path[-1], None


def _draw_paths(pen: Pen, animation: Animation, due: bool) -> None:
    for path in animation.moves.values() if due else ():
        pen.line(path, IVORY, 1.5, 5)


def _draw_dice(pen: Pen, figures: Figures, animation: Animation, progress: float) -> None:
    """Draw the die that each figure rolled for its move, over the figure."""
    size, landed = round(28 * pen.ui.scale), between_moments(progress, 0, DICE_DOWN)
    for number, roll in enumerate(animation.rolls):
        if figure := figures.get(roll.figure or ""):
            at = Vector2(pen.camera.pixel(figure.at)) - (0, pen.size(figure) / 2 + size * 0.6)
            dice.draw(pen.surface, dice.Die(roll.dice[-1]), at, size, landed, number)


def _draw_fight(
    pen: Pen,
    everyone: Figures,
    figures: Figures,
    looks: dict[str, Look],
    fight: Fight,
    leaving: set[str],
    progress: float,
) -> None:
    """Draw `everyone`, and the attacks and results of the `figures` that are in the fight."""
    slain = {
        figure.id: figures[figure.id]
        for each in fight.attempts
        for figure in each.figures[1:]
        if each.harms and figure.id in leaving and figure.id in figures
    }
    fallen = FALLEN.opacity * between_moments(progress, FALL, FALL + 0.1)
    pen.figures_alike(slain.values(), FALLEN._replace(opacity=fallen))
    for attempt in fight.new_attacks:
        _add_looks(looks, attempt, figures, progress)
    if progress <= FALL:
        for figure in figures.values():
            pen.glow(figure)
    pen.figures(everyone.values(), looks)
    for attempt in fight.attempts:
        _draw_aim(pen, attempt, figures, progress)
    for attempt in fight.new_attacks:
        _draw_attack(pen, attempt, figures, progress)
    if progress > IMPACT and len(fight.attempts) <= _MAX_CAPTIONS:
        _draw_results(pen, fight, figures)


def _add_looks(looks: dict[str, Look], attempt: Attempt, figures: Figures, progress: float) -> None:
    """Turn an attacker to its target and make it lunge, and make a target that is hit flinch."""
    if not (pair := _pair(attempt, figures)) or progress > FALL + 0.2:
        return
    for figure, enemy in (pair, pair[::-1]) if attempt.is_contest else (pair,):
        direction, look = bearing(figure.at, enemy.at), looks.get(figure.id, Look())
        reach = -0.08 if attempt.purpose == "shot" else _LUNGE * (attempt.purpose != "heal")
        lunge = reach * pulse(progress, IMPACT - 0.16, IMPACT, IMPACT + 0.14) ** 2
        offset = ahead(look.offset if look.flash else (0, 0), direction, lunge)
        if progress <= FALL or look.facing is None:
            looks[figure.id] = look._replace(pose="striking", facing=direction, offset=offset)
    (attacker, target), shock = pair, pulse(progress, IMPACT, IMPACT + 0.04, FALL + 0.2)
    if shock and (attempt.hits or attempt.purpose == "heal"):
        color = GOOD if attempt.purpose == "heal" else BAD if attempt.harms else WHITE
        offset = ahead((0, 0), bearing(attacker.at, target.at), _FLINCH * shock * attempt.harms)
        look = looks.get(target.id, Look())
        if attempt.harms or not look.flash:
            looks[target.id] = look._replace(offset=offset, flash=0.7 * shock, flash_color=color)


def _pair(attempt: Attempt, figures: Figures) -> tuple[Figure[Any], Figure[Any]] | None:
    """An attempt's two figures as they stand now, if it has two and both are on the table."""
    found = [figures[each.id] for each in attempt.figures if each.id in figures]
    return (found[0], found[1]) if len(found) == 2 else None


def _draw_aim(pen: Pen, attempt: Attempt, figures: Figures, progress: float) -> None:
    """Draw an arrow from an attacker to its target, in the color of the result once that shows."""
    pair, strike = _pair(attempt, figures), attempt.strike
    if not (pair and strike) or strike.target != pair[1].id:  # others are only under its blast
        return
    color = _MISSED if progress > IMPACT else IVORY
    if strike.kind == "heal" or (attempt.harms and progress > IMPACT):
        color = GOOD if strike.kind == "heal" else BAD
    if strike.kind == "shot":
        draw_arrow(pen, *pair, color, 0.6)
    elif pair[0].gap(pair[1]) < _MAX_REACH and not (attempt.follows and progress < DICE_DOWN):
        draw_arrow(pen, *pair, color, 0.7)


def _draw_attack(pen: Pen, attempt: Attempt, figures: Figures, progress: float) -> None:
    """Draw an attack's missile, and then its blast or its sparks."""
    if not (pair := _pair(attempt, figures)):
        return
    (attacker, target), strike = pair, attempt.strike
    start, end = missiles.chest(pen, attacker), missiles.chest(pen, target)
    flown, burst = between_moments(progress, 0.16, IMPACT), between_moments(progress, IMPACT, 0.75)
    if strike and strike.target == target.id:
        if strike.kind == "shot" and 0 < flown < 1:
            spot = Vector2(pen.camera.pixel(strike.center)) if strike.center else end
            if not (strike.center or attempt.hits):  # a miss goes wide
                spot = end + (end - end.move_towards(start, 0.8 * pen.size(target))).rotate(55)
            missiles.draw_missile(pen, missiles.missile_of(attacker), start, spot, flown)
        if strike.center and 0 < burst < 1:
            missiles.draw_blast(pen, strike.center, strike.diameter, burst)
    if 0 < burst < 1 and (attempt.is_contest or attempt.hits):
        spot = start.lerp(end, 0.5) if attempt.is_contest else end
        missiles.draw_sparks(pen, spot, burst, BAD if attempt.harms else GOLD)


def _draw_results(pen: Pen, fight: Fight, figures: Figures) -> None:
    """Write beside each figure the worst that has happened to it. A miss gets no words."""
    results = sorted((each.result() for each in fight.attempts), key=lambda it: it.tone == "bad")
    by_figure = {
        each.party.figure.id: each
        for each in results
        if each.tone != "plain" and each.party and each.party.figure
    }
    avoid = [each.at for each in figures.values()]
    for figure_id, result in by_figure.items():
        if figure_id in figures:
            pen.caption(figures[figure_id], result.words, avoid, TONES[result.tone])
