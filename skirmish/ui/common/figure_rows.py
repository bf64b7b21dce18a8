"""A kind of figure as a row of a list."""

from collections.abc import Callable
from functools import lru_cache

from pygame import FRect

from skirmish.engine.display import Card
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices
from skirmish.engine.setup import sample_card
from skirmish.miniatures import ArmyColors
from skirmish.tabletop.armies import Army, Entry
from skirmish.tabletop.figures import Profile
from skirmish.text import counted
from skirmish.ui.art.palette import MUTED
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

FIGURE_ROW = 64

card_of: Callable[[Ruleset, Profile], Card] = lru_cache(maxsize=512)(sample_card)


def points_of(game: Ruleset, entry: Entry, prices: Prices | None) -> int:
    """What all the figures of an entry cost, or 0 in a game without points."""
    army = Army("", game.name, (entry,))
    return game.army_cost(army, prices) if game.prices or game.is_free else 0


def figure_row(
    ui: Ui,
    row: FRect,
    game: Ruleset,
    entry: Entry,
    colors: ArmyColors | None,
    prices: Prices | None,
) -> None:
    """Draw a figure's portrait, name, cost, numbers and traits."""
    profile, count = entry.profile, entry.count
    card = card_of(game, profile)
    picture, words = across(inset(row, 8, 3), 52, None, gap=12)
    draw_portrait(ui, picture, profile, colors)
    lines = Column(words.move(0, 0 if card.traits else 8), 0)
    name, cost = across(lines.take(22), None, 80)
    ui.text(name, f"{count} × {profile.name}" if count > 1 else profile.name, 15)
    if points := points_of(game, entry, prices):
        ui.text(cost, counted(points, "point"), 13, align="right")
    ui.text(lines.take(16), card.numbers, 12, MUTED)
    ui.text(lines.take(16), ", ".join(card.traits), 12, MUTED)
