"""The panel at the foot of the table with the last dice, card or answer."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect, Vector2

from skirmish.tabletop.aids.chance import RESULT, TextResult
from skirmish.tabletop.aids.rolling import RollAgain, RolledDice, Scatter, scatter_words
from skirmish.tabletop.aids.throws import DiceRoll, ShownDie
from skirmish.tabletop.items import Item
from skirmish.ui.art import dice, shapes
from skirmish.ui.art.cards import playing_card
from skirmish.ui.art.palette import BAD, GOLD, GOOD, INK, IVORY, MUTED, PANEL, TEXT, Color, mix
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.panels.floating import draw_floating, draw_icon_button
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_TUMBLE_SECONDS = 0.35
_MAX_TUMBLING = 24  # dice; more are drawn flat, and land at once
_CELLS = (60, 52, 44, 36, 28, 22)  # the room for a die, from which the largest that fits is taken
_HEADING, _PADDING, _MARGIN, _CROSS = 28, 8, 12, 28
_MAX_TEXT_HEIGHT = 240
_MISS = mix(PANEL, MUTED, 0.9)


class ResultPanel:
    def __init__(self, screen: AidScreen, count_out: Callable[[int], object]) -> None:
        """`count_out` makes ready a new roll of so many dice."""
        self._screen, self._count_out = screen, count_out
        self._result: RolledDice | TextResult | None = None
        self._lines: int | None = None  # how much of the journal was shown at the last refresh
        self._open = False
        self._before = ""  # the total of the roll before, for an opposed roll
        self._chosen: set[int] = set()  # the places of the throws to roll again
        self._progress = 1.0

    def refresh(self) -> None:
        """Show a new result. Without a commander, it is shown only until the next event."""
        screen, before = self._screen, self._lines
        self._lines = lines = screen.table.playback.finished
        result = screen.battle.items.get(RESULT)
        latest = bool(lines) and RESULT in (screen.journal[lines - 1].items or ())
        if result is not self._result:
            self._before = _total_before(self._result, result) if self._open else ""
            self._result = result if isinstance(result, RolledDice | TextResult) else None
            self._open, self._chosen, self._progress = latest, set(), 1
            if isinstance(result, RolledDice) and latest and before is not None and lines > before:
                self._progress = float(not screen.app.settings.pace)
                screen.table.playback.play_sound("dice", screen.app.settings)
        elif not (latest or screen.commander):
            self._open = False

    def update(self, seconds: float) -> float | None:
        if self._progress >= 1:
            return None
        self._progress += seconds / _TUMBLE_SECONDS
        return 0

    def close(self) -> None:
        self._open = False

    def draw_over(self, pen: Pen) -> None:
        """Ring the figures that the result names."""
        named = self._result.figures if self._open and isinstance(self._result, TextResult) else ()
        figures = list(filter(None, map(self._screen.battle.figures.get, named)))
        for figure in figures:
            pen.halo(figure, GOOD)
        if figures:
            pen.caption(figures[0], "Next", [each.at for each in figures], GOOD)

    def draw(self, ui: Ui, room: FRect) -> None:
        if self._open and isinstance(self._result, RolledDice):
            self._draw_roll(ui, room, self._result)
        elif self._open and isinstance(self._result, TextResult):
            self._draw_announcement(ui, room, self._result)

    def _draw_frame(self, ui: Ui, room: FRect, width: float, height: float) -> tuple[FRect, FRect]:
        """Draw the panel round content of that size. Returns the heading's room, and that.

        The panel keeps to the right, where it hides least of the table.
        """
        box = FRect(0, 0, min(room.width, width + 2 * _MARGIN), height + _HEADING + 2 * _PADDING)
        box.bottomright = room.bottomright
        draw_floating(ui, box, "Result")
        column = Column(inset(box, _MARGIN, _PADDING), 0)
        heading, cross = across(column.take(_HEADING), None, _CROSS - 6, gap=6)
        close = MenuItem("Close the result", self.close)
        draw_icon_button(ui, cross.inflate(4, -2), "close", close)
        return heading, column.rest

    def _draw_announcement(self, ui: Ui, room: FRect, result: TextResult) -> None:
        size, card = 22 if len(result.text) < 30 else 15, 56 * result.is_card
        width = max(ui.width_of(result.title, 13) + _CROSS, ui.width_of(result.text, size) + card)
        width = min(width + 8, room.width - 2 * _MARGIN)
        text_height = min(_MAX_TEXT_HEIGHT, ui.height_of(result.text, width - card, size))
        heading, body = self._draw_frame(ui, room, width, max(text_height, 60 * result.is_card))
        ui.text(heading, result.title, 13, MUTED)
        if result.is_card:
            left, body = across(body, 44, None, gap=card - 44)
            picture = playing_card(result.text, round(60 * ui.scale))
            shapes.centered(ui.surface, picture, ui.px(left).center)
        ui.paragraph(centered(body, body.width, text_height), result.text, size, GOLD)

    def _draw_roll(self, ui: Ui, room: FRect, result: RolledDice) -> None:
        roll, commander = result.roll, None if result.scatter else self._screen.commander
        shown, most = roll.sorted_dice, room.width - 2 * _MARGIN
        count = len(shown) + bool(result.scatter)
        cell = next((each for each in _CELLS if _fits(count, each, most)), _CELLS[-1])
        per_row = math.ceil(count / (rows := math.ceil(count / (most // cell))))
        words, color = self._verdict(result, roll)
        parts = result.name, result.expression, self._before
        label = " · ".join(dict.fromkeys(filter(None, parts)))
        buttons = self._follow_ups(commander, roll) if commander and self._progress >= 1 else []
        # The width must not change as dice are chosen, or they would move under the pointer.
        width = ui.width_of(words, 20, "bold") + ui.width_of(label, 12.5) + 16 + _CROSS
        width += bool(commander) * (190 if roll.expression.counts_successes else 110)
        heading, body = self._draw_frame(ui, room, max(width, per_row * cell), rows * cell + 4)
        places = [
            FRect(body.left + n % per_row * cell, body.top + 4 + n // per_row * cell, cell, cell)
            for n in range(count)
        ]
        if result.scatter:
            self._draw_scatter_die(ui, places.pop(0), result.scatter)
        for number, (place, die) in enumerate(zip(places, shown, strict=True)):
            self._draw_die(ui, place, die, result, number, solid=count <= _MAX_TUMBLING)
        for item in reversed(buttons):
            heading, box = across(heading, None, ui.width_of(item.label) + 18, gap=4)
            button(ui, inset(box, 0, 1), item.label, item.action, tip=item.note, on=item.on)
        if self._progress >= 1:
            used = ui.text(heading, words, 20, color, "bold") + 10
            ui.text(heading.move_to(width=heading.width - used).move(used, 2), label, 12.5, MUTED)

    def _verdict(self, result: RolledDice, roll: DiceRoll) -> tuple[str, Color]:
        if result.scatter:
            return scatter_words(self._screen.battle, result.scatter, roll), GOLD
        if roll.expression.target or roll.expression.counts_successes:
            return roll.result_words, GOOD if roll.result > 0 else BAD
        return roll.result_words, GOLD

    def _follow_ups(self, commander: Commander, roll: DiceRoll) -> list[MenuItem]:
        """The buttons that roll some of the dice again, or pass them on to the next roll."""

        def again(throws: set[int]) -> Callable[[], None]:
            return partial(commander.apply, RollAgain((*sorted(throws),), commander.rolling_side))

        if self._chosen:
            return [MenuItem(f"Roll {len(self._chosen)} again", again(self._chosen), on=True)]
        misses = {die.throw for die in roll.dice if die.success is False}
        misses -= {die.throw for die in roll.dice if die.success}
        items = [MenuItem("Reroll misses", again(misses), "Or click the dice to roll again")]
        onward = partial(self._count_out, roll.result)
        tip = "Pick up the successes for the next roll"
        successes = roll.expression.counts_successes and roll.result > 0
        return items * bool(misses) + [MenuItem(f"Take {roll.result}", onward, tip)] * successes

    def _draw_die(
        self, ui: Ui, place: FRect, die: ShownDie, result: RolledDice, number: int, *, solid: bool
    ) -> None:
        choosable = self._screen.commander and not result.scatter
        choose = partial(self._chosen.symmetric_difference_update, {die.throw})
        tip = (
            f"It was {die.before}" if die.before else "Click to roll it again" if choosable else ""
        )
        control = Control(f"Die {number + 1}", ui.px(place), choose if choosable else None, tip=tip)
        state = ui.add(control)
        if die.throw in self._chosen or (state.pointed and choosable):
            ui.panel(place, mix(PANEL, GOLD, 0.2), GOLD if die.throw in self._chosen else None, 8)
        moving = solid and (not result.again or die.throw in result.again)
        progress = min(1, self._progress) if moving else 1
        counts = die.kept and die.success is not False
        color = IVORY if progress < 1 else _MISS if not counts else GOOD if die.success else IVORY
        center, size = ui.px(place).center, round(place.width * ui.scale * 0.76)
        if solid and die.faces <= 20:
            dice.draw(
                ui.surface, dice.Die(die.number, die.faces, color), center, size, progress, number
            )
        else:
            shapes.centered(ui.surface, dice.face(die.number, size, color), center)
        if die.before:
            ui.panel(FRect(place.right - 9, place.top + 2, 7, 7), TEXT, None, 3.5)

    def _draw_scatter_die(self, ui: Ui, place: FRect, scatter: Scatter) -> None:
        ui.panel(inset(place, 6), IVORY, None, 10)
        center, unit = Vector2(ui.px(place).center), ui.scale
        angle = self._screen.table.view.camera.view.angle(scatter.direction)
        reach = Vector2(place.width * 0.3 * unit, 0).rotate_rad(angle)
        if scatter.hit:
            shapes.ring(ui.surface, INK, center, reach.length() * 0.6, 2.5 * unit)
            shapes.disc(ui.surface, INK, center, 3.5 * unit)
            shapes.arrow(ui.surface, INK, center + reach * 0.55, center + reach * 1.15, 2 * unit)
        else:
            shapes.arrow(ui.surface, INK, center - reach, center + reach, 4 * unit)


def _total_before(last: Item | None, new: Item | None) -> str:
    """The last total in words, if the new roll could be its answer: a sum of the same dice."""
    if not (isinstance(last, RolledDice) and isinstance(new, RolledDice)):
        return ""
    expression, plain = last.roll.expression, not (last.scatter or new.scatter or new.again)
    alike = plain and expression.pools == new.roll.expression.pools
    return f"the last was {last.roll.total}" * (alike and not expression.counts_successes)


def _fits(count: int, cell: float, width: float) -> bool:
    """Whether so many dice fit in one row or, if they are small, in a few."""
    return math.ceil(count / (width // cell)) * cell <= (cell if cell > 44 else 110)
