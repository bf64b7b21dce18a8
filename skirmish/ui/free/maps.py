"""Choosing the map of a free table, or its size."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.engine.free_table import FREE
from skirmish.errors import Refusal
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point
from skirmish.storage import catalog
from skirmish.storage.files.finding import UVTT_SUFFIXES, is_uvtt
from skirmish.storage.formats.maps import check_size
from skirmish.storage.lengths import table_unit, two_lengths
from skirmish.storage.where import Where
from skirmish.tabletop.items import Measures
from skirmish.ui.common.plan import random_ground
from skirmish.ui.editors.table.importing import import_uvtt
from skirmish.ui.importing.reading import try_to_read
from skirmish.ui.setup.pickers import map_picker
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import Option, Picker, TextDialog
from skirmish.ui.toolkit.file_dialog import FileDialog

USUAL_SIZE = (48.0, 36.0)
_SIZES = ((24, 24), (30, 22), (36, 36), (44, 30), USUAL_SIZE, (48, 48), (60, 44), (72, 48))


def bare_map(size: Point) -> Map:
    return Map("Open ground", *size)


def random_map(size: Point) -> Map:
    return random_ground(FREE, size)


def size_text(size: Point, measures: Measures) -> str:
    width, height = (f"{round(each * measures.factor, 1):g}" for each in size)
    return f"{width} by {height} {measures.unit}"


def choose_size(app: App, now: Point, measures: Measures, then: Callable[[Point], object]) -> None:
    def read(text: str) -> None:
        size = two_lengths(text, Where("A size"), table_unit(measures))
        if not size or min(size) < 1:
            raise Refusal("Give a width and a depth, such as 48 x 36, 6 x 4 ft or 120 x 90 cm")
        check_size(bare_map(size), Where(""))
        then(size)

    options: list[Option[Point]] = [Option(size_text(each, measures), each) for each in _SIZES]
    other = partial(app.push, TextDialog("The table's width and depth", "", "Use this", read))
    app.push(Picker("Choose a size", options, then, now, others=[("Another size…", other)]))


def choose_map(app: App, now: Map, then: Callable[[Map], object]) -> None:
    browse = FileDialog("Open a map", (".toml", *UVTT_SUFFIXES), partial(open_map, app, then=then))
    app.push(map_picker(FREE, [now], then, ("From a file…", partial(app.push, browse))))


def open_map(app: App, path: Path, then: Callable[[Map], object]) -> None:
    if is_uvtt(path):
        import_uvtt(app, path, then)
    else:
        try_to_read(app, path, lambda: then(catalog.load_map(path, FREE)))
