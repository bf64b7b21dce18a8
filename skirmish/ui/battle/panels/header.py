"""The top row: the battle's name, the turn, the phase strip and a few buttons."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from skirmish.engine.battle import AnyBattle
from skirmish.ui.art.palette import GOLD, INK, MUTED, PANEL
from skirmish.ui.battle.panels.buttons import draw_item
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui


def draw_header(
    ui: Ui,
    row: FRect,
    name_width: float,
    battle: AnyBattle,
    turn_and_phase: tuple[int, str],
    items: Sequence[MenuItem],
) -> None:
    widths = [ui.width_of(each.label) + 18 for each in items]
    title, turn, strip, *buttons = across(row, name_width + 6, 66, None, *widths, gap=4)
    name = battle.scenario.name
    size = min(21, max(15, int(21 * (name_width - 4) / ui.width_of(name, 21, "title"))))
    ui.text(inset(title, 3, 0), name, size, GOLD, "title")
    number, phase = turn_and_phase
    ui.text(turn, f"Turn {number}" if number else "Set-up", 16, style="bold")
    _draw_phases(ui, inset(strip, 2, 3), battle.game.phases, phase)
    for cell, item in zip(buttons, items, strict=True):
        draw_item(ui, cell, item)


def _draw_phases(ui: Ui, strip: FRect, phases: Mapping[str, str], current: str) -> None:
    # Several phases may share a title, and deployment is over once the turns begin.
    shown = [title for phase, title in phases.items() if phase == current or phase != "deployment"]
    titles = list(dict.fromkeys(shown))
    for size in (13, 12, 11):
        widths = [ui.width_of(title, size, "bold") for title in titles]
        if (padding := (strip.width - sum(widths)) / max(1, len(titles)) - 3) >= 10:
            break
    cells = across(strip, *(width + min(padding, 26) for width in widths), gap=3)
    for cell, title in zip(cells, titles, strict=True):
        if title == phases.get(current):
            ui.panel(cell, GOLD, None, cell.height)
            ui.text(cell, title, size, INK, "bold", "center")
        else:
            ui.panel(cell, PANEL, None, cell.height)
            ui.text(cell, title, size, MUTED, align="center")
