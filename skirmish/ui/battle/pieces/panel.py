"""The panel above the big button: what can be done to the picked figures, and the move's limit."""

from functools import partial

from pygame import FRect

from skirmish.storage.lengths import typed_length
from skirmish.storage.where import Where
from skirmish.system import key_names
from skirmish.tabletop.manual_moves import files_of
from skirmish.tabletop.units import Figures, title_of
from skirmish.text import capitalized
from skirmish.ui.art.palette import MUTED, bright
from skirmish.ui.battle.panels.floating import draw_floating, draw_icon_button
from skirmish.ui.battle.pieces.actions import PieceActions
from skirmish.ui.battle.pieces.limit import MULTIPLES, move_of
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.buttons import segments, stepper
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.dialogs import TextDialog
from skirmish.ui.toolkit.layout import Column, across, inset
from skirmish.ui.toolkit.ui import Ui

_PER_ROW, _ROW, _LINE = 6, 48, 30
_USUAL_MOVE = 6  # inches
_OTHER = -1.0  # the choice of a limit that is typed


def draw_piece_panel(ui: Ui, column: Column, actions: PieceActions) -> None:
    table, figures = actions.commander.table, actions.tool.selection.figures
    items = list(_items(actions, figures).items())
    rows = [items[start : start + _PER_ROW] for start in range(0, len(items), _PER_ROW)]
    lines = bool(figures) + (not table.map.grid)
    box = column.take_last(len(rows) * (_ROW + 2) + lines * (_LINE + 2) + 10, 5)
    draw_floating(ui, box, "Pieces")
    inside = Column(inset(box, 6), 2)
    if figures:
        _draw_heading(ui, inside.take(_LINE), actions, figures)
    for row in rows:
        cells = across(inside.take(_ROW), *[None] * len(rows[0]), gap=1)
        for cell, (icon, item) in zip(cells, row, strict=False):
            draw_icon_button(ui, cell, icon, item, captioned=True)
    if not table.map.grid:
        _draw_limit(ui, inside.take(_LINE), actions)


def _items(actions: PieceActions, figures: Figures) -> dict[str, MenuItem]:
    if not figures:
        return actions.on_table()
    return {
        icon: MenuItem(each.label, partial(each.run, figures), key_names(each.tip), each.on)
        for icon, each in actions.allowed(figures).items()
    }


def _draw_heading(ui: Ui, row: FRect, actions: PieceActions, figures: Figures) -> None:
    table = actions.commander.table
    if actions.can_form_ranks(figures):
        files = files_of(figures)

        def step(direction: int) -> Callback | None:
            possible = 1 <= files + direction <= len(figures)
            return (
                partial(actions.tool.form_ranks, figures, files + direction) if possible else None
            )

        row, ranks = across(row, None, 128)
        stepper(ui, ranks, "Ranks", f"{files} wide", step)
    color = bright(table.colors[figures[0].side])
    ui.text(inset(row, 6, 0), capitalized(title_of(table, figures)), 14.5, color, "title")


def _draw_limit(ui: Ui, row: FRect, actions: PieceActions) -> None:
    limit, table = actions.tool.limit, actions.commander.table
    measures = table.measures

    def set_usual(text: str) -> None:
        limit.usual_move = typed_length(text, Where("A move"), measures)

    def fix(text: str) -> None:
        limit.fixed = typed_length(text, Where("A limit"), measures)

    def choose(multiple: float) -> None:
        if multiple == _OTHER:
            actions.app.push(TextDialog("The longest move", "", "Limit", fix))
        else:
            again = (limit.multiple, limit.fixed) == (multiple, None)
            limit.choose(multiple)
            figures = actions.tool.selection.figures or list(table.figures.values())
            if multiple and move_of(figures) is None and (again or limit.usual_move is None):
                now = measures.text(limit.usual_move or _USUAL_MOVE)
                actions.app.push(TextDialog("How far is one move?", now, "Limit", set_usual))

    label, rest = across(row, 42, None, gap=0)
    ui.text(label.move(6, 0), "Limit", 12, MUTED)
    choices = MULTIPLES | {_OTHER: "Other" if limit.fixed is None else measures.text(limit.fixed)}
    chosen = limit.multiple if limit.fixed is None else _OTHER
    segments(
        ui, rest, "Limit", choices, chosen, choose, dict.fromkeys(MULTIPLES, "Q goes through these")
    )
