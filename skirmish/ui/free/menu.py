"""The free table's menu."""

from functools import partial

from skirmish.engine.free_table import EndGame
from skirmish.ui.battle.commander import Commander
from skirmish.ui.battle.keys import FREE_KEYS
from skirmish.ui.battle.menus import SessionMenu
from skirmish.ui.board.tools.help import KeyList
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.navigation import watch_replay
from skirmish.ui.toolkit.dialogs import Menu


class FreeMenu(SessionMenu):
    noun, reusable = "table", "table"

    def __init__(self, commander: Commander) -> None:
        super().__init__(commander.session)
        self._commander = commander

    def groups(self) -> dict[str, list[MenuItem]]:
        session, push = self._session, self.app.push
        end = None if session.outcome else self._ask_winner
        return {
            "At the table": [MenuItem("End the game", end, "Name the winner"), self.host_item()],
            "Keep": self.keep_items(),
            "Look up": [
                MenuItem("Replay", partial(watch_replay, self.app, session.record)),
                MenuItem("Manual", lambda: push(RulesScreen(session.game.name))),
                MenuItem("Keys", lambda: push(KeyList(FREE_KEYS)), "?"),
                MenuItem("Settings", lambda: push(SettingsDialog())),
            ],
        }

    def _ask_winner(self) -> None:
        names = [*enumerate(self._session.scenario.army_names), (None, "A draw")]
        items = [(name, partial(self._commander.apply, EndGame(side))) for side, name in names]
        self.app.push(Menu("Who has won?", items))
