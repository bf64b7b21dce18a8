"""The table as a whole: its size, random terrain, and the picture under it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random, randrange
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.map import Area, Underlay
from skirmish.geometry.picture import Picture
from skirmish.geometry.random_terrain import random_map
from skirmish.storage.formats.maps import MIN_UNDERLAY_WIDTH
from skirmish.storage.images.pictures import SUFFIXES, UNDERLAY, cropped, read_picture
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.editors.maps.ground import Ground
from skirmish.ui.editors.maps.size_dialog import SizeDialog
from skirmish.ui.editors.maps.tab import Tab
from skirmish.ui.editors.maps.table_editor import TableEditor
from skirmish.ui.editors.maps.tools.aligning import Aligner, in_view
from skirmish.ui.setup.pickers import size_of
from skirmish.ui.toolkit.buttons import button, chooser, toggle
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.progress import run_job
from skirmish.ui.toolkit.ui import Ui

_SEEDS = 10_000


class TablePanel:
    def __init__(
        self, bench: TableEditor[Any], desk: Tab, ground: Ground, choose_map: Callback | None
    ) -> None:
        self._bench, self._desk, self._ground, self._choose_map = bench, desk, ground, choose_map
        self._aligner = Aligner(bench)
        self._seeds: dict[tuple[Area, ...], str] = {}  # of the terrain that has been generated

    def draw(self, ui: Ui, rows: Column) -> None:
        bench, table = self._bench, self._bench.table
        if self._desk.tool is self._aligner and not table.underlay:
            self._desk.put_down()
        title, count, slot = across(rows.take(24), 50, None, 56)
        ui.text(title, "Table", 15, GOLD, "bold")
        ui.text(count, counted(len(table.areas), "area"), 12, MUTED, align="right")
        clear = partial(bench.lay, replace(table, areas=())) if table.areas else None
        button(ui, slot, "Clear", clear, tip="Remove every area")
        if self._choose_map:
            chooser(ui, rows.take(34), "Map", table.name, self._choose_map)
        chooser(
            ui, rows.take(34), "Size", size_of(table), lambda: bench.app.push(SizeDialog(bench))
        )
        shuffle, words, slot = across(rows.take(34), None, 32, 72, gap=6)
        tip = "Replaces the terrain. Each area has a twin opposite, so it is fair."
        button(ui, shuffle, "Random terrain", lambda: self._sow(str(randrange(_SEEDS))), tip=tip)
        ui.text(words, "Seed", 12, MUTED, align="right")
        bench.field(ui, slot, "Seed", self._seeds.get(table.areas, ""), self._type_seed)
        if table.underlay:
            self._draw_picture(ui, rows, table.underlay)
        else:
            tip = "Such as a photo of your own table. You can also drop one on the window."
            button(ui, rows.take(34), "Lay a picture under it…", self._browse, tip=tip)

    def lay_picture(self, path: Path) -> None:
        read = partial(read_picture, path, UNDERLAY)
        run_job(self._bench.app, "Reading the picture…", read, self._spread)

    def _draw_picture(self, ui: Ui, rows: Column, underlay: Underlay) -> None:
        align, turn, remove = across(rows.take(32), None, 70, 84, gap=4)
        on, tip = self._desk.tool is self._aligner, "Slide the picture, or scale it by two points"
        button(ui, align, "Line up", partial(self._desk.take, self._aligner), on=on, tip=tip)
        button(
            ui, turn, "Rotate", partial(self._turn, underlay), tip="Give the picture a quarter turn"
        )
        button(
            ui,
            remove,
            "Take off",
            partial(self._put, None),
            variant="danger",
            tip="Remove the picture",
        )
        row, label = rows.take(30), "Paint terrain over the picture"
        ui.text(row, label, 13)
        toggle(
            ui, row, label, underlay.scenery, lambda on: self._put(replace(underlay, scenery=on))
        )

    def _browse(self) -> None:
        self._bench.app.push(FileDialog("Choose a picture", SUFFIXES, self.lay_picture))

    def _spread(self, picture: Picture) -> None:
        """All of it shows at first, so that any two of its points can be clicked."""
        table, shape = self._bench.table, picture.width / picture.height
        width = round(max(MIN_UNDERLAY_WIDTH, min(table.width, table.height * shape)), 2)
        at = (round((table.width - width) / 2, 2), round((table.height - width / shape) / 2, 2))
        self._put(Underlay(picture, width, at))
        self._desk.take(self._aligner)

    def _turn(self, underlay: Underlay) -> None:
        old = underlay.picture
        turn = partial(cropped, old, (0, 0, old.height, old.width), UNDERLAY, turns=1)
        then = partial(self._lay_turned, underlay)
        run_job(self._bench.app, "Turning the picture…", turn, then)

    def _lay_turned(self, underlay: Underlay, picture: Picture) -> None:
        """Lay a picture that has had a quarter turn, with the same middle and scale as before."""
        left, top, right, bottom = underlay.bounds
        shift = ((right - left) - (bottom - top)) / 2
        width, at = round(bottom - top, 2), rounded((left + shift, top - shift))
        turned = replace(underlay, picture=picture, width=width, at=at)
        self._bench.lay(in_view(replace(self._bench.table, underlay=turned)))

    def _put(self, underlay: Underlay | None) -> None:
        self._bench.lay(replace(self._bench.table, underlay=underlay))

    def _type_seed(self, typed: str) -> None:
        if not typed.strip():
            raise Refusal("Type a seed")
        self._sow(typed.strip(), "seed")

    def _sow(self, seed: str, run: str | None = None) -> None:
        bench, table = self._bench, self._bench.table
        size = (table.width, table.height)
        areas = random_map(Random(seed), bench.game.kinds, grid=table.grid, size=size).areas
        if not areas:
            raise Refusal("The table is too small to have random terrain between the armies")
        if table.areas and table.areas not in self._seeds:
            bench.app.toast("Undo brings back the terrain that was there")
        self._seeds[areas] = seed
        bench.lay(replace(table, areas=areas), run)
        if self._ground.held:
            self._ground.pick(None)
