"""The builder's numbers: the army's limits, and the selected figure's cost and odds."""

from collections.abc import Sequence
from fractions import Fraction

from pygame import FRect

from skirmish.engine.display import Limit
from skirmish.tabletop.figures import Profile
from skirmish.text import counted, percent, title_of_key
from skirmish.ui.art.palette import BAD, BORDER, GOLD, GOOD, IVORY, MUTED, TEXT, mix
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.army.matchup import Matchup
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui

LIMIT_ROW, ITEM_ROW = 36, 20
_CHANCE, _MIN_NAME_WIDTH, _SCROLL_BAR = 42, 120, 10


def draw_limits(ui: Ui, column: Column, listed: Sequence[Limit]) -> None:
    for limit in listed:
        row, color = Column(column.take(LIMIT_ROW, 0), 3), GOOD if limit.kept else BAD
        words = row.take(20)
        bound = f"{'at least' if limit.least else 'of'} {limit.bound:g}"
        value = f"{limit.value:g}{',' * limit.least} {bound}"
        words.width -= ui.text(words, value, 13, TEXT if limit.kept else BAD, "bold", "right") + 6
        ui.text(words, limit.title, 12, MUTED)
        ui.panel(bar := row.take(5), BORDER, None, 2.5)
        if limit.value:
            share = min(1, limit.value / limit.bound)
            ui.panel(bar.move_to(width=max(5, bar.width * share)), color, None, 2.5)


def draw_cost(ui: Ui, column: Column, matchup: Matchup, profile: Profile) -> None:
    """Draw a figure's cost, and the price of each upgrade in two columns."""
    title = column.take(26, 4)
    ui.text(title, "Cost of one", 15, GOLD, "bold")
    cost = counted(matchup.game.cost(profile, matchup.prices), "point")
    ui.text(title, cost, 18, IVORY, "bold", "right")
    items = list(matchup.game.itemize(profile, matchup.prices).items())
    for cell, (key, price) in column.take_grid(items, 2, ITEM_ROW, 20, 0):
        cell.width -= ui.text(cell, str(price), 13, align="right") + 4
        ui.text(cell, title_of_key(key), 12, MUTED)


def draw_odds(
    ui: Ui, rect: FRect, pane: ScrollPane, matchup: Matchup, profile: Profile, attacking: bool
) -> None:
    """Draw a row of chances for each enemy figure, for an attack on it or else by it."""
    game, column = matchup.game, Column(rect, 2)
    titles = [title_of_key(key) for key in game.odds(profile, profile)]
    widths = [max(_CHANCE, ui.width_of(title, 11) + 8) for title in titles]
    inside = rect.width - _SCROLL_BAR
    beside = inside - sum(widths) >= _MIN_NAME_WIDTH  # if not, the chances go under the name

    def cells(row: FRect) -> list[FRect]:
        return across(row.move_to(width=inside), None, *widths, gap=0)[1:]

    for cell, title in zip(cells(column.take(18)), titles, strict=True):
        ui.text(cell, title, 11, MUTED, align="right")
    with pane.open(ui, column.rest, 0) as rows:
        for enemy in (entry.profile for entry in matchup.enemy.entries):
            lines = Column(rows.take(34 if beside else 54), 0)
            if not ui.is_visible(lines.rest):
                continue
            first = lines.take(30)
            picture, name = across(first, 30, inside - 38 - sum(widths) * beside)
            draw_portrait(ui, picture, enemy, matchup.enemy.colors)
            ui.text(name, enemy.name, 13)
            chances = game.odds(profile, enemy) if attacking else game.odds(enemy, profile)
            places = cells(first if beside else lines.take(16))
            for cell, title, chance in zip(places, titles, chances.values(), strict=True):
                _draw_chance(ui, cell, title, chance)


def _draw_chance(ui: Ui, cell: FRect, title: str, chance: Fraction) -> None:
    """Draw a chance, brighter if it is likelier."""
    ui.add(Control("Chance", ui.px(cell), tip=f"{title}: exactly {chance}", focusable=False))
    color = mix(MUTED, IVORY, min(1, 2 * float(chance)))
    ui.text(cell, percent(chance) if chance else "–", 13, color, "bold", "right")
