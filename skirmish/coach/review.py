"""The review of a battle: the chance of winning, what the dice did, and the costliest decisions.

Every go is set against the general's in a few short rollouts, and the worst get more. Those that
look worst have also had the worst luck in that, so they are then tried under fresh dice, and only
that trial can blame them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import methodcaller
from statistics import fmean, variance
from typing import Any, TypeVar

from skirmish.coach.findings import Chance, Findings, Fortune, Suspect
from skirmish.coach.moments import Moment, goes_of, turnings
from skirmish.coach.rollouts import Estimate, unit_of
from skirmish.coach.script import Script
from skirmish.coach.sketch import joined
from skirmish.coach.trials import Alternative, Trials
from skirmish.engine.match import Position
from skirmish.engine.scenario import Scenario
from skirmish.files.saves.record import Record
from skirmish.games import HUMAN, game_named
from skirmish.lab.crew import Crew, Stop
from skirmish.play.seats import reseat
from skirmish.play.sitting import Sitting

W = TypeVar("W")
Job = Callable[[Trials], Any]

MOST_SHOWN = 3
_MOST_POINTS = 20  # on the chart
_MOST_GOES = 150
_SUSPECTS = 8
_FRESH = 1000  # the first seed that no screening has used
_BATCH = 8  # rollouts to a job
_USUAL_FIGURES = 30  # a larger battle gets fewer rollouts
_TRIFLE = 0.01  # of an army: a smaller cost is not worth a player's time


@dataclass(slots=True)
class _Case:
    """A go that differs from the general's. A sample is its result, and the general's."""

    go: list[Moment]
    better: Alternative
    screening: list[tuple[float, float]] = field(default_factory=list)
    leads: list[tuple[float, float]] = field(default_factory=list)
    wins: list[tuple[float, float]] = field(default_factory=list)

    @property
    def suspect(self) -> Suspect:
        played = joined([each.sketch for each in self.go])
        chance = Estimate.of([own for own, _ in self.wins]).mean
        return Suspect(self.go[0], played, self.better, _gap(self.leads), _gap(self.wins), chance)


class Review:
    """`effort` scales the number of rollouts. The same record always gets the same review."""

    def __init__(self, record: Record, side: int, effort: float = 1) -> None:
        self._scenario, self._side, self._outcome = record.scenario, side, record.outcome
        self.findings = Findings(unit_of(game_named(record.scenario.rules)))
        figures = sum(len(each.army.profiles) for each in record.scenario.sides)
        self._effort = effort * min(1, _USUAL_FIGURES / figures)
        self._turnings = turnings(record)
        self._moments: list[Moment] = []
        self._results: dict[int, list[float]] = {}
        self._cases: list[_Case] = []

    def run(self, crew: Crew) -> Iterator[Findings]:
        """The findings after each piece of work. They come roughly first, and then more surely."""
        self._crew = crew
        chart, compare = "Charting the chance of winning", "Comparing with the general"
        dice, trial = "Rolling the dice again", "Trying the worst under fresh dice"
        stages = (
            (self.findings.task, 1, self._read()),
            (chart, 2, self._chart(3)),
            (dice, 2, self._dice()),
            (dice, 1, self._last_roll()),
            (chart, 4, self._chart(9)),
            (compare, 6, self._consult()),
            (compare, 8, self._screen(4)),
            (compare, 6, self._screen(8)),
            (compare, 6, self._screen(16)),
            (trial, 12, self._try(48, _SUSPECTS)),
            (trial, 14, self._try(112, MOST_SHOWN + 1)),
            (chart, 16, self._chart(36)),
            ("Playing the worst to the end", 22, self._play_out(40)),
        )
        done, whole = 0, sum(weight for _, weight, _ in stages)
        for task, weight, stage in stages:
            for share in stage:
                self._note(task=task, progress=(done + share * weight) / whole)
                yield self.findings
            if crew.stop():
                return
            done += weight
        self._note(task="", progress=1)
        yield self.findings

    # Each stage yields the share of its work that is done.

    def _read(self) -> Iterator[float]:
        for share, _, moments in self._do([(None, methodcaller("moments", self._turnings))]):
            self._moments = moments
            yield share

    def _chart(self, rollouts: int) -> Iterator[float]:
        if outcome := self._outcome:
            result = 0.5 if outcome.winner is None else float(outcome.winner == self._side)
            self._note_chance(outcome.turns + 1, Chance(result, result, result))
        first, starts = max(map(len, self._results.values()), default=0), self._turn_starts()
        work = [
            (turn, methodcaller("wins", position, seeds))
            for seeds in self._batches(first, rollouts)
            for turn, position in starts.items()
        ]
        for share, turn, results in self._do(work):
            self._results.setdefault(turn, []).extend(results)
            self._note_chance(turn, Chance.of(self._results[turn]))
            yield share

    def _dice(self) -> Iterator[float]:
        seeds, dice = range(self._scaled(40)), dict[int, Fortune]()
        rolled = [each for each in self._moments if each.rolled and each.lead_after is not None]
        work = [(each.cue.turn, methodcaller("rerolls", each, seeds)) for each in rolled]
        for share, turn, surpluses in self._do(work):
            dice[turn] = dice.get(turn, Fortune()).plus(fmean(surpluses), variance(surpluses))
            yield share
        self._note(dice=dice)

    def _last_roll(self) -> Iterator[float]:
        """A roll can end a battle without felling anybody."""
        if not (self._outcome and self._moments and self._moments[-1].rolled):
            return
        job = methodcaller("endings", self._moments[-1], range(self._scaled(120)))
        for share, winner, endings in self._do([(self._outcome.winner, job)]):
            self._note(last_roll=fmean(bool(each and each.winner == winner) for each in endings))
            yield share

    def _consult(self) -> Iterator[float]:
        goes = sorted(goes_of(self._moments, self._side), key=lambda go: -self._stakes(go))
        del goes[self._scaled(_MOST_GOES) :]
        self._note(decisions=len(goes))
        for share, go, better in self._do(
            [(go, methodcaller("alternative", go[0])) for go in goes]
        ):
            if better.script != _script(go):
                self._cases.append(_Case(go, better))
            yield share

    def _screen(self, rollouts: int) -> Iterator[float]:
        first = max((len(case.screening) for case in self._cases), default=0)
        for share, case, pairs in self._compare(first, rollouts):
            case.screening += pairs
            yield share
        self._cases.sort(key=lambda case: -_gap(case.screening).mean * self._stakes(case.go))
        del self._cases[max(_SUSPECTS, len(self._cases) // 3) :]

    def _try(self, rollouts: int, suspects: int) -> Iterator[float]:
        del self._cases[suspects:]
        first = _FRESH + max((len(case.leads) for case in self._cases), default=0)
        for share, case, pairs in self._compare(first, rollouts):
            case.leads += pairs
            yield share
        self._judge()

    def _play_out(self, rollouts: int) -> Iterator[float]:
        del self._cases[MOST_SHOWN:]
        for share, case, pairs in self._compare(2 * _FRESH, rollouts, to_the_end=True):
            case.wins += pairs
            yield share
        self._judge()

    def _judge(self) -> None:
        self._cases.sort(key=self._gravity, reverse=True)
        shown = [case.suspect for case in self._cases if self._is_worth_showing(case.suspect)]
        self._note(suspects=tuple(shown[:MOST_SHOWN]))

    def _gravity(self, case: _Case) -> tuple[bool, float, float]:
        suspect = case.suspect
        swing = suspect.wins_lost.mean * suspect.swings_the_battle
        return suspect.is_proven, swing, suspect.cost.mean * self._stakes(case.go)

    def _is_worth_showing(self, suspect: Suspect) -> bool:
        army = sum(each.cost for each in self._moments[0].figures if each.side == self._side)
        leans = suspect.cost.is_above(0, 1) and suspect.cost.mean >= _TRIFLE * army
        return suspect.swings_the_battle or (leans and not suspect.is_vindicated)

    def _stakes(self, go: Sequence[Moment]) -> float:
        """How much a go mattered: little, if the battle was as good as decided."""
        chances, turn = self.findings.chances, go[0].cue.turn
        before = max((each for each in chances if each <= turn), default=None)
        after = min((each for each in chances if each > turn + 1), default=before)
        shares = [0.5 if each is None else chances[each].share for each in (before, after)]
        return 0.1 + max(shares[0] - shares[1], *(4 * each * (1 - each) for each in shares))

    def _turn_starts(self) -> dict[int, Position]:
        starts = {each.cue.turn: each.position for each in reversed(self._moments)}
        turns = sorted(starts.keys() - {0})
        return {turn: starts[turn] for turn in turns[:: 1 + len(turns) // (_MOST_POINTS + 1)]}

    def _compare(
        self, first: int, rollouts: int, *, to_the_end: bool = False
    ) -> Iterator[tuple[float, _Case, Any]]:
        def job(case: _Case, seeds: range) -> Job:
            scripts = _script(case.go), case.better.script
            return methodcaller("pairs", case.go[0].position, seeds, scripts, to_the_end)

        batches = self._batches(first, rollouts)
        return self._do([(case, job(case, seeds)) for case in self._cases for seeds in batches])

    def _do(self, work: Sequence[tuple[W, Job]]) -> Iterator[tuple[float, W, Any]]:
        """Each job's result, with whatever the job was about."""
        jobs = partial(_do_job, self._scenario, self._side, [job for _, job in work])
        for number, result in enumerate(self._crew.do(jobs, len(work))):
            yield (number + 1) / len(work), work[number][0], result

    def _scaled(self, rollouts: int) -> int:
        """Never so few that their spread says nothing."""
        return max(round(rollouts * self._effort), 2, rollouts // 12)

    def _batches(self, first: int, rollouts: int) -> list[range]:
        seeds = range(first, first + self._scaled(rollouts))
        size = max(1, round(_BATCH * min(1, self._effort)))
        return [seeds[start : start + size] for start in range(0, len(seeds), size)]

    def _note_chance(self, turn: int, chance: Chance) -> None:
        self._note(chances=dict(sorted({**self.findings.chances, turn: chance}.items())))

    def _note(self, **changes: Any) -> None:
        self.findings = replace(self.findings, **changes)


def retry(record: Record, moment: Moment) -> Sitting:
    """A new battle from just before a decision, with fresh dice and a person to make it."""
    branch = record.branch(moment.action)
    reseat(branch, None)
    if branch.settings.players[moment.side] != HUMAN:
        bot = branch.settings.players[1 - moment.side]
        bot = branch.settings.players[moment.side] if bot == HUMAN else bot
        reseat(branch, (bot, HUMAN) if moment.side else (HUMAN, bot))
    return Sitting.from_record(Sitting(branch).try_again().record)


def _do_job(scenario: Scenario, side: int, jobs: Sequence[Job], number: int, stop: Stop) -> Any:
    result = jobs[number](Trials(scenario, side, stop))
    return None if stop() else result


def _script(go: Sequence[Moment]) -> Script:
    return tuple(moment.cue for moment in go)


def _gap(pairs: Sequence[tuple[float, float]]) -> Estimate:
    return Estimate.of([general - own for own, general in pairs])
