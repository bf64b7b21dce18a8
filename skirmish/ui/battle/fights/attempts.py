"""Reading the journal as attempts: who attacks whom or takes a test, the dice, and the result."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from skirmish.engine.display import Tone
from skirmish.tabletop.aids.rolling import LOOSE
from skirmish.tabletop.events import JournalLine, Report, Rolled, Strike
from skirmish.tabletop.figures import Figure
from skirmish.text import capitalized

Figures = Mapping[str, Figure[Any]]

_TESTS_AFTER_A_HIT = ("defense", "retreat")
_CONTESTS = ("fight", "initiative")


class Party(NamedTuple):
    """A figure, or with none a whole army."""

    side: int
    figure: Figure[Any] | None = None


class Throw(NamedTuple):
    """A roll, and the index of the journal line that has it."""

    roll: Rolled
    line: int


class Result(NamedTuple):
    """What came of an attempt: whom it concerns, and a few words about them."""

    party: Party | None
    words: str
    tone: Tone = "plain"


@dataclass(eq=False, slots=True)
class Attempt:
    """An attack on one figure, a test, or a contest in which both parties roll."""

    actor: Party
    target: Party | None
    report: Report  # of its first line
    lines: list[int]  # the indexes of all its lines
    throws: list[Throw] = field(default_factory=list)
    consequences: list[str] = field(default_factory=list)  # such as "slain" or "retreated"
    finished: bool = True  # false while it waits for a die or a choice that it needs
    follows: bool = False  # whether it happens only because of an earlier attempt's dice

    @property
    def strike(self) -> Strike | None:
        return self.report.strikes[0] if self.report.strikes else None

    @property
    def purpose(self) -> str:
        """The kind of its strike, or else the purpose of its first roll."""
        return self.strike.kind if self.strike else self.throws[0].roll.purpose

    @property
    def is_contest(self) -> bool:
        return self.purpose in _CONTESTS

    @property
    def is_army_morale(self) -> bool:
        return any(is_army_morale(roll) for roll, _ in self.throws)

    @property
    def figures(self) -> list[Figure[Any]]:
        return [each.figure for each in (self.actor, self.target) if each and each.figure]

    @property
    def hits(self) -> bool:
        """Whether it is an attack that hit. One with no roll to hit always does."""
        return self.purpose in ("shot", "blow") and self._passed("hit") is not False

    @property
    def harms(self) -> bool:
        """Whether it is an attack that hit, and that no save or defense test turned away."""
        return self.hits and not (self._passed("save") or self._passed("defense"))

    def result(self) -> Result:
        if self.is_contest:
            return self._contest_result()
        if self.strike:
            return Result(self.target, *self._strike_result())
        passed = self.throws[-1].roll.passed
        tone: Tone = "plain" if passed is None else "good" if passed else "bad"
        if self.is_army_morale:
            return Result(None, "The army fights on" if passed else "The army breaks", tone)
        if self.consequences:
            return Result(self.actor, capitalized(self.consequences[-1]), tone)
        if len(self.throws) > 1:
            return Result(self.actor, "Passed" if passed else "Failed", tone)
        return Result(self.actor, capitalized(self._verdict), tone)

    @property
    def _verdict(self) -> str:
        """The end of the report's detail, such as "stands" in "needs 5+: stands"."""
        return self.report.detail.rpartition(": ")[2]

    def _passed(self, purpose: str) -> bool | None:
        """Whether the last roll for a purpose passed, or None if there is none."""
        rolls = [roll for roll, _ in self.throws if roll.purpose == purpose]
        return rolls[-1].passed if rolls else None

    def _strike_result(self) -> tuple[str, Tone]:
        if self.purpose == "heal":
            return "Regains a wound", "good"
        if self.consequences:
            return capitalized(", ".join(self.consequences)), "bad"
        if self._passed("retreat") is False:
            return "Must retreat", "bad"
        if self.harms:
            return "Harmed", "bad"
        if not self.hits:
            return "Not hit", "plain"
        return "Saved" if self._passed("save") else "Unharmed", "good"

    def _contest_result(self) -> Result:
        if self.purpose == "initiative":
            winner = self.report.side
            if winner is None:
                return Result(None, "A tie")
            return Result(
                Party(winner), "Goes first" + " on a tie" * ("a tie" in self.report.detail)
            )
        for party in (self.actor, self.target):
            if party and any(roll.passed for roll, _ in self.throws if roll.side == party.side):
                return Result(party, "Wins the fight", "good")
        return Result(None, "A tie")


@dataclass(slots=True)
class Round:
    """Attempts during which no figure moves, and what follows from them. Or else one other line."""

    lines: list[int] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    has_moves: bool = False


def is_army_morale(roll: Rolled) -> bool:
    return roll.purpose == "army-morale" or (roll.purpose == "morale" and roll.figure is None)


def phase_start(journal: Sequence[JournalLine], index: int) -> int:
    """The index of the first line of the phase that a line is in."""
    while index and journal[index - 1][:2] == journal[index][:2]:
        index -= 1
    return index


def last_seen(lines: Sequence[JournalLine]) -> dict[str, Figure[Any]]:
    """Every figure in some lines, as it last stood on the table."""
    return {each.id: each for line in lines for each in line.changes.values() if each}


def rounds_in(
    journal: Sequence[JournalLine], lines: range, figures: Figures, ignored: Collection[str] = ()
) -> list[Round]:
    """Some lines of one phase as rounds. A roll for an `ignored` purpose makes no attempt."""
    rounds = [Round()]
    for index in lines:
        report, last = journal[index].event.report(), rounds[-1]
        purposes = {roll.purpose for roll in report.rolls} - {LOOSE}  # those have their own panel
        rolled = report.strikes or purposes.difference(ignored)
        if rolled and (fresh := list(attempts_of(report, index, figures))):
            if last.has_moves or not last.attempts:
                rounds.append(last := Round())
            if not _continues(last, report, index):
                _add(last, fresh)
        elif not _is_consequence(last, report, journal[index], index):
            rounds.append(last := Round())
        last.lines.append(index)
    return [each for each in rounds if each.lines]


def attempts_of(report: Report, line: int, figures: Figures) -> Iterator[Attempt]:
    """The attempts that begin in a report. An attack has one for each of its victims."""

    def party(roll: Rolled) -> Party:
        return Party(roll.side, figures.get(roll.figure or ""))

    throws = [Throw(roll, line) for roll in report.rolls]
    if not report.strikes:
        first, other = report.rolls[0], report.rolls[-1]
        enemy = figures.get(first.target or "")
        target = Party(enemy.side, enemy) if enemy else None
        target = party(other) if other.side != first.side else target
        yield Attempt(party(first), target, report, [line], throws)
    elif attacker := figures.get(report.strikes[0].figure):
        for victim_id in dict.fromkeys((report.strikes[0].target, *report.figures[1:])):
            if victim := figures.get(victim_id):
                own = [
                    each for each in throws if victim_id == (each.roll.target or each.roll.figure)
                ]
                parties = Party(attacker.side, attacker), Party(victim.side, victim)
                yield Attempt(*parties, report, [line], own)


def _add(round: Round, fresh: Sequence[Attempt]) -> None:
    for attempt in fresh:
        if attempt.purpose == "initiative":  # a tie is rolled again
            attempt.follows = bool(round.attempts)
        elif attempt.purpose == "blow" and not any(r.purpose == "hit" for r, _ in attempt.throws):
            attempt.follows = any(attempt.actor in (it.actor, it.target) for it in round.attempts)
        round.attempts.append(attempt)


def _continues(round: Round, report: Report, line: int) -> bool:
    """Add a report's roll to the last attempt, if it is a test after a hit or a second roll."""
    if report.strikes or len(report.rolls) > 1 or not round.attempts:
        return False
    (roll,), last = report.rolls, round.attempts[-1]
    before = last.throws[-1].roll if last.throws else roll
    tested = roll.purpose in _TESTS_AFTER_A_HIT and _is_about(last.target, roll.figure)
    same_test = (before.purpose, before.side, before.figure) == (
        roll.purpose,
        roll.side,
        roll.figure,
    )
    if not (tested or (same_test and before.passed is False)):
        return False
    last.throws.append(Throw(roll, line))
    last.lines.append(line)
    return True


def _is_consequence(round: Round, report: Report, line: JournalLine, index: int) -> bool:
    """Add a report with no attempt of its own to the attempt that caused it, if there is one."""
    subject = report.figures[0] if report.figures else ""
    involved = [each for each in round.attempts if subject in (it.id for it in each.figures)]
    if not involved and round.attempts and not (report.moves or report.rolls or line.changes):
        round.attempts[-1].lines.append(index)  # it shows nothing, so it need not end the round
        return True
    # Only a test forces a move. One that follows a plain attack is the figure's own.
    tested = (it.roll.purpose not in ("hit", "save") for each in involved for it in each.throws)
    if not involved or report.rolls or (report.moves and not any(tested)):
        return False
    harming = [each for each in involved if each.harms and _is_about(each.target, subject)]
    cause = (involved if report.moves else harming or involved)[-1]
    party = cause.target or cause.actor
    if report.moves and not _is_about(party, subject):  # an attacker's advance is its own choice
        return False
    cause.lines.append(index)
    round.has_moves |= bool(report.moves)
    if party.figure and _is_about(party, subject) and report.title.startswith(party.figure.label):
        words = report.title.removeprefix(party.figure.label).strip()
        cause.consequences.append(words.removeprefix("is "))
    return True


def _is_about(party: Party | None, figure_id: str | None) -> bool:
    return party is not None and party.figure is not None and party.figure.id == figure_id
