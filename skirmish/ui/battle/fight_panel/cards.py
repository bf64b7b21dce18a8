"""The cards of the fight panel, one for each attempt: who attacks whom, and the result."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect, Rect

from skirmish.ui.art import shapes
from skirmish.ui.art.palette import BAD, MUTED, PANEL, TEXT, mix
from skirmish.ui.battle.fight_panel.dice_row import ShownRoll, draw_rolls, shown_rolls
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fight_panel.parties import Parties
from skirmish.ui.battle.fights.attempts import Attempt, Result
from skirmish.ui.battle.fights.grouping import width_of
from skirmish.ui.toolkit.frame_cache import FrameCache
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import TONES, Ui

_GAP = 5
_WIDE = 286  # a card of this width has its portraits beside its dice, if they stay large
_MIN_DIE_PITCH = 48  # in such a card
_VERBS = {"blow": "strikes", "shot": "shoots", "heal": "heals", "hit": "attacks"}


class DicePlace(NamedTuple):
    """The room that a card leaves for its dice, and the size of the largest die that suits it."""

    box: FRect
    largest: float


class CardRow:
    """A fight's cards. All but the dice is drawn once and then copied, to keep frames quick."""

    def __init__(self, parties: Parties) -> None:
        self._parties, self._cache = parties, FrameCache()
        self._shown: object = None  # what the cache has a picture of
        self._places: dict[Attempt, DicePlace] = {}

    def draw(self, ui: Ui, box: FRect, moment: Moment) -> None:
        attempts = [each for each in moment.fight.attempts if moment.thrown or moment.shows(each)]
        rolls = {each: list(shown_rolls(each, moment, self._parties.colors)) for each in attempts}
        states = [(each, moment.shows(each), moment.shows_result(each)) for each in attempts]
        if (shown := (states, moment.thrown, ui.px(box))) != self._shown:
            self._shown = shown
            self._cache.clear()
        self._cache.draw(ui, partial(self._draw_cards, ui, box, moment, rolls))
        for attempt, place in self._places.items():
            draw_rolls(ui, place.box, attempt, rolls[attempt], place.largest)

    def _draw_cards(
        self, ui: Ui, box: FRect, moment: Moment, rolls: Mapping[Attempt, Sequence[ShownRoll]]
    ) -> list[Rect]:
        # Before a throw all are equal, since their widths would tell how many dice are to come.
        shares = [width_of(each) if moment.thrown and len(rolls) > 2 else 1 for each in rolls]
        unit = (box.width - _GAP * (len(rolls) - 1)) / sum(shares)
        cells = across(box, *(unit * share for share in shares), gap=_GAP)
        self._places = {}
        for cell, attempt in zip(cells, rolls, strict=True):
            if moment.shows(attempt):
                shown = moment.shows_result(attempt)
                result = attempt.result() if shown else Result(attempt.target, "")
                ui.panel(cell, mix(PANEL, BAD, 0.11) if result.tone == "bad" else PANEL, None, 8)
                dice = sum(len(each.dice) for each in rolls[attempt])
                wide = cell.width >= max(_WIDE, 2 * _MIN_DIE_PITCH * dice)
                draw = _draw_wide if wide else _draw_narrow
                self._places[attempt] = draw(ui, inset(cell, 3, 4), attempt, result, self._parties)
        return [ui.px(box)]


def _draw_wide(ui: Ui, box: FRect, attempt: Attempt, result: Result, parties: Parties) -> DicePlace:
    column = Column(box, 0)
    bottom, names = column.take_last(28, 2), inset(column.take_last(20), 3, 0)
    size = min(104, box.width / 4)
    left, middle, right = across(inset(column.rest, 4, 0), size, None, size, gap=4)
    for cell, party in ((left, attempt.actor), (right, attempt.target)):
        if party:
            parties.draw_portrait(
                ui, cell.move_to(height=size).move_to(bottom=cell.bottom - 3), party
            )
            width = min(ui.width_of(parties.name(party), 14, "bold"), names.width / 2 - 2)
            place = names.move_to(width=width).move_to(centerx=cell.centerx).clamp(names)
            parties.draw_name(ui, place, party, 14)
    inside = Column(middle, 0)
    _draw_verb(ui, inside.take(24), attempt, worded=True)
    party, words, tone = result
    if party and words and attempt.target:
        words = f"{parties.name(party)} {words[:1].lower()}{words[1:]}"
    size = 18 if ui.width_of(words, 18, "bold") <= box.width else 14
    ui.text(bottom, words, size, TONES[tone], "bold", "center")
    return DicePlace(inside.rest.move(0, 3), 74 if attempt.is_army_morale else 62)


def _draw_narrow(
    ui: Ui, box: FRect, attempt: Attempt, result: Result, parties: Parties
) -> DicePlace:
    column, actor, target = Column(box, 0), attempt.actor, attempt.target
    parties.draw_name(ui, column.take(18), actor, 12)
    row = column.take(42, 3)
    if target:
        pair = centered(row, min(row.width - 4, 122), 38)
        left, middle, right = across(pair, 38, None, 38, gap=2)
        parties.draw_portrait(ui, left, actor)
        parties.draw_portrait(ui, right, target)
        _draw_verb(ui, middle, attempt, worded=False)
    else:
        parties.draw_portrait(ui, centered(row, 38, 38), actor)
    party, words, tone = result
    color = MUTED if attempt.strike and tone == "plain" else TONES[tone]
    lines = _in_lines(ui, words, box.width)
    size = 15 if ui.width_of(words, 15, "bold") <= box.width else 12
    for line in reversed(lines):
        ui.text(
            column.take_last(19 if len(lines) == 1 else 14), line, size, color, "bold", "center"
        )
    if target:
        parties.draw_name(ui, column.take_last(16, 3), party or target, 12)
    largest = 44 if target else 56
    return DicePlace(column.rest, largest if len(lines) == 1 else largest - 12)


def _in_lines(ui: Ui, text: str, width: float) -> Sequence[str]:
    """A result as one line, or as two of about equal length if one would be too wide."""
    words = text.split()
    if ui.width_of(text, 12, "bold") <= width or len(words) < 2:
        return [text]
    splits = ((" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(len, lines)))


def _draw_verb(ui: Ui, box: FRect, attempt: Attempt, *, worded: bool) -> None:
    """Draw what the actor does to its target: an arrow, after a word if it is `worded`."""
    if attempt.is_army_morale and attempt.actor.figure:
        ui.text(box, "rolls for the army", 13, MUTED, align="center")
    elif attempt.target and attempt.is_contest:
        ui.text(box, "higher wins" if worded else "vs", 13, MUTED, align="center")
    elif attempt.target:
        word, arrow = _verb_of(attempt) * worded, centered(box, 20, 2)
        if word:
            whole = centered(box, ui.width_of(word, 13) + 26, box.height)
            ui.text(whole, word, 13, TEXT)
            arrow.right = whole.right
        shapes.arrow(ui.surface, TEXT, ui.px(arrow).midleft, ui.px(arrow).midright, 2.5 * ui.scale)


def _verb_of(attempt: Attempt) -> str:
    return "blasts" if attempt.strike and attempt.strike.center else _VERBS.get(attempt.purpose, "")
