"""A fight that is too large for cards, shown as each side's first dice and what they did."""

import math
from collections import Counter
from collections.abc import Sequence

from pygame import FRect

from skirmish.tabletop.events import Rolled
from skirmish.text import counted
from skirmish.ui.art import dice
from skirmish.ui.art.palette import BAD, IVORY, TEXT
from skirmish.ui.battle.animation.timing import IMPACT
from skirmish.ui.battle.fight_panel.dice_row import FAILED
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fight_panel.parties import Parties
from skirmish.ui.battle.fights.attempts import Attempt, Party
from skirmish.ui.toolkit.layout import Column, across, centered
from skirmish.ui.toolkit.ui import Ui

_DIE_SIZES = (52, 44, 36, 28)
_GAP = 5
_CAPTION_HEIGHT = 16


def draw_pools(ui: Ui, box: FRect, moment: Moment, parties: Parties) -> None:
    sides = sorted({each.actor.side for each in moment.fight.attempts})
    for side, cell in zip(sides, across(box, *[None] * len(sides), gap=24), strict=True):
        attempts = [each for each in moment.fight.attempts if each.actor.side == side]
        column, actors = Column(cell, 2), {parties.name(each.actor) for each in attempts}
        name = actors.pop() if len(actors) == 1 else parties.name(Party(side))
        ui.text(column.take(20), name, 14, parties.color(side), "bold", "center")
        losses, summary = column.take_last(19), column.take_last(22)
        if moment.progress >= IMPACT:
            ui.text(summary, _summary(attempts), 17, TEXT, "bold", "center")
            ui.text(losses, _losses(attempts), 15, BAD, "bold", "center")
        rolls = [each.throws[0].roll for each in attempts if each.throws and moment.thrown]
        _draw_dice(ui, column.rest, rolls, moment.landed(0))


def _draw_dice(ui: Ui, box: FRect, rolls: Sequence[Rolled], landed: float) -> None:
    """Draw dice as large as they fit. Those in a single row show the numbers that they need."""
    fitting = (each for each in _DIE_SIZES if len(rolls) * (each + _GAP) <= box.width)
    size = next(fitting, _DIE_SIZES[-1])
    pitch = size + _GAP
    per_row = max(1, min(len(rolls), int(box.width / pitch)))
    rolls = rolls[: per_row * int(box.height / pitch)]
    rows = math.ceil(len(rolls) / per_row)
    pool = centered(box, per_row * pitch, rows * pitch + _CAPTION_HEIGHT * (rows == 1))
    for number, roll in enumerate(rolls):
        row, place = divmod(number, per_row)
        cell = FRect(pool.left + place * pitch, pool.top + row * pitch, pitch, pitch)
        color = FAILED if landed == 1 and roll.passed is False else IVORY
        die = dice.Die(roll.dice[-1], roll.faces, color)
        dice.draw(ui.surface, die, ui.px(cell).center, round(size * ui.scale), landed, number)
        if rows == 1 and roll.needs is not None:
            caption = FRect(cell.bottomleft, (pitch, _CAPTION_HEIGHT))
            ui.text(caption, f"{max(1, roll.needs)}+", 13, TEXT, align="center")


def _summary(attempts: Sequence[Attempt]) -> str:
    if attacks := [each for each in attempts if each.strike]:
        hits, harms = (sum(each.hits for each in attacks), sum(each.harms for each in attacks))
        return f"{counted(len(attacks), 'attack')}, {counted(hits, 'hit')}, {hits - harms} saved"
    passed = sum(bool(each.throws[0].roll.passed) for each in attempts)
    if attempts[0].is_contest:
        return f"{counted(len(attempts), 'fight')}, {passed} won"
    return f"{counted(len(attempts), 'test')}, {passed} passed"


def _losses(attempts: Sequence[Attempt]) -> str:
    """How many attempts had each bad result, such as "Slain: 3 · Loses 1 wound: 1"."""
    results = (each.result() for each in attempts)
    counts = Counter(each.words for each in results if each.tone == "bad")
    return " · ".join(f"{words}: {count}" for words, count in counts.most_common())
