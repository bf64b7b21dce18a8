"""Reading a Universal VTT map that a player brings to an editor."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.errors import Refusal
from skirmish.geometry.map import Map
from skirmish.geometry.points import Point
from skirmish.storage.formats.uvtt import check_square, import_notes, read_uvtt, size_in_squares
from skirmish.storage.lengths import length
from skirmish.storage.where import Where
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import TextDialog
from skirmish.ui.toolkit.progress import run_job


def import_uvtt(app: App, path: Path, then: Callable[[Map], object]) -> None:
    """Ask how wide a square is, read the map in the background, and give it to `then`."""

    def read(typed: str) -> None:
        check_square(square := length(typed, Where("A square")))
        run_job(app, "Reading the map…", partial(read_uvtt, path, square), partial(use, square))

    def use(square: float, table: Map) -> None:
        then(table)
        for note in import_notes(table, square):
            app.toast(note)

    def ask(squares: Point) -> None:
        note = partial(_size_note, squares)
        app.push(TextDialog("How many inches is one square?", "1", "Import", read, note))

    run_job(app, "Reading the map…", partial(size_in_squares, path), ask)


def _size_note(squares: Point, typed: str) -> str:
    """A map's size in squares and, if a length has been typed for a square, in inches."""
    wide, deep = squares
    try:
        square = length(typed, Where("A square"))
    except Refusal:
        return f"The map has {wide:g} by {deep:g} squares."
    size = f'{wide * square:.4g}" by {deep * square:.4g}"'
    return f"The map has {wide:g} by {deep:g} squares, so the table will be {size}."
