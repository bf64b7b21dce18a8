"""The piece tool together with its keys and its panel."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Event

from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.pieces.actions import PieceActions
from skirmish.ui.battle.pieces.panel import draw_piece_panel
from skirmish.ui.battle.pieces.tool import PieceTool
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.ui import Ui

A = TypeVar("A", bound=PieceActions)


class PieceEditor(PieceTool, Generic[A]):
    def __init__(self, commander: Commander, actions_for: Callable[[PieceTool], A]) -> None:
        super().__init__(commander)
        self.actions = actions_for(self)

    def key(self, event: Event) -> bool:
        return super().key(event) or self.actions.key(event)

    def draw_panel(self, ui: Ui, column: Column) -> None:
        draw_piece_panel(ui, column, self.actions)
