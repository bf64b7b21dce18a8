"""A puzzle: a mistake from one of the player's own battles, kept so that it can be tried again.

A puzzle's file is an ordinary save, so it opens in every later version. It stands just before the
mistake, and holds the mistake itself as undone actions.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from skirmish.analysis.estimates import Estimate, mean_of
from skirmish.analysis.worker_pool import Poll, never
from skirmish.coach.history import (
    Orders,
    PastDecision,
    past_actions,
    past_decisions,
    sequences_of,
)
from skirmish.coach.review.alternatives import veteran_orders
from skirmish.coach.review.control_variates import without_luck
from skirmish.coach.review.retry import branch_for_person
from skirmish.coach.review.rollouts import NO_ORDERS, ROLLOUT_BOT, Rollouts
from skirmish.engine.answers import Targets
from skirmish.errors import Refusal
from skirmish.folders import home
from skirmish.games import bot_or_best, game_named
from skirmish.session.seats import seats_for
from skirmish.session.session import Session
from skirmish.storage.saves.library import stamps_in
from skirmish.storage.saves.reading import SUFFIX, read_save
from skirmish.storage.saves.record import Record
from skirmish.storage.saves.writing import write_save
from skirmish.tabletop.seats import HUMAN

ROLLS = 32


@dataclass(frozen=True, slots=True)
class Puzzle:
    path: Path
    record: Record
    side: int

    @property
    def name(self) -> str:
        """The name under which the puzzle's best score is kept."""
        return f"puzzle {self.path.stem}"

    @property
    def title(self) -> str:
        return self.record.settings.name

    @property
    def subtitle(self) -> str:
        """What went wrong and when, such as "Your moves of 2 Jan 2027"."""
        mistake = self.record.actions[self.record.done]
        what = "targets" if isinstance(mistake.answers[0], Targets) else "moves"
        day = date.fromtimestamp(mistake.time / 1_000_000)
        return f"Your {what} of {day.day} {day:%b %Y}"

    def begin(self) -> Session:
        """Begin an attempt. It leaves no save, and does not count in the player's record."""
        branch = branch_for_person(self.record, self.record.done, self.side)
        enemy = branch.settings.players[1 - self.side]
        if enemy == HUMAN:  # the friend of that battle is not here to make their moves
            enemy = bot_or_best(game_named(branch.scenario.rules), ROLLOUT_BOT)
        players = (enemy, HUMAN) if self.side else (HUMAN, enemy)
        branch.settings = replace(branch.settings, seats=seats_for(branch.scenario, players))
        return Session(branch)


class PuzzleScore(NamedTuple):
    """What an attempt and a veteran's way each gain over what was played in the battle."""

    attempt: Estimate
    veteran: Estimate

    @property
    def points(self) -> int:
        """The score, in which the battle's own orders get 0 and the veteran's 100."""
        if self.veteran.value <= self.veteran.error:  # as after a change of the rules
            return 100 if self.attempt.value >= self.veteran.value else 0
        return round(100 * self.attempt.value / self.veteran.value)

    @property
    def verdict(self) -> str:
        if abs(self.attempt.z_score) <= 2:
            return "No clear change from your battle"
        if self.attempt.value < 0:
            return "Worse than in your battle"
        if self.attempt.high < self.veteran.value:
            return "Better, but there is more to gain"
        return "About as good as a veteran, or better"


def folder() -> Path:
    return home() / "puzzles"


def path_for(record: Record, decision: PastDecision) -> Path:
    """Where the puzzle for a decision is kept. The time of an action tells it from any other."""
    return folder() / f"{record.actions[decision.action].time}{SUFFIX}"


def keep_puzzle(record: Record, decision: PastDecision) -> Path:
    """Keep the phase that begins with a decision as a puzzle, or raise a `Refusal`."""
    later = record.played[decision.action :]
    same_turn = takewhile(lambda it: all(line.turn <= decision.turn for line in it.lines), later)
    # The action that ends the turn belongs to it too.
    puzzle = record.branch(min(record.done, decision.action + len(list(same_turn)) + 1))
    phase = game_named(record.scenario.rules).phases.get(decision.scripted.phase, "")
    when = f"turn {decision.turn}" if decision.turn else phase.lower()
    puzzle.settings = replace(puzzle.settings, name=f"{record.scenario.name}, {when}", kept=True)
    puzzle.done = decision.action
    write_save(puzzle, path := path_for(record, decision))
    return path


def puzzle_paths() -> list[Path]:
    """The files of the player's puzzles, the latest first."""
    return [path for path, *_ in stamps_in(folder())]


def read_puzzle(path: Path) -> Puzzle:
    """Read a puzzle, or raise a `Refusal` that names the file and the cause."""
    record = read_save(path).record
    undone = record.actions[record.done :]
    if not (record.done and undone and undone[0].answers) or (side := undone[0].side) is None:
        raise Refusal(f"{path.name} is a saved battle, not a puzzle")
    return Puzzle(path, record, side)


def delete_puzzle(path: Path) -> None:
    """Move a puzzle to a folder of deleted ones, since its battle may be gone."""
    try:
        (deleted := folder() / "deleted").mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # another window may have just deleted it
            path.replace(deleted / path.name)
    except OSError as error:
        raise Refusal(f"Cannot delete {path.name}: {error.strerror}") from error


def score_of(
    puzzle: Puzzle, attempt: Record, rolls: int = ROLLS, poll: Poll = never
) -> PuzzleScore:
    """Play an attempt, the battle's own orders and a veteran's under the same rolls."""
    record, rollouts = puzzle.record, Rollouts(puzzle.record.scenario, puzzle.side, poll)
    first, tried = _first_phase(puzzle, attempt)
    _, played = _first_phase(puzzle, record.branch(len(record.actions)))
    if first is None:
        raise Refusal("This puzzle has no decision under today's rules")
    veteran, _ = veteran_orders(rollouts, first, attempt.settings.players[1 - puzzle.side])
    base, *others = (
        rollouts.values(first.position, range(rolls), each) for each in (played, tried, veteran)
    )
    gains = [[it.minus(old) for it, old in zip(each, base, strict=True)] for each in others]
    # Each is fitted alone, since samples that share their dice would explain each other.
    return PuzzleScore(*(mean_of(without_luck([each])[0]) for each in gains))


def _first_phase(puzzle: Puzzle, record: Record) -> tuple[PastDecision | None, Orders]:
    """The first decision that a record has from the puzzle's position, and its phase's orders."""
    actions = [each for each in past_actions(record) if each.number >= puzzle.record.done]
    decisions = past_decisions(record.scenario, actions)
    sequence = next(sequences_of(decisions, puzzle.side), None)
    return (sequence.first, sequence.orders) if sequence else (None, NO_ORDERS)
