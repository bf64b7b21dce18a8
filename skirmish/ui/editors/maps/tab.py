"""One job of an editor, and the buttons and keys that take up its tools."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from pygame import Event, FRect

from skirmish.ui.board.pen import Pen
from skirmish.ui.editors.maps.tools.tool import EditTool
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.ui import Ui

PANEL_WIDTH = 296


class Tab(ABC):
    """One job of an editor: two panels, and the tool in hand."""

    tool: EditTool
    left_width: float = PANEL_WIDTH

    @abstractmethod
    def draw_left(self, ui: Ui, column: Column) -> None:
        """Whatever it leaves of the column goes to the tool's hints."""

    @abstractmethod
    def draw_right(self, ui: Ui, rect: FRect) -> None:
        """The panel above the big button."""

    def take(self, tool: EditTool) -> None:
        self.tool.cancel()
        self.tool = tool

    def draw_table(self, pen: Pen) -> None:  # noqa: B027
        """Whatever it shows on the terrain, with any tool."""

    def key(self, event: Event) -> bool:
        return False

    def put_down(self) -> bool:
        """Go back to the usual tool, and say whether another was in hand."""
        return False


def tool_buttons(ui: Ui, rows: Column, desk: Tab, tools: Sequence[EditTool]) -> None:
    for cell, tool in zip(in_pairs(rows, len(tools), 32), tools, strict=True):
        tip = f"{tool.advice} ({tool.letter.upper()})"
        button(ui, cell, tool.title, partial(desk.take, tool), on=tool is desk.tool, tip=tip)


def in_pairs(rows: Column, count: int, height: float) -> list[FRect]:
    pairs = (across(rows.take(height, 6), None, None, gap=6) for _ in range(0, count, 2))
    return [cell for pair in pairs for cell in pair][:count]


def take_by_letter(desk: Tab, tools: Sequence[EditTool], event: Event) -> bool:
    wanted = [tool for tool in tools if tool.letter and event.key == ord(tool.letter)]
    if wanted:
        desk.take(wanted[0])
    return bool(wanted)
