"""A battle as people sit at it: who plays, undo and redo, the referee, and the autosave."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from skirmish.bots.bot import Mind
from skirmish.engine.answers import Answer, Refusal
from skirmish.engine.battle import AnyBattle
from skirmish.engine.dice import branching_dice
from skirmish.engine.match import Match
from skirmish.engine.prompts import Decision, Prompt, Roll
from skirmish.engine.referee import Change, LooseDice, as_scenario
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.files.checks import Where
from skirmish.files.saves import library, memory
from skirmish.files.saves.autosave import Autosave, autosave_for
from skirmish.files.saves.reading import read_save
from skirmish.files.saves.record import Bookmark, Kind, Record, Settings, kind_of
from skirmish.files.saves.writing import write_save
from skirmish.games import HUMAN, game_named
from skirmish.play.resuming import take_up
from skirmish.play.seats import reseat, seated
from skirmish.play.thinking import Question, Reply, consult

_MOMENTS = count()


class Sitting:
    """Every change goes through here, and is saved before the call returns.

    `notices` gathers things to tell the player once; take them with `take_notices`.
    """

    def __init__(self, record: Record, autosave: Autosave | None = None) -> None:
        self.record = record
        self.scenario = record.scenario
        self.game = game_named(self.scenario.rules)
        self.notices: list[str] = []
        self.moment = next(_MOMENTS)  # changes whenever anything does
        self.warning = ""  # for as long as the autosave fails
        self.unseen: int | None = None  # the line of the journal where a friend's news begins
        self.on_trial = False  # it has no autosave yet, but gets one once a person does something
        self._autosave: Autosave | None = None  # merely opening a save writes nothing
        dice = branching_dice(record.seeds)
        self.match = Match(self.game, self.scenario, dice, real_dice=self.real_dice)
        if record.actions:
            self._go_to(record.done)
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
    ) -> "Sitting":
        """A new battle. Raises a `Refusal` for an unknown player or an army that does not fit."""
        seed = _fresh_seed() if seed is None else seed
        settings = Settings(scenario.name, seated(scenario, players), frozenset(real_dice))
        return cls.from_record(Record(scenario.dealt(seed), ((0, seed),), settings), autosave)

    @classmethod
    def from_record(cls, record: Record, autosave: bool = True) -> "Sitting":
        """A battle that has no file yet."""
        sitting = cls(record, Autosave() if autosave else None)
        if autosave:
            memory.note_seen(record, record.actions)
            sitting._save()
        return sitting

    @classmethod
    def open(
        cls, path: Path, players: Sequence[str] | None = None, *, autosave: bool = True
    ) -> "Sitting":
        """Resume a save. One from outside the library, or kept under a name, goes on in a copy."""
        save = read_save(path)
        record = save.record
        writer = autosave_for(save) if autosave else None
        notices = [save.notice] if save.notice else []
        notices += reseat(record, players)
        record.settings = replace(record.settings, kept=False)
        unseen = memory.first_unseen(record)
        with Where(str(path)).blamed():
            sitting = cls(record, writer)
        sitting.notices[:0] = notices
        if unseen is not None:
            line = sum(len(action.lines) for action in record.actions[:unseen])
            sitting.unseen = line if line < len(sitting.battle.journal) else None
            if autosave:
                memory.note_seen(record, record.actions[unseen:])
        return sitting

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
    def players(self) -> tuple[str, str]:
        return self.record.settings.players

    @property
    def real_dice(self) -> frozenset[int]:
        return self.record.settings.real_dice

    def set_players(self, players: Sequence[str]) -> None:
        self._set(replace(self.record.settings, players=seated(self.scenario, players)))

    def seat(self, side: int, player: str) -> None:
        first, second = self.players
        self.set_players((first, player) if side else (player, second))

    def set_real_dice(self, sides: Collection[int]) -> None:
        self.match.real_dice = frozenset(sides)
        self._set(replace(self.record.settings, real_dice=frozenset(sides)))
        self._roll_on()

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    # Files

    @property
    def path(self) -> Path | None:
        """The autosave's file, once there is one."""
        return self._autosave.path if self._autosave else None

    def save_as(self, name: str) -> Path:
        """Keep this moment in the library under a name. Play goes on in the autosave."""
        return library.keep(self.record, name)

    def export(self, path: Path) -> None:
        """Write a copy anywhere, such as one to send to a friend."""
        write_save(self.record, path)

    # Playing

    @property
    def bot_to_play(self) -> bool:
        return isinstance(self.prompt, Decision) and self.players[self.prompt.side] != HUMAN

    @property
    def person_to_play(self) -> bool:
        """A real die is a person's to roll, even for the computer's side."""
        return self.prompt is not None and not self.bot_to_play

    def answer(self, answer: Answer) -> None:
        """An illegal answer raises a `Refusal` and changes nothing."""
        if (prompt := self.prompt) is None:
            raise Refusal("The battle is over")
        self._act(kind_of(prompt, answer), prompt.side, partial(self.match.answer, answer))

    def question(self) -> Question:
        """What to hand to `thinking.think`, in any thread or process, while `bot_to_play`."""
        position = self.match.position()
        earlier = len(self.match.answers) - len(position.answers)
        bot, began = self._bot(), self.match.began
        return Question(bot, self.scenario, position, earlier, self.seed, self.moment, began)

    def give(self, reply: Reply) -> bool:
        """Play a bot's reply. Returns False, doing nothing, if the battle has changed since."""
        if reply.moment != self.moment or not isinstance(self.prompt, Decision):
            return False
        if reply.complaint:
            self.notices.append(reply.complaint)
        self.answer(reply.answer or self.prompt.proposal())
        return True

    def play_bot(self) -> None:
        """Have the bot think and answer, here and now."""
        self.give(consult(self._bot(), self.match, Mind(self.match, self.seed), self.moment))

    def referee(self, change: Change) -> None:
        """Raises a `Refusal` if it is illegal. All but loose dice must wait for `can_referee`."""
        if isinstance(change, LooseDice):
            self._act(
                "loose-dice", None, partial(replace(change, seed=self.seed).apply, self.battle)
            )
        else:
            self._act("referee", None, partial(self.match.intervene, change.apply))

    @property
    def can_referee(self) -> bool:
        return isinstance(self.prompt, Decision) and self.prompt.settled

    def as_scenario(self, name: str) -> Scenario:
        return as_scenario(self.scenario, self.battle.figures.values(), name)

    # Going back

    @property
    def can_undo(self) -> bool:
        return self._last_stop() is not None

    @property
    def can_redo(self) -> bool:
        return self.record.done < len(self.record.actions)

    def undo(self) -> bool:
        """Take back the last thing that a person did, and all that the computer has done since."""
        if (stop := self._last_stop()) is None:
            return False
        self._go_to(stop)
        return True

    def redo(self) -> bool:
        if not self.can_redo:
            return False
        end = len(self.record.actions)
        self._go_to(next(filter(self._is_stop, range(self.record.done + 1, end)), end))
        return True

    def try_again(self, seed: int | None = None) -> "Sitting":
        """A new battle from this moment, with fresh dice. This one stays as it is."""
        record, rolled = self.record.branch(self.record.done), self.record.dice_rolled()
        earlier = tuple(run for run in record.seeds if run[0] < rolled)
        record.seeds = (*earlier, (rolled, _fresh_seed() if seed is None else seed))
        return Sitting.from_record(record, self.on_trial or self._autosave is not None)

    def _last_stop(self) -> int | None:
        return next(filter(self._is_stop, reversed(range(1, self.record.done))), None)

    def _is_stop(self, number: int) -> bool:
        """Whether undo and redo halt before an action: whether it would be a person's to do."""
        action = self.record.actions[number]
        if action.kind in ("rolls", "waiver"):
            return False
        if action.kind == "die":
            return action.side in self.real_dice
        return (
            action.side is None or HUMAN not in self.players or self.players[action.side] == HUMAN
        )

    def _go_to(self, done: int) -> None:
        self.record.done = done
        if notice := take_up(self.match, self.record):
            self.notices.append(notice)
        self._changed()
        self._roll_on()

    def _roll_on(self) -> None:
        """Roll a die that was a person's to roll, and no longer is."""
        if isinstance(roll := self.prompt, Roll) and (roll.lot or roll.side not in self.real_dice):
            self._act("rolls", None, self.match.roll_on)

    def _act(self, kind: Kind, side: int | None, deed: Callable[[], None]) -> None:
        match, record, bookmark = self.match, self.record, Bookmark.of(self.match)
        try:
            deed()
        except Exception as error:
            if not isinstance(error, Refusal) or Bookmark.of(match) != bookmark:
                take_up(match, record)  # a fault in the rules must not cost the battle
            raise
        match.shorten_position()
        record.add(bookmark.since(match, kind, side, "" if side is None else self.players[side]))
        if self.on_trial and HUMAN in self.players and self._is_stop(record.done - 1):
            self.on_trial, self._autosave = False, Autosave()
            memory.note_seen(record, record.actions[:-1])
        if self._autosave:
            memory.note_seen(record, record.actions[-1:])
            if match.outcome and len(record.seeds) == 1:  # a retry has had two goes at the dice
                memory.note_result(record)
        self._changed()

    def _set(self, settings: Settings) -> None:
        self.record.settings = settings
        self._changed()

    def _changed(self) -> None:
        self.moment = next(_MOMENTS)
        self._save()

    def _save(self) -> None:
        cause = self._autosave.write(self.record) if self._autosave else ""
        self.warning = cause and f"The battle is not being saved: {cause}. You can play on."

    def _bot(self) -> str:
        if self.prompt is None or not self.bot_to_play:
            raise Refusal("It is not the computer's turn")
        return self.players[self.prompt.side]


def _fresh_seed() -> int:
    return secrets.randbelow(10**9)
