"""A battle as people sit at it: who plays, undo and redo, the referee, and the autosave."""

import secrets
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path

from skirmish.bots.bot import Mind
from skirmish.engine.answers import Answer
from skirmish.engine.battle import AnyBattle
from skirmish.engine.match import Match
from skirmish.engine.position_as_scenario import as_scenario
from skirmish.engine.prompts import Decision, Prompt, Roll
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.session.destination import Destination, destination_of
from skirmish.session.resuming import restart_from_checkpoint, restore, restore_first
from skirmish.session.seats import reseat, seats_for
from skirmish.session.thinking import BotReply, BotRequest, consult
from skirmish.storage.saves import library, results, seen
from skirmish.storage.saves.autosave import Autosave
from skirmish.storage.saves.copies import begins_with
from skirmish.storage.saves.reading import Save, read_save
from skirmish.storage.saves.record import (
    Action,
    ActionKind,
    BattleSettings,
    Bookmark,
    Record,
    kind_of,
)
from skirmish.storage.saves.writing import write_save
from skirmish.storage.where import Where
from skirmish.tabletop.commands import Command, RollDice
from skirmish.tabletop.dice import branching_dice
from skirmish.tabletop.seats import HUMAN, Seat

_MOMENTS = count()
_OTHER_RULES = "That part of the battle was played under earlier rules"


class Session:
    """Every change goes through here, and is saved before the call returns.

    `notices` gathers things to tell the player once; take them with `take_notices`.
    """

    def __init__(self, record: Record, autosave: Autosave | None = None) -> None:
        self.record = record
        self.scenario = record.scenario
        self.game = game_named(self.scenario.rules)
        self.notices: list[str] = []
        self.version = next(_MOMENTS)  # changes whenever anything does
        self.warning = ""  # for as long as the autosave fails
        self.unseen: int | None = None  # the line of the journal where a friend's news begins
        self.saves_once_played = False  # the autosave starts when a person first does something
        self._autosave: Autosave | None = None  # merely opening a save writes nothing
        dice = branching_dice(record.seeds)
        self.match = Match(self.game, self.scenario, dice, real_dice=self.real_dice)
        if record.actions:
            self._resume()
        else:
            record.add(Bookmark().since(self.match, "rolls"))
        self._autosave = autosave

    @classmethod
    def begin(
        cls,
        scenario: Scenario,
        players: Sequence[str] = (HUMAN, HUMAN),
        seed: int | None = None,
        *,
        real_dice: Collection[int] = (),
        autosave: bool = True,
        once_played: bool = False,
    ) -> "Session":
        """A new battle. Raises a `Refusal` for an unknown player or an army that does not fit.

        With `once_played`, a person's battle gets its file at their first action, so that one that
        is only looked at does not become the one to continue.
        """
        seed = _fresh_seed() if seed is None else seed
        settings = BattleSettings(scenario.name, seats_for(scenario, players, real_dice))
        record = Record(scenario.dealt(seed), ((0, seed),), settings)
        deferred = autosave and once_played and bool(settings.people)
        session = cls.from_record(record, autosave and not deferred)
        session.saves_once_played = deferred
        return session

    @classmethod
    def from_record(cls, record: Record, autosave: bool = True) -> "Session":
        """A battle that has no file yet."""
        session = cls(record, Autosave() if autosave else None)
        if autosave:
            seen.mark_seen(record, record.actions)
            session._save()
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
        record = save.record
        destination = destination_of(save) if autosave else None
        notices = [each for each in (save.notice, destination and destination.notice) if each]
        notices += reseat(record, players)
        record.settings = replace(record.settings, kept=False)
        unseen = seen.first_unseen(record)
        stored = replace(record, actions=record.actions.copy())
        with Where(str(save.path)).prefix_refusals():
            session = cls(record)
        if destination:
            session._save_to(destination, stored)
        session.notices[:0] = notices
        if unseen is not None:
            line = sum(len(action.lines) for action in record.actions[:unseen])
            session.unseen = line if line < len(session.battle.journal) else None
            if autosave:
                seen.mark_seen(record, record.actions[unseen:])
        return session

    @property
    def battle(self) -> AnyBattle:
        """A new object after an undo or a redo."""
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

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.record.settings.seats

    @property
    def players(self) -> tuple[str, ...]:
        return self.record.settings.players

    @property
    def real_dice(self) -> frozenset[int]:
        return self.record.settings.real_dice

    def set_seats(self, seats: Iterable[Seat]) -> None:
        self._set(replace(self.record.settings, seats=tuple(seats)))
        self.match.real_dice = self.real_dice
        self._roll_dice()

    def set_players(self, players: Sequence[str]) -> None:
        self.set_seats(seats_for(self.scenario, players, self.real_dice))

    def set_player(self, side: int, player: str) -> None:
        self.set_players([*self.players[:side], player, *self.players[side + 1 :]])

    def set_real_dice(self, sides: Collection[int]) -> None:
        self.set_seats(replace(seat, real_dice=n in sides) for n, seat in enumerate(self.seats))

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    # Files

    @property
    def path(self) -> Path | None:
        """The autosave's file, once there is one."""
        return self._autosave.path if self._autosave else None

    @property
    def has_autosave(self) -> bool:
        """Whether the battle is saved as it is played. A lesson is not."""
        return self.saves_once_played or self._autosave is not None

    def flush(self) -> None:
        """Try the autosave again if it has failed. `warning` then says whether it still does."""
        if self.warning:
            self._save()

    def save_as(self, name: str) -> Path:
        """Keep this moment in the library under a name. Play goes on in the autosave."""
        return library.keep(self.record, name)

    def export(self, path: Path) -> None:
        """Write a copy anywhere, such as one to send to a friend."""
        write_save(self.record, path)

    # Playing

    @property
    def bot_to_play(self) -> bool:
        return isinstance(self.prompt, Decision) and self.seats[self.prompt.side].kind == "bot"

    @property
    def person_to_play(self) -> bool:
        """Whether a person at this computer must answer. That includes a bot's real dice."""
        if self.prompt is None or self.seats[self.prompt.side].kind == "guest":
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
        self._act(kind_of(prompt, answer), prompt.side, partial(self.match.answer, answer))

    def bot_request(self) -> BotRequest:
        """What to hand to `thinking.think`, in any thread or process, while `bot_to_play`."""
        position = self.match.position()
        earlier = len(self.match.answers) - len(position.answers)
        bot, began = self._bot(), self.match.step_start
        return BotRequest(bot, self.scenario, position, earlier, self.seed, self.version, began)

    def play_reply(self, reply: BotReply) -> bool:
        """Play a bot's reply. Returns False, doing nothing, if the battle has changed since."""
        if reply.version != self.version or not isinstance(self.prompt, Decision):
            return False
        if reply.complaint:
            self.notices.append(reply.complaint)
        self.answer(reply.answer or self.prompt.proposal())
        return True

    def play_bot(self) -> None:
        """Have the bot think and answer, here and now."""
        self.play_reply(consult(self._bot(), self.match, Mind(self.match, self.seed), self.version))

    def referee(self, command: Command) -> None:
        """Carry out a referee's command, or raise a `Refusal`."""
        if isinstance(command, RollDice):
            command = replace(command, side=self.battle.acting, seed=self.seed)
        kind: ActionKind = "referee" if command.changes_table else "loose-dice"
        self._act(kind, None, partial(self.match.apply, command), command)

    @property
    def can_referee(self) -> bool:
        return self.match.is_restartable

    def as_scenario(self, name: str) -> Scenario:
        return as_scenario(self.scenario, self.battle.figures.values(), name)

    # Going back

    @property
    def can_undo(self) -> bool:
        return any(self._earlier_stops())

    @property
    def can_redo(self) -> bool:
        return self.record.done < len(self.record.actions)

    def undo(self) -> bool:
        """Take back the last thing that a person did, and all that the computer has done since."""
        return self._go_to_first(self._earlier_stops())

    def redo(self) -> bool:
        end = len(self.record.actions)
        later = range(self.record.done + 1, end + 1)
        return self._go_to_first(each for each in later if each == end or self._is_stop(each))

    def reload(self) -> None:
        """Build the match afresh from the record, as after an error that may have spoiled it."""
        restore(self.match, self.record)
        self._changed()

    def try_again(self, seed: int | None = None) -> "Session":
        """A new battle from this moment, with fresh dice. This one stays as it is."""
        record, rolled = self.record.branch(self.record.done), self.record.dice_rolled()
        earlier = tuple(run for run in record.seeds if run[0] < rolled)
        record.seeds = (*earlier, (rolled, _fresh_seed() if seed is None else seed))
        return Session.from_record(record, self.has_autosave)

    def _earlier_stops(self) -> Iterable[int]:
        return filter(self._is_stop, reversed(range(1, self.record.done)))

    def _is_stop(self, number: int) -> bool:
        """Whether undo and redo halt before an action: whether it would be a person's to do."""
        action = self.record.actions[number]
        if action.kind in ("rolls", "waiver"):
            return False
        if action.kind == "die":
            return action.side in self.real_dice
        people = self.record.settings.people
        return action.side is None or not people or action.side in people

    def _resume(self) -> None:
        """Bring the match to the record's position, or as near before it as these rules allow."""
        if not restore(self.match, self.record):
            # An undo keeps the actions that are still to be redone, and a restart does not.
            if not (
                self.can_redo and restore_first(self.match, self.record, self._earlier_stops())
            ):
                restart_from_checkpoint(self.match, self.record)
            self.notices.append(
                "This version's rules do not allow the last actions of this battle, so it resumes "
                f"a little earlier, in turn {max(1, self.battle.turn)}. Your save keeps them."
            )
        self._roll_dice()

    def _go_to_first(self, stops: Iterable[int]) -> bool:
        """Undo or redo to the first stop that these rules can play on from. No action is lost."""
        stops = iter(stops)
        if (nearest := next(stops, None)) is None:
            return False
        if not restore_first(self.match, self.record, chain([nearest], stops)):
            restore(self.match, self.record)
            self.notices.append(f"{_OTHER_RULES}, so it cannot be played again. Replay shows it.")
            self.version = next(_MOMENTS)
            return False
        if self.record.done != nearest:
            self.notices.append(f"{_OTHER_RULES}, so it is passed over")
        self._changed()
        self._roll_dice()
        return True

    def _roll_dice(self) -> None:
        """Roll a die that was a person's to roll, and no longer is."""
        if isinstance(roll := self.prompt, Roll) and (roll.lot or roll.side not in self.real_dice):
            self._act("rolls", None, self.match.roll_dice)

    def _act(
        self,
        kind: ActionKind,
        side: int | None,
        deed: Callable[[], None],
        command: Command | None = None,
    ) -> None:
        match, record, bookmark = self.match, self.record, Bookmark.of(self.match)
        try:
            deed()
        except Exception as error:
            if not isinstance(error, Refusal) or Bookmark.of(match) != bookmark:
                restore(match, record)  # a fault in the rules must not cost the battle
            raise
        match.shorten_position()
        action = bookmark.since(match, kind, side, "" if side is None else self.players[side])
        record.add(replace(action, command=command))
        if self._autosave:
            self._remember(record.actions[-1:])
        elif record.settings.people and self._is_stop(record.done - 1):
            self._note_played()
        self._changed()

    def _note_played(self) -> None:
        """Start the autosave that was waiting for a person to do something."""
        if self.saves_once_played:
            self.saves_once_played, self._autosave = False, Autosave()
            self._remember(self.record.actions)

    def _remember(self, actions: list[Action]) -> None:
        """Note that this machine has shown some actions, and the result if there is one."""
        seen.mark_seen(self.record, actions)
        if self.outcome and len(self.record.seeds) == 1:  # a retry has had two goes at the dice
            results.add_result(self.record)

    def _set(self, settings: BattleSettings) -> None:
        self.record.settings = settings
        self._note_played()
        self._changed()

    def _changed(self) -> None:
        self.version = next(_MOMENTS)
        self._save()

    def _save_to(self, destination: Destination, stored: Record) -> None:
        """Go on in a copy if resuming has replaced stored actions, or the computer is about to."""
        self._autosave = destination.autosave
        if destination.write_now:
            self._save(stored)
        record = self.record
        intact = record.done >= stored.done and begins_with(record.actions, stored.actions)
        if not intact or (self.can_redo and self.bot_to_play):
            self._autosave = Autosave()

    def _save(self, record: Record | None = None) -> None:
        cause = self._autosave.write(record or self.record) if self._autosave else ""
        if self.warning and not cause:  # these notes failed along with the save
            self._remember(self.record.actions)
        self.warning = cause and f"The battle is not being saved: {cause}."

    def _bot(self) -> str:
        if self.prompt is None or not self.bot_to_play:
            raise Refusal("It is not the computer's turn")
        return self.players[self.prompt.side]


def _fresh_seed() -> int:
    return secrets.randbelow(10**9)
