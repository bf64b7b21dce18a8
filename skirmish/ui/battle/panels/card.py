"""The card of the figure that is pointed at."""

import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.geometry.points import Point
from skirmish.tabletop.figures import Figure, Profile
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED, PANEL, TEXT, bright, mix
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.layout import Column, across, inset, spread
from skirmish.ui.toolkit.ui import LEADING, Ui

_WIDTH, _PADDING = 316, 12
_PORTRAIT, _STATS = 132, 46
_NAMES = 50  # the height of the names of the figure and its army
_MAX_STATS = 5  # in a row of a free table's card
_MAX_LETTERS = 700  # of its notes
_FREE_PORTRAIT = 68
_MAX_FREE_NOTES = 8 * 12.5 * LEADING  # their height, unless the card is explained


class UnitCard:
    """A figure's card, measured. If it is `explained`, it also says what each number means."""

    def __init__(self, ui: Ui, figure: Figure[Any], battle: AnyBattle, *, explained: bool) -> None:
        gone = next((each for each in battle.departures if each.figure.id == figure.id), None)
        if gone:
            figure = gone.figure.changed(wounds=0) if gone.fate == "slain" else gone.figure
        self.figure, self._card = figure, battle.game.card(battle, figure)
        self._colors, self._army = battle.colors[figure.side], battle.side_name(figure.side)
        self._status = gone.text if gone else self._card.status
        self._portrait = self._top = float(_PORTRAIT)
        if battle.is_free:  # its notes need the room
            self._portrait, width = _FREE_PORTRAIT, _WIDTH - 3 * _PADDING - _FREE_PORTRAIT
            self._top = max(_FREE_PORTRAIT, _NAMES + ui.height_of(self._status, width, 12.5))
        else:
            self._status = self._status.replace(" · ", "\n")
        stats = self._card.stats
        rows = math.ceil(len(stats) / _MAX_STATS) if battle.is_free else 1
        self._stats = [
            stats[len(stats) * n // rows : len(stats) * (n + 1) // rows] for n in range(rows)
        ]
        situation = self._card.situation
        situation = situation[:_MAX_LETTERS] + "…" * (len(situation) > _MAX_LETTERS)
        texts = [(" · ".join(self._card.traits), GOLD), (situation, MUTED)]
        texts += [(line, TEXT) for line in _explanations(figure.profile)] if explained else []
        most = _MAX_FREE_NOTES if battle.is_free and not explained else math.inf
        self._notes = [
            (text, color, min(most, ui.height_of(text, _WIDTH - 2 * _PADDING, 12.5)))
            for text, color in texts
            if text
        ]
        notes = sum(height + 4 for *_, height in self._notes)
        self.box = FRect(0, 0, _WIDTH, 2 * _PADDING + self._top + 2 + (_STATS + 6) * rows + notes)

    def place(self, room: FRect, figure_at: Point, *, left: bool) -> None:
        """Put the card in a top corner of a room: the preferred one, unless it hides its figure."""
        corners = [self.box.move_to(topright=room.topright), self.box.move_to(topleft=room.topleft)]
        preferred, other = corners[::-1] if left else corners
        self.box = other if preferred.inflate(120, 120).collidepoint(figure_at) else preferred
        self.box.bottom = min(self.box.bottom, room.bottom)

    def draw(self, ui: Ui) -> None:
        color = bright(self._colors)
        ui.panel(self.box, BACKGROUND, mix(BACKGROUND, color, 0.6), 12)
        column = Column(inset(self.box, _PADDING), 4)
        picture, words = across(column.take(self._top, 8), self._portrait, None, gap=_PADDING)
        picture.height = self._portrait
        draw_portrait(ui, picture, self.figure.profile, self._colors)
        lines, label = Column(words, 0), self.figure.label
        size = min(19, max(13, int(19 * lines.width / ui.width_of(label, 19, "title"))))
        ui.text(lines.take(28), label, size, TEXT, "title")
        ui.text(lines.take(20, _NAMES - 48), self._army, 12.5, color, "bold")
        ui.paragraph(lines.rest, self._status, 12.5, MUTED)
        for stats in self._stats:
            _draw_stats(ui, column.take(_STATS, 6), stats)
        for text, color, height in self._notes:
            ui.paragraph(column.take(height), text, 12.5, color)


def _draw_stats(ui: Ui, row: FRect, stats: Sequence[tuple[str, str]]) -> None:
    widths: Sequence[float] = [
        max(ui.width_of(value, 16, "bold"), ui.width_of(name, 11)) for value, name in stats
    ]
    if (max(widths, default=0) + 8) * len(widths) <= row.width:
        widths = [0.0] * len(widths)
    for cell, (value, name) in zip(spread(row, widths, 4), stats, strict=True):
        ui.panel(cell, PANEL, None, 7)
        ui.text(cell.move(0, -7), value, 16, style="bold", align="center")
        ui.text(cell.move(0, 12), name, 11, MUTED, align="center")


def _explanations(profile: Profile) -> list[str]:
    """A line of text for each setting in which a profile differs from the plain figure."""
    lines = []
    for each in fields(profile):
        value, metadata = getattr(profile, each.name), each.metadata
        if value != each.default and each.name != "base" and metadata.get("description"):
            number = "" if isinstance(value, bool) else f" {metadata['spelled'].format(value)}"
            lines.append(f"{metadata['title']}{number}: {metadata['description']}")
    return lines
