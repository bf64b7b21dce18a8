"""A tab of a table editor, which has two panels and some tools."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from pygame import Event, FRect

from skirmish.geometry.map import Map
from skirmish.ui.board.pen import Pen
from skirmish.ui.board.tools.tool import Tool
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

PANEL_WIDTH = 296


class EditTool(Tool):
    advice = ""
    letter = ""  # the key that selects the tool

    def map_to_paint(self, map: Map) -> Map:
        """The map as it is to be painted while the tool is in use."""
        return map

    def shortcut(self, event: Event) -> bool:
        """Handle a key before the editor and the cross-hairs do. Returns whether it was used."""
        return False


class Tab(ABC):
    tool: EditTool
    left_width: float = PANEL_WIDTH

    @abstractmethod
    def draw_left(self, ui: Ui, column: Column) -> None:
        """Draw the left panel. The tool's help gets the rest of the column."""

    @abstractmethod
    def draw_right(self, ui: Ui, rect: FRect) -> None: ...

    def draw_table(self, pen: Pen) -> None:  # noqa: B027
        """Draw over the terrain, whichever tool is in use."""

    def key(self, event: Event) -> bool:
        return False

    def step_back(self) -> bool:
        """Handle Escape by going back to the usual tool, and return whether anything changed."""
        return False

    def use_tool(self, tool: EditTool) -> None:
        self.tool.cancel()
        self.tool = tool

    def use_tool_by_letter(self, tools: Sequence[EditTool], event: Event) -> bool:
        if tool := next((each for each in tools if event.key == ord(each.letter)), None):
            self.use_tool(tool)
        return tool is not None

    def draw_tool_buttons(
        self, ui: Ui, rows: Column, tools: Sequence[EditTool], per_row: int = 2
    ) -> None:
        for cell, tool in zip(in_rows(rows, len(tools), 32, per_row), tools, strict=True):
            use, tip = partial(self.use_tool, tool), f"{tool.advice} ({tool.letter.upper()})"
            button(ui, cell, tool.title, use, on=tool is self.tool, tip=tip)


def in_rows(rows: Column, count: int, height: float, per_row: int = 2) -> list[FRect]:
    """Take that many cells from a column, row by row."""
    return [cell for cell, _ in rows.take_grid(range(count), per_row, height, 6, 6)]
