"""Saved battles: open, replay, rename, send and delete them."""

from functools import partial
from pathlib import Path

from pygame import FRect

from skirmish.games import ruleset_named
from skirmish.storage.saves import library
from skirmish.storage.saves.library import Summary
from skirmish.storage.saves.reading import Save, read_save
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.events import items_after, map_after
from skirmish.text import counted
from skirmish.ui import navigation
from skirmish.ui.art.palette import BACKGROUND, BAD, GOLD, IVORY, MUTED, Color, bright
from skirmish.ui.common import scenes
from skirmish.ui.common.exporting import ask_to_export
from skirmish.ui.common.page import Page, box, player_title
from skirmish.ui.common.scenes import Scene
from skirmish.ui.menus.save_reader import SaveReader
from skirmish.ui.toolkit.buttons import Variant, button, segments
from skirmish.ui.toolkit.dialogs import ConfirmDialog, TextDialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.progress import draw_progress
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.thumbnails import LazyReader
from skirmish.ui.toolkit.ui import Ui

_YOURS, _EXAMPLES, _DELETED = "Yours", "Examples", "Deleted"
_FOLDERS = {
    _YOURS: (library.folder, "Every battle that you play is saved here as you go."),
    _EXAMPLES: (library.examples_folder, "There are no example battles."),
    _DELETED: (library.bin_folder, "A battle that you delete waits here until you empty the bin."),
}
_REFILL_SECONDS = 0.2  # while a long list is being read


class SavedScreen(Page):
    def __init__(self) -> None:
        self._folder = _YOURS
        self._deleted: list[Path] = []
        self._scenes = LazyReader(_read_scene)
        self._reader: SaveReader | None = None  # until it has read the whole folder
        self._wanted: Path | None = None  # the save to pick once it has been read
        self._list: ListBox[Summary] = ListBox(
            "Battles", lambda save: save.name, paint=self._draw_row, row=82, open=self._open
        )

    def enter(self) -> None:
        self._refresh(self._list.picked.path if self._list.picked else None)

    def update(self, seconds: float) -> float | None:
        if not self._reader or self._reader.stopped:
            return None
        if len(self._reader.saves) > len(self._list.items):
            self._fill(self._reader)
        return _REFILL_SECONDS

    def covered(self) -> None:
        self._stop_reading()

    def close(self) -> None:
        self._stop_reading()

    def draw(self, ui: Ui) -> None:
        body, tools = self.frame(ui, "Saved battles", 640)
        undo, folders, other = across(tools, 150, None, 150, gap=12)
        segments(ui, folders, "Shelf", {name: name for name in _FOLDERS}, self._folder, self._show)
        button(ui, other, "Open a file…", self._browse, tip="Or drop a save on the window")
        if self._folder == _DELETED and self._list.items and not self._reader:
            button(ui, undo, "Empty the bin", self._ask_to_empty, variant="danger")
        elif self._deleted:
            button(ui, undo, "Undo delete", lambda: self._restore(self._deleted[-1]), on=True)
        if self._reader and len(self._list.items) < self._reader.total:
            column = Column(body, 10)
            self._draw_progress(ui, column.take_last(48), self._reader)
            body = column.rest
        if (save := self._list.picked) is None:
            ui.panel(body)
            words = "" if self._reader else _FOLDERS[self._folder][1]
            ui.text(centered(body, body.width, 30), words, 16, MUTED, align="center")
            return
        rows, details = across(body, None, None, gap=14)
        ui.panel(rows)
        self._scenes.get(self.app, save)  # its picture is read before those of the rows
        self._list.draw(ui, inset(rows, 8), autofocus=True)
        column = Column(details, 10)
        buttons = column.take_last(64)
        self._draw_details(ui, box(ui, column.rest), save)
        self._draw_buttons(ui, buttons, save)

    def _draw_progress(self, ui: Ui, row: FRect, reader: SaveReader) -> None:
        ui.panel(row)
        words, bar, switch = across(inset(row, 16, 8), 260, None, 120, gap=16)
        read = len(self._list.items)
        ui.text(words, f"Read the latest {read:,} of {reader.total:,} saves", 14, MUTED)
        draw_progress(ui, centered(bar, bar.width, 8), read / reader.total)
        if reader.stopped:
            button(ui, switch, "Read on", self.enter)
        else:
            button(ui, switch, "Stop", reader.stop)

    def _draw_row(self, ui: Ui, row: FRect, save: Summary) -> None:
        picture, words, aside = across(inset(row, 7), row.height - 14, None, 140, gap=12)
        self._draw_picture(ui, picture, save)
        lines, notes = Column(inset(words, 0, 9), 0), Column(inset(aside, 5, 9), 0)
        ui.text(lines.take(26), save.name, 16)
        ui.text(notes.take(26), stage_text(save), 13, _stage_color(save), align="right")
        ui.text(lines.rest, "" if save.problem else " against ".join(save.armies), 13, MUTED)
        ui.text(notes.rest, f"{save.date.day} {save.date:%b %Y, %H:%M}", 12, MUTED, align="right")

    def _draw_details(self, ui: Ui, column: Column, save: Summary) -> None:
        title, game = across(column.take(32), None, 220)
        ui.text(title, save.name, 22, IVORY, "title")
        if save.problem:
            ui.paragraph(column.rest, save.problem, color=BAD)
            return
        ui.text(game, ruleset_named(save.rules).title, 13, MUTED, align="right")
        if save.outcome:
            ui.text(column.take_last(20), save.outcome.text, 13, MUTED, align="center")
        scene = self._scenes.get(self.app, save)
        for side, cell in enumerate(across(column.take_last(24), None, None, gap=24)):
            words = f"{save.armies[side]} · {player_title(save.players[side])}"
            color = bright(scene.colors[side]) if scene else MUTED
            ui.text(cell, words, 14, color, align="left" if side else "right")
        self._draw_picture(ui, column.rest, save)

    def _draw_buttons(self, ui: Ui, row: FRect, save: Summary) -> None:
        if self._folder == _DELETED:
            button(ui, row, "Restore", partial(self._restore, save.path), variant="primary")
            return
        small, main = across(row, None, 160, gap=10)
        readable, yours = not save.problem, self._folder == _YOURS
        offers = [
            ("Replay", self._replay, readable),
            ("Review", self._review, readable),
            ("Rename", self._ask_name, readable and yours),
            ("Export…", self._export, readable),
            ("Delete", self._delete, yours),
        ]
        for cell, (label, action, enabled) in zip(across(small, *[None] * 5), offers, strict=True):
            look: Variant = "danger" if label == "Delete" else "plain"
            button(ui, cell, label, partial(action, save) if enabled else None, variant=look)
        label = "Open" if save.outcome or not yours else "Continue"
        button(ui, main, label, partial(self._open, save) if readable else None, variant="primary")

    def _draw_picture(self, ui: Ui, rect: FRect, save: Summary) -> None:
        if scene := self._scenes.get(self.app, save):
            scenes.draw_scene(ui, rect, scene)
        else:
            ui.panel(centered(rect, min(rect.size), min(rect.size)), BACKGROUND, None, 4)

    def _show(self, folder: str, picked: Path | None = None) -> None:
        self._folder = folder
        self._list.fill([])
        self._refresh(picked)

    def _refresh(self, picked: Path | None = None) -> None:
        """Read the folder again. The old rows stay until the new ones outnumber them."""

        def finish() -> None:
            if reader is self._reader and not reader.stopped:
                self._fill(reader)
                self._reader = None

        self._stop_reading()
        reader = self._reader = SaveReader(_FOLDERS[self._folder][0]())
        self._wanted = picked
        reader.start(self.app, finish)

    def _stop_reading(self) -> None:
        if self._reader:
            self._reader.stop()

    def _fill(self, reader: SaveReader) -> None:
        saves = reader.saves.copy()
        if self._folder == _EXAMPLES:
            saves.sort(key=lambda save: save.name)
        place = next((n for n, save in enumerate(saves) if save.path == self._wanted), None)
        if place is None and self._list.items and len(saves) >= len(self._list.items):
            self._list.items = saves  # so that a player who is scrolling is not sent back
        else:
            self._list.fill(saves, (self._list.index or 0) if place is None else place)
            self._wanted = self._wanted if place is None else None

    def _open(self, save: Summary) -> None:
        if self._folder == _DELETED:
            self._restore(save.path)
        else:
            navigation.open_save(self.app, save.path)

    def _replay(self, save: Summary) -> None:
        navigation.with_save(self.app, save.path, partial(navigation.replay, self.app))

    def _review(self, save: Summary) -> None:
        app = self.app
        navigation.with_save(app, save.path, lambda read: navigation.review(app, read.record))

    def _browse(self) -> None:
        then = partial(navigation.open_save, self.app)
        self.app.push(FileDialog("Open a saved battle", [library.SUFFIX], then))

    def _export(self, save: Summary) -> None:
        def ask(read: Save) -> None:
            write = partial(write_save, read.record)
            ask_to_export(self.app, "A copy to send", save.name, library.SUFFIX, write)

        navigation.with_save(self.app, save.path, ask)

    def _ask_name(self, save: Summary) -> None:
        def rename(name: str) -> None:
            library.rename(save.path, name)
            self._refresh(save.path)

        self.app.push(TextDialog("Rename the battle", save.name, "Rename", rename))

    def _delete(self, save: Summary) -> None:
        self._deleted.append(library.delete(save.path))
        self._list.fill([each for each in self._list.items if each != save], self._list.index)
        self._refresh()

    def _restore(self, path: Path) -> None:
        self._deleted = [each for each in self._deleted if each != path]
        self._show(_YOURS, library.undelete(path))

    def _ask_to_empty(self) -> None:
        def empty() -> None:
            library.empty_bin()
            self._deleted = []
            self._show(_DELETED)

        text = f"{counted(len(self._list.items), 'battle')} will be gone for good."
        self.app.push(
            ConfirmDialog("Empty the bin?", text, "Delete for good", empty, variant="danger")
        )


def _read_scene(save: Summary) -> Scene:
    record = read_save(save.path).record
    items = items_after(record.lines(), record.scenario.first_items)
    scene = scenes.scene_of(record.scenario, tuple(record.figures().values()), items)
    return scene._replace(map=map_after(record.lines(), scene.map))


def stage_text(save: Summary) -> str:
    """How far a saved battle has got, such as "Turn 3" or "Finished in turn 5"."""
    if save.problem:
        return "Cannot be opened"
    if save.outcome:
        ending = "Drawn" if save.outcome.winner is None else "Finished"
        return f"{ending} in turn {save.outcome.turns}"
    return f"Turn {save.turn}" if save.turn else "Deployment"


def _stage_color(save: Summary) -> Color:
    return BAD if save.problem else MUTED if save.outcome else GOLD
