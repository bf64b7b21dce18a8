"""The bar along the top: the turn and the phase, between the armies."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from skirmish.ui.art.palette import BACKGROUND, BORDER, GOLD, INK, MUTED, RAISED, TEXT, bright
from skirmish.ui.battle.layout import GAP
from skirmish.ui.battle.panels.floating import draw_floating
from skirmish.ui.battle.panels.standing import Group, Standing, draw_strength
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.common.portrait import draw_portrait
from skirmish.ui.toolkit.buttons import hover_color
from skirmish.ui.toolkit.controls import Control
from skirmish.ui.toolkit.layout import Column, across, centered, inset
from skirmish.ui.toolkit.ui import Ui

_HEIGHT = 40  # of the middle part
_MAX_PHASES_WIDTH = 300  # of the phases that are named, apart from the current one's padding
_DOT = 12  # the room for a phase that is not named
_NAME_WIDTH = 150
_NAME_SIZES = (14.5, 13, 12)
_MIN_PORTRAIT, _MAX_PORTRAIT = 27, 36
_SMALL_PITCH = 23  # of the portraits that are shown in two rows


def draw_turn(
    ui: Ui,
    bar: FRect,
    turn: int,
    phase: str,
    turn_limit: int | None,
    phases: Mapping[str, str],
    items: Sequence[MenuItem],
) -> FRect:
    """Draw the turn, the phases and some buttons in the middle of the bar. Returns their box."""
    name, current = f"Turn {turn}" if turn else "Set-up", phases.get(phase, "")
    # Several phases may share a title, and deployment is over once the turns begin.
    titles = [title for key, title in phases.items() if key == phase or key != "deployment"]
    cells = _phase_widths(ui, list(dict.fromkeys(titles)), current)
    widths = [max(54, ui.width_of(name, 15, "bold")) + 14, *cells.values(), 13]
    widths += [ui.width_of(each.label, 13.5) + 20 for each in items]
    box = FRect(0, bar.top, sum(widths) + 20, _HEIGHT).move_to(centerx=bar.centerx)
    draw_floating(ui, box, "Turn and phase")
    first, *rest = across(inset(box, 5).move(9, 0), *widths, gap=0)
    if turn and turn_limit:
        ui.text(first.move(0, 10), f"of {turn_limit}", 11, MUTED)
        first.y -= 6
    ui.text(first, name, 15, style="bold")
    for cell, title in zip(rest, cells, strict=False):
        _draw_phase(ui, cell, title, current=title == current)
    ui.surface.fill(BORDER, ui.px(centered(rest[len(cells)], 1, 18)))
    for cell, item in zip(rest[len(cells) + 1 :], items, strict=True):
        state = ui.add(Control(item.label, ui.px(cell), item.action, tip=item.note))
        if state.pointed:
            ui.panel(cell, hover_color(RAISED, state), None, 8)
        ui.text(cell, item.label, 13.5, align="center")
    return box


def _phase_widths(ui: Ui, titles: Sequence[str], current: str) -> dict[str, float]:
    """The room for each phase. If not all can be named, those with the longest names are dots."""
    widths = {title: ui.width_of(title, 13, "bold") + 18 for title in titles}
    for title in sorted(titles, key=len, reverse=True):
        if sum(widths.values()) > _MAX_PHASES_WIDTH:
            widths[title] = _DOT
    if current:
        widths[current] = ui.width_of(current, 13, "bold") + 24
    return widths


def _draw_phase(ui: Ui, cell: FRect, title: str, *, current: bool) -> None:
    if current:
        ui.panel(inset(cell, 0, 2), GOLD, None, cell.height)
        ui.text(cell, title, 13, INK, "bold", "center")
    elif cell.width > _DOT + 1:
        ui.text(cell, title, 13, MUTED, align="center")
    else:
        ui.add(Control(f"Phase: {title}", ui.px(cell), tip=title, focusable=False))
        ui.panel(centered(cell, 6, 6), BORDER, None, 3)


def draw_armies(
    ui: Ui,
    bar: FRect,
    middle: FRect,
    sides: Sequence[Standing],
    to_play: int | None,
    press: Callable[[int], object],
) -> None:
    """Draw a panel for each side: the first half from the left, and the others from the right."""
    half = (len(sides) + 1) // 2
    room = (middle.left - bar.left) / half - GAP
    for number, side in enumerate(sides):
        pitch, rows, columns = _portrait_grid(len(side.groups), room - _NAME_WIDTH - 22)
        portraits = pitch * columns
        name_width = max(_NAME_WIDTH + 28, ui.width_of(side.name, _NAME_SIZES[0], "title"))
        width = min(room, name_width + 32 + portraits)
        box = bar.move_to(width=width)
        if number < half:
            box.left += number * (room + GAP)
        else:
            box.right = bar.right - (len(sides) - 1 - number) * (room + GAP)
        tip = "\n".join(filter(None, (side.player, side.status.text, side.status.note)))
        action = partial(press, number)
        ui.add(Control(f"Army {number + 1}", ui.px(box), action, tip=tip, focusable=False))
        ui.panel(box, BACKGROUND, GOLD if number == to_play else RAISED, 12)
        words, pictures = across(inset(box, 11, 5), None, portraits, gap=0)
        _draw_name(ui, words.move_to(width=words.width - 8 * bool(portraits)), side)
        if portraits:
            _draw_groups(ui, pictures.move(3, 0), side, rows, columns)


def _portrait_grid(count: int, room: float) -> tuple[float, int, int]:
    """The pitch, rows and columns of an army's portraits: one row if it fits, and else two."""
    pitch = min(_MAX_PORTRAIT + 2, room / max(1, count))
    if pitch >= _MIN_PORTRAIT + 2:
        return pitch, 1, count
    columns = min(math.ceil(count / 2), int(room // _SMALL_PITCH))
    return _SMALL_PITCH, 2, columns if columns > 1 else 0


def _draw_name(ui: Ui, box: FRect, side: Standing) -> None:
    column = Column(box, 0)
    fitting = (each for each in _NAME_SIZES if ui.width_of(side.name, each, "title") <= box.width)
    size = next(fitting, _NAME_SIZES[-1])
    ui.text(column.take(21), side.name, size, bright(side.colors), "title")
    row = column.take(20)
    if side.status.badge:
        row, badge = across(row, None, ui.width_of(side.status.badge, 10, "bold") + 10, gap=6)
        ui.panel(inset(badge, 0, 3), GOLD, None, 7)
        ui.text(badge, side.status.badge, 10, INK, "bold", "center")
    draw_strength(ui, centered(row, row.width, 7), side)


def _draw_groups(ui: Ui, box: FRect, side: Standing, rows: int, columns: int) -> None:
    """Draw a portrait for each profile. If not all fit, the last cell counts the other figures."""
    pitch, groups = box.width / columns, side.groups
    grid = centered(box, box.width, rows * pitch).move(0, -1 if rows == 1 else 1)
    cells = [
        FRect(grid.left + column * pitch, grid.top + row * pitch, pitch - 2, pitch - 2)
        for row in range(rows)
        for column in range(columns)
    ]
    if len(groups) > len(cells):
        last = cells.pop()
        others = sum(len(each.standing) for each in groups[len(cells) :])
        ui.text(last.inflate(6, 0), f"+{others}", 11, MUTED, "bold", "center")
    for cell, group in zip(cells, groups, strict=False):
        _draw_group(ui, cell, side, group, small=rows > 1)


def _draw_group(ui: Ui, picture: FRect, side: Standing, group: Group, *, small: bool) -> None:
    """Draw a profile's portrait, with how many such figures are left."""
    draw_portrait(ui, picture, group.profile, side.colors)
    waiting = side.waiting(group)
    if not group.standing:
        ui.panel(picture, BACKGROUND, None, 4, alpha=110 if waiting else 190)
    if small and len(group.standing) + len(group.gone) == 1:
        return  # a number would hide the face
    count = f"{len(group.standing) or ''}+{waiting}" if waiting else str(len(group.standing))
    size, overhang = (9, 1) if small else (11, 6)
    tag = FRect(0, 0, ui.width_of(count, size, "bold") + size - 4, size + 3)
    tag.bottomright = picture.right + 1, picture.bottom + overhang
    ui.panel(tag, BACKGROUND, None, 5)
    ui.text(tag, count, size, TEXT if group.standing else MUTED, "bold", "center")
