"""Drawing the frame of the fight panel with its cards, and the tally."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.engine.scenario import Scenario
from skirmish.text import counted
from skirmish.ui.art import dice, shapes
from skirmish.ui.art.palette import BACKGROUND, BAD, BORDER, GOLD, IVORY, MUTED, TEXT, WHITE, mix
from skirmish.ui.battle.animation.timing import IMPACT
from skirmish.ui.battle.fight_panel.cards import color_of, draw_card
from skirmish.ui.battle.fight_panel.dice_row import FAILED
from skirmish.ui.battle.fight_panel.moment import Moment
from skirmish.ui.battle.fights.attempts import Attempt
from skirmish.ui.battle.fights.grouping import fits_panel, width_of
from skirmish.ui.battle.fights.tally import Tally
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_HEIGHT = 208
_PADDING = 8
_CARD_GAP = 5
_CARD_WIDTHS = {1: 460, 2: 380}  # by the number of cards
_NARROW_CARD = 180
_PICKER_WIDTH = 200
_POOL_DIE = 28
_TALLY_ROW = 34
_MAX_PORTRAITS = 5


def draw_fight(
    ui: Ui, room: FRect, moment: Moment, scenario: Scenario, press: Callback | None = None
) -> FRect:
    """Draw a fight at the bottom of `room`, and return its box. A click on it calls `press`."""
    attempts = moment.fight.attempts
    cards = [each for each in attempts if moment.thrown or moment.shows(each)]
    # Before a throw the cards are equal, since their widths would tell how many dice are to come.
    shares = [width_of(each) if moment.thrown and len(cards) > 2 else 1 for each in cards]
    width = _CARD_WIDTHS.get(len(cards), _NARROW_CARD) * len(cards)
    if not any(each.target for each in cards):
        width -= width // 7
    box, body = _draw_frame(ui, room, width, moment, press)
    if not fits_panel(attempts):
        _draw_pools(ui, body, moment, scenario)
        return box
    unit = (body.width - _CARD_GAP * (len(cards) - 1)) / sum(shares)
    cells = across(body, *(unit * share for share in shares), gap=_CARD_GAP)
    for cell, attempt in zip(cells, cards, strict=True):
        if moment.shows(attempt):
            draw_card(ui, cell, attempt, moment, scenario)
    return box


def draw_real_die(
    ui: Ui, room: FRect, moment: Moment, scenario: Scenario, pick: Callable[[int], object]
) -> FRect:
    """Draw the roll that a real die is asked for, with a face to click for each result."""
    box, body = _draw_frame(ui, room, _CARD_WIDTHS[1] + _PICKER_WIDTH, moment, None)
    card, picker = across(body, None, _PICKER_WIDTH)
    draw_card(ui, card, moment.fight.attempts[0], moment, scenario)
    column = Column(picker, 4)
    ui.text(column.take(20), "Roll, then click or type it", 13, GOLD, align="center")
    cells = [cell for _ in range(2) for cell in across(column.take(58), *[None] * 3, gap=4)]
    for face, cell in enumerate(cells, start=1):
        state = ui.add(Control(f"Die {face}", ui.px(cell), partial(pick, face)))
        color = mix(GOLD, WHITE, 0.3) if state.pointed else IVORY
        shapes.centered(
            ui.surface, dice.face(face, round(52 * ui.scale), color), ui.px(cell).center
        )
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


def _draw_pools(ui: Ui, box: FRect, moment: Moment, scenario: Scenario) -> None:
    """Draw a fight that is too large for cards: each side's first dice, and what they did."""
    sides = sorted({each.actor.side for each in moment.fight.attempts})
    for side, cell in zip(sides, across(box, *[None] * len(sides), gap=24), strict=True):
        attempts = [each for each in moment.fight.attempts if each.actor.side == side]
        column = Column(cell, 2)
        ui.text(
            column.take(22),
            scenario.army_names[side],
            14,
            color_of(side, scenario),
            "bold",
            "center",
        )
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


def draw_tally(ui: Ui, room: FRect, tally: Tally, scenario: Scenario, close: Callback) -> None:
    """Draw a turn's tally at the bottom of `room`: a row for each side. A click calls `close`."""
    names = [scenario.army_names[each.side] for each in tally.sides]
    widths = (
        min(190, max(ui.width_of(name, 14, "bold") for name in names)),
        max(ui.width_of(each.words, 14, "bold") for each in tally.sides),
        max(min(_MAX_PORTRAITS, len(each.lost)) for each in tally.sides) * (_TALLY_ROW - 2),
    )
    size = min(room.width, sum(widths) + 140), len(tally.sides) * _TALLY_ROW + 14
    box = FRect((0, 0), size).move_to(midbottom=room.midbottom)
    ui.add(Control("Tally", ui.px(box), close, focusable=False))
    ui.panel(box, BACKGROUND, BORDER, 12)
    heading, body = across(inset(box, 14, 7), 72, None, gap=12)
    ui.text(heading.move(0, -10), "End of", 12, MUTED)
    ui.text(heading.move(0, 9), f"Turn {tally.turn}", 16, GOLD, "title")
    column = Column(body, 0)
    for name, (side, lost, words) in zip(names, tally.sides, strict=True):
        army, text, row = across(column.take(_TALLY_ROW), widths[0], widths[1], None, gap=14)
        ui.text(army, name, 14, color_of(side, scenario), "bold")
        ui.text(text, words, 14, BAD if lost else TEXT, "bold")
        for number, figure in enumerate(lost[: min(_MAX_PORTRAITS, int(row.width / 32 + 0.01))]):
            cell = FRect(row.left + number * (_TALLY_ROW - 2), row.top + 2, 30, 30)
            draw_portrait(ui, cell, figure.profile, scenario.colors[side])
