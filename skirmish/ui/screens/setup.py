"""Battle set-up: armies, ground, players and options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from pygame import FRect

from skirmish.engine.answers import Refusal
from skirmish.engine.scenario import Army, Prices
from skirmish.files import catalog
from skirmish.games import HUMAN, bots_for
from skirmish.table.map import Map
from skirmish.ui.art.palette import BAD, MUTED, SIDES
from skirmish.ui.screens import doors, scenes
from skirmish.ui.screens.fairness import Fairness
from skirmish.ui.screens.page import Page, box, heading, player_title
from skirmish.ui.screens.plan import Plan, random_ground
from skirmish.ui.screens.sides import LEVEL_TIPS, goals, roster, strength, token
from skirmish.ui.widgets.buttons import button, chooser, toggle
from skirmish.ui.widgets.dialogs import Option, Picker
from skirmish.ui.widgets.file_dialog import FileDialog
from skirmish.ui.widgets.form import form, labelled
from skirmish.ui.widgets.layout import Column, across
from skirmish.ui.widgets.scrolling import Pane
from skirmish.ui.widgets.ui import Ui

_FILE = "From a file…"
_ARMY_FILES = (".toml", ".csv", ".xlsx")


class SetupScreen(Page):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._rosters = (Pane("First army"), Pane("Second army"))
        self._options = Pane("Options")
        self._price_lists = catalog.price_lists(plan.game.name)
        self._fairness = Fairness()

    def close(self) -> None:
        self._fairness.stop()

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, self.plan.original.name, 150)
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
            self._fairness.draw(ui, verdict, self.app, self.plan)
        play = None if self.plan.refusal else partial(doors.play, self.app, self.plan)
        note = " against ".join(map(player_title, self.plan.players))
        button(ui, start, "Begin the battle", play, look="primary", note=note, first=True)

    def _draw_side(self, ui: Ui, column: Column, side: int) -> None:
        plan, army, which = self.plan, self.plan.armies[side], ("First", "Second")[side]
        badge, title = across(column.take(36), 38, None, gap=10)
        token(ui, badge, "plain", side, square=plan.game.grid)
        ui.text(title, plan.scenario.sides[side].edge.title(), 20, SIDES[side].bright, "title")
        player = player_title(plan.players[side])
        _, slot = labelled(ui, column, "Played by", "", 170)
        chooser(ui, slot, f"{which} player", player, partial(self._choose_player, side))
        row, _ = labelled(ui, column, "Real dice", "Roll your own and enter the results", 42)
        real = partial(self._change, real_dice=plan.real_dice ^ {side})
        toggle(ui, row, f"{which} side's real dice", side in plan.real_dice, lambda on: real())
        aims = goals(plan.scenario, side)
        ui.paragraph(
            column.take_last(min(76, ui.height_of(aims, column.width, 13))), aims, 13, MUTED
        )
        if plan.deck:
            words = f"An army will be dealt from {len(plan.deck)} when the battle begins."
            ui.paragraph(column.rest.move(0, 80), words, 15, MUTED, "center")
            return
        choose = partial(self._choose_army, side)
        chooser(
            ui, column.take(40), f"{which} side's army", army.name, choose, strength(plan, army)
        )
        with self._rosters[side].open(ui, column.rest) as rows:
            if problems := plan.problems(army):
                words = f"Breaks a limit, but can be played. {'. '.join(problems)}."
                ui.paragraph(rows.take(ui.height_of(words, rows.width, 13)), words, 13, BAD)
            roster(ui, rows, plan, side)

    def _draw_table(self, ui: Ui, whole: Column) -> None:
        plan = self.plan
        ground = box(ui, whole.take(whole.rest.height * 0.44))
        picture, rest = across(
            ground.rest, min(ground.rest.height, ground.width - 190), None, gap=14
        )
        scenes.show(ui, picture, scenes.scene_of(plan.scenario, plan.figures))
        column = Column(rest)
        heading(ui, column, "Table")
        chooser(ui, column.take(40), "Map", plan.map.name, self._choose_map)
        button(ui, column.take(40), "Random terrain", self._new_ground)
        ui.text(column.take(20), _size(plan.map), 13, MUTED)
        with self._options.open(ui, box(ui, whole.rest, "Options").rest, 6) as rows:
            row, _ = labelled(ui, rows, "Deal the armies", "Each side gets one at random", 42)
            toggle(ui, row, "Deal the armies", bool(plan.deck), self._deal)
            if plan.game.prices:
                _, slot = labelled(ui, rows, "Prices", "", 220)
                chooser(ui, slot, "Prices", self._prices_name(), self._choose_prices)
            form(ui, rows, plan.options, lambda options: self._change(options=options))

    def _change(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)

    def _change_sides(self) -> None:
        self.plan = self.plan.with_sides_changed()

    def _pick(
        self, title: str, options: list[Option[Any]], then: Callable[[Any], object], **more: Any
    ) -> None:
        """An option whose value is a function calls it, and does nothing else."""
        self.app.push(Picker(title, options, lambda v: v() if callable(v) else then(v), **more))

    def _browse(
        self, title: str, suffixes: tuple[str, ...], then: Callable[[Path], object]
    ) -> Option[Any]:
        return Option(_FILE, lambda: self.app.push(FileDialog(title, suffixes, then)))

    def _choose_player(self, side: int) -> None:
        def seat(name: str) -> None:
            self.plan = self.plan.with_player(side, name)

        names = [HUMAN, *bots_for(self.plan.game)]
        options = [Option(player_title(name), name, LEVEL_TIPS.get(name, "")) for name in names]
        self._pick("Who plays this side?", options, seat, chosen=self.plan.players[side])

    def _choose_army(self, side: int) -> None:
        def field(army: Army) -> None:
            self.plan, self._rosters[side].offset = self.plan.with_army(side, army), 0

        plan, game = self.plan, self.plan.game
        known = (each.value for each in catalog.armies(game.name))
        armies = dict.fromkeys([plan.original.sides[side].army, plan.armies[side], *known])
        options: list[Option[Any]] = [
            Option(
                each.name, each, strength(plan, each), "breaks a limit" * bool(plan.problems(each))
            )
            for each in armies
        ]
        enemy, points = plan.armies[1 - side], plan.original.points
        at_random = partial(game.random_rival, Random(), enemy, points, plan.prices)
        options += [
            Option("A random army", lambda: field(at_random())),
            self._browse(
                "Open an army", _ARMY_FILES, lambda p: field(catalog.load_army(p, game.name))
            ),
        ]
        self._pick("Choose an army", options, field, chosen=plan.armies[side])

    def _choose_map(self) -> None:
        def lay(table: Map) -> None:
            self._change(map=table)

        def paint(ui: Ui, rect: FRect, table: object) -> None:
            if isinstance(table, Map):
                scenes.show(ui, rect, scenes.Scene(table, game.ground))

        plan, game = self.plan, self.plan.game
        known = (each.value for each in catalog.maps(game.name))
        tables = dict.fromkeys([plan.original.map, plan.map, *known])
        options: list[Option[Any]] = [Option(each.name, each, _size(each)) for each in tables]
        options += [
            self._browse("Open a map", (".toml",), lambda p: lay(catalog.load_map(p, game)))
        ]
        self._pick("Choose a map", options, lay, chosen=plan.map, paint=paint)

    def _new_ground(self) -> None:
        self._change(map=random_ground(self.plan.game, self.plan.map))

    def _known_prices(self) -> list[Option[Any]]:
        options: list[Option[Any]] = [Option("The game's own", None)]
        options += [Option(each.name, each.value) for each in self._price_lists]
        if self.plan.original.prices:
            options.append(Option("The scenario's", self.plan.original.prices))
        return options

    def _prices_name(self) -> str:
        known = (each.name for each in self._known_prices() if each.value == self.plan.prices)
        return next(known, "From a file")

    def _choose_prices(self) -> None:
        def charge(prices: Prices | None) -> None:
            self._change(prices=prices)

        rules = self.plan.game.name
        other = self._browse(
            "Open a price list", (".toml",), lambda path: charge(catalog.load_prices(path, rules))
        )
        self._pick("Choose prices", [*self._known_prices(), other], charge, chosen=self.plan.prices)

    def _deal(self, on: bool) -> None:
        plan = self.plan
        known = (each.value for each in catalog.armies(plan.game.name))
        deck = plan.original.deck or tuple(each for each in known if not plan.problems(each))
        if on and len(deck) < 2:
            raise Refusal("A deal needs at least two armies that keep to the limits")
        self._change(deck=deck if on else ())


def _size(table: Map) -> str:
    return f"{table.width:g} by {table.height:g} {'squares' if table.grid else 'inches'}"
