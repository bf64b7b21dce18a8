"""The top row: the battle's name, the turn, the phase strip and a few buttons."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from skirmish.ui.art.palette import GOLD, INK, MUTED, PANEL
from skirmish.ui.battle.layout import GAP, Layout
from skirmish.ui.battle.panels.buttons import MenuItem, draw_item
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui


def draw_header(
    ui: Ui,
    layout: Layout,
    name: str,
    moment: tuple[int, str],
    phases: Mapping[str, str],
    commands: Sequence[MenuItem],
) -> None:
    widths = [ui.width_of(each.label) + 18 for each in commands]
    title, turn, strip, *buttons = across(
        layout.header, layout.left.width + GAP - 4, 66, None, *widths, gap=4
    )
    size = min(21, max(15, int(21 * (title.width - GAP) / ui.width_of(name, 21, "title"))))
    ui.text(inset(title, 3, 0), name, size, GOLD, "title")
    number, phase = moment
    ui.text(turn, f"Turn {number}" if number else "Set-up", 16, style="bold")
    _draw_strip(ui, inset(strip, 2, 3), phases, phase)
    for place, command in zip(buttons, commands, strict=True):
        draw_item(ui, place, command)


def _draw_strip(ui: Ui, strip: FRect, phases: Mapping[str, str], now: str) -> None:
    # Several steps may share a title, and deployment is over once the turns begin.
    shown = [title for step, title in phases.items() if step == now or step != "deployment"]
    titles = list(dict.fromkeys(shown))
    for size in (13, 12, 11):
        widths = [ui.width_of(title, size, "bold") for title in titles]
        if (padding := (strip.width - sum(widths)) / max(1, len(titles)) - 3) >= 10:
            break
    cells = across(strip, *(width + min(padding, 26) for width in widths), gap=3)
    for cell, title in zip(cells, titles, strict=True):
        if title == phases.get(now):
            ui.panel(cell, GOLD, None, cell.height)
            ui.text(cell, title, size, INK, "bold", "center")
        else:
            ui.panel(cell, PANEL, None, cell.height)
            ui.text(cell, title, size, MUTED, align="center")
