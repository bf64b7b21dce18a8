"""The toolbox, which shows a table's play aids, and has the panels and tools that change them."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain, count
from string import ascii_uppercase

import pygame
from pygame import FRect
from pygame.key import get_mods

from skirmish.system import key_names
from skirmish.tabletop.aids.editing import RemoveAids
from skirmish.tabletop.aids.solo import AskOracle
from skirmish.tabletop.aids.templates import ObjectiveMarker, Ring, Template
from skirmish.tabletop.aids.throws import DiceRoll
from skirmish.tabletop.items import items_of
from skirmish.ui.battle.aids.aid_panel import draw_aid_panel
from skirmish.ui.battle.aids.aid_screen import AidScreen
from skirmish.ui.battle.aids.aid_tool import AidTool
from skirmish.ui.battle.aids.dice_panel import DicePanel, ScatterRow
from skirmish.ui.battle.aids.drawing import Drawing, Placed
from skirmish.ui.battle.aids.result_panel import ResultPanel
from skirmish.ui.battle.aids.ruler import RulerTool
from skirmish.ui.battle.aids.terrain_tool import TerrainTool
from skirmish.ui.battle.aids.tools_panel import ToolsPanel
from skirmish.ui.battle.panels.floating import HEADING_HEIGHT, draw_side_panel
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import Cursor, MenuItem
from skirmish.ui.toolkit.controls import Callback
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

_VIEW_BUTTONS_ROOM = 170  # at the top of the right column, while no panel is open
# The aids that can be put down, by the names of their icons: each with its title and its tip.
_NEW_AIDS: dict[str, tuple[Placed, str, str]] = {
    "ring": (Ring("", 12), "Ring", "The range round a piece (Shift + R)"),
    "arc": (Ring("", 12, 90), "Arc", "What a piece faces"),
    "circle": (Template("circle", (0, 0), 3), "Circle", "A round template (Shift + T)"),
    "cone": (Template("cone", (0, 0), 8, 3), "Cone", "A cone from a piece or a spot"),
    "line": (Template("line", (0, 0), 12, 1), "Line", "A strip from a piece or a spot"),
    "objective": (ObjectiveMarker("A", (0, 0)), "Objective", "A marker that a side can hold"),
}


class Toolbox:
    """Without a commander it has only the ruler, and shows what others have put on the table."""

    def __init__(self, screen: AidScreen) -> None:
        self.screen = screen
        self.tool: AidTool | TerrainTool | None = None  # while it is set, it has the pointer
        template = screen.game.template(screen.scenario.options)
        self._ruler, self._scatter = RulerTool(screen, screen.scenario.map, template), ScatterRow()
        self._dice = DicePanel(screen, self._scatter, partial(self._show_panel, None))
        self._tools = ToolsPanel(screen, self._tool_items)
        self._result = ResultPanel(screen, self._count_out)
        self._panel: DicePanel | ToolsPanel | None = None
        self._drawings: dict[str, Drawing] = {}  # by the ids of their aids
        self._frame: list[tuple[Drawing, bool]] = []  # what `_shown` gave for this frame
        self._new = {icon: aid for icon, (aid, _, _) in _NEW_AIDS.items()}  # at their last sizes
        self._is_dragging = False
        self._taken = ""  # the icon of the aid that was last taken from the box

    def refresh(self) -> None:
        """Catch up with the screen's `battle`, which has changed."""
        table = self.screen.battle
        self._drawings = {
            id: Drawing.of(table, item)
            for id, item in table.items.items()
            if isinstance(item, Placed) and item.is_shown(table)
        }
        self._result.refresh()
        if not self.screen.commander or (isinstance(self.tool, AidTool) and self.tool.is_stale):
            self._close_tool()
        elif self.tool:
            self.tool.refresh()

    def update(self, seconds: float) -> float | None:
        if self.screen.table.ruler:
            self._close_tool()
        was_dragging, self._is_dragging = self._is_dragging, self.screen.table.pointer.dragging
        if self._is_dragging and not was_dragging:  # play has moved on; a friend's roll still shows
            self._result.close()
        return self._result.update(seconds)

    # Input

    def toolbar_items(self) -> dict[str, MenuItem]:
        """The buttons for the toolbar, by the names of their icons."""
        tip = "Measure anything (R)"
        items = {"ruler": MenuItem("Ruler", self._toggle_ruler, tip, self._ruler.is_out)}
        if self.screen.commander:
            key = " (T)" * self.screen.game.is_free
            for icon, panel, tip in (
                ("dice", self._dice, "Roll any dice (D)"),
                ("tools", self._tools, f"Templates, counters, cards and more{key}"),
            ):
                toggle = partial(self._toggle_panel, panel)
                items[icon] = MenuItem(panel.title, toggle, tip, self._panel is panel)
        return items

    def shortcuts(self) -> Mapping[int, Callback]:
        keys: dict[int, Callback] = {
            pygame.K_r: self._ruler.toggle,
            pygame.K_s: partial(self._ruler.toggle, sight=True),
        }
        if not (commander := self.screen.commander):
            return keys
        if get_mods() & pygame.KMOD_SHIFT:
            return keys | {
                pygame.K_r: partial(self._take, "ring"),
                pygame.K_t: partial(self._take, "circle"),
                pygame.K_d: self._dice.roll_typed,
            }
        if self.screen.game.is_free:  # in a game, T shows the threats
            keys[pygame.K_t] = partial(self._toggle_panel, self._tools)
        return keys | {
            pygame.K_d: self._type_roll,
            pygame.K_y: partial(commander.apply, AskOracle()),
        }

    def press(self, cursor: Cursor) -> None:
        """Pick the aid under the pointer, or let go of the picked one."""
        tool, commander = self.tool, self.screen.commander
        if isinstance(tool, TerrainTool) or (tool and tool.is_on_handle(cursor)) or not commander:
            return
        id = self._aid_under(cursor)
        if not (tool and tool.id == id):
            self._close_tool()
            if id:
                self._open_tool(self._drawings[id].aid, id)

    def _aid_under(self, cursor: Cursor) -> str:
        """The id of the topmost aid that a press would pick, or ""."""
        drawings, pixel = dict(self._drawings), self.screen.table.view.camera.pixel(cursor.at)
        if isinstance(tool := self.tool, AidTool) and tool.id and tool.drawing:
            drawings[tool.id] = tool.drawing
        under = [id for id, each in drawings.items() if each.is_under(cursor, pixel)]
        # A template is large, so whatever lies on it comes first.
        under.sort(key=lambda id: not isinstance(drawings[id].aid, Template))
        return under[-1] if under else ""

    def _tool_items(self) -> dict[str, MenuItem]:
        """The buttons of the tools panel, by the names of their icons."""
        ruler, tool = self._ruler, self.tool
        held = self._taken if isinstance(tool, AidTool) and not tool.id else ""
        items = {
            icon: MenuItem(title, partial(self._take, icon), key_names(tip), icon == held)
            for icon, (_, title, tip) in _NEW_AIDS.items()
        }
        sight, moving = partial(ruler.toggle, sight=True), isinstance(tool, TerrainTool)
        tip = "What a line crosses (S)"
        clear = self._clear if self._measuring_aids() else None
        return {
            "sight": MenuItem("Sight", sight, tip, ruler.is_out and ruler.sight),
            **items,
            "terrain": MenuItem("Terrain", self._toggle_terrain, "Add or move terrain", moving),
            "remove": MenuItem("Clear", clear, "Take away every ruler, ring and template"),
        }

    def _toggle_ruler(self) -> None:
        self._ruler.toggle(sight=self._ruler.is_out and self._ruler.sight)

    def _take(self, icon: str) -> None:
        """Take a new aid into the hand, or put it back."""
        screen, tool = self.screen, self.tool
        again = isinstance(tool, AidTool) and not tool.id and icon == self._taken
        self._free_pointer()
        if again:
            return
        aid = self._new[icon]
        if isinstance(aid, Ring):
            aid = replace(aid, figure=next(iter(screen.tool.selected()), ""))
        elif isinstance(aid, ObjectiveMarker):
            aid = replace(aid, name=self._free_letter(), side=None)
        self._open_tool(aid)
        self._taken = icon

    def _free_letter(self) -> str:
        used = {each.name for each in items_of(self.screen.battle.items, ObjectiveMarker).values()}
        names = chain(ascii_uppercase, map(str, count(1)))
        return next(name for name in names if name not in used)

    def _open_tool(self, aid: Placed, id: str = "") -> None:
        if commander := self.screen.commander:
            panel = partial(draw_aid_panel, self._scatter)
            self.tool = AidTool(self.screen, commander, self._close_tool, panel, aid, id)

    def _close_tool(self) -> None:
        if isinstance(self.tool, AidTool) and self._taken:
            self._new[self._taken] = self.tool.aid
        self.tool, self._taken = None, ""

    def _free_pointer(self) -> None:
        """End whatever the pointer is doing, so that another tool can have it."""
        self.screen.table.pointer.forget_press(self.screen.tool)
        self._ruler.cancel()
        self._close_tool()

    def _toggle_terrain(self) -> None:
        was_out = isinstance(self.tool, TerrainTool)
        self._free_pointer()
        if not was_out and (commander := self.screen.commander):
            self.tool = TerrainTool(self.screen.app, commander, self._close_tool)

    def _measuring_aids(self) -> tuple[str, ...]:
        items = self.screen.battle.items.items()
        return tuple(
            id for id, e in items if isinstance(e, Placed) and not isinstance(e, ObjectiveMarker)
        )

    def _clear(self) -> None:
        if commander := self.screen.commander:
            commander.apply(RemoveAids(self._measuring_aids()))

    def close_panel(self) -> bool:
        """Close the dice or tools panel, and return whether one was showing."""
        was_showing = self.has_panel
        self._show_panel(None)
        return was_showing

    def _show_panel(self, panel: DicePanel | ToolsPanel | None) -> None:
        self._panel = panel
        self._tools.cards.hide_hand()

    def _toggle_panel(self, panel: DicePanel | ToolsPanel) -> None:
        self._show_panel(None if self._panel is panel else panel)

    def _type_roll(self) -> None:
        self._show_panel(self._dice)
        self._dice.focus()

    def _count_out(self, roll: DiceRoll) -> None:
        self._show_panel(self._dice)
        self._dice.count_out(roll)

    # Drawing

    def draw_under(self, pen: Pen) -> None:
        self._frame = self._shown()
        for drawing, lit in self._frame:
            drawing.draw_under(pen, lit=lit)

    def draw_over(self, pen: Pen) -> None:
        for drawing, lit in self._frame:
            drawing.draw_over(pen, lit=lit)
        self._result.draw_over(pen)

    def _shown(self) -> list[tuple[Drawing, bool]]:
        """Each aid that no tool draws, and whether it is pointed at. Aids follow held figures."""
        screen, pointer = self.screen, self.screen.table.pointer
        picked = self.tool.id if isinstance(self.tool, AidTool) else ""
        drawings = {
            id: each
            for id, each in self._drawings.items()
            if id != picked and each.aid.is_shown(each.table)
        }
        if held := {each.id: each for each in screen.tool.held()} if drawings else {}:
            table = copy(screen.battle)
            table.figures = table.figures | held
            for id, each in drawings.items():
                if held.keys() & each.aid.figure_ids:
                    drawings[id] = Drawing.of(table, each.aid)
        idle = not (pointer.pressed or screen.tool.holding or screen.table.ruler)
        pointed = self._aid_under(pointer.cursor) if idle and pointer.cursor else ""
        return [(each, id == pointed) for id, each in drawings.items()]

    @property
    def has_panel(self) -> bool:
        return bool(self._panel and self.screen.commander)

    def draw_panels(self, ui: Ui, column: Column, foot: FRect) -> None:
        """Draw the open panel at the top of a column, and the last result at its bottom.

        A result that does not fit there goes in `foot`, where a game shows its fights.
        """
        panel, commander = self._panel, self.screen.commander
        if not (panel and commander):
            self._result.draw(ui, column, column.rest.height - _VIEW_BUTTONS_ROOM, foot)
            return
        least = panel.least_height(commander) + HEADING_HEIGHT + 5
        self._result.draw(ui, column, column.rest.height - least, foot)
        height = panel.height(commander, column.rest.height - HEADING_HEIGHT)
        box = column.take(height + HEADING_HEIGHT)
        close = partial(self._show_panel, None)
        panel.draw(ui, draw_side_panel(ui, box, panel.title, close), commander)
