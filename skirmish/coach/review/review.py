"""The review of a battle: the chance of winning, what the dice did, and the costliest decisions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import methodcaller
from statistics import fmean, variance
from typing import Any, TypeVar

from skirmish.analysis.worker_pool import Stop, WorkerPool
from skirmish.coach.history import Go, PastDecision, goes_of, turnings
from skirmish.coach.review.findings import Chance, Findings, Fortune
from skirmish.coach.review.mistake_search import Case, MistakeSearch
from skirmish.coach.review.rollouts import Trials
from skirmish.engine.match import Position
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.session.seats import reseat
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record
from skirmish.tabletop.seats import HUMAN

W = TypeVar("W")
Job = Callable[[Trials], Any]

_MOST_POINTS = 20  # on the chart
_MOST_GOES = 150
_TRIED = 4  # goes in a round of trials
_ROUND = 12  # trials for each of them
_BATCH = 6  # rollouts to a job
_USUAL_FIGURES = 30  # a larger battle gets fewer rollouts
_TRIFLE = 0.015  # of an army


class Review:
    """`effort` scales the number of rollouts. The same record always gets the same review."""

    def __init__(self, record: Record, side: int, effort: float = 1) -> None:
        self._scenario, self._side, self._outcome = record.scenario, side, record.outcome
        self.findings = Findings(game_named(record.scenario.rules).strength_unit)
        figures = sum(len(each.army.profiles) for each in record.scenario.sides)
        self._effort = effort * min(1, _USUAL_FIGURES / figures)
        self._turnings = turnings(record)
        self._moments: list[PastDecision] = []
        self._results: dict[int, list[float]] = {}
        self._inquest = MistakeSearch(0)
        self._seeds = 0  # that goes have been played under

    def run(self, pool: WorkerPool) -> Iterator[Findings]:
        """The findings after each piece of work. They come roughly first, and then more surely."""
        self._pool = pool
        chart, compare = "Charting the chance of winning", "Comparing with the general"
        dice, trial = "Rolling the dice again", "Trying the worst under fresh dice"
        ending = "Playing the worst to the end"
        stages = (
            (self.findings.task, 1, self._read()),
            (chart, 1, self._chart(3)),
            (compare, 3, self._consult()),
            (compare, 3, self._glance(2, 1)),
            (compare, 2, self._glance(4, 0.25)),
            (chart, 2, self._chart(9)),
            (trial, 6, self._try(2)),
            (dice, 3, self._dice()),
            (dice, 1, self._last_roll()),
            (trial, 30, self._try(10)),
            (ending, 8, self._play_out(16)),
            (chart, 10, self._chart(36)),
            (ending, 6, self._play_out(32)),
        )
        done, whole = 0, sum(weight for _, weight, _ in stages)
        for task, weight, stage in stages:
            for share in stage:
                self._note(task=task, progress=(done + share * weight) / whole)
                yield self.findings
            if pool.stop():
                return
            done += weight
        self._note(task="", progress=1)
        yield self.findings

    # Each stage yields the share of its work that is done.

    def _read(self) -> Iterator[float]:
        for share, _, moments in self._do([(None, methodcaller("moments", self._turnings))]):
            self._moments = moments
            own = (each for each in reversed(moments) if each.side == self._side)
            self._note(first_decisions={each.scripted.turn: each for each in own})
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
        work = [(each.scripted.turn, methodcaller("rerolls", each, seeds)) for each in rolled]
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
        figures = self._moments[0].figures if goes else ()
        self._inquest = MistakeSearch(
            _TRIFLE * sum(it.cost for it in figures if it.side == self._side)
        )
        for share, go, better in self._do([(go, methodcaller("alternative", go)) for go in goes]):
            if better:
                self._inquest.cases.append(Case(go, better, self._stakes(go)))
            yield share

    def _glance(self, rollouts: int, share_of_goes: float) -> Iterator[float]:
        search = self._inquest
        cases = search.likeliest(max(2 * _TRIED, round(share_of_goes * len(search.cases))))
        for share, case, samples in self._compare("glances", cases, rollouts):
            case.glances += samples
            yield share
        self._judge(leads=True)

    def _try(self, rounds: int) -> Iterator[float]:
        for done in range(rounds):
            if self._pool.stop() or not (cases := self._inquest.to_try(_TRIED)):
                return
            for share, case, samples in self._compare("trials", cases, _ROUND):
                case.trials += samples
                yield (done + share) / rounds
            self._judge(leads=True)

    def _play_out(self, rollouts: int) -> Iterator[float]:
        """A go is played out further only while the battles lean one way."""
        self._judge()
        cases = [
            case
            for case in self._inquest.shown()
            if not case.endings or abs((lost := case.suspect.wins_lost).mean) > lost.error
        ]
        for share, case, pairs in self._compare("finishes", cases, rollouts):
            case.endings += pairs
            yield share
        self._judge()

    def _judge(self, *, leads: bool = False) -> None:
        for case in self._inquest.cases:
            case.stakes = self._stakes(case.go)
        self._inquest.weigh()
        shown = tuple(case.suspect for case in self._inquest.shown(leads=leads))
        self._note(mistakes=shown, provisional=leads)

    def _stakes(self, go: Go) -> float:
        """How much a go mattered: little, if the battle was as good as decided."""
        chances, turn = self.findings.chances, go.first.scripted.turn
        before = max((each for each in chances if each <= turn), default=None)
        after = min((each for each in chances if each > turn + 1), default=before)
        shares = [0.5 if each is None else chances[each].middle for each in (before, after)]
        return 0.1 + max(shares[0] - shares[1], *(4 * each * (1 - each) for each in shares))

    def _turn_starts(self) -> dict[int, Position]:
        starts = {each.scripted.turn: each.position for each in reversed(self._moments)}
        turns = sorted(starts.keys() - {0})
        return {turn: starts[turn] for turn in turns[:: 1 + len(turns) // (_MOST_POINTS + 1)]}

    def _compare(
        self, how: str, cases: Sequence[Case], rollouts: int
    ) -> Iterator[tuple[float, Case, Any]]:
        """Each against the general's way, under dice that no other has had."""
        work: list[tuple[Case, Job]] = []
        for case in cases:
            for seeds in self._batches(self._seeds, rollouts):
                work.append((case, methodcaller(how, case.go, case.better, seeds)))
                self._seeds = seeds.stop
        return self._do(work)

    def _do(self, work: Sequence[tuple[W, Job]]) -> Iterator[tuple[float, W, Any]]:
        """Each job's result, with whatever the job was about."""
        jobs = partial(_do_job, self._scenario, self._side, [job for _, job in work])
        for number, result in enumerate(self._pool.do(jobs, len(work))):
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


def retry(record: Record, moment: PastDecision) -> Session:
    """A new battle from just before a decision, with fresh dice and a person to make it."""
    branch = record.branch(moment.action)
    reseat(branch, None)
    if moment.side not in branch.settings.people:
        bot = branch.settings.players[1 - moment.side]
        bot = branch.settings.players[moment.side] if bot == HUMAN else bot
        reseat(branch, (bot, HUMAN) if moment.side else (HUMAN, bot))
    return Session.from_record(Session(branch).try_again().record)


def _do_job(scenario: Scenario, side: int, jobs: Sequence[Job], number: int, stop: Stop) -> Any:
    result = jobs[number](Trials(scenario, side, stop))
    return None if stop() else result
