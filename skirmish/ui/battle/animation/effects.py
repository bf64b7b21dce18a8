"""Drawing one frame of an animation: the figures, their shots and blows, and the dice."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pygame import Vector2
from pygame.math import clamp, smoothstep

from skirmish.geometry.points import Point, Polyline, ahead, bearing, between, length_of
from skirmish.storage.saves.record import apply_changes
from skirmish.tabletop.events import Rolled, Strike
from skirmish.tabletop.figures import Figure
from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import BAD, GOLD, GOOD, IVORY, MUTED, SIDES, WHITE, mix
from skirmish.ui.battle.animation.animations import Animation
from skirmish.ui.battle.tools.drawing import FIRE
from skirmish.ui.board.look import Look
from skirmish.ui.board.pen import Pen

Figures = Mapping[str, Figure[Any]]

# Moments of an animation, from 0 at its start to 1 at its end.
_DICE_STOP = 0.25
IMPACT = 0.4  # blows and shots land
_FADE = 0.6  # casualties begin to fade

_MAX_DICE = 5  # over one figure; the log has them all
_MAX_LASTING_ROWS = 6  # the dice of more figures than this vanish early, to show who falls


def sounds(animation: Animation) -> list[tuple[float, str]]:
    """The names of an animation's sounds, each with the moment at which it plays."""
    cues = [(0.0, "dice")] if animation.rolls else []
    for strike in animation.strikes:
        if strike.diameter:
            cues.append((IMPACT, "blast"))
        elif strike.kind != "heal":
            cues.append((IMPACT if strike.kind == "blow" else 0.1, strike.kind))
    if animation.moves:
        cues.append((0.95, "step"))
    if animation.departures:
        cues.append((_FADE, "fall"))
    return cues


def _point_on(path: Polyline, progress: float) -> Point:
    """The point that lies a fraction of the way along a path."""
    left = progress * length_of(path)
    for start, end in pairwise(path):
        if left < (length := math.dist(start, end)):
            return between(start, end, left / length)
        left -= length
    return path[-1]


def _progress_between(progress: float, start: float, end: float) -> float:
    return clamp((progress - start) / (end - start), 0, 1)


def draw_animation(pen: Pen, before: Figures, animation: Animation, progress: float) -> None:
    """Draw every figure, and the animation's effects over them."""
    after = dict(before)
    for line in animation.lines:
        apply_changes(after, line.changes)
    now = _figures_at(before, after, animation, progress)
    for figure_id, path in animation.moves.items():
        if figure_id in now:
            pen.line(path, SIDES[now[figure_id].side].bright, 1.5, 5)
    fading = Look(opacity=1 - _progress_between(progress, 0.8 if animation.moves else _FADE, 1))
    pen.figures(now.values(), dict.fromkeys(now.keys() - after.keys(), fading))
    for strike in animation.strikes:
        if strike.figure in before and strike.target in before:
            _draw_strike(pen, strike, before[strike.figure], before[strike.target], progress)
    _draw_dice(pen, before, animation.rolls, progress)
    if progress > IMPACT:
        _draw_wounds(pen, now, before, after, animation, _progress_between(progress, IMPACT, 1))


def _figures_at(before: Figures, after: Figures, animation: Animation, progress: float) -> Figures:
    now = dict(before)
    if progress > IMPACT:
        now.update(
            (figure_id, figure.changed(at=before[figure_id].at))
            for figure_id, figure in after.items()
            if figure_id in before
            and figure is not before[figure_id]
            and figure_id not in animation.moves
        )
    walked = smoothstep(0, 1, _progress_between(progress, IMPACT if animation.rolls else 0, 1))
    for figure_id, path in animation.moves.items():
        if figure_id in now:
            now[figure_id] = now[figure_id].changed(at=_point_on(path, walked))
    lunge = 1 - abs(_progress_between(progress, IMPACT - 0.2, IMPACT + 0.2) * 2 - 1)
    for strike in animation.strikes:
        if strike.kind == "blow" and strike.figure in now and strike.target in before:
            figure = now[strike.figure]
            direction = bearing(figure.at, before[strike.target].at)
            now[figure.id] = figure.changed(at=ahead(figure.at, direction, 0.3 * lunge**2))
    return now


def _draw_strike(
    pen: Pen, strike: Strike, figure: Figure[Any], target: Figure[Any], progress: float
) -> None:
    spot = strike.center or target.at
    flown, burst = (
        _progress_between(progress, 0.05, IMPACT),
        _progress_between(progress, IMPACT, 0.8),
    )
    if strike.kind == "shot" and progress < 0.8:
        pen.line((figure.at, between(figure.at, spot, flown)), SIDES[figure.side].bright, 1, 4)
    if strike.kind == "shot" and 0 < flown < 1:
        head = between(figure.at, spot, flown)
        pen.line((between(figure.at, spot, max(0, flown - 0.12)), head), IVORY, 2.5)
        pen.dot(head, FIRE if strike.diameter else WHITE, 4 if strike.diameter else 2)
    if not 0 < burst < 1:
        return
    if strike.diameter:
        radius = strike.diameter / 2 * min(1, 0.3 + 3 * burst)
        pen.disc(spot, radius, mix(IVORY, FIRE, min(1, 3 * burst)), round(210 * (1 - burst)))
    elif strike.kind == "heal":
        pen.disc(spot, target.radius * (1 + burst), GOOD, round(150 * (1 - burst)))
    else:
        _draw_sparks(pen, ahead(spot, bearing(spot, figure.at), target.radius * 0.8), burst)


def _draw_sparks(pen: Pen, at: Point, burst: float) -> None:
    length = 13 * pen.ui.scale / pen.camera.scale
    for ray in range(7):
        direction = ray * math.tau / 7
        ends = (
            ahead(at, direction, length * burst),
            ahead(at, direction, length * min(1, 0.4 + burst)),
        )
        pen.line(ends, mix(WHITE, GOLD, burst), 1.5)


def _draw_dice(pen: Pen, figures: Figures, rolls: list[Rolled], progress: float) -> None:
    """Draw each roll by the figure that made it, or else in the middle of the view."""
    rows: dict[str | None, list[tuple[int, Rolled]]] = {}
    for roll in rolls:
        owner = roll.figure if roll.figure in figures else None
        rows.setdefault(owner, []).extend((face, roll) for face in roll.dice)
    if len(rows) > _MAX_LASTING_ROWS and progress > _FADE and not pen.grid:
        return
    for owner, row in rows.items():
        size = round(pen.ui.scale * (44 if owner is None else 26 if pen.grid else 16))
        middle = Vector2(pen.camera.viewport.center)
        if owner is not None:
            # Dice lie behind their figure, so those of two fighters stay apart.
            behind = Vector2(0, -1 if math.sin(figures[owner].facing) >= 0 else 1)
            gap = pen.size(figures[owner]) / 2 + size * 0.7
            middle = pen.camera.pixel(figures[owner].at) + behind * gap
        shown = row[-_MAX_DICE:]
        for number, (face, roll) in enumerate(shown):
            at = middle + Vector2((number - (len(shown) - 1) / 2) * size * 1.1, 0)
            color = MUTED if roll.passed is False else IVORY
            if owner is None and roll.passed is None:
                color = mix(SIDES[roll.side].bright, IVORY, 0.4)
            if progress < _DICE_STOP:
                face, color = (face + number + int(progress * 28)) % 6 + 1, IVORY
                at.y -= (
                    abs(math.sin(progress / _DICE_STOP * math.tau))
                    * size
                    * (_DICE_STOP - progress)
                    * 3
                )
            shapes.centered(pen.surface, dice.face(face, size, color), at)


def _draw_wounds(
    pen: Pen, now: Figures, before: Figures, after: Figures, animation: Animation, risen: float
) -> None:
    for figure_id, figure in before.items():
        if figure_id not in after and figure_id not in animation.moves:
            alpha = round(130 * (1 - risen))
            pen.disc(figure.at, figure.radius * (1 + 0.7 * risen), BAD, alpha)
        elif figure_id in after and (change := after[figure_id].wounds - figure.wounds):
            words, color = f"{change:+}".replace("-", "−"), GOOD if change > 0 else BAD
            pen.tag(now[figure_id].at, words, color, risen * 22 * pen.ui.scale)
