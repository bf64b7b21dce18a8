"""The panel above the big button while an aid is held or picked: its sizes and its buttons."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from pygame import FRect

from skirmish.storage.lengths import typed_length
from skirmish.storage.where import Where
from skirmish.tabletop.aids.rolling import RollScatter
from skirmish.tabletop.aids.rulers import Ruler
from skirmish.tabletop.aids.templates import ObjectiveMarker, Ring, Template
from skirmish.ui.art.palette import MUTED, bright
from skirmish.ui.battle.aids.aid_tool import AidTool
from skirmish.ui.battle.aids.dice_panel import ScatterRow
from skirmish.ui.battle.panels.floating import draw_floating
from skirmish.ui.toolkit.buttons import button, segments
from skirmish.ui.toolkit.dialogs import TextDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

T = TypeVar("T")
Row = Callable[[Ui, FRect], object]

_ROW, _GAP = 30, 4
_OTHER = -1.0  # the choice of a size that is typed
_DEGREES = {45.0: "45°", 90.0: "90°", 120.0: "120°", 180.0: "180°", 360.0: "Ring"}


class _Size(NamedTuple):
    label: str
    field: str
    inches: tuple[float, ...]  # the sizes on offer
    centimeters: tuple[float, ...]


_LENGTH = _Size("Length", "length", (6, 8, 12, 18), (15, 20, 30))
_SIZES = {
    "circle": [_Size("Across", "length", (2, 3, 4, 5, 6), (5, 8, 12))],
    "cone": [_LENGTH, _Size("End", "width", (2, 3, 4, 6), (5, 8, 15))],
    "line": [_LENGTH, _Size("Width", "width", (0.1, 1, 2, 3), (1, 2, 5))],
    Ring.kind: [_Size("Range", "radius", (3, 6, 12, 18, 24), (15, 30, 60))],
    ObjectiveMarker.kind: [_Size("Within", "radius", (1, 2, 3, 6), (3, 8, 15))],
}


def draw_aid_panel(scatter: ScatterRow, tool: AidTool, ui: Ui, column: Column) -> None:
    aid = tool.aid
    sizes = _SIZES.get(aid.shape if isinstance(aid, Template) else aid.kind, [])
    rows: list[Row] = [partial(_draw_size, tool, size) for size in sizes]
    if isinstance(aid, Ring):
        rows.append(_choice("Arc", _DEGREES, aid.degrees, lambda to: tool.change(degrees=to)))
    if isinstance(aid, ObjectiveMarker) and tool.id:
        rows.insert(0, partial(_draw_holder, tool, aid))
    if isinstance(aid, Template) and tool.id:
        roll = partial(RollScatter, template=tool.id)
        rows.append(lambda ui, row: scatter.draw(ui, row, tool.commander, roll))
    rows.append(partial(_draw_buttons, tool))
    box = column.take_last(len(rows) * (_ROW + _GAP) - _GAP + 12, 5)
    draw_floating(ui, box, "Aid")
    inside = Column(inset(box, 6), _GAP)
    for draw in rows:
        draw(ui, inside.take(_ROW))


def _choice(label: str, choices: Mapping[T, str], chosen: T, change: Callable[[T], object]) -> Row:
    return lambda ui, row: segments(ui, _labelled(ui, row, label), label, choices, chosen, change)


def _labelled(ui: Ui, row: FRect, label: str) -> FRect:
    """Draw a label at the left of a row, and return the rest of the row."""
    words, rest = across(row, 52, None, gap=0)
    ui.text(words.move(4, 0), label, 12, MUTED)
    return rest


def _draw_size(tool: AidTool, size: _Size, ui: Ui, row: FRect) -> None:
    measures, current = tool.commander.table.measures, getattr(tool.aid, size.field)

    def choose(length: float) -> None:
        if length != _OTHER:
            tool.change(**{size.field: length})
        else:
            tool.screen.app.push(TextDialog(size.label, measures.text(current), "Set", set_typed))

    def set_typed(text: str) -> None:
        tool.change(**{size.field: typed_length(text, Where("A size"), measures)})

    offered = size.inches if measures.unit == "inches" else map(measures.inches, size.centimeters)
    choices = {length: measures.text(length) for length in offered}
    chosen = current if current in choices else _OTHER
    choices[_OTHER] = measures.text(current) if chosen == _OTHER else "…"
    _choice(size.label, choices, chosen, choose)(ui, row)


def _draw_holder(tool: AidTool, marker: ObjectiveMarker, ui: Ui, row: FRect) -> None:
    """Draw a swatch for each side. A click on the side that holds the marker frees it."""
    table = tool.commander.table
    cells = across(_labelled(ui, row, "Held by"), *[None] * len(table.sides), gap=3)
    for side, cell in enumerate(cells):
        holds, name = side == marker.side, table.side_name(side)
        hold = partial(tool.change, side=None if holds else side)
        button(ui, cell, name, hold, tip="Click again to free it" if holds else name, on=holds)
        stripe = inset(cell, 8, 0).move_to(height=3, top=cell.bottom - 5)
        ui.panel(stripe, bright(table.colors[side]), None, 1.5)


def _draw_buttons(tool: AidTool, ui: Ui, row: FRect) -> None:
    aid, items = tool.aid, dict[str, Callable[[], object]]()
    if isinstance(aid, ObjectiveMarker):
        rename = TextDialog("The objective's name", aid.name, "Name", lambda t: tool.change(name=t))
        items["Name"] = partial(tool.screen.app.push, rename)
    if isinstance(aid, Ruler):
        items["Ruler" if aid.sight else "Sight line"] = partial(tool.change, sight=not aid.sight)
    if tool.id:
        items["Take away"] = tool.remove
    items["Done" if tool.id else "Put away"] = tool.close
    for cell, label in zip(across(row, *[None] * len(items), gap=4), items, strict=True):
        button(ui, cell, label, items[label])
