"""Describing a side: its army's size, its figures and how it wins."""

from skirmish.engine.display import Card
from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices, Scenario
from skirmish.storage.images.sprites import emblem_of
from skirmish.tabletop.armies import Army
from skirmish.tabletop.seats import HUMAN
from skirmish.text import counted, figure_noun
from skirmish.ui.art.palette import BAD, MUTED
from skirmish.ui.common.plan import Plan
from skirmish.ui.common.token import draw_token
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

LEVEL_TIPS = {
    HUMAN: "Somebody at this computer, or you on both sides",
    "passive": "Stands still and defends itself: a target to practice on",
    "random": "Does anything that the rules allow",
    "recruit": "Comes straight at you",
    "veteran": "Uses the ground and picks its fights",
    "general": "Looks ahead",
}
_TOKEN = 32


def army_summary(game: Game, army: Army, prices: Prices | None = None) -> str:
    figures = counted(army.size, figure_noun(game.grid))
    points = counted(game.army_cost(army, prices), "point")
    return f"{figures} · {points}" if game.prices else figures


def victory_text(scenario: Scenario, side: int) -> str:
    aims = [scenario.describe(each) for each in scenario.sides[side].objectives]
    by = f" by the end of turn {scenario.turn_limit}" if scenario.turn_limit else ""
    return f"To win, {', or '.join([*aims, f'defeat the enemy{by}'])}."


def warn_of_limits(ui: Ui, column: Column, problems: list[str], budget: int) -> None:
    """Draw the limits that an army breaks, with the budget, which may not be the builder's."""
    if problems:
        words = f"Breaks a limit for {budget} points, but can be played. {'. '.join(problems)}."
        ui.paragraph(column.take(ui.height_of(words, column.width, 13)), words, 13, BAD)


def draw_roster(ui: Ui, column: Column, plan: Plan, side: int) -> None:
    army = plan.armies[side]
    warn_of_limits(ui, column, plan.problems(army), plan.budget(army))
    for entry in army.entries:
        card = plan.cards.get(entry.profile, Card("", ()))
        numbers = card.numbers.replace(" ", "\xa0").replace("·\xa0", "· ")  # lines break at dots
        notes = f"{numbers}\n{', '.join(card.traits)}".strip()
        row = column.take(22 + ui.height_of(notes, column.width - _TOKEN - 16, 12))
        if not ui.is_visible(row):
            continue
        picture, words = across(row, _TOKEN + 6, None, gap=10)
        picture = inset(picture.move_to(height=_TOKEN + 8), 3)
        draw_token(ui, picture, emblem_of(entry.profile), side, square=plan.game.grid)
        lines = Column(words, 0)
        name, points = across(lines.take(22), None, 70)
        ui.text(name, f"{entry.count} × {entry.profile.name}".removeprefix("1 × "))
        if plan.game.prices:
            cost = plan.game.cost(entry.profile, plan.prices) * entry.count
            ui.text(points, counted(cost, "point"), 13, MUTED, align="right")
        ui.paragraph(lines.rest, notes, 12, MUTED)
