"""The referee's tool, which changes the table outside the rules."""

from functools import partial

from skirmish.session.session import Session
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.pieces.actions import PieceActions
from skirmish.ui.battle.pieces.editor import PieceEditor
from skirmish.ui.toolkit.app import App


class RefereeTool(PieceEditor[PieceActions]):
    title = "Referee"

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(Commander(session), partial(PieceActions, app))
