"""The battle's menu, and the small dialogs that it opens."""

from abc import abstractmethod
from functools import partial

from skirmish.games import bots_for
from skirmish.session.session import Session
from skirmish.storage.files.writing import new_path
from skirmish.storage.saves import library
from skirmish.storage.scenario_writing import write_scenario
from skirmish.system import key_names
from skirmish.tabletop.seats import BY_POST, HUMAN
from skirmish.ui.art.palette import MUTED, bright
from skirmish.ui.battle.controller import BattleController
from skirmish.ui.battle.keys import BATTLE_KEYS
from skirmish.ui.battle.post import ask_where_to_send
from skirmish.ui.battle.result import open_report
from skirmish.ui.board.tools.help import KeyList
from skirmish.ui.board.tools.tool import MenuItem
from skirmish.ui.common.page import player_title
from skirmish.ui.common.settings import SettingsDialog
from skirmish.ui.manual.screen import RulesScreen
from skirmish.ui.navigation import host, review, show_battle, watch_replay
from skirmish.ui.toolkit.app import App
from skirmish.ui.toolkit.buttons import button, segments, toggle
from skirmish.ui.toolkit.dialogs import ConfirmDialog, Dialog, TextDialog
from skirmish.ui.toolkit.layout import Column, across
from skirmish.ui.toolkit.progress import run_task
from skirmish.ui.toolkit.ui import Ui

_ROW = 46
# These would give away the result of a die that waits to be thrown.
_SPOILERS = ("Referee", "Try again from here", "Save as a scenario", "Report", "Replay", "Review")


class SessionMenu(Dialog):
    """Buttons in columns, with the ways to keep a session and to leave it."""

    noun, reusable = "battle", "scenario"  # what it calls the session, and a copy to start from

    def __init__(self, session: Session) -> None:
        self._session = session

    @abstractmethod
    def groups(self) -> dict[str, list[MenuItem]]:
        """The buttons of each column, by its heading."""

    def keep_items(self) -> list[MenuItem]:
        session = self._session
        save = partial(ask_save_name, self.app, session)
        send = partial(ask_where_to_send, self.app, session)
        # The report names every piece, even those that a friend has turned face down.
        has_secrets = session.is_linked and session.game.is_free and not session.outcome
        report = None if has_secrets else partial(open_report, self.app, session.record)
        return [
            MenuItem("Save under a name", save, key_names("Ctrl + S")),
            MenuItem("Export the save", send, "One file, to send to a friend"),
            MenuItem(f"Save as a {self.reusable}", self._ask_scenario_name, "To start from here"),
            MenuItem("Report", report),
        ]

    def host_item(self) -> MenuItem:
        session = self._session
        possible = session.saver.is_enabled and not (session.is_linked or session.outcome)
        action = partial(host, self.app, session) if possible else None
        return MenuItem("Host for a friend", action, "Play on two laptops")

    def draw(self, ui: Ui) -> None:
        groups = self.groups()
        body = self.frame(
            ui, self._session.name, 600, 28 + _ROW * max(map(len, groups.values())) + 56
        )
        leave, _, resume = across(body.take_last(40), 190, None, 190)
        button(ui, resume, f"Back to the {self.noun}", self.back, variant="primary", autofocus=True)
        boxes = across(body.rest, *[None] * len(groups), gap=15)
        for box, (heading, items) in zip(boxes, groups.items(), strict=True):
            column = Column(box, 6)
            ui.text(column.take(22), heading, 13, MUTED, "bold")
            for label, action, note, *_ in items:
                press = action and partial(self.close_then, action)
                button(ui, column.take(_ROW - 6), label, press, tip=note)
        saved = "It is saved. Continue brings you back." if self._session.path else ""
        tip = self._session.warning or saved
        button(ui, leave, f"Leave the {self.noun}", partial(self.close_then, self.app.pop), tip=tip)

    def _ask_scenario_name(self) -> None:
        def save(name: str) -> None:
            write_scenario(self._session.as_scenario(name), new_path("scenarios", name))
            self.app.toast(f"{name} is now among your {self.reusable}s", "good")

        self.app.push(
            TextDialog(f"Save as a {self.reusable}", _proposed_name(self._session), "Save", save)
        )


class BattleMenu(SessionMenu):
    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller.session)
        self._controller = controller

    def groups(self) -> dict[str, list[MenuItem]]:
        session, push = self._session, self.app.push
        may_referee = session.can_referee or self._controller.referee
        referee = partial(self._controller.toggle_referee, self.app) if may_referee else None
        seats = None if session.is_linked else lambda: push(SeatsDialog(session))
        may_try = session.prompt and not session.is_linked
        groups = {
            "At the table": [
                MenuItem("Who plays", seats, "People or the computer"),
                MenuItem("Real dice", seats, "Roll your own"),
                MenuItem("Referee", referee, "Change anything, outside the rules"),
                MenuItem("Try again from here", self._ask_to_try_again if may_try else None),
                self.host_item(),
            ],
            "Keep": self.keep_items(),
            "Look up": [
                MenuItem("Replay", partial(watch_replay, self.app, session.record)),
                MenuItem("Review", partial(review, self.app, session.record), "Dice or decisions?"),
                MenuItem("Rules", lambda: push(RulesScreen(session.game.name))),
                MenuItem("Keys", lambda: push(KeyList(BATTLE_KEYS)), "?"),
                MenuItem("Settings", lambda: push(SettingsDialog())),
            ],
        }
        if self._controller.awaits_throw:
            for items in groups.values():
                items[:] = [
                    MenuItem(each.label, None, "Throw first") if each.label in _SPOILERS else each
                    for each in items
                ]
        return groups

    def _ask_to_try_again(self) -> None:
        from skirmish.campaigns.saves import SavedCampaign  # slow to load

        def try_again() -> None:
            show_battle(self.app, self._session.try_again())
            self.app.toast("A new battle from here, with fresh dice")

        text = "A new battle goes on from this moment with fresh dice. This one stays saved."
        if SavedCampaign.of_battle(self._session.record):
            text += " The new one is practice, and does not count in the campaign."
        self.app.push(ConfirmDialog("Try again from here?", text, "Try again", try_again))


def ask_save_name(app: App, session: Session) -> None:
    def save(name: str) -> None:
        task = library.saving_as(session.record, library.checked_name(name))
        run_task(app, "Writing the save", task, lambda _: app.toast(f"Saved as {name}", "good"))

    app.push(TextDialog("Save under a name", _proposed_name(session), "Save", save))


def _proposed_name(session: Session) -> str:
    return f"{session.scenario.name}, turn {session.battle.turn}"


class SeatsDialog(Dialog):
    """Sets who plays each side, and whose dice are real."""

    def __init__(self, session: Session) -> None:
        self._session = session
        names = (HUMAN, BY_POST, *bots_for(session.game), *session.players)
        self._choices = {name: player_title(name) for name in names}

    def draw(self, ui: Ui) -> None:
        session = self._session
        column = self.frame(ui, "Who plays", 640, len(session.players) * 128 + 48)
        for side, player in enumerate(session.players):
            name, set_player = session.battle.side_name(side), partial(session.set_player, side)
            ui.text(column.take(24), name, 17, bright(session.battle.colors[side]), "title")
            segments(ui, column.take(38), f"Side {side + 1}", self._choices, player, set_player)
            row = column.take(32, 18)
            ui.text(row, "Real dice: roll this side's dice yourself, and type or click them")
            real = side in session.real_dice
            toggle(ui, row, f"Real dice {side + 1}", real, partial(self._set_real_dice, side))
        self.draw_buttons(ui, column, "Done", self.back, cancel="")

    def _set_real_dice(self, side: int, real: bool) -> None:
        others = self._session.real_dice - {side}
        self._session.set_real_dice(others | {side} if real else others)
