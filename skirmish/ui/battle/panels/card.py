"""The card of a figure. Until a figure has been pointed at, it shows the scenario's briefing."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.storage.images.sprites import emblem_of
from skirmish.tabletop.figures import Figure, Profile
from skirmish.ui.art.palette import BACKGROUND, GOLD, MUTED
from skirmish.ui.common.token import draw_token
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

CARD_HEIGHT = 190


class CardPanel:
    def __init__(self) -> None:
        self.figure: Figure[Any] | None = None  # the last one that was pointed at or selected

    def draw(
        self, ui: Ui, box: FRect, battle: AnyBattle, figures: Mapping[str, Figure[Any]]
    ) -> None:
        """Draw the card. `figures` are those on the screen, which may lag behind the battle."""
        if self.figure:
            _draw_figure(ui, box, figures.get(self.figure.id, self.figure), battle)
        else:
            game = battle.game
            _draw_briefing(ui, box, game.title, battle.scenario.briefing or game.summary)


def _draw_figure(ui: Ui, box: FRect, figure: Figure[Any], battle: AnyBattle) -> None:
    gone = next((each for each in battle.departures if each.figure.id == figure.id), None)
    if gone:
        figure = gone.figure.changed(wounds=0) if gone.fate == "slain" else gone.figure
    card = battle.game.card(battle, figure)
    status = f"{gone.fate.capitalize()} in turn {gone.turn}" if gone else card.status
    ui.add(Control("Unit card", ui.px(box), tip=_explanation(figure.profile), focusable=False))
    ui.panel(box)
    column = Column(inset(box, 12, 10), 6)
    emblem, words = across(column.take(50), 48, None, gap=10)
    draw_token(ui, emblem, emblem_of(figure.profile), figure.side, square=battle.map.grid)
    lines = Column(words, 0)
    ui.text(lines.take(27), figure.label, 18, GOLD, "title")
    ui.text(lines.take(20), status, 12, MUTED)
    row = column.take(50)
    widths = [
        max(ui.width_of(value, 17, "bold"), ui.width_of(name, 11)) for value, name in card.stats
    ]
    if (max(widths, default=0) + 8) * len(widths) <= row.width:
        widths = [0.0] * len(widths)
    spare = (row.width + 4 - sum(widths)) / max(1, len(widths)) - 4
    cells = across(row, *(width + spare for width in widths), gap=4)
    for cell, (value, name) in zip(cells, card.stats, strict=True):
        ui.panel(cell, BACKGROUND, None, 7)
        ui.text(cell.move(0, -8), value, 17, style="bold", align="center")
        ui.text(cell.move(0, 13), name, 11, MUTED, align="center")
    if card.traits:
        room = FRect(column.rest.topleft, (column.width, column.rest.height - 14))
        size = 12 if ui.height_of(" · ".join(card.traits), room.width, 12) < room.height else 10
        column.take(ui.paragraph(room, " · ".join(card.traits), size), 2)
    ui.paragraph(column.rest, card.situation, 12, MUTED)


def _explanation(profile: Profile) -> str:
    """A line of text for each setting in which a profile differs from the plain figure."""
    lines = []
    for each in fields(profile):
        value, metadata = getattr(profile, each.name), each.metadata
        if value != each.default and each.name != "base" and metadata.get("description"):
            number = "" if isinstance(value, bool) else f" {metadata['spelled'].format(value)}"
            lines.append(f"{metadata['title']}{number}: {metadata['description']}")
    return "\n".join(lines)


def _draw_briefing(ui: Ui, box: FRect, title: str, words: str) -> None:
    ui.panel(box)
    column = Column(inset(box, 14, 10), 4)
    ui.text(column.take(26), title, 15, GOLD, "bold")
    ui.text(column.take_last(18), "Point at a figure to see its card", 12, MUTED)
    ui.paragraph(column.rest, words, 13)
