"""The way to a free table: a new one or a ready one, with its map, sides and armies."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.engine.free_table import FREE, MAX_SIDES
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.engine.state import State
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.files.finding import kind_of
from skirmish.storage.saves.reading import is_save
from skirmish.tabletop.armies import Army
from skirmish.text import counted
from skirmish.ui import navigation
from skirmish.ui.art.palette import IVORY, MUTED, bright
from skirmish.ui.common import scenes
from skirmish.ui.common.page import Page, box, heading
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors import files
from skirmish.ui.free import armies, edits, maps
from skirmish.ui.free.measures import draw_measures
from skirmish.ui.toolkit.buttons import button, chooser, segments
from skirmish.ui.toolkit.dialogs import ConfirmDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.progress import run_short_job
from skirmish.ui.toolkit.scrolling import ListBox, ScrollPane
from skirmish.ui.toolkit.ui import Ui

_COUNTS = {count: str(count) for count in range(1, MAX_SIDES + 1)}
_SETTING_OUT = "Setting out the armies…"


class FreeSetupScreen(Page):
    """Each table of the list keeps the changes that are made to it, until the screen is left."""

    def __init__(self, wanted: Scenario | None = None) -> None:
        """The screen opens on the `wanted` table, or else on a new one."""
        items = sorted(catalog.scenarios(FREE.name), key=lambda each: each.own)
        ready = [each.value for each in items]
        self._own_paths = {n: each.path for n, each in enumerate(items, start=1) if each.own}
        self._tables = [edits.new_table(maps.random_map(maps.USUAL_SIZE)), *ready]
        if wanted and wanted not in ready:
            self._tables.append(wanted)
        self._sides = ScrollPane("Sides and briefing")
        self._list: ListBox[int] = ListBox(
            "Tables",
            lambda number: self._tables[number].name,
            paint=self._draw_row,
            row=68,
            pick=self._pick,
            open=lambda number: self._begin(),
        )
        first = self._tables.index(wanted) if wanted else 0
        self._list.fill(range(len(self._tables)), first)
        self._pick(first)

    @property
    def scenario(self) -> Scenario:
        return self._tables[self._number]

    def add_army(self, army: Army) -> None:
        """Give an army to the first side that has none, or else to a new side, or to the last."""
        sides = self.scenario.sides
        empty = (number for number, each in enumerate(sides) if not each.army.entries)
        side = next(empty, min(len(sides), MAX_SIDES - 1))
        grown = edits.with_sides(self.scenario, max(len(sides), side + 1))
        self._change(edits.with_army(grown, side, army))

    def dropped(self, path: Path) -> bool:
        kind = None if is_save(path) else kind_of(path)
        if kind == "maps":
            maps.open_map(self.app, path, self._set_map)
        elif kind == "armies":
            armies.open_army(self.app, path, self.add_army)
        return kind in ("maps", "armies")

    # Changes

    def _pick(self, number: int) -> None:
        self._number, self._sides.offset = number, 0
        self._state = initial_state(FREE, self.scenario)

    def _change(self, scenario: Scenario) -> None:
        def show(state: State) -> None:
            self._state, self._tables[self._number] = state, scenario

        run_short_job(self.app, _SETTING_OUT, partial(initial_state, FREE, scenario), show)

    @property
    def _size(self) -> Point:
        return self.scenario.map.width, self.scenario.map.height

    def _set_map(self, table_map: Map) -> None:
        self._change(edits.with_map(self.scenario, table_map))

    def _set_size(self, size: Point) -> None:
        if size != self._size:
            self._set_map((maps.random_map if self.scenario.map.areas else maps.bare_map)(size))

    def _choose_map(self) -> None:
        maps.choose_map(self.app, self.scenario.map, self._set_map)

    def _choose_army(self, side: int) -> None:
        def choose(army: Army) -> None:
            self._change(edits.with_army(self.scenario, side, army))

        armies.choose_army(self.app, choose, [("No army", partial(choose, edits.no_army(side)))])

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            files.delete(path)
            self._list.fill([each for each in self._list.items if each != self._number])
            self._pick(0)

        title, text = (
            f"Delete {self.scenario.name}?",
            "The games that were played on it stay saved.",
        )
        self.app.push(ConfirmDialog(title, text, "Delete", delete, variant="danger"))

    def _begin(self) -> None:
        begin = partial(Session.begin, edits.named(self.scenario), once_played=True)
        run_short_job(self.app, _SETTING_OUT, begin, partial(navigation.show_battle, self.app))

    # Drawing

    def draw(self, ui: Ui) -> None:
        body, _ = self.frame(ui, FREE.title)
        left, center, right = across(body, 270, None, 400, gap=14)
        ui.panel(left)
        column = Column(inset(left, 8))
        words = column.take(ui.height_of(FREE.summary, column.width - 16, 13) + 10)
        ui.paragraph(inset(words, 8, 4), FREE.summary, 13, MUTED)
        if path := self._own_paths.get(self._number):
            button(
                ui, column.take_last(36), "Delete this table", partial(self._ask_to_delete, path)
            )
        self._list.draw(ui, column.rest, autofocus=True)
        self._draw_table(ui, Column(center, 10))
        column = Column(right, 10)
        begin = column.take_last(64)
        self._draw_sides(ui, box(ui, column.rest))
        button(ui, begin, "Begin", self._begin, variant="primary")

    def _draw_row(self, ui: Ui, row: FRect, number: int) -> None:
        scenario = self._tables[number]
        picture, words = across(inset(row, 6), row.height - 12, None, gap=12)
        scenes.draw_scene(ui, picture, scenes.scene_of(scenario))
        lines = Column(inset(words, 0, 5), 0)
        ui.text(lines.take(24), scenario.name, 15)
        pieces = sum(each.army.size for each in scenario.sides)
        note = f"{counted(len(scenario.sides), 'side')} · {counted(pieces, 'piece')}"
        ui.text(lines.rest, note if pieces else "For your own armies", 12, MUTED)

    def _draw_table(self, ui: Ui, column: Column) -> None:
        scenario, size = self.scenario, self._size
        random, bare = across(column.take_last(36), None, None)
        name, sizes = across(column.take_last(40, 8), None, None)
        scenes.draw_scene(ui, column.rest, scenes.scene_of(scenario, self._state.figures))
        chooser(ui, name, "Map", scenario.map.name, self._choose_map)
        choose = partial(maps.choose_size, self.app, size, scenario.options, self._set_size)
        chooser(ui, sizes, "Size", maps.size_text(size, scenario.options), choose)
        button(ui, random, "Random terrain", lambda: self._set_map(maps.random_map(size)))
        button(ui, bare, "Bare table", lambda: self._set_map(maps.bare_map(size)))

    def _draw_sides(self, ui: Ui, column: Column) -> None:
        def set_count(count: int) -> None:
            self._change(edits.with_sides(scenario, count))

        scenario = self.scenario
        title, counts = across(column.take(34), None, 230)
        heading(ui, Column(inset(title, 0, 5)), "Sides")
        segments(ui, counts, "Sides", _COUNTS, len(scenario.sides), set_count)
        options = Column(column.take_last(104))
        with self._sides.open(ui, column.rest) as rows:
            for side in range(len(scenario.sides)):
                self._draw_side(ui, rows.take(44), side)
            words = scenario.briefing or "You can also drop or paste an army list."
            ui.paragraph_in(rows, words, 13, IVORY if scenario.briefing else MUTED)
        draw_measures(
            ui, options, scenario.options, lambda new: self._change(replace(scenario, options=new))
        )

    def _draw_side(self, ui: Ui, row: FRect, side: int) -> None:
        army, colors = self.scenario.sides[side].army, self.scenario.colors[side]
        portrait, edge, slot = across(row, row.height, 44, None)
        if army.entries:
            draw_portrait(ui, portrait, army.entries[0].profile, colors)
        else:
            ui.panel(inset(portrait, 8), colors.army, None, portrait.height / 2)
        ui.text(edge, self.scenario.sides[side].edge.title(), 13, bright(colors), "bold")
        shown = army.name if army.entries else "Choose an army"
        note = counted(army.size, "piece") * bool(army.entries)
        if waiting := sum(each.figure.side == side for each in self._state.departures):
            note = f"{waiting} of {army.size} in reserve"
        chooser(ui, slot, f"Army {side + 1}", shown, partial(self._choose_army, side), note)
