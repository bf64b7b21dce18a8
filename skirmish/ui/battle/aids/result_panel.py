"""The panel with the last dice, card or answer. It lies beside the table if there is room."""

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
from skirmish.ui.art.palette import (
    BAD,
    GOLD,
    GOOD,
    INK,
    IVORY,
    MUTED,
    PANEL,
    RAISED,
    TEXT,
    Color,
    bright,
    mix,
)
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.panels.floating import draw_floating, draw_icon_button
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_TUMBLE_SECONDS = 0.35
_MAX_TUMBLING = 24  # dice; more are drawn flat, and land at once
_CELLS = (52, 44, 36, 30, 27, 22)  # the room for a die, from which the largest that fits is taken
_HEADING, _PADDING, _MARGIN, _CROSS = 28, 8, 12, 28
_BUTTONS, _MAX_DICE_HEIGHT, _MAX_TEXT_HEIGHT = 30, 60, 240
_MAX_WIDTH = 480
_CARD_HEIGHT, _CARD_ROOM, _MAX_EARLIER_CARDS = 60, 56, 5
_MISS = mix(PANEL, MUTED, 0.9)


class ResultPanel:
    def __init__(self, screen: AidScreen, count_out: Callable[[DiceRoll], object]) -> None:
        """`count_out` makes ready a new roll of the successes of a roll."""
        self._screen, self._count_out = screen, count_out
        self._result: RolledDice | TextResult | None = None
        self._lines: int | None = None  # how much of the journal was shown at the last refresh
        self._open = False
        self._before = ""  # the total of the roll before, for an opposed roll
        self._earlier_cards: list[str] = []  # those turned up just before, for initiative
        self._chosen: set[int] = set()  # the places of the throws to roll again
        self._progress = 1.0
        self._border = RAISED  # the color of the side that rolled, if one did

    def refresh(self) -> None:
        """Show a new result. Without a commander, it is shown only until the next event."""
        screen, before = self._screen, self._lines
        self._lines = lines = screen.table.playback.finished
        result = screen.battle.items.get(RESULT)
        latest = bool(lines) and RESULT in (screen.journal[lines - 1].items or ())
        if result is not self._result:
            self._before = _total_before(self._result, result) if self._open else ""
            is_next = self._open and latest and before is not None and lines > before
            earlier = [*self._earlier_cards, _card_of(self._result)][-_MAX_EARLIER_CARDS:]
            self._earlier_cards = earlier if is_next and earlier[-1] and _card_of(result) else []
            self._result = result if isinstance(result, RolledDice | TextResult) else None
            self._open, self._chosen, self._progress = latest, set(), 1
            rolls = screen.journal[lines - 1].event.report().rolls if latest else ()
            self._border = bright(screen.battle.colors[rolls[0].side]) if rolls else RAISED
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

    def draw(self, ui: Ui, column: Column, spare: float, foot: FRect) -> None:
        """Draw in the last `spare` units of a column or, if that is too little, in the `foot`."""
        if not (self._open and (result := self._result)):
            return
        height = self._height(ui, result, column.width)
        if height <= spare:
            box = column.take_last(height, 5)
        else:
            box = foot.move_to(width=min(foot.width, _MAX_WIDTH))
            box.height = self._height(ui, result, box.width)
            box.bottomright = foot.bottomright
        heading, body = self._draw_frame(ui, box)
        if isinstance(result, RolledDice):
            self._draw_roll(ui, heading, body, result)
        else:
            self._draw_text(ui, heading, body, result)

    def _height(self, ui: Ui, result: RolledDice | TextResult, width: float) -> float:
        width -= 2 * _MARGIN
        if isinstance(result, TextResult):
            body = max(sum(self._text_heights(ui, result, width)), _CARD_HEIGHT * result.is_card)
        else:
            cell, _, rows = _dice_layout(result, width)
            body = rows * cell + _BUTTONS * bool(self._follow_ups(result))
        return body + _HEADING + 2 * _PADDING

    def _draw_frame(self, ui: Ui, box: FRect) -> tuple[FRect, FRect]:
        """Draw the panel. Returns the room for the heading, and the room under that."""
        draw_floating(ui, box, "Result", self._border)
        column = Column(inset(box, _MARGIN, _PADDING), 0)
        heading, cross = across(column.take(_HEADING), None, _CROSS - 6, gap=6)
        close = MenuItem("Close the result", self.close)
        draw_icon_button(ui, cross.inflate(4, -2), "close", close)
        return heading, column.rest

    @property
    def _earlier_text(self) -> str:
        return f"After {', '.join(self._earlier_cards)}" if self._earlier_cards else ""

    def _text_heights(self, ui: Ui, result: TextResult, width: float) -> tuple[float, float]:
        """The heights of a result's text, and of the list of earlier cards."""
        width, earlier = width - _CARD_ROOM * result.is_card, self._earlier_text
        text = min(_MAX_TEXT_HEIGHT, ui.height_of(result.text, width, _text_size(result)))
        return text, ui.height_of(earlier, width, 12.5) if earlier else 0

    def _draw_text(self, ui: Ui, heading: FRect, body: FRect, result: TextResult) -> None:
        ui.text(heading, result.title, 13, MUTED)
        text, earlier = self._text_heights(ui, result, body.width)
        if result.is_card:
            left, body = across(body, 44, None, gap=_CARD_ROOM - 44)
            picture = playing_card(result.text, round(_CARD_HEIGHT * ui.scale))
            shapes.centered(ui.surface, picture, ui.px(left).center)
        column = Column(centered(body, body.width, text + earlier), 0)
        ui.paragraph(column.take(text), result.text, _text_size(result), GOLD)
        if earlier:
            ui.paragraph(column.rest, self._earlier_text, 12.5, MUTED)

    def _draw_roll(self, ui: Ui, heading: FRect, body: FRect, result: RolledDice) -> None:
        shown, (cell, per_row, rows) = result.roll.sorted_dice, _dice_layout(result, body.width)
        # The dice keep to the bottom, so that they stay under the pointer when a button appears.
        count, top = len(shown) + bool(result.scatter), body.bottom - rows * cell
        places = [
            FRect(body.left + n % per_row * cell, top + n // per_row * cell, cell, cell)
            for n in range(count)
        ]
        if result.scatter:
            self._draw_scatter_die(ui, places.pop(0), result.scatter)
        for number, (place, die) in enumerate(zip(places, shown, strict=True)):
            self._draw_die(ui, place, die, result, number, solid=count <= _MAX_TUMBLING)
        if self._progress < 1:
            return
        if buttons := self._follow_ups(result):
            boxes = across(body.move_to(height=_BUTTONS - 4), *[None] * len(buttons), gap=4)
            for box, item in zip(boxes, buttons, strict=True):
                button(ui, box, item.label, item.action, tip=item.note, on=item.on)
        words, color = self._verdict(result, result.roll)
        parts = result.name, result.expression, self._before
        label = " · ".join(dict.fromkeys(filter(None, parts)))
        size = 20 if ui.width_of(words, 20, "bold") < heading.width * 0.7 else 14
        used = ui.text(heading, words, size, color, "bold") + 10
        ui.text(heading.move_to(width=heading.width - used).move(used, 2), label, 12.5, MUTED)

    def _verdict(self, result: RolledDice, roll: DiceRoll) -> tuple[str, Color]:
        if result.scatter:
            return scatter_words(self._screen.battle, result.scatter, roll), GOLD
        if roll.expression.target or roll.expression.counts_successes:
            return roll.result_words, GOOD if roll.result > 0 else BAD
        return roll.result_words, GOLD

    def _follow_ups(self, result: RolledDice) -> list[MenuItem]:
        """The buttons that roll some of the dice again, or pass them on to the next roll."""
        roll, commander = result.roll, self._screen.commander
        if result.scatter or not commander:
            return []

        def again(throws: set[int]) -> Callable[[], None]:
            return partial(commander.apply, RollAgain((*sorted(throws),), commander.rolling_side))

        if self._chosen:
            return [MenuItem(f"Roll {len(self._chosen)} again", again(self._chosen), on=True)]
        misses = {die.throw for die in roll.dice if die.success is False}
        misses -= {die.throw for die in roll.dice if die.success}
        label = f"Reroll {len(misses)} {'miss' if len(misses) == 1 else 'misses'}"
        items = [MenuItem(label, again(misses), "Or click the dice to roll again")]
        onward = partial(self._count_out, roll)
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


def _card_of(result: Item | None) -> str:
    return result.text if isinstance(result, TextResult) and result.is_card else ""


def _text_size(result: TextResult) -> int:
    return 20 if len(result.text) < 30 else 15


def _dice_layout(result: RolledDice, width: float) -> tuple[int, int, int]:
    """The room for each die, the dice in a row, and the rows. The dice are as large as fit."""
    count = len(result.roll.dice) + bool(result.scatter)
    for cell in _CELLS:
        if (rows := math.ceil(count / (width // cell))) * cell <= _MAX_DICE_HEIGHT:
            break
    return cell, math.ceil(count / rows), rows
