"""The buttons and keys that change the picked figures, or those that are pointed at."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import pygame
from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry.points import Point
from skirmish.tabletop import commands
from skirmish.tabletop.adding import Add, Arrival, BringBack, Copy
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.free_profile import unit_name
from skirmish.tabletop.units import Figures, title_of, units_of
from skirmish.text import counted
from skirmish.ui.battle.pieces.tool import PieceTool
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import Menu, Option, Picker


class PieceAction(NamedTuple):
    label: str
    run: Callable[[Figures], object]
    tip: str
    key: int | None = None
    on: bool = False


class PieceActions:
    """What the referee can do. The free table adds to it."""

    def __init__(self, app: App, tool: PieceTool) -> None:
        self.app, self.tool, self.commander = app, tool, tool.commander

    def on_figures(self, figures: Figures) -> dict[str, PieceAction]:
        """What can be done to some figures, by the names of the icons."""
        return {
            "move": PieceAction(
                "Move", self.tool.pick_up, "Pick up, and click to put down (G)", pygame.K_g
            ),
            "wound": PieceAction("Wound", self._wound, "The last wound removes it (X)"),
            "heal": PieceAction("Heal", self._heal, "Give back a wound (Shift + X)"),
            "marks": PieceAction(
                "Markers", self._ask_mark, "Set or clear a marker (I)", pygame.K_i
            ),
            "copy": PieceAction("Copy", self._copy, "Put down a fresh copy (Ctrl + D)"),
            "remove": PieceAction("Remove", self._ask_fate, "Delete removes it as a loss"),
        }

    def allowed(self, figures: Figures) -> dict[str, PieceAction]:
        """What can be done to some figures here. Nothing can if they are played elsewhere."""
        return self.on_figures(figures) if self.commander.may_change(figures) else {}

    def on_table(self) -> dict[str, MenuItem]:
        """What can be done while no figure is picked, by the names of the icons."""
        bring = self._ask_who_returns if self.commander.table.departures else None
        return {
            "add": MenuItem("Add", self.ask_new_figure, "Put down a new piece (P)"),
            "reserve": MenuItem("Bring on", bring, "From the reserve, or from the losses"),
        }

    def key(self, event: Event) -> bool:
        """Handle a key, and return whether it was used. Wounds go to the one figure pointed at."""
        tool, figures = self.tool, self.tool.targets()
        if tool.holding:
            return False
        if event.key == pygame.K_p:
            self.ask_new_figure()
            return True
        if not figures:
            return False
        one = [tool.pointed] if tool.pointed else figures
        keys: dict[int | None, Callback] = {
            each.key: partial(each.run, figures) for each in self.allowed(figures).values()
        }
        keys[pygame.K_x] = partial(
            self._heal if event.mod & pygame.KMOD_SHIFT else self._wound, one
        )
        if keyboard.is_command(event.mod):
            keys = {pygame.K_d: partial(self._copy, figures)}
        elif keyboard.is_delete(event):
            keys[event.key] = partial(self.commander.apply, commands.Remove(ids_of(one)))
        elif (digit := keyboard.digit(event)) is not None and self.can_form_ranks(figures):
            keys[event.key] = partial(tool.form_ranks, figures, digit or 10)
        if action := keys.get(event.key):
            if event.key != pygame.K_x and not keyboard.is_delete(event):  # enemies deal those
                self.commander.act_for(figures[0].side)
            action()
        return action is not None

    def can_form_ranks(self, figures: Figures) -> bool:
        is_own = self.commander.may_change(figures)
        return len(figures) > 1 and is_own and not self.commander.table.map.grid

    def marks(self, figures: Figures) -> Mapping[str, str]:
        """The title of each mark that can be offered for some figures."""
        return self.commander.table.game.marks

    def other_marks(self, figures: Figures) -> Iterable[tuple[str, Callback]]:
        """The buttons under the list of marks."""
        return ()

    def toggle_mark(self, mark: str, figures: Figures) -> None:
        self.commander.apply(commands.SetMark(ids_of(figures), mark, not all_have(figures, mark)))

    def ask_new_figure(self, others: Iterable[tuple[str, Callback]] = ()) -> None:
        """Offer every kind of figure to every side, each side's own first."""
        table = self.commander.table
        known = [
            (side, each.profile)
            for side, own in enumerate(table.scenario.sides)
            for each in own.army.entries
        ]
        known += [(f.side, f.profile) for f in table.figures.values() if not f.is_face_down]
        known.sort(key=lambda each: each[0] != self.commander.side)
        # On a free table, a piece from another side's army is offered to the acting side only.
        sides = range(len(table.sides)) if self.commander.side is None else [self.commander.side]
        choices = dict.fromkeys([*known, *product(sides, (profile for _, profile in known))])
        options: list[Option[Callable[[Point], Arrival]]] = [
            Option(profile.name, partial(Add, side, profile), self._joining(side, profile))
            for side, profile in choices
            if self.commander.may_act_for(side)
        ]
        noun = "piece" if table.is_free else "figure"
        self.app.push(Picker(f"Add a {noun}", options, self.tool.bring, others=list(others)))

    def _joining(self, side: int, profile: Profile) -> str:
        unit = f"{name}, " if (name := unit_name(profile)) else ""
        return f"for {unit}{self.commander.table.side_name(side)}"

    def _wound(self, figures: Figures) -> None:
        """Wound the figure that is nearest to falling, and of those the last."""
        figure = min(reversed(figures), key=lambda each: each.wounds)
        if figure.wounds > 1:
            self.commander.apply(commands.SetWounds(figure.id, figure.wounds - 1))
        else:
            self.commander.apply(commands.Remove((figure.id,)))

    def _heal(self, figures: Figures) -> None:
        figure = max(figures, key=lambda each: each.max_wounds - each.wounds)
        if figure.wounds >= figure.max_wounds:
            raise Refusal("There is no wound to heal. Undo or Bring on returns a loss.")
        self.commander.apply(commands.SetWounds(figure.id, figure.wounds + 1))

    def _copy(self, figures: Figures) -> None:
        self.tool.bring(partial(Copy, ids_of(figures)))

    def _ask_mark(self, figures: Figures) -> None:
        marks = self.marks(figures)
        options = [
            Option(f"{'Clear' if all_have(figures, mark) else 'Set'}: {marks[mark]}", mark)
            for mark in marks
        ]
        title, toggle = (
            title_of(self.commander.table, figures),
            partial(self.toggle_mark, figures=figures),
        )
        self.app.push(Picker(title, options, toggle, others=list(self.other_marks(figures))))

    def _ask_fate(self, figures: Figures) -> None:
        items = [
            (label, partial(self.commander.apply, commands.Remove(ids_of(figures), loss)))
            for label, loss in (("As a loss", True), ("As if never fielded", False))
        ]
        self.app.push(Menu(f"Remove {title_of(self.commander.table, figures)}", items))

    def _ask_who_returns(self) -> None:
        """Offer each unit in reserve, and then each lost figure, the latest first."""
        table = self.commander.table
        waiting = units_of(each for side in range(len(table.sides)) for each in table.reserve(side))
        lost = [[each.figure] for each in reversed(table.departures) if each.fate != "reserve"]
        options: list[Option[Callable[[Point], Arrival]]] = [
            Option(
                title_of(table, group),
                partial(BringBack, ids_of(group)),
                f"{table.side_name(group[0].side)} · {counted(len(group), 'piece')} {state}",
            )
            for groups, state in ((waiting, "in reserve"), (lost, "lost"))
            for group in groups
            if self.commander.may_act_for(group[0].side)
        ]
        self.app.push(Picker("Bring on", options, self.tool.bring))


def ids_of(figures: Iterable[Figure[Any]]) -> tuple[str, ...]:
    return tuple(each.id for each in figures)


def all_have(figures: Figures, mark: str) -> bool:
    return all(mark in each.marks for each in figures)
