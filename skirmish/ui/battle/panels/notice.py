"""The line under the top bar that says what to do now, with the gestures not yet used."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from skirmish.system import key_names
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.battle.panels.floating import draw_floating, draw_icon_button
from skirmish.ui.board.tools.help import Gestures
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.layout import across, inset
from skirmish.ui.toolkit.ui import Ui

_SPACING = 18  # before each gesture
_MAX_GESTURES = 3


def remember_used(app: App, gestures: Iterable[str]) -> None:
    """Leave some gestures out of the help from now on."""
    known = app.settings.used_gestures
    if new := sorted(set(gestures) - set(known)):
        app.change_settings(used_gestures=(*known, *new))


def draw_notice(ui: Ui, room: FRect, app: App, title: str, gestures: Gestures) -> None:
    """Draw the title, and as many of the unused gestures as fit."""
    unused = [each for each in gestures if each[0] not in app.settings.used_gestures]
    widths, parts = [min(room.width - 28, ui.width_of(title, 13.5, "bold"))], []
    for gesture, effect in unused[:_MAX_GESTURES]:
        keys = key_names(gesture)
        width = _SPACING + ui.width_of(keys, 13) + 5 + ui.width_of(effect, 13)
        if sum(widths) + width + 56 <= room.width:
            widths.append(width)
            parts.append((keys, effect))
    box = FRect(0, 0, sum(widths) + (50 if parts else 28), room.height).move_to(midtop=room.midtop)
    draw_floating(ui, box, "Notice")
    first, *cells, cross = across(inset(box, 14, 3), *widths, None, gap=0)
    ui.text(first.inflate(2, 0), title, 13.5, GOLD, "bold")
    for cell, (keys, effect) in zip(cells, parts, strict=True):
        used = _SPACING + ui.text(cell.move(_SPACING, 0), keys, 13) + 5
        ui.text(cell.move(used, 0), effect, 13, MUTED)
    if parts:
        dismiss = partial(remember_used, app, [name for name, _ in gestures])
        hide = MenuItem("Hide this help", dismiss, "Hide this help. ? lists every key.")
        draw_icon_button(ui, cross.move(9, 0), "close", hide)
