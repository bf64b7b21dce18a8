"""The referee's tool, which changes the table outside the rules."""

from collections.abc import Sequence
from functools import partial

from skirmish.session.session import Session
from skirmish.tabletop.aids.rolling import RollDice
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.pieces.actions import PieceActions
from skirmish.ui.battle.pieces.editing import PieceEditor
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.dialogs import TextDialog


class RefereeTool(PieceEditor[PieceActions]):
    title = "Referee"

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(Commander(session), partial(PieceActions, app))
        self._app, self._dice = app, "2d6"

    def menu_items(self) -> Sequence[MenuItem]:
        return [] if self.selection.figures else [MenuItem("Roll dice", self._ask_dice)]

    def _ask_dice(self) -> None:
        self._app.push(TextDialog("Roll loose dice", self._dice, "Roll", self._roll))

    def _roll(self, text: str) -> None:
        self.commander.apply(RollDice(text))
        self._dice = text
