"""A battle as people play it: who plays each side, their answers, and the referee's commands."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import ClassVar

from skirmish.bots.bot import Mind
from skirmish.engine.answers import Answer
from skirmish.engine.battle import AnyBattle
from skirmish.engine.match import Match
from skirmish.engine.position_as_scenario import as_scenario
from skirmish.engine.prompts import Decision, Prompt, Roll
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.errors import Refusal
from skirmish.games import ruleset_named
from skirmish.session import post
from skirmish.session.destination import destination_of
from skirmish.session.history import History
from skirmish.session.own_sides import check_sides
from skirmish.session.proposals import proposed_answer
from skirmish.session.saver import Saver
from skirmish.session.seats import reseat, seats_for
from skirmish.session.thinking import BotReply, BotRequest, consult
from skirmish.storage.saves import library, seen
from skirmish.storage.saves.reading import Save, read_save
from skirmish.storage.saves.record import (
    ActionKind,
    BattleSettings,
    Record,
    action_kind,
    secret_seed,
)
from skirmish.storage.saves.writing import writing_save
from skirmish.storage.where import Where
from skirmish.tabletop.aids.chance import ChanceCommand
from skirmish.tabletop.commands import Command
from skirmish.tabletop.dice import branching_dice
from skirmish.tabletop.seats import HUMAN, Seat
from skirmish.tasks import Task, complete

_VERSIONS = count()


class Session:
    """The one way to change a battle in play. Each change is recorded and saved at once."""

    is_linked: ClassVar[bool] = False  # whether it is being played on two laptops

    def __init__(self, record: Record) -> None:
        """A battle at a record's position. It is not saved until its `saver` is started."""
        self.record = record
        self.scenario = record.scenario
        self.game = ruleset_named(self.scenario.rules)
        self.notices: list[str] = []  # things to tell the player once
        self.version = next(_VERSIONS)  # changes whenever anything does
        self.unseen: int | None = None  # the first line of the journal that is new to the player
        dice = branching_dice(record.seeds)
        self.match = Match(self.game, self.scenario, dice, real_dice=self.real_dice)
        self.saver = Saver(record)
        self._history = History(self.match, record, self.notices.append)
        self._roll_dice()

    @classmethod
    def begin(
        cls,
        scenario: Scenario,
        players: Sequence[str] | None = None,
        seed: int | None = None,
        *,
        real_dice: Collection[int] = (),
        autosave: bool = True,
        once_played: bool = False,
    ) -> "Session":
        """A new battle. Raises a `Refusal` for an unknown player or an army that does not fit.

        People play every side unless `players` are given. With `once_played`, a person's battle
        gets its file only at their first action.
        """
        seed = secret_seed() if seed is None else seed
        players = [HUMAN] * len(scenario.sides) if players is None else players
        settings = BattleSettings(scenario.name, seats_for(scenario, players, real_dice))
        session = cls(Record(scenario.dealt(seed), ((0, seed),), settings))
        if autosave and once_played and settings.people:
            session.saver.start_once_played()
        elif autosave:
            session.saver.start()
        return session

    @classmethod
    def from_record(cls, record: Record, autosave: bool = True) -> "Session":
        """A battle that has no file yet."""
        session = cls(record)
        if autosave:
            session.saver.start()
        return session

    @classmethod
    def open(
        cls, path: Path, players: Sequence[str] | None = None, *, autosave: bool = True
    ) -> "Session":
        """Read a saved battle and resume it."""
        return cls.from_save(read_save(path), players, autosave=autosave)

    @classmethod
    def from_save(
        cls, save: Save, players: Sequence[str] | None = None, *, autosave: bool = True
    ) -> "Session":
        """Resume a save. One from outside the library, or kept under a name, goes on in a copy."""
        record, own = save.record, post.own_copies(save)
        post.receive(record, own)
        destination = destination_of(save, own) if autosave else None
        notices = [each for each in (save.notice, destination and destination.notice) if each]
        notices += reseat(record, players)
        record.settings = replace(record.settings, kept=False)
        unseen = seen.first_unseen(record)
        stored = replace(record, actions=record.actions.copy())
        with Where(str(save.path)).prefix_refusals():
            session = cls(record)
        if destination:
            session.saver.resume(destination, stored, bot_to_play=session.bot_to_play)
        session.notices[:0] = notices
        if unseen is not None:
            line = sum(len(action.lines) for action in record.actions[:unseen])
            session.unseen = line if line < len(session.battle.journal) else None
            if autosave:
                seen.mark_seen(record, record.actions[unseen:])
        return session

    @property
    def battle(self) -> AnyBattle:
        """The battle as it stands. It is a new object after an undo or a redo."""
        return self.match.battle

    @property
    def prompt(self) -> Prompt | None:
        return self.match.prompt

    @property
    def outcome(self) -> Outcome | None:
        return self.match.outcome

    @property
    def seed(self) -> int:
        return self.record.seed

    @property
    def name(self) -> str:
        return self.record.settings.name

    def take_notices(self) -> list[str]:
        """The notices that the player has not been given yet."""
        notices = self.notices.copy()
        self.notices.clear()
        return notices

    # Seats

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.record.settings.seats

    @property
    def players(self) -> tuple[str, ...]:
        return self.record.settings.players

    @property
    def real_dice(self) -> frozenset[int]:
        return self.record.settings.real_dice

    def is_played_here(self, side: int) -> bool:
        """Whether a side is this computer's to act for, and not a guest's or played by post."""
        return self.seats[side].kind not in ("guest", "post")

    def set_seats(self, seats: Iterable[Seat]) -> None:
        self.record.settings = replace(self.record.settings, seats=tuple(seats))
        self.match.real_dice = self.real_dice
        self.saver.note_person_acted()
        self._changed()
        self._roll_dice()

    def set_players(self, players: Sequence[str]) -> None:
        self.set_seats(seats_for(self.scenario, players, self.real_dice))

    def set_player(self, side: int, player: str) -> None:
        self.set_players([*self.players[:side], player, *self.players[side + 1 :]])

    def set_real_dice(self, sides: Collection[int]) -> None:
        self.set_seats(replace(seat, real_dice=n in sides) for n, seat in enumerate(self.seats))

    # Playing

    @property
    def bot_to_play(self) -> bool:
        return isinstance(self.prompt, Decision) and self.seats[self.prompt.side].kind == "bot"

    @property
    def person_to_play(self) -> bool:
        """Whether a person at this computer must answer. That includes a bot's real dice."""
        if self.prompt is None or not self.is_played_here(self.prompt.side):
            return False
        return not self.bot_to_play

    def answer(self, answer: Answer, actor: int | None = None) -> None:
        """Answer the prompt. An illegal answer raises a `Refusal` and changes nothing.

        With an `actor`, the answer is also refused unless the prompt is for that side.
        """
        if (prompt := self.prompt) is None:
            raise Refusal("The battle is over")
        if actor not in (None, prompt.side):
            raise Refusal(f"It is the turn of {self.battle.side_name(prompt.side)}")
        self._act(partial(self.match.answer, answer), action_kind(prompt, answer), prompt.side)

    def proposal(self) -> Answer:
        """The answer that is proposed to a person for the decision that is due."""
        if not isinstance(self.prompt, Decision):
            raise Refusal("There is nothing to decide now")
        return proposed_answer(self.prompt, Mind(self.match, self.seed))

    def bot_request(self) -> BotRequest:
        """What to hand to `thinking.think`, in any thread or process, while `bot_to_play`."""
        position = self.match.position()
        earlier = len(self.match.answers) - len(position.answers)
        bot, start = self._bot(), self.match.step_start
        return BotRequest(bot, self.scenario, position, earlier, self.seed, self.version, start)

    def play_reply(self, reply: BotReply) -> bool:
        """Play a bot's reply. Returns False, doing nothing, if the battle has changed since."""
        if reply.version != self.version or not isinstance(self.prompt, Decision):
            return False
        if reply.complaint:
            self.notices.append(reply.complaint)
        self.answer(reply.answer or self.prompt.proposal())
        return True

    def play_bot(self) -> None:
        """Have the bot think and answer, in this thread."""
        self.play_reply(consult(self._bot(), self.match, Mind(self.match, self.seed), self.version))

    @property
    def can_referee(self) -> bool:
        """Whether the referee may change the table now."""
        return self.match.is_restartable

    def apply(self, command: Command, actor: int | None = None) -> None:
        """Carry out a command, or raise a `Refusal`.

        On a free table the `actor` is the side that gives it. In a game only the referee can.
        """
        if actor is not None and not self.game.is_free:
            raise Refusal("Only the referee can do that")
        if self.game.is_free and self.record.settings.is_by_post:
            own = [side for side, seat in enumerate(self.seats) if seat.kind != "post"]
            if actor not in (None, *own):
                raise Refusal("You can act only for your own side")
            check_sides(self.battle, command, own)
        seeded = replace(command, seed=self.seed) if isinstance(command, ChanceCommand) else command
        kind: ActionKind = "referee" if command.changes_table else "loose-dice"
        kind = "command" if self.game.is_free else kind
        self._act(partial(self.match.apply, seeded, actor), kind, actor, command)

    # Going back

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo

    def undo(self) -> bool:
        """Take back the last thing that a person did, and all that the computer has done since."""
        return self.can_undo and self._after_undo_or_redo(self._history.undo())

    def redo(self) -> bool:
        """Do again what the last undo took back."""
        return self.can_redo and self._after_undo_or_redo(self._history.redo())

    def reload(self) -> None:
        """Build the match afresh from the record, as after an error that may have spoiled it."""
        self._history.reload()
        self._changed()

    # Files and copies

    @property
    def path(self) -> Path | None:
        """The autosave's file, once there is one."""
        return self.saver.path

    @property
    def warning(self) -> str:
        """Why the autosave is failing, or "" if it is not."""
        return self.saver.warning

    def flush(self) -> None:
        """Try the autosave again, if it is failing."""
        if self.warning:
            self.saver.save()

    def save_as(self, name: str) -> Path:
        """Keep this position in the library under a name. Play goes on in the autosave."""
        return complete(library.saving_as(self.record, name))

    def export(self, path: Path) -> None:
        """Write a copy of the save to send. By post, what it holds can no longer be undone."""
        complete(self.exporting(path))

    def exporting(self, path: Path) -> Task[None]:
        """`export` as a task. If it is stopped, nothing is written or changed."""
        copy = post.copy_to_send(self.record)
        yield from writing_save(copy, path)
        self.record.settings = replace(self.record.settings, sent=copy.settings.sent)
        if copy.settings.is_by_post:
            self.saver.note_person_acted()
            self._changed()

    def as_scenario(self, name: str) -> Scenario:
        """A scenario that begins in this position."""
        return as_scenario(self.battle, name)

    def try_again(self, seed: int | None = None) -> "Session":
        """A new battle from this position, with fresh dice. This one stays as it is."""
        record, rolled = self.record.branch(self.record.done), self.record.dice_rolled()
        earlier = tuple((die, each) for die, each in record.seeds if die < rolled)
        record.seeds = (*earlier, (rolled, secret_seed() if seed is None else seed))
        return Session.from_record(record, self.saver.is_enabled)

    def _act(
        self,
        change: Callable[[], None],
        kind: ActionKind,
        side: int | None = None,
        command: Command | None = None,
    ) -> None:
        self._history.perform(change, kind, side, command)
        self.saver.note_action()
        if self.record.settings.people and self._history.is_stop(self.record.done - 1):
            self.saver.note_person_acted()
        self._changed()

    def _after_undo_or_redo(self, moved: bool) -> bool:
        self.version = next(_VERSIONS)  # even a failed try has made a new `battle`
        if moved:
            self.saver.save()
            self._roll_dice()
        return moved

    def _roll_dice(self) -> None:
        """Roll a die that was a person's to roll, and no longer is."""
        if isinstance(roll := self.prompt, Roll) and (roll.lot or roll.side not in self.real_dice):
            self._act(self.match.roll_dice, "rolls")

    def _changed(self) -> None:
        self.version = next(_VERSIONS)
        self.saver.save()

    def _bot(self) -> str:
        if self.prompt is None or not self.bot_to_play:
            raise Refusal("It is not the computer's turn")
        return self.players[self.prompt.side]
