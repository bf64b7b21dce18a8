"""What the army builders share: the list of figures, photos, printing and exporting."""

from abc import abstractmethod
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Event, FRect

from skirmish.analysis.budgets import USUAL_BUDGET
from skirmish.engine.scenario import Prices
from skirmish.games import ruleset_named
from skirmish.storage.images import pictures
from skirmish.tabletop.armies import Army, Entry
from skirmish.text import counted
from skirmish.ui.art.palette import GOLD, IVORY, MUTED
from skirmish.ui.common.army_summaries import army_summary
from skirmish.ui.common.figure_rows import points_of
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.editors.army import edits
from skirmish.ui.editors.army.cropper import crop_photo
from skirmish.ui.editors.army.exporting import PrintDialog, export
from skirmish.ui.editors.army.figure_picker import PLAIN_NAME
from skirmish.ui.editors.draft import Draft
from skirmish.ui.editors.editor import Editor
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.scrolling import ListBox
from skirmish.ui.toolkit.ui import Ui

_MOVE_KEYS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class ArmyEditor(Editor[Army]):
    """The army is at the left. A subclass draws the selected figure beside it."""

    advice: str  # how to begin an empty army

    def __init__(self, draft: Draft[Army]) -> None:
        super().__init__(draft)
        self._ruleset = ruleset_named(draft.value.rules)
        self._list: ListBox[Entry] = ListBox(
            "Figures", lambda entry: entry.profile.name, paint=self._draw_entry, row=48
        )
        self._entry_rects: list[tuple[pygame.Rect, Entry]] = []

    @property
    def army(self) -> Army:
        return self.draft.value

    @property
    def prices(self) -> Prices | None:
        return None

    @property
    def budget(self) -> int:
        return USUAL_BUDGET

    @abstractmethod
    def draw_figure(self, ui: Ui, rect: FRect) -> None:
        """Draw the selected figure, and the button that plays the army."""

    @abstractmethod
    def add_figure(self) -> None:
        """Ask for a figure, and add it."""

    def draw_add_buttons(self, ui: Ui, row: FRect) -> None:
        button(ui, row, "Add a figure", self.add_figure, on=True, autofocus=True)

    def draw(self, ui: Ui) -> None:
        self._select_changed()
        body, tools = self.draw_header(ui, 180)
        ready = bool(self.army.entries)
        print_, send = across(tools, None, None)
        button(ui, print_, "Print…", self._print if ready else None)
        button(ui, send, "Export…", self._export if ready else None)
        left, rest = across(body, 300, None, gap=12)
        self.draw_army(ui, Column(left, 12))
        (self.draw_figure if ready else self._draw_empty)(ui, rest)

    def draw_army(self, ui: Ui, column: Column) -> None:
        army = self.army
        ui.panel(column.rest)
        panel = Column(inset(column.rest, 8), 6)
        title = inset(panel.take(28, 4), 8, 0)
        ui.text(title, "Army", 15, GOLD, "bold")
        ui.text(title, army_summary(self._ruleset, army, self.prices), 13, MUTED, align="right")
        copy, remove = across(panel.take_last(34), None, None, gap=6)
        add = panel.take_last(34)
        self._list.draw(ui, panel.rest, autofocus=bool(army.entries))
        self.draw_add_buttons(ui, add)
        button(ui, copy, "Duplicate", self._duplicate if army.entries else None)
        button(ui, remove, "Remove", self._remove if army.entries else None, variant="danger")

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and self.army.entries:
            if keyboard.is_delete(event):
                self._remove()
                return True
            if event.key in _MOVE_KEYS and event.mod & pygame.KMOD_ALT:
                self._move(_MOVE_KEYS[event.key])
                return True
        return super().handle(event)

    def dropped(self, path: Path) -> bool:
        """Give a dropped picture to the figure that it lands on.

        A picture that lands elsewhere goes to the selected figure, or to a new one in an empty
        army.
        """
        if path.suffix.lower() not in pictures.SUFFIXES:
            return False
        if not self.army.entries:
            self.change(*edits.with_figure(self.army, self._ruleset.profile_type(name=PLAIN_NAME)))
        for rect, entry in self._entry_rects:
            if rect.collidepoint(self.app.pointer):
                self._list.index = self.army.entries.index(entry)
        crop_photo(self.app, self.draft, self.selected_index(), path)
        return True

    def selected_index(self) -> int:
        return min(self._list.index or 0, len(self.army.entries) - 1)

    @property
    def entry(self) -> Entry:
        """The selected entry."""
        return self.army.entries[self.selected_index()]

    def change(self, army: Army, index: int) -> None:
        """Change the army, and select one of its entries."""
        self.draft.change(army)
        self._list.fill(self.army.entries, index)

    def count_step(self, direction: int) -> Callback | None:
        """What adds a figure to the selected entry or takes one away, if that can be done."""

        def step() -> None:
            self.draft.change(edits.with_entry(self.army, self.selected_index(), entry))

        entry = replace(self.entry, count=self.entry.count + direction)
        return step if entry.count else None

    def paint(self) -> None:
        from skirmish.ui.editors.army.desk.screen import PaintingDesk  # slow to load

        self.app.push(PaintingDesk(self.draft, self.selected_index()))

    def once_saved(self, action: Callback) -> None:
        if self.draft.unsaved:
            self.save(action)
        else:
            action()

    def _select_changed(self) -> None:
        """Select the entry that the last change, undo or redo has altered."""
        before, now, index = self._list.items, self.army.entries, self._list.index or 0
        if before is not now:
            self._list.fill(now, edits.first_changed(before, now, index))
        self._entry_rects = []

    def _draw_entry(self, ui: Ui, row: FRect, entry: Entry) -> None:
        self._entry_rects.append((ui.px(row).clip(ui.surface.get_clip()), entry))
        picture, words, points = across(inset(row, 8, 4), 38, None, 34, gap=10)
        draw_portrait(ui, picture, entry.profile, self.army.colors)
        if not (total := points_of(self._ruleset, entry, self.prices)):
            ui.text(words, entry.profile.name)
            ui.text(points.inflate(16, 0).move(-8, 0), f"× {entry.count}", align="right")
            return
        cost, lines = self._ruleset.cost(entry.profile, self.prices), Column(words, 0)
        ui.text(lines.take(21), entry.profile.name)
        ui.text(lines.rest, f"{entry.count} × {counted(cost, 'point')}", 12, MUTED)
        ui.text(points, str(total), 15, IVORY, "bold", "right")

    def _draw_empty(self, ui: Ui, rect: FRect) -> None:
        ui.panel(rect)
        column = Column(centered(rect, 460, 220), 14)
        ui.text(column.take(40), "Raise an army", 28, IVORY, "title", "center")
        ui.paragraph(column.take(70), self.advice, 15, MUTED, "center")
        start = centered(column.take(56), 300, 56)
        button(ui, start, "Add the first figure", self.add_figure, variant="primary")

    def _duplicate(self) -> None:
        self.change(edits.with_new_entry(self.army, self.entry.profile), len(self.army.entries))

    def _remove(self) -> None:
        self.change(edits.with_entry(self.army, self.selected_index(), None), self.selected_index())

    def _move(self, direction: int) -> None:
        if 0 <= (to := self.selected_index() + direction) < len(self.army.entries):
            self.change(edits.moved(self.army, self.selected_index(), to), to)

    def _print(self) -> None:
        self.app.push(PrintDialog(self.army, self.prices, self.budget))

    def _export(self) -> None:
        export(self.app, self.army, self.prices)
