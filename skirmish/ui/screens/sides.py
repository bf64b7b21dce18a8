"""An army and its aims, in words and in tokens."""

from pygame import FRect

from skirmish.engine.display import counted
from skirmish.engine.scenario import Army, Scenario
from skirmish.games import HUMAN
from skirmish.rules.common.objectives import describe
from skirmish.ui.art import shapes, tokens
from skirmish.ui.art.palette import MUTED
from skirmish.ui.screens.plan import Plan
from skirmish.ui.widgets.layout import Column, across
from skirmish.ui.widgets.ui import Ui

LEVEL_TIPS = {
    HUMAN: "Somebody at this computer",
    "passive": "Stands still and defends itself: a target to practice on",
    "random": "Does anything that the rules allow",
    "recruit": "Comes straight at you",
    "veteran": "Uses the ground and picks its fights",
    "general": "Looks ahead",
}
_TOKEN = 28


def strength(plan: Plan, army: Army) -> str:
    figures = counted(sum(entry.count for entry in army.entries), "figure")
    return f"{figures} · {counted(plan.points(army), 'point')}" if plan.game.prices else figures


def goals(scenario: Scenario, side: int) -> str:
    aims = [describe(scenario, each) for each in scenario.sides[side].objectives]
    by = f" by the end of turn {scenario.turn_limit}" if scenario.turn_limit else ""
    return f"To win, {', or '.join([*aims, f'defeat the enemy{by}'])}."


def roster(ui: Ui, column: Column, plan: Plan, side: int) -> None:
    for entry in plan.armies[side].entries:
        row = column.take(_TOKEN + 4, 2)
        if ui.px(row).colliderect(ui.surface.get_clip()):
            picture, name, count, cost = across(row, _TOKEN + 4, None, 44, 56)
            token(ui, picture, entry.profile.sprite, side, square=plan.game.grid)
            ui.text(name, entry.profile.name)
            if plan.game.prices:
                points = plan.game.cost(entry.profile, plan.prices) * entry.count
                ui.text(cost, f"{points} pts", 13, MUTED, align="right")
            ui.text(count if plan.game.prices else cost, f"× {entry.count}", align="right")


def token(ui: Ui, rect: FRect, sprite: str, side: int, *, square: bool) -> None:
    picture = tokens.base(sprite, side, round(_TOKEN * ui.scale), square)
    shapes.centered(ui.surface, picture, ui.px(rect).center)
