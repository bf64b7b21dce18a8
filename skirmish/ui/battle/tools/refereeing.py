"""The referee's tool, which changes the table outside the rules."""

from collections.abc import Sequence
from functools import partial

from skirmish.errors import Refusal
from skirmish.session.session import Session
from skirmish.tabletop import commands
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
        count, _, faces = text.lower().replace(" ", "").partition("d")
        count, faces = count or "1", faces or "6"
        if not (count + faces).isdecimal():
            raise Refusal("Say how many dice and of how many faces, such as 2d6")
        self.commander.apply(commands.RollDice(int(count), int(faces)))
        self._dice = text
