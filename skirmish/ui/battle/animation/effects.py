"""One moment of a beat: where the figures are, and what flies between them."""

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
from skirmish.ui.battle.animation.beats import Beat
from skirmish.ui.battle.tools.sketch import FIRE
from skirmish.ui.board.pen import Pen, in_drawing_order

Figures = Mapping[str, Figure[Any]]

# Shares of a beat.
_SETTLED = 0.25  # the dice have stopped
IMPACT = 0.4  # blows and shots land
_FALLING = 0.6  # casualties begin to fade

_MOST_DICE = 5  # over one figure; the log has them all
_CROWD = 6  # the dice of more figures than this are picked up, to show who falls


def sounds(beat: Beat) -> list[tuple[float, str]]:
    """The beat's sounds, each with the share of it that comes before."""
    cues = [(0.0, "dice")] if beat.rolls else []
    for strike in beat.strikes:
        if strike.diameter:
            cues.append((IMPACT, "blast"))
        elif strike.kind != "heal":
            cues.append((IMPACT if strike.kind == "blow" else 0.1, strike.kind))
    if beat.moves:
        cues.append((0.95, "step"))
    if beat.departures:
        cues.append((_FALLING, "fall"))
    return cues


def along(path: Polyline, share: float) -> Point:
    """The point that lies a share of the way along a path."""
    left = share * length_of(path)
    for start, end in pairwise(path):
        if left < (length := math.dist(start, end)):
            return between(start, end, left / length)
        left -= length
    return path[-1]


def _part(share: float, start: float, end: float) -> float:
    return clamp((share - start) / (end - start), 0, 1)


def draw_beat(pen: Pen, before: Figures, beat: Beat, share: float) -> None:
    """Draw every figure, and the beat's effects over them."""
    after = dict(before)
    for line in beat.lines:
        apply_changes(after, line.changes)
    now = _standing(before, after, beat, share)
    for name, path in beat.moves.items():
        if name in now:
            pen.line(path, SIDES[now[name].side].bright, 1.5, 5)
    fading = round(255 * (1 - _part(share, 0.8 if beat.moves else _FALLING, 1)))
    for figure in in_drawing_order(now.values()):
        pen.token(figure, 255 if figure.id in after else fading, fighting=bool(beat.strikes))
    for strike in beat.strikes:
        if strike.figure in before and strike.target in before:
            _draw_strike(pen, strike, before[strike.figure], before[strike.target], share)
    _draw_dice(pen, before, beat.rolls, share)
    if share > IMPACT:
        _draw_wounds(pen, now, before, after, beat, _part(share, IMPACT, 1))


def _standing(before: Figures, after: Figures, beat: Beat, share: float) -> Figures:
    now = dict(before)
    if share > IMPACT:
        now.update(
            (name, figure.changed(at=before[name].at))
            for name, figure in after.items()
            if name in before and figure is not before[name] and name not in beat.moves
        )
    walked = smoothstep(0, 1, _part(share, IMPACT if beat.rolls else 0, 1))
    for name, path in beat.moves.items():
        if name in now:
            now[name] = now[name].changed(at=along(path, walked))
    lunge = 1 - abs(_part(share, IMPACT - 0.2, IMPACT + 0.2) * 2 - 1)
    for strike in beat.strikes:
        if strike.kind == "blow" and strike.figure in now and strike.target in before:
            figure = now[strike.figure]
            way = bearing(figure.at, before[strike.target].at)
            now[figure.id] = figure.changed(at=ahead(figure.at, way, 0.3 * lunge**2))
    return now


def _draw_strike(
    pen: Pen, strike: Strike, figure: Figure[Any], target: Figure[Any], share: float
) -> None:
    spot = strike.center or target.at
    flown, burst = _part(share, 0.05, IMPACT), _part(share, IMPACT, 0.8)
    if strike.kind == "shot" and share < 0.8:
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
        way = ray * math.tau / 7
        ends = ahead(at, way, length * burst), ahead(at, way, length * min(1, 0.4 + burst))
        pen.line(ends, mix(WHITE, GOLD, burst), 1.5)


def _draw_dice(pen: Pen, figures: Figures, rolls: list[Rolled], share: float) -> None:
    """Dice lie over the figure that rolled them, or else in the middle of the view."""
    rows: dict[str | None, list[tuple[int, Rolled]]] = {}
    for roll in rolls:
        owner = roll.figure if roll.figure in figures else None
        rows.setdefault(owner, []).extend((face, roll) for face in roll.dice)
    if len(rows) > _CROWD and share > _FALLING and not pen.grid:
        return
    for owner, row in rows.items():
        size = round(pen.ui.scale * (44 if owner is None else 26 if pen.grid else 16))
        middle = Vector2(pen.camera.viewport.center)
        if owner is not None:
            # The two sides keep theirs on opposite sides of a fight.
            behind = Vector2(0, -1 if math.sin(figures[owner].facing) >= 0 else 1)
            gap = pen.size(figures[owner]) / 2 + size * 0.7
            middle = pen.camera.pixel(figures[owner].at) + behind * gap
        shown = row[-_MOST_DICE:]
        for number, (face, roll) in enumerate(shown):
            at = middle + Vector2((number - (len(shown) - 1) / 2) * size * 1.1, 0)
            color = MUTED if roll.passed is False else IVORY
            if owner is None and roll.passed is None:
                color = mix(SIDES[roll.side].bright, IVORY, 0.4)
            if share < _SETTLED:
                face, color = (face + number + int(share * 28)) % 6 + 1, IVORY
                at.y -= abs(math.sin(share / _SETTLED * math.tau)) * size * (_SETTLED - share) * 3
            shapes.centered(pen.surface, dice.face(face, size, color), at)


def _draw_wounds(
    pen: Pen, now: Figures, before: Figures, after: Figures, beat: Beat, risen: float
) -> None:
    for name, figure in before.items():
        if name not in after and name not in beat.moves:
            alpha = round(130 * (1 - risen))
            pen.disc(figure.at, figure.radius * (1 + 0.7 * risen), BAD, alpha)
        elif name in after and (change := after[name].wounds - figure.wounds):
            words, color = f"{change:+}".replace("-", "−"), GOOD if change > 0 else BAD
            pen.tag(now[name].at, words, color, risen * 22 * pen.ui.scale)
