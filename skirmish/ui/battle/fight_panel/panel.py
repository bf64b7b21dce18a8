"""The fight panel: a heading over cards, or over pools of dice if the fight is huge."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.text import counted
from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import BACKGROUND, GOLD, IVORY, TEXT, WHITE, mix
from skirmish.ui.battle.animation.timing import IMPACT
from skirmish.ui.battle.fight_panel.cards import CardRow
from skirmish.ui.battle.fight_panel.dice_row import FAILED
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fight_panel.parties import Parties
from skirmish.ui.battle.fights.attempts import Attempt, Party
from skirmish.ui.battle.fights.grouping import fits_panel
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_HEIGHT = 208
_PADDING = 8
_CARD_WIDTHS = {1: 460, 2: 380}  # by the number of cards
_NARROW_CARD = 180
_PICKER_WIDTH = 200
_POOL_DIE = 28


class FightPanel:
    """Each method that draws puts the panel at the bottom of `room`, and returns its box."""

    def __init__(self, parties: Parties) -> None:
        self._parties, self._cards = parties, CardRow(parties)

    def draw(self, ui: Ui, room: FRect, moment: Moment, press: Callback | None = None) -> FRect:
        """Draw a fight. A click on the panel calls `press`."""
        attempts = moment.fight.attempts
        count = sum(moment.thrown or moment.shows(each) for each in attempts)
        width = _CARD_WIDTHS.get(count, _NARROW_CARD) * count
        if not any(each.target for each in attempts):
            width -= width // 7
        box, body = _draw_frame(ui, room, width, moment, press)
        if fits_panel(attempts):
            self._cards.draw(ui, body, moment)
        else:
            _draw_pools(ui, body, moment, self._parties)
        return box

    def draw_real_die(
        self, ui: Ui, room: FRect, moment: Moment, pick: Callable[[int], object]
    ) -> FRect:
        """Draw the roll that a real die is asked for, with a face to click for each result."""
        box, body = _draw_frame(ui, room, _CARD_WIDTHS[1] + _PICKER_WIDTH, moment, None)
        card, picker = across(body, None, _PICKER_WIDTH)
        self._cards.draw(ui, card, moment)
        column = Column(picker, 6)
        ui.text(column.take(24), "Roll, then click or type it", 13, GOLD, align="center")
        cells = [cell for _ in range(2) for cell in across(column.take(62), *[None] * 3, gap=4)]
        for face, cell in enumerate(cells, start=1):
            state = ui.add(Control(f"Die {face}", ui.px(cell), partial(pick, face)))
            color = mix(GOLD, WHITE, 0.3) if state.pointed else IVORY
            picture = dice.face(face, round(54 * ui.scale), color)
            shapes.centered(ui.surface, picture, ui.px(cell).center)
        return box


def _draw_frame(
    ui: Ui, room: FRect, width: float, moment: Moment, press: Callback | None
) -> tuple[FRect, FRect]:
    """Draw the panel and its heading. Returns its box, and the room for its content."""
    fight = moment.fight
    heading = fight.stakes or fight.title
    width = max(width, ui.width_of(heading, 15, "bold") + 12) + 2 * _PADDING
    box = FRect(0, 0, min(room.width, width), _HEIGHT).move_to(midbottom=room.midbottom)
    ui.add(Control("Fight panel", ui.px(box), press, focusable=False))
    ui.panel(box, BACKGROUND, GOLD if fight.stakes else mix(BACKGROUND, GOLD, 0.55), 12)
    column = Column(inset(box, _PADDING, 7), 0)
    if fight.stakes:
        ui.text(column.take(20, 3), heading, 15, GOLD, "bold", "center")
    else:
        ui.text(column.take(20, 3), heading, 14, GOLD, "title", "center")
    return box, column.rest


def _draw_pools(ui: Ui, box: FRect, moment: Moment, parties: Parties) -> None:
    """Draw a fight that is too large for cards: each side's first dice, and what they did."""
    sides = sorted({each.actor.side for each in moment.fight.attempts})
    for side, cell in zip(sides, across(box, *[None] * len(sides), gap=24), strict=True):
        attempts = [each for each in moment.fight.attempts if each.actor.side == side]
        column = Column(cell, 2)
        name, color = parties.name(Party(side)), parties.color(side)
        ui.text(column.take(22), name, 14, color, "bold", "center")
        bottom = column.take_last(26)
        if moment.progress >= IMPACT:
            ui.text(bottom, _summary(attempts), 17, TEXT, "bold", "center")
        rolls = [each.throws[0].roll for each in attempts if each.throws and moment.thrown]
        pitch, landed = _POOL_DIE + 5, moment.landed(0)
        per_row = max(1, min(len(rolls), int(cell.width / pitch)))
        rolls = rolls[: per_row * int(column.rest.height / pitch)]
        pool = centered(column.rest, per_row * pitch, -(-len(rolls) // per_row) * pitch)
        for number, roll in enumerate(rolls):
            row, place = divmod(number, per_row)
            at = ui.px((pool.left + place * pitch, pool.top + row * pitch, pitch, pitch)).center
            color = FAILED if landed == 1 and roll.passed is False else IVORY
            die = dice.Die(roll.dice[-1], roll.faces, color)
            dice.draw(ui.surface, die, at, round(_POOL_DIE * ui.scale), landed, number)


def _summary(attempts: list[Attempt]) -> str:
    if attacks := [each for each in attempts if each.strike]:
        hits, harms = (sum(each.hits for each in attacks), sum(each.harms for each in attacks))
        return f"{counted(len(attacks), 'attack')}, {counted(hits, 'hit')}, {hits - harms} saved"
    passed = sum(bool(each.throws[0].roll.passed) for each in attempts)
    if attempts[0].is_contest:
        return f"{counted(len(attempts), 'fight')}, {passed} won"
    return f"{counted(len(attempts), 'test')}, {passed} passed"
