"""Drawing an attempt's dice in a row, each over the number that it needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from skirmish.miniatures import ArmyColors
from skirmish.tabletop.dice import cannot_pass
from skirmish.tabletop.events import Rolled
from skirmish.text import title_of_key
from skirmish.ui.art import dice
from skirmish.ui.art.palette import IVORY, MUTED, TEXT, Color
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fights.attempts import Attempt
from skirmish.ui.toolkit.layout import across, centered
from skirmish.ui.toolkit.ui import Ui

FAILED: Color = (150, 154, 166)  # the color of a die that fell short

_MAX_DICE = 12  # of one roll
_PITCH = 1.2  # from one die to the next, in dice
_CONTEST_GAP = 12
_CAPTIONS = {"hit": "hit", "save": "save", "defense": "defend", "retreat": "hold"}


class ShownRoll(NamedTuple):
    dice: Sequence[dice.Die]
    landed: float  # from 0 before the throw to 1
    caption: str


def shown_rolls(
    attempt: Attempt, moment: Moment, colors: Sequence[ArmyColors]
) -> Iterator[ShownRoll]:
    """An attempt's rolls as they look at a moment. Those of a contest have their sides' colors."""
    rolls = [roll for roll, _ in attempt.throws]
    decided = not attempt.is_contest or any(roll.passed for roll in rolls)
    for number, roll in enumerate(rolls):
        stage = moment.stage_of(attempt, number)
        color = colors[roll.side].army if attempt.is_contest else IVORY
        again = number > 0 and rolls[number - 1].purpose == roll.purpose
        if roll.dice and (moment.thrown or stage is None):
            landed = moment.landed(stage)
            color = FAILED if landed == 1 and decided and roll.passed is False else color
            shown = [dice.Die(value, roll.faces, color) for value in roll.dice[:_MAX_DICE]]
            yield ShownRoll(shown, landed, _caption(roll, roll.note * (landed == 1), again))
        elif not stage:  # later dice stay hidden, since their number would give the result away
            yield ShownRoll([dice.Die(None, roll.faces, color)], 1, _caption(roll, "", again))


def _caption(roll: Rolled, note: str, again: bool) -> str:
    """The words under a roll's dice, such as "save 5+"."""
    if roll.needs is None:
        return note if roll.dice else title_of_key(roll.purpose)
    if cannot_pass(roll.purpose, roll.needs):
        return f"{roll.needs}+ cannot pass"
    if roll.needs > roll.faces:
        note = note or "a 6 rolls on"
    name = "luck" if again else _CAPTIONS.get(roll.purpose, "needs")
    return f"{name} {max(1, roll.needs)}+" + (f": {note}" if note else "")


def draw_rolls(
    ui: Ui, box: FRect, attempt: Attempt, rolls: Sequence[ShownRoll], largest: float
) -> None:
    """Draw an attempt's rolls in the middle of a box, with dice of at most `largest` units."""
    if not rolls:
        ui.text(box, "no save" if attempt.hits else "", 13, MUTED, align="center")
        return
    count, gap = sum(len(each.dice) for each in rolls), _CONTEST_GAP * attempt.is_contest
    size = min(largest, (box.width - gap) / count / _PITCH) // 4 * 4  # few sizes to keep drawn
    pitch = size * _PITCH
    row = centered(box, pitch * count + gap * (len(rolls) - 1), size + 17)
    cells = across(row, *(pitch * len(each.dice) for each in rolls), gap=gap)
    for number, (cell, roll) in enumerate(zip(cells, rolls, strict=True)):
        if not roll.landed:
            continue
        for index, die in enumerate(roll.dice):
            at = ui.px((cell.left + pitch * index, cell.top, pitch, size)).center
            variant = attempt.lines[0] + number + index
            dice.draw(ui.surface, die, at, round(size * ui.scale), roll.landed, variant)
        caption = FRect(cell.left, cell.bottom - 16, cell.width, 16)
        caption.inflate_ip(4 if len(rolls) > 1 else box.width - cell.width, 0)
        ui.text(caption, roll.caption, 13.5 if pitch > 60 else 11.5, TEXT, align="center")
