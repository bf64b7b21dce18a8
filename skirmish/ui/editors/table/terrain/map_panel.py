"""The panel for the whole map: its size, its mat, random terrain, and the picture under it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random, randrange
from typing import Any

from skirmish.errors import Refusal
from skirmish.geometry.area_edits import rounded
from skirmish.geometry.map import MATS, Area, Mat, Underlay
from skirmish.geometry.picture import Picture
from skirmish.geometry.random_tables import THEMES, random_table
from skirmish.storage.formats.maps import MIN_UNDERLAY_WIDTH
from skirmish.storage.images.pictures import SUFFIXES, UNDERLAY, cropped, read_picture
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.editors.table.editor import TableEditor
from skirmish.ui.editors.table.tab import Tab
from skirmish.ui.editors.table.terrain.layer import TerrainLayer
from skirmish.ui.editors.table.terrain.size_dialog import SizeDialog
from skirmish.ui.editors.table.tools.aligning import AlignTool, check_underlay
from skirmish.ui.setup.pickers import size_of
from skirmish.ui.toolkit.buttons import button, chooser, toggle
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Option, Picker
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.progress import run_job
from skirmish.ui.toolkit.ui import Ui

_SEEDS = 10_000


class MapPanel:
    def __init__(
        self, editor: TableEditor[Any], tab: Tab, layer: TerrainLayer, choose_map: Callback | None
    ) -> None:
        self._editor, self._tab, self._layer, self._choose_map = editor, tab, layer, choose_map
        self._aligner = AlignTool(editor)
        self._theme = ""  # of random terrain; "" lets the seed pick one
        self._seeds: dict[tuple[Area, ...], str] = {}  # the seed of each generated terrain

    def draw(self, ui: Ui, rows: Column) -> None:
        editor, map = self._editor, self._editor.map
        if self._tab.tool is self._aligner and not map.underlay:
            self._tab.step_back()
        title, count, slot = across(rows.take(24), 50, None, 56)
        ui.text(title, "Table", 15, GOLD, "bold")
        ui.text(count, counted(len(map.areas), "area"), 12, MUTED, align="right")
        clear = partial(editor.set_map, replace(map, areas=())) if map.areas else None
        button(ui, slot, "Clear", clear, tip="Remove every area")
        if self._choose_map:
            chooser(ui, rows.take(34), "Map", map.name, self._choose_map)
        chooser(
            ui, rows.take(34), "Size", size_of(map), lambda: editor.app.push(SizeDialog(editor))
        )
        mat = f"{map.mat.title()} mat" if map.mat else "The game's own mat"
        chooser(ui, rows.take(34), "Mat", mat, self._choose_mat)
        theme = THEMES[self._theme].title if self._theme else "Any theme"
        chooser(ui, rows.take(34), "Theme", theme, self._choose_theme, "for random terrain")
        shuffle, words, slot = across(rows.take(34), None, 32, 72, gap=6)
        tip = "Replaces the terrain. Each area has a twin opposite, so it is fair."
        button(ui, shuffle, "Random terrain", self._shuffle, tip=tip)
        ui.text(words, "Seed", 12, MUTED, align="right")
        editor.field(ui, slot, "Seed", self._seeds.get(map.areas, ""), self._type_seed)
        if map.underlay:
            self._draw_picture(ui, rows, map.underlay)
        else:
            tip = "Such as a photo of your own table. You can also drop one on the window."
            button(ui, rows.take(34), "Lay a picture under it…", self._browse, tip=tip)

    def add_picture(self, path: Path) -> None:
        read = partial(read_picture, path, UNDERLAY)
        run_job(self._editor.app, "Reading the picture…", read, self._fit_picture)

    def _choose_mat(self) -> None:
        editor = self._editor
        options: list[Option[Mat | None]] = [Option("The game's own", None)]
        options += [Option(mat.title(), mat) for mat in MATS]
        editor.app.push(Picker("Mat", options, self._set_mat, editor.map.mat))

    def _set_mat(self, mat: Mat | None) -> None:
        self._editor.set_map(replace(self._editor.map, mat=mat))

    def _choose_theme(self) -> None:
        options = [Option("Any theme", "")]
        options += [Option(THEMES[theme].title, theme) for theme in self._editor.game.themes]
        self._editor.app.push(Picker("Theme", options, self._set_theme, self._theme))

    def _set_theme(self, theme: str) -> None:
        self._theme = theme
        self._shuffle()

    def _shuffle(self) -> None:
        self._generate(str(randrange(_SEEDS)))

    def _draw_picture(self, ui: Ui, rows: Column, underlay: Underlay) -> None:
        align, stretch, turn, remove = across(rows.take(32), None, None, None, None, gap=3)
        fill = partial(self._stretch, underlay)
        button(ui, stretch, "Stretch", fill, tip="Stretch the picture to fill the table")
        on, tip = self._tab.tool is self._aligner, "Slide, stretch or scale the picture"
        button(ui, align, "Line up", partial(self._tab.use_tool, self._aligner), on=on, tip=tip)
        tip = "Give the picture a quarter turn"
        button(ui, turn, "Rotate", partial(self._turn, underlay), tip=tip)
        take_off = partial(self._set_underlay, None)
        button(ui, remove, "Take off", take_off, variant="danger", tip="Remove the picture")
        row, label = rows.take(30), "Paint terrain over the picture"
        ui.text(row, label, 13)
        toggled = replace(underlay, scenery=not underlay.scenery)
        toggle(ui, row, label, underlay.scenery, lambda _: self._set_underlay(toggled))

    def _browse(self) -> None:
        self._editor.app.push(FileDialog("Choose a picture", SUFFIXES, self.add_picture))

    def _fit_picture(self, picture: Picture) -> None:
        """Lay a picture so that all of it shows, and any two of its points can be clicked."""
        map, aspect = self._editor.map, picture.width / picture.height
        width = round(max(MIN_UNDERLAY_WIDTH, min(map.width, map.height * aspect)), 2)
        at = (round((map.width - width) / 2, 2), round((map.height - width / aspect) / 2, 2))
        self._set_underlay(Underlay(picture, width, at))
        self._tab.use_tool(self._aligner)

    def _stretch(self, underlay: Underlay) -> None:
        map = self._editor.map
        self._set_underlay(replace(underlay, at=(0, 0), width=map.width, height=map.height))

    def _turn(self, underlay: Underlay) -> None:
        old = underlay.picture
        turn = partial(cropped, old, (0, 0, old.height, old.width), UNDERLAY, turns=1)
        then = partial(self._set_turned, underlay)
        run_job(self._editor.app, "Turning the picture…", turn, then)

    def _set_turned(self, underlay: Underlay, picture: Picture) -> None:
        """Lay a picture that has had a quarter turn, with the same middle and scale as before."""
        left, top, right, bottom = underlay.bounds
        shift = ((right - left) - (bottom - top)) / 2
        width, at = round(bottom - top, 2), rounded((left + shift, top - shift))
        height = underlay.height and underlay.width
        turned = replace(underlay, picture=picture, width=width, height=height, at=at)
        self._editor.set_map(check_underlay(replace(self._editor.map, underlay=turned)))

    def _set_underlay(self, underlay: Underlay | None) -> None:
        self._editor.set_map(replace(self._editor.map, underlay=underlay))

    def _type_seed(self, typed: str) -> None:
        if not typed.strip():
            raise Refusal("Type a seed")
        self._generate(typed.strip(), "seed")

    def _generate(self, seed: str, run: str | None = None) -> None:
        editor, map = self._editor, self._editor.map
        size = (map.width, map.height)
        theme = self._theme or Random(f"theme {seed}").choice(editor.game.themes)
        table = random_table(Random(seed), theme, grid=map.grid, size=size)
        if not (areas := table.areas):
            raise Refusal("The table is too small to have random terrain between the armies")
        if map.areas and map.areas not in self._seeds:
            editor.app.toast("Undo brings back the terrain that was there")
        self._seeds[areas] = seed
        editor.set_map(replace(map, areas=areas, mat=table.mat), run)
        if self._layer.selected_shape:
            self._layer.select(None)
