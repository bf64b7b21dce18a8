"""The fight panel: a heading over cards, or over pools of dice if the fight is huge."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import BACKGROUND, GOLD, IVORY, WHITE, mix
from skirmish.ui.battle.fight_panel.cards import CardRow
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fight_panel.parties import Parties
from skirmish.ui.battle.fight_panel.pools import draw_pools
from skirmish.ui.battle.fights.grouping import fits_panel
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_HEIGHT = 208
_PADDING = 8
_CARD_WIDTHS = {1: 460, 2: 380}  # by the number of cards
_NARROW_CARD = 180
_PICKER_WIDTH = 200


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
            draw_pools(ui, body, moment, self._parties)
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
