"""The referee's tool, which changes the table outside the rules."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import product
from typing import Any

from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry.points import bearing
from skirmish.session.session import Session
from skirmish.tabletop import commands
from skirmish.tabletop.adding import Add
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.placing import set_down
from skirmish.ui.art.palette import BAD, GOLD
from skirmish.ui.board.look import GHOST, HELD
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.callout import Callout
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import Cursor, MenuItem, Tool
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import Menu, Option, Picker, TextDialog


class RefereeTool(Tool):
    title = "Referee"

    def __init__(self, app: App, session: Session) -> None:
        self._app, self._session, self._apply = app, session, session.apply
        self._selected_id = ""
        self._moving = self._turning = False
        self._new_figure: tuple[int, Profile] | None = None
        self._dice = "2d6"

    @property
    def _figure(self) -> Figure[Any] | None:
        return self._session.battle.figures.get(self._selected_id)

    @property
    def holding(self) -> bool:
        return self._moving

    def start_drag(self, origin: Cursor) -> None:
        if origin.figure and not self._new_figure:
            self._selected_id, self._moving, self._turning = origin.figure.id, True, False

    def drop(self, cursor: Cursor) -> None:
        figure, moving, turning = self._figure, self._moving, self._turning
        self._moving = self._turning = False
        if self._new_figure:
            self._apply(Add(*self._new_figure, cursor.at))
            self._new_figure = None
        elif figure and moving:
            self._apply(commands.Place(figure.id, cursor.at))
        elif figure and turning:
            self.right_click(cursor)

    def click(self, cursor: Cursor) -> None:
        if self._new_figure or self._moving or self._turning:
            self.drop(cursor)
        else:
            self._selected_id = cursor.figure.id if cursor.figure else ""

    def right_click(self, cursor: Cursor) -> None:
        if figure := self._figure:
            self._apply(commands.Turn(figure.id, bearing(figure.at, cursor.at)))

    def key(self, event: Event) -> bool:
        if not keyboard.is_delete(event) or not self._figure:
            return False
        self._apply(commands.Remove((self._selected_id,)))
        return True

    def cancel(self) -> bool:
        busy = bool(self._figure or self._new_figure)
        self._selected_id, self._new_figure, self._moving, self._turning = "", None, False, False
        return busy

    def gestures(self) -> Gestures:
        if self._new_figure or self._moving or self._turning:
            return [
                ("Click a spot", "face it" if self._turning else "set it down"),
                ("Esc", "stop"),
            ]
        return [
            ("Drag any base", "move it"),
            ("Click a base", "change it"),
            ("Then right-click", "turn it"),
        ]

    def menu_items(self) -> Sequence[MenuItem]:
        if not (figure := self._figure):
            return [
                MenuItem("Add a figure", self._ask_new_figure),
                MenuItem("Roll dice", self._ask_dice),
            ]
        wounds = [
            MenuItem(label, partial(self._apply, commands.SetWounds(figure.id, left)))
            if 1 <= left <= figure.max_wounds
            else MenuItem(label)
            for label, left in (("Wound", figure.wounds - 1), ("Heal", figure.wounds + 1))
        ]
        return [
            MenuItem("Move", partial(self._wait_for_spot, turning=False), on=self._moving),
            MenuItem("Turn", partial(self._wait_for_spot, turning=True), on=self._turning),
            *wounds,
            MenuItem("Marks", partial(self._ask_mark, figure)),
            MenuItem("Remove", partial(self._ask_fate, figure)),
        ]

    def _wait_for_spot(self, *, turning: bool) -> None:
        self._moving, self._turning = not turning, turning

    def _ask_mark(self, figure: Figure[Any]) -> None:
        items = [
            (
                f"{'Clear' if mark in figure.marks else 'Set'}: {title}",
                partial(
                    self._apply, commands.SetMark((figure.id,), mark, mark not in figure.marks)
                ),
            )
            for mark, title in self._session.game.marks.items()
        ]
        self._app.push(Menu(figure.label, items))

    def _ask_fate(self, figure: Figure[Any]) -> None:
        items = [
            (label, partial(self._apply, commands.Remove((figure.id,), loss)))
            for label, loss in (("As a loss", True), ("As if never fielded", False))
        ]
        self._app.push(Menu(f"Remove {figure.label}", items))

    def _ask_new_figure(self) -> None:
        """Offer every figure of every army to every side, each side's own first."""
        armies = [side.army for side in self._session.scenario.sides]
        pairs = [*enumerate(armies), *product(range(len(armies)), armies)]
        choices = dict.fromkeys(
            (side, each.profile) for side, army in pairs for each in army.entries
        )
        options = [
            Option(profile.name, (side, profile), f"for {self._session.battle.side_name(side)}")
            for side, profile in choices
        ]
        self._app.push(Picker("Add a figure", options, self._set_new_figure))

    def _set_new_figure(self, side_and_profile: tuple[int, Profile]) -> None:
        self._new_figure = side_and_profile

    def _ask_dice(self) -> None:
        self._app.push(TextDialog("Roll loose dice", self._dice, "Roll", self._roll))

    def _roll(self, text: str) -> None:
        count, _, faces = text.lower().replace(" ", "").partition("d")
        count, faces = count or "1", faces or "6"
        if not (count + faces).isdecimal():
            raise Refusal("Say how many dice and of how many faces, such as 2d6")
        self._apply(commands.RollDice(int(count), int(faces)))
        self._dice = text

    def selected(self) -> Sequence[str]:
        return [self._selected_id] if self._figure else []

    def lifted(self) -> Collection[str]:
        return self.selected() if self._moving and self.cursor else ()

    def selectable(self) -> Sequence[str]:
        return list(self._session.battle.figures)

    def _preview(self) -> Figure[Any] | str:
        """The figure as it would stand at the pointer, or the reason why it could not."""
        battle, figure = self._session.battle, self._figure
        try:
            if self.cursor and self._new_figure:
                return Add(*self._new_figure, self.cursor.at).preview(battle)[0]
            if self.cursor and figure and self._moving:
                return set_down(battle, figure, self.cursor.at)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def callout(self) -> Callout | None:
        problem = self._preview()
        if self.cursor and problem and isinstance(problem, str):
            return Callout(self.cursor.at, problem=problem)
        return None

    def draw_over(self, pen: Pen) -> None:
        preview, figure = self._preview(), self._figure
        if isinstance(preview, Figure):
            pen.figures_alike([preview], HELD)
            pen.halo(preview)
        elif figure and preview and self.cursor:
            pen.figures_alike([figure.changed(at=self.cursor.at)], GHOST)
            pen.halo(figure.changed(at=self.cursor.at), BAD)
        elif figure:
            pen.halo(figure)
            if self._turning and self.cursor:
                pen.arrow(figure.at, self.cursor.at, GOLD)
