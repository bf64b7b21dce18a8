"""Referee mode: changing the table outside the rules."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from pygame import Event

from skirmish.errors import Refusal
from skirmish.geometry.points import bearing
from skirmish.session.session import Session
from skirmish.tabletop import commands
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.placing import set_down
from skirmish.ui.art.palette import BAD, GOLD
from skirmish.ui.art.tokens import GHOST
from skirmish.ui.battle.panels.buttons import MenuItem
from skirmish.ui.battle.panels.callout import Callout
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.battle.tools.tool import Spot, Tool
from skirmish.ui.board.pen import Pen
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import Menu, Option, Picker, TextDialog


class RefereeTool(Tool):
    title = "The log records each change, and play goes on by the rules."

    def __init__(self, app: App, session: Session) -> None:
        self._app, self._session = app, session
        self._picked = ""
        self._carrying = self._turning = False
        self._recruit: tuple[int, Profile] | None = None
        self._dice = "2d6"

    @property
    def _figure(self) -> Figure[Any] | None:
        return self._session.battle.figures.get(self._picked)

    def start_drag(self, origin: Spot) -> None:
        if origin.figure and not self._recruit:
            self._picked, self._carrying, self._turning = origin.figure.id, True, False

    def drop(self, spot: Spot) -> None:
        figure, carrying, turning = self._figure, self._carrying, self._turning
        self._carrying = self._turning = False
        if self._recruit:
            self._session.referee(commands.Add(*self._recruit, spot.at))
            self._recruit = None
        elif figure and carrying:
            self._session.referee(commands.Place(figure.id, spot.at))
        elif figure and turning:
            self.right_click(spot)

    def click(self, spot: Spot) -> None:
        if self._recruit or self._carrying or self._turning:
            self.drop(spot)
        else:
            self._picked = spot.figure.id if spot.figure else ""

    def right_click(self, spot: Spot) -> None:
        if figure := self._figure:
            self._session.referee(commands.Turn(figure.id, bearing(figure.at, spot.at)))

    def key(self, event: Event) -> bool:
        if not keyboard.is_delete(event) or not self._figure:
            return False
        self._session.referee(commands.Remove(self._picked))
        return True

    def cancel(self) -> bool:
        busy = bool(self._figure or self._recruit)
        self._picked, self._recruit, self._carrying, self._turning = "", None, False, False
        return busy

    def hints(self) -> Hints:
        if self._recruit or self._carrying or self._turning:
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
            return [MenuItem("Add a figure", self._ask_who), MenuItem("Roll dice", self._ask_dice)]
        wounds = [
            MenuItem(label, partial(self._change, commands.SetWounds(figure.id, left)))
            if 1 <= left <= figure.max_wounds
            else MenuItem(label)
            for label, left in (("Wound", figure.wounds - 1), ("Heal", figure.wounds + 1))
        ]
        return [
            MenuItem("Move", partial(self._await_spot, turning=False), on=self._carrying),
            MenuItem("Turn", partial(self._await_spot, turning=True), on=self._turning),
            *wounds,
            MenuItem("Marks", partial(self._ask_mark, figure)),
            MenuItem("Remove", partial(self._ask_fate, figure)),
        ]

    def _change(self, change: commands.Command) -> None:
        self._session.referee(change)

    def _await_spot(self, *, turning: bool) -> None:
        self._carrying, self._turning = not turning, turning

    def _ask_mark(self, figure: Figure[Any]) -> None:
        entries = [
            (
                f"{'Clear' if mark in figure.marks else 'Set'}: {title}",
                partial(self._change, commands.SetMark(figure.id, mark, mark not in figure.marks)),
            )
            for mark, title in self._session.game.marks.items()
        ]
        self._app.push(Menu(figure.label, entries))

    def _ask_fate(self, figure: Figure[Any]) -> None:
        entries = [
            (label, partial(self._change, commands.Remove(figure.id, loss)))
            for label, loss in (("As a loss", True), ("As if never fielded", False))
        ]
        self._app.push(Menu(f"Remove {figure.label}", entries))

    def _ask_who(self) -> None:
        """Either side may get any figure of either army; its own come first."""
        armies = [side.army for side in self._session.scenario.sides]
        pairs = [*enumerate(armies), *enumerate(reversed(armies))]
        recruits = dict.fromkeys(
            (side, each.profile) for side, army in pairs for each in army.entries
        )
        options = [
            Option(profile.name, (side, profile), f"for {self._session.battle.side_name(side)}")
            for side, profile in recruits
        ]
        self._app.push(Picker("Add a figure", options, self._enlist))

    def _enlist(self, recruit: tuple[int, Profile]) -> None:
        self._recruit = recruit

    def _ask_dice(self) -> None:
        self._app.push(TextDialog("Roll loose dice", self._dice, "Roll", self._roll))

    def _roll(self, words: str) -> None:
        count, _, faces = words.lower().replace(" ", "").partition("d")
        count, faces = count or "1", faces or "6"
        if not (count + faces).isdecimal():
            raise Refusal("Say how many dice and of how many faces, such as 2d6")
        self._change(commands.RollDice(int(count), int(faces)))
        self._dice = words

    def in_hand(self) -> Sequence[str]:
        return [self._picked] if self._figure else []

    def lifted(self) -> Collection[str]:
        return self.in_hand() if self._carrying and self.spot else ()

    def waiting(self) -> Sequence[str]:
        return list(self._session.battle.figures)

    def _standing(self) -> Figure[Any] | str:
        """The figure as it would stand at the pointer, or why it could not."""
        battle, figure = self._session.battle, self._figure
        try:
            if self.spot and self._recruit:
                return commands.Add(*self._recruit, self.spot.at).preview(battle)
            if self.spot and figure and self._carrying:
                return set_down(battle, figure, self.spot.at)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def callout(self) -> Callout | None:
        problem = self._standing()
        if self.spot and problem and isinstance(problem, str):
            return Callout(self.spot.at, problem=problem)
        return None

    def draw_over(self, pen: Pen) -> None:
        standing, figure = self._standing(), self._figure
        if isinstance(standing, Figure):
            pen.token(standing)
            pen.halo(standing)
        elif figure and standing and self.spot:
            pen.token(figure.changed(at=self.spot.at), GHOST)
            pen.halo(figure.changed(at=self.spot.at), BAD)
        elif figure:
            pen.halo(figure)
            if self._turning and self.spot:
                pen.arrow(figure.at, self.spot.at, GOLD)
