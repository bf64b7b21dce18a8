"""Drawing the tally of a turn."""

from pygame import FRect

from skirmish.ui.art.palette import BACKGROUND, BAD, BORDER, GOLD, MUTED, TEXT
from skirmish.ui.battle.fight_panel.parties import Parties
from skirmish.ui.battle.fights.attempts import Party
from skirmish.ui.battle.fights.tally import Tally
from skirmish.ui.toolkit.controls import Callback, Control
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_ROW = 34
_PORTRAIT_PITCH = 32
_MAX_PORTRAITS = 5


def draw_tally(ui: Ui, room: FRect, tally: Tally, parties: Parties, close: Callback) -> None:
    """Draw a turn's tally at the bottom of `room`: a row for each side. A click calls `close`."""
    names = [parties.name(Party(each.side)) for each in tally.sides]
    widths = (
        min(190, max(ui.width_of(name, 14, "bold") for name in names)),
        max(ui.width_of(each.words, 14, "bold") for each in tally.sides),
        max(min(_MAX_PORTRAITS, len(each.lost)) for each in tally.sides) * _PORTRAIT_PITCH,
    )
    size = min(room.width, sum(widths) + 140), len(tally.sides) * _ROW + 14
    box = FRect((0, 0), size).move_to(midbottom=room.midbottom)
    ui.add(Control("Tally", ui.px(box), close, focusable=False))
    ui.panel(box, BACKGROUND, BORDER, 12)
    heading, body = across(inset(box, 14, 7), 72, None, gap=12)
    ui.text(heading.move(0, -10), "End of", 12, MUTED)
    ui.text(heading.move(0, 9), f"Turn {tally.turn}", 16, GOLD, "title")
    column = Column(body, 0)
    for name, (side, lost, words) in zip(names, tally.sides, strict=True):
        army, text, row = across(column.take(_ROW), widths[0], widths[1], None, gap=14)
        ui.text(army, name, 14, parties.color(side), "bold")
        ui.text(text, words, 14, BAD if lost else TEXT, "bold")
        for number, figure in enumerate(
            lost[: min(_MAX_PORTRAITS, int(row.width / _PORTRAIT_PITCH + 0.01))]
        ):
            cell = FRect(row.left + number * _PORTRAIT_PITCH, row.top + 2, 30, 30)
            parties.draw_portrait(ui, cell, Party(side, figure))
