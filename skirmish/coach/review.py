"""The review of a battle: the chance of winning, what the dice did, and the costliest decisions.

Every go is set against the general's in a few short rollouts, and the worse half gets more. Those
that look worst have also had the worst luck in that, so they are then tried under fresh dice, and
only that trial can blame them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import sub
from statistics import fmean, variance
from typing import Any, TypeVar

from skirmish.coach.findings import PROOF, Chance, Findings, Fortune, Mistake
from skirmish.coach.moments import Moment, goes_of, moments_of, turnings
from skirmish.coach.rollouts import Estimate, unit_of
from skirmish.coach.script import Script
from skirmish.coach.sketch import joined
from skirmish.coach.trials import STAND_IN, Alternative, Trials
from skirmish.coach.workers import Crew, alone
from skirmish.engine.match import Position
from skirmish.files.saves.record import Record
from skirmish.games import HUMAN, game_named
from skirmish.play.seats import reseat
from skirmish.play.sitting import Sitting

T = TypeVar("T")
W = TypeVar("W")
Measure = Callable[[Position, range, Script], list[float]]

MOST_MISTAKES = 3
_MOST_POINTS = 20  # on the chart
_MOST_GOES = 150
_SUSPECTS = 8
_FRESH = 1000  # the first seed that no screening has used
_BATCH = 8  # rollouts to a job
_USUAL_FIGURES = 30  # a larger battle gets fewer rollouts
_TRIFLE = 0.01  # of an army: a smaller cost is not worth a player's time


@dataclass(slots=True)
class _Case:
    """A go that differs from the general's. Samples are the general's result less the player's."""

    go: list[Moment]
    better: Alternative
    screening: list[float] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    results: list[float] = field(default_factory=list)  # as it was played


class Review:
    """`effort` scales the number of rollouts. The same record always gets the same review."""

    def __init__(self, record: Record, side: int, effort: float = 1) -> None:
        scenario = record.scenario
        figures = sum(len(each.army.profiles) for each in scenario.sides)
        self.findings = Findings(unit_of(game_named(scenario.rules)))
        self._side, self._outcome, self._turnings = side, record.outcome, turnings(record)
        self._trials = Trials(scenario, side)
        self._effort = effort * min(1, _USUAL_FIGURES / figures)
        self._crew: Crew = alone
        self._moments: list[Moment] = []
        self._results: dict[int, list[float]] = {}
        self._cases: list[_Case] = []

    def run(self, crew: Crew = alone) -> Iterator[Findings]:
        """The findings after each piece of work. They come roughly first, and then more surely."""
        self._crew = crew
        (self._moments,) = crew([partial(moments_of, self._trials.scenario, self._turnings)])
        chart, compare = "Charting the chance of winning", "Comparing with the general"
        stages = (
            (chart, 3, self._chart(3)),
            ("Rolling the dice again", 2, self._dice()),
            (chart, 6, self._chart(9)),
            (compare, 10, self._consult()),
            (compare, 10, self._screen(3)),
            (compare, 7, self._screen(6)),
            (compare, 7, self._screen(12)),
            ("Trying the worst under fresh dice", 12, self._try(56)),
            ("Playing them to the end", 23, self._play_out(48)),
            (chart, 20, self._chart(36)),
        )
        done, whole = 0, sum(weight for _, weight, _ in stages)
        for task, weight, stage in stages:
            for share in stage:
                self._note(task=task, progress=(done + share * weight) / whole)
                yield self.findings
            done += weight
        self._note(task="", progress=1)
        yield self.findings

    # Each stage yields the share of its work that is done.

    def _chart(self, rollouts: int) -> Iterator[float]:
        starts = self._turn_starts()
        if outcome := self._outcome:
            result = 0.5 if outcome.winner is None else float(outcome.winner == self._side)
            self._note_chance(outcome.turns + 1, Chance(result, result, result))
        first = max(map(len, self._results.values()), default=0)
        work = [(turn, seeds) for seeds in self._batches(first, rollouts) for turn in starts]
        jobs = [partial(self._trials.wins, starts[turn], seeds) for turn, seeds in work]
        for share, (turn, _), results in self._do(work, jobs):
            self._results.setdefault(turn, []).extend(results)
            self._note_chance(turn, Chance.of(self._results[turn]))
            yield share

    def _dice(self) -> Iterator[float]:
        rolled = [each for each in self._moments if each.rolled and each.lead_after is not None]
        jobs = [partial(self._trials.rerolls, each, range(self._scaled(40))) for each in rolled]
        dice: dict[int, Fortune] = {}
        for share, moment, surpluses in self._do(rolled, jobs):
            fortune = Fortune(fmean(surpluses), variance(surpluses))
            dice[moment.cue.turn] = fortune.plus(dice.get(moment.cue.turn, Fortune()))
            yield share
        self._note(dice=dice or {0: Fortune()})

    def _consult(self) -> Iterator[float]:
        goes = list(goes_of(self._moments, self._side))
        self._note(decisions=len(goes))
        goes.sort(key=lambda go: -self._stakes(go[0].cue.turn))
        del goes[self._scaled(_MOST_GOES) :]
        jobs = [partial(self._trials.alternative, go[0]) for go in goes]
        for share, go, better in self._do(goes, jobs):
            if better.script != _script(go):
                self._cases.append(_Case(go, better))
            yield share

    def _screen(self, rollouts: int) -> Iterator[float]:
        first = max((len(case.screening) for case in self._cases), default=0)
        for share, case, gains, _ in self._compare(self._trials.leads, first, rollouts):
            case.screening += gains
            yield share
        self._cases.sort(key=self._suspicion, reverse=True)
        del self._cases[max(_SUSPECTS, len(self._cases) // 3) :]

    def _try(self, rollouts: int) -> Iterator[float]:
        del self._cases[_SUSPECTS:]
        for share, case, gains, _ in self._compare(self._trials.leads, _FRESH, rollouts):
            case.leads += gains
            yield share
        self._cases.sort(key=lambda case: (self._is_costly(case), self._suspicion(case)))
        self._cases = self._cases[::-1][: MOST_MISTAKES + 1]
        self._judge()

    def _play_out(self, rollouts: int) -> Iterator[float]:
        for share, case, gains, own in self._compare(self._trials.wins, 2 * _FRESH, rollouts):
            case.wins += gains
            case.results += own
            yield share
        self._judge()

    def _judge(self) -> None:
        """A cost in figures is forgiven if the battles played to the end speak for the player."""
        mistakes = []
        for case in self._cases:
            played, wins = joined([each.sketch for each in case.go]), Estimate.of(case.wins)
            cost, chance = Estimate.of(case.leads), Estimate.of(case.results).mean
            mistake = Mistake(case.go[0], played, case.better, cost, wins, chance)
            if mistake.swings_the_battle or (self._is_costly(case) and wins.mean >= -wins.error):
                mistakes.append(mistake)
        mistakes.sort(
            key=lambda each: (-each.swings_the_battle * each.wins_lost.mean, -each.cost.mean)
        )
        self._note(mistakes=tuple(mistakes[:MOST_MISTAKES]), weighed=True)

    def _is_costly(self, case: _Case) -> bool:
        army = sum(each.cost for each in self._moments[0].figures if each.side == self._side)
        cost = Estimate.of(case.leads)
        return cost.is_above(0, PROOF) and cost.mean >= _TRIFLE * army

    def _suspicion(self, case: _Case) -> float:
        return fmean(case.leads or case.screening) * self._stakes(case.go[0].cue.turn)

    def _stakes(self, turn: int) -> float:
        """How much a turn mattered: little, if the battle was as good as decided."""
        chances = self.findings.chances
        before = max((each for each in chances if each <= turn), default=None)
        after = min((each for each in chances if each > turn + 1), default=before)
        shares = [0.5 if each is None else chances[each].share for each in (before, after)]
        return 0.1 + max(shares[0] - shares[1], *(4 * each * (1 - each) for each in shares))

    def _turn_starts(self) -> dict[int, Position]:
        starts = {each.cue.turn: each.position for each in reversed(self._moments)}
        turns = sorted(starts.keys() - {0})
        return {turn: starts[turn] for turn in turns[:: 1 + (len(turns) - 1) // _MOST_POINTS or 1]}

    def _compare(
        self, measure: Measure, first: int, rollouts: int
    ) -> Iterator[tuple[float, _Case, list[float], list[float]]]:
        work = [(case, seeds) for case in self._cases for seeds in self._batches(first, rollouts)]
        jobs = [
            partial(
                _both, measure, case.go[0].position, seeds, _script(case.go), case.better.script
            )
            for case, seeds in work
        ]
        for share, (case, _), (played, better) in self._do(work, jobs):
            yield share, case, list(map(sub, better, played)), played

    def _do(
        self, work: Sequence[W], jobs: Sequence[Callable[[], T]]
    ) -> Iterator[tuple[float, W, T]]:
        for number, (piece, result) in enumerate(zip(work, self._crew(jobs), strict=True), 1):
            yield number / len(work), piece, result

    def _scaled(self, rollouts: int) -> int:
        """Never so few that their spread says nothing."""
        return max(round(rollouts * self._effort), 2, rollouts // 3)

    def _batches(self, first: int, rollouts: int) -> list[range]:
        seeds = range(first, first + self._scaled(rollouts))
        size = max(1, round(_BATCH * min(1, self._effort)))
        return [seeds[start : start + size] for start in range(0, len(seeds), size)]

    def _note_chance(self, turn: int, chance: Chance) -> None:
        self._note(chances=dict(sorted({**self.findings.chances, turn: chance}.items())))

    def _note(self, **changes: Any) -> None:
        self.findings = replace(self.findings, **changes)


def retry(record: Record, mistake: Mistake) -> Sitting:
    """A new battle from just before a decision, with fresh dice and a person to make it."""
    branch = record.branch(mistake.moment.action)
    reseat(branch, None)
    players, side = list(branch.settings.players), mistake.moment.side
    if players[side] != HUMAN:
        players[side], players[1 - side] = HUMAN, players[1 - side].replace(HUMAN, STAND_IN)
        reseat(branch, players)
    return Sitting.from_record(Sitting(branch).try_again().record)


def _script(go: Sequence[Moment]) -> Script:
    return tuple(moment.cue for moment in go)


def _both(
    measure: Measure, position: Position, seeds: range, *scripts: Script
) -> list[list[float]]:
    return [measure(position, seeds, script) for script in scripts]
