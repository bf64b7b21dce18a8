"""Battle set-up: armies, ground, players and options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from skirmish.games import bots_for
from skirmish.miniatures import side_colors
from skirmish.tabletop.armies import Army
from skirmish.tabletop.seats import BY_POST, HUMAN
from skirmish.ui import navigation
from skirmish.ui.art.palette import BAD, MUTED, bright
from skirmish.ui.common import scenes
from skirmish.ui.common.army_summaries import (
    BANNER,
    LEVEL_TIPS,
    army_summary,
    draw_leader,
    draw_roster,
    victory_text,
)
from skirmish.ui.common.page import Page, box, heading, player_title
from skirmish.ui.common.plan import Plan, random_ground
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.setup import pickers
from skirmish.ui.setup.fairness import FairnessPanel
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, chooser, toggle
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.form import form, setting_row
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.scrolling import ScrollPane
from skirmish.ui.toolkit.ui import Ui


class SetupScreen(Page):
    def __init__(self, plan: Plan, begin: Callable[[App, Plan], object] = navigation.play) -> None:
        self.plan, self._begin = plan, begin
        self._rosters = (ScrollPane("First army"), ScrollPane("Second army"))
        self._options = ScrollPane("Options")
        self._fairness = FairnessPanel()

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, self.plan.scenario.name, 150)
        if self.plan.players[0] != self.plan.players[1]:
            button(ui, tools, "Change sides", self._change_sides, tip="The players swap armies")
        column = Column(body, 12)
        foot = column.take_last(64)
        first, second, rest = across(column.rest, None, None, body.width * 0.36, gap=12)
        self._draw_side(ui, box(ui, first), 0)
        self._draw_side(ui, box(ui, second), 1)
        self._draw_table(ui, Column(rest, 12))
        verdict, start = across(foot, None, rest.width, gap=12)
        if self.plan.refusal:
            self._fairness.stop()
            ui.panel(verdict, border=BAD)
            ui.paragraph(verdict.inflate(-32, -22), f"{self.plan.refusal}.", color=BAD)
        else:
            self._fairness.draw(ui, verdict, self.app, self.plan.scenario)
        play = None if self.plan.refusal else partial(self._begin, self.app, self.plan)
        note = " against ".join(map(player_title, self.plan.players))
        button(ui, start, "Begin the battle", play, variant="primary", note=note, autofocus=True)

    def _draw_side(self, ui: Ui, column: Column, side: int) -> None:
        plan, army, which = self.plan, self.plan.armies[side], ("First", "Second")[side]
        badge, title = across(column.take(36), 38, None, gap=10)
        if plan.deck:
            draw_portrait(ui, badge, BANNER, side_colors((None, None))[side])
        else:
            draw_leader(ui, badge, army, plan.scenario.colors[side])
        ui.text(
            title,
            plan.scenario.sides[side].edge.title(),
            20,
            bright(plan.scenario.colors[side]),
            "title",
        )
        player = player_title(plan.players[side])
        _, slot = setting_row(ui, column, "Played by", "", 170)
        chooser(ui, slot, f"{which} player", player, partial(self._choose_player, side))
        row, _ = setting_row(ui, column, "Real dice", "Roll your own and enter the results", 42)
        real = partial(self._change, real_dice=plan.real_dice ^ {side})
        toggle(ui, row, f"{which} side's real dice", side in plan.real_dice, lambda on: real())
        aims = victory_text(plan.scenario, side)
        ui.paragraph(
            column.take_last(min(76, ui.height_of(aims, column.width, 13))), aims, 13, MUTED
        )
        if plan.deck:
            words = f"An army will be dealt from {len(plan.deck)} when the battle begins."
            ui.paragraph(column.rest.move(0, 80), words, 15, MUTED, "center")
            return
        choose = partial(self._choose_army, side)
        summary = army_summary(plan.game, army, plan.prices)
        chooser(ui, column.take(40), f"{which} side's army", army.name, choose, summary)
        with self._rosters[side].open(ui, column.rest) as rows:
            draw_roster(ui, rows, plan, side)

    def _draw_table(self, ui: Ui, whole: Column) -> None:
        plan = self.plan
        ground = box(ui, whole.take(whole.rest.height * 0.44))
        picture, rest = across(
            ground.rest, min(ground.rest.height, ground.width - 190), None, gap=14
        )
        scenes.draw_scene(ui, picture, scenes.scene_of(plan.scenario, plan.figures))
        column = Column(rest)
        heading(ui, column, "Table")
        chooser(ui, column.take(40), "Map", plan.map.name, self._choose_map)
        button(ui, column.take(40), "Random terrain", self._new_ground)
        ui.text(column.take(20), pickers.size_of(plan.map), 13, MUTED)
        with self._options.open(ui, box(ui, whole.rest, "Options").rest, 6) as rows:
            row, _ = setting_row(ui, rows, "Deal the armies", "Each side gets one at random", 42)
            toggle(ui, row, "Deal the armies", bool(plan.deck), self._deal)
            if plan.game.prices:
                _, slot = setting_row(ui, rows, "Prices", "", 220)
                pickers.price_chooser(ui, slot, self.app, plan, lambda p: self._change(prices=p))
            form(ui, rows, plan.options, lambda options: self._change(options=options))

    def _change(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)

    def _change_sides(self) -> None:
        self.plan = self.plan.with_sides_changed()

    def _choose_player(self, side: int) -> None:
        def choose(name: str) -> None:
            plan = self.plan = self.plan.with_player(side, name)
            if name == BY_POST and (options := plan.game.by_post(plan.options)) != plan.options:
                self._change(options=options)
                self.app.toast("Whole sides now take turns, so that a turn needs few files")

        names = [HUMAN, BY_POST, *bots_for(self.plan.game)]
        options = [Option(player_title(name), name, LEVEL_TIPS.get(name, "")) for name in names]
        self.app.push(Picker("Who plays this side?", options, choose, self.plan.players[side]))

    def _choose_army(self, side: int) -> None:
        def choose(army: Army) -> None:
            self.plan, self._rosters[side].offset = self.plan.with_army(side, army), 0

        pickers.choose_army(self.app, self.plan, side, choose)

    def _choose_map(self) -> None:
        pickers.choose_map(self.app, self.plan, lambda chosen: self._change(map=chosen))

    def _new_ground(self) -> None:
        size = self.plan.map.width, self.plan.map.height
        self._change(map=random_ground(self.plan.game, size))

    def _deal(self, on: bool) -> None:
        self._change(deck=self.plan.full_deck() if on else ())
