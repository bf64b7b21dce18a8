"""The list of keys and gestures that `?` shows."""

from collections.abc import Mapping

from pygame import KEYDOWN, Event

from skirmish.system import key_names
from skirmish.ui.art.palette import GOLD, MUTED
from skirmish.ui.battle.panels.help import Hints
from skirmish.ui.input import keyboard
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

_LOOKING = (
    ("Two fingers, or middle drag", "pan"),
    ("Ctrl + scroll, + and −", "zoom"),
    ("F, Z", "fit the table, the figures"),
    ("R", "ruler"),
    ("T", "the enemy's threats"),
    ("Page Up, Page Down", "scroll the log"),
    ("Click a line of the log", "read its rule"),
    ("M", "sound on or off"),
    ("F11", "full screen"),
)
BATTLE_KEYS = {
    "Playing": (
        ("Space", "the big button"),
        ("1 to 9", "the buttons above it, or a die"),
        ("H", "a hint"),
        ("Ctrl + Z, Ctrl + Y", "undo, redo"),
        ("Ctrl + S", "save under a name"),
        ("Esc", "put back, or the menu"),
    ),
    "Moving and aiming": (
        ("Drag, or click and click", "move, charge or aim"),
        ("Box, or Shift + click", "pick a group"),
        ("Double-click, or G", "pick all that are linked"),
        ("Right-click, or W", "add a waypoint"),
        ("Right-click an enemy, or A", "attack on the way"),
        ("Backspace", "drop a waypoint, or decline"),
    ),
    "Without a mouse": (
        ("N, Shift + N", "next figure that can act"),
        ("E, Shift + E", "next enemy"),
        ("Arrows; with Shift, finely", "move the cross-hairs"),
        ("Enter, Shift + Enter", "click there"),
        ("Tab", "go through the buttons"),
    ),
    "Looking": _LOOKING,
}
REPLAY_KEYS = {
    "Replay": (
        ("Space", "play or pause"),
        ("Left, Right", "one step"),
        ("Up, Down", "one turn"),
        ("Home, End", "the start, the end"),
        ("Esc", "leave"),
    ),
    "Looking": _LOOKING,
}
_ROW, _HEADING = 24, 38


class KeyList(Dialog):
    def __init__(self, groups: Mapping[str, Hints]) -> None:
        half = len(groups) // 2
        self._halves = list(groups.items())[:half], list(groups.items())[half:]

    def handle(self, event: Event) -> bool:
        if closes := event.type == KEYDOWN and event.key == keyboard.HELP:
            self.back()
        return closes

    def draw(self, ui: Ui) -> None:
        height = max(sum(_HEADING + _ROW * len(rows) for _, rows in half) for half in self._halves)
        whole = self.frame(ui, "Keys", 800, height + 56)
        self.draw_buttons(ui, whole, "Close", self.back, cancel="")
        for box, half in zip(across(whole.rest, None, None, gap=44), self._halves, strict=True):
            column = Column(box, 0)
            for heading, rows in half:
                ui.text(column.take(_HEADING).move(0, 4), heading, 15, GOLD, "bold")
                for keys, effect in rows:
                    row = column.take(_ROW)
                    ui.text(row, key_names(keys), 13.5)
                    ui.text(row, effect, 13.5, MUTED, align="right")
