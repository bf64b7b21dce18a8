"""Describing a side: its army's size, its figures and how it wins."""

from collections.abc import Callable

from pygame import FRect

from skirmish.engine.display import Card
from skirmish.engine.game import Game
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.scenario import Prices, Scenario
from skirmish.games import ruleset_named
from skirmish.miniatures import ArmyColors
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.tabletop.seats import BY_POST, HUMAN
from skirmish.text import counted, figure_noun
from skirmish.ui.art.palette import BAD, MUTED
from skirmish.ui.common.page import player_title
from skirmish.ui.common.plan import Plan, levels
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.buttons import segments
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

LEVEL_TIPS = {
    HUMAN: "Somebody at this computer, or you on both sides",
    BY_POST: "A friend elsewhere. You send each other a file for each move.",
    "passive": "Stands still and defends itself: a target to practice on",
    "random": "Does anything that the rules allow",
    "recruit": "Comes straight at you",
    "veteran": "Uses the ground and picks its fights",
    "general": "Looks ahead",
}
BANNER = Profile(name="Banner", sprite="banner")  # shown where there is no figure to show
_PORTRAIT = 48


def army_summary(game: Ruleset, army: Army, prices: Prices | None = None) -> str:
    figures = counted(army.size, "piece" if game.is_free else figure_noun(game.grid))
    points = game.army_cost(army, prices)
    has_points = game.prices or (game.is_free and points)
    return f"{figures} · {counted(points, 'point')}" if has_points else figures


def victory_text(scenario: Scenario, side: int) -> str:
    objectives = scenario.sides[side].objectives
    aims = [scenario.describe(each) for each in objectives if not each.score]
    if scenario.is_scored:
        ways = [
            f"{each.score} {scenario.describe_score(each)}" for each in objectives if each.score
        ]
        aims.append("have more victory points" + (f" ({'; '.join(ways)})" if ways else ""))
    by = f" by the end of turn {scenario.turn_limit}" if scenario.turn_limit else ""
    return f"To win, {', or '.join([*aims, f'defeat the enemy{by}'])}."


def warn_of_limits(ui: Ui, column: Column, problems: list[str], budget: int) -> None:
    """Draw the limits that an army breaks, with the budget, which may not be the builder's."""
    if problems:
        words = f"Breaks a limit for {budget} points, but can be played. {'. '.join(problems)}."
        ui.paragraph_in(column, words, 13, BAD)


def draw_leader(ui: Ui, rect: FRect, army: Army, colors: ArmyColors | None) -> None:
    """Draw the portrait that stands for an army: that of its dearest figure, or its rarest."""
    game = ruleset_named(army.rules)
    leader = max(army.entries, key=lambda e: (game.cost(e.profile), -e.count), default=None)
    draw_portrait(ui, rect, leader.profile if leader else BANNER, colors)


def draw_lineup(ui: Ui, row: FRect, army: Army, colors: ArmyColors) -> None:
    """Draw as many of an army's kinds of figure as fit in a row."""
    for number, entry in enumerate(army.entries[: int((row.width + 4) // (row.height + 4))]):
        cell = row.move_to(width=row.height).move(number * (row.height + 4), 0)
        draw_portrait(ui, cell, entry.profile, colors)
        tip = f"{entry.count} × {entry.profile.name}"
        ui.add(Control("Figure", ui.px(cell), tip=tip, focusable=False))


def draw_levels(
    ui: Ui, row: FRect, game: Game, chosen: str, change: Callable[[str], object]
) -> None:
    """Draw the choice of an opponent."""
    titles = {name: "A friend" if name == HUMAN else player_title(name) for name in levels(game)}
    segments(ui, row, "Opponent", titles, chosen, change, LEVEL_TIPS)


def draw_roster(ui: Ui, column: Column, plan: Plan, side: int) -> None:
    army = plan.armies[side]
    warn_of_limits(ui, column, plan.problems(army), plan.budget(army))
    draw_figures(ui, column, plan, side)


def draw_figures(ui: Ui, column: Column, plan: Plan, side: int) -> None:
    """Draw each kind of figure of a side, with its numbers and cost."""
    army, colors = plan.armies[side], plan.scenario.colors[side]
    for entry in army.entries:
        card = plan.cards.get(entry.profile, Card("", ()))
        numbers = card.numbers.replace(" ", "\xa0").replace("·\xa0", "· ")  # lines break at dots
        notes = f"{numbers}\n{', '.join(card.traits)}".strip()
        row = column.take(
            max(_PORTRAIT, 22 + ui.height_of(notes, column.width - _PORTRAIT - 10, 12))
        )
        if not ui.is_visible(row):
            continue
        picture, words = across(row, _PORTRAIT, None, gap=10)
        draw_portrait(ui, picture.move_to(height=_PORTRAIT), entry.profile, colors)
        lines = Column(words, 0)
        name, points = across(lines.take(22), None, 70)
        ui.text(name, f"{entry.count} × {entry.profile.name}".removeprefix("1 × "))
        if plan.game.prices:
            cost = plan.game.cost(entry.profile, plan.prices) * entry.count
            ui.text(points, counted(cost, "point"), 13, MUTED, align="right")
        ui.paragraph(lines.rest, notes, 12, MUTED)
