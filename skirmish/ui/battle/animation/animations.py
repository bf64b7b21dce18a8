"""Cutting journal lines into animations: moves that are shown together, and fights one by one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from skirmish.geometry.points import Polyline
from skirmish.storage.saves.record import apply_changes
from skirmish.tabletop.events import JournalLine, Report, Rolled
from skirmish.tabletop.figures import Figure
from skirmish.ui.battle.fights.attempts import (
    Attempt,
    Figures,
    Round,
    is_army_morale,
    last_seen,
    phase_start,
    rounds_in,
)
from skirmish.ui.battle.fights.grouping import Fight, grouped

# Says what hangs on an attempt, given the figures on the table before it.
Stakes = Callable[[Attempt, Figures], str]

# All times are at the normal speed.
MAX_MOVE_SECONDS = 2.0  # for the moves of one phase
MAX_FIGHT_SECONDS = 10.0  # for the fights of one phase
_USUAL_FIGHT_SECONDS = 3.0  # the fights of a phase that take longer are sped up, a little
_MIN_SHARE = 0.8
_DECISIVE_SECONDS = 2.6
_ON_THE_TABLE = ("move",)  # these dice lie beside the figures as they move, and need no panel


@dataclass(slots=True)
class Animation:
    lines: list[JournalLine] = field(default_factory=list)
    changes: dict[str, Figure[Any] | None] = field(default_factory=dict)  # once it is over
    moves: dict[str, Polyline] = field(default_factory=dict)
    rolls: list[Rolled] = field(default_factory=list)  # those that lie on the table
    arrivals: dict[str, Figure[Any]] = field(default_factory=dict)  # reserves that come on
    fight: Fight | None = None
    logged: int = 0  # how many of the journal's first lines have all been shown after it
    seconds: float = 0

    @property
    def departures(self) -> list[str]:
        return [figure_id for figure_id, figure in self.changes.items() if figure is None]

    @property
    def side(self) -> int | None:
        """The side that moves or attacks. A test or a contest has none, lest that give it away."""
        if self.fight:
            first = self.fight.attempts[0]
            return first.actor.side if first.strike else None
        return self.lines[0].event.report().side if self.moves else None

    def add(self, line: JournalLine, report: Report) -> None:
        self.lines.append(line)
        if report.rule == "H3":
            self.arrivals |= {name: each for name, each in line.changes.items() if each}
        for move in report.moves:
            if len(set(move.path)) > 1:
                self.moves[move.figure] = (*self.moves.get(move.figure, ())[:-1], *move.path)

    def usual_seconds(self) -> float:
        if fight := self.fight:
            dice = 1.15 + 0.05 * min(8, len(fight.attempts)) if fight.has_new_dice else 0.8
            return dice + (0.4 if self.moves else 0.2 if self.departures else 0)
        if self.arrivals:
            return 1.4
        if self.rolls:
            return 1.2 if self.moves else 0.8
        if self.moves:
            return 0.55 if len(self.moves) == 1 else 0.8
        return 0.45 if self.departures else 0


def animations_of(
    journal: Sequence[JournalLine],
    start: int,
    end: int,
    stakes: Stakes | None = None,
    *,
    every_fight: bool = False,
) -> Iterator[Animation]:
    """The animations for the lines from `start` to `end`.

    The last fights of a huge round are shown as one, unless `every_fight` is to be shown.
    """
    known, figures = last_seen(journal[:start]), dict[str, Figure[Any]]()
    for line in journal[:start]:
        apply_changes(figures, line.changes)
    for first, last in pairwise([*_cuts(journal, start, end), end]):
        animations: list[Animation] = []
        lines = range(phase_start(journal, first), last)
        for each in rounds_in(
            journal, lines, known | last_seen(journal[first:last]), _ON_THE_TABLE
        ):
            if not (new := [index for index in each.lines if index >= first]):
                continue
            if each.attempts:
                fights = _fight_animations(journal, each, new, every_fight)
                _set_stakes(fights, figures, stakes)
                animations += fights
            else:
                _add_plain_line(animations, journal, new[0])
            for index in new:
                apply_changes(figures, journal[index].changes)
        known |= last_seen(journal[first:last])
        _number_and_time(animations)
        yield from animations


def _cuts(journal: Sequence[JournalLine], start: int, end: int) -> Iterator[int]:
    """The lines that begin a phase, and those of army morale, whose dice are thrown one by one."""
    for index in range(start, end):
        line = journal[index]
        new_phase = index == start or line[:2] != journal[index - 1][:2]
        if new_phase or any(map(is_army_morale, line.event.report().rolls)):
            yield index


def _add_plain_line(
    animations: list[Animation], journal: Sequence[JournalLine], index: int
) -> None:
    line = journal[index]
    report, last = line.event.report(), animations[-1] if animations else None
    if not last or last.fight or any(move.figure in last.moves for move in report.moves):
        animations.append(last := Animation())
    last.add(line, report)
    last.rolls += report.rolls
    last.changes |= line.changes
    last.logged = index + 1


def _fight_animations(
    journal: Sequence[JournalLine], round: Round, new: Sequence[int], every_fight: bool
) -> list[Animation]:
    """The fights of a round's `new` lines. A figure changes in the last fight that it is in."""
    changes = {name: each for index in new for name, each in journal[index].changes.items()}
    attempts = [each for each in round.attempts if each.lines[-1] >= new[0]]
    animations, unshown = [], set(new)
    for group in grouped(attempts, limit=not every_fight):
        animations.append(animation := Animation(fight=Fight(group, new[0])))
        for index in sorted(unshown.intersection(line for it in group for line in it.lines)):
            animation.add(journal[index], journal[index].event.report())
            unshown.remove(index)
        animation.logged = min(unshown, default=new[-1] + 1)
    for animation in reversed(animations):
        assert animation.fight, "each was made with one"
        own = changes.keys() & animation.fight.figures.keys()
        animation.changes = {figure_id: changes.pop(figure_id) for figure_id in own}
    animations[-1].changes |= changes  # such as the marks of bystanders
    return animations


def _set_stakes(animations: Sequence[Animation], figures: Figures, stakes: Stakes | None) -> None:
    for fight in (each.fight for each in animations):
        if stakes and fight and fight.has_new_dice:
            fight.stakes = next(filter(None, (stakes(it, figures) for it in fight.attempts)), "")


def _number_and_time(animations: Sequence[Animation]) -> None:
    fights = [each.fight for each in animations if each.fight]
    for number, fight in enumerate(fights, start=1):
        fight.number, fight.count = number, len(fights)
    moving = sum(each.usual_seconds() for each in animations if not each.fight)
    fighting = sum(each.usual_seconds() for each in animations if each.fight) or 1
    move_share = MAX_MOVE_SECONDS / max(MAX_MOVE_SECONDS, moving)
    fight_share = min(
        1, max(_MIN_SHARE, _USUAL_FIGHT_SECONDS / fighting), MAX_FIGHT_SECONDS / fighting
    )
    for each in animations:
        each.seconds = each.usual_seconds() * (fight_share if each.fight else move_share)
        if each.fight and each.fight.stakes:
            each.seconds = _DECISIVE_SECONDS
