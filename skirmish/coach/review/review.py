"""Running the review of a battle: the chance of winning, the dice, and the costliest decisions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, variance
from typing import Any, TypeVar

from skirmish.analysis.estimates import Estimate, share_of
from skirmish.analysis.worker_pool import Poll, WorkerPool
from skirmish.coach.history import DecisionSequence, PastDecision, past_actions, sequences_of
from skirmish.coach.review.alternatives import alternative_to
from skirmish.coach.review.findings import DiceSwing, Findings
from skirmish.coach.review.mistake_search import Candidate, MistakeSearch
from skirmish.coach.review.rollouts import Rollouts
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.session.seats import reseat
from skirmish.session.session import Session
from skirmish.storage.saves.record import Record
from skirmish.tabletop.seats import HUMAN

K = TypeVar("K")
T = TypeVar("T")
Stage = Iterator[None]  # a part of the review, which yields whenever it has done some work

_MAX_CHART_POINTS = 20
_MAX_SEQUENCES = 150
_CANDIDATES_PER_ROUND, _ROLLOUTS_PER_ROUND = 4, 12
_ROLLOUTS_PER_JOB = 6
_USUAL_FIGURES = 30  # a larger battle gets fewer rollouts
_MIN_COST = 0.015  # of a mistake that is worth showing, as a share of the army


class Review:
    """One side's review of a record, which is the same every time. `effort` scales its rollouts."""

    def __init__(self, record: Record, side: int, effort: float = 1) -> None:
        self._scenario, self._side, self._outcome = record.scenario, side, record.outcome
        self.findings = Findings(game_named(record.scenario.rules).strength_unit)
        figures = sum(each.army.size for each in record.scenario.sides)
        self._effort = effort * min(1, _USUAL_FIGURES / figures)
        self._actions = past_actions(record)
        self._decisions: list[PastDecision] = []
        self._results: dict[int, list[float]] = {}  # of rollouts from the start of each turn
        self._search = MistakeSearch(0)
        self._next_seed = 0  # the first that no candidate has been played with
        self._stage_progress = 0.0

    def run(self, pool: WorkerPool) -> Iterator[Findings]:
        """Yield the findings as they grow. Rough results come first, and are then refined."""
        self._pool = pool
        chart, compare = "Charting the chance of winning", "Comparing with the general"
        dice, test = "Rolling the dice again", "Trying the worst under fresh dice"
        ending = "Playing the worst to the end"
        stages = (  # each with its title, and its share of the progress bar
            (self.findings.task, 1, self._read_decisions()),
            (chart, 1, self._chart_chances(rollouts=3)),
            (compare, 3, self._find_alternatives()),
            (compare, 3, self._screen(rollouts=2, share=1)),
            (compare, 2, self._screen(rollouts=4, share=0.25)),
            (chart, 2, self._chart_chances(rollouts=9)),
            *((test, 3, self._sample_round()) for _ in range(2)),
            (dice, 3, self._measure_dice()),
            (dice, 1, self._measure_last_roll()),
            *((test, 3, self._sample_round()) for _ in range(10)),
            (ending, 8, self._play_to_the_end(rollouts=16)),
            (chart, 10, self._chart_chances(rollouts=36)),
            (ending, 6, self._play_to_the_end(rollouts=32)),
        )
        done, whole = 0, sum(weight for _, weight, _ in stages)
        for task, weight, stage in stages:
            for _ in stage:
                self._update(task=task, progress=(done + self._stage_progress * weight) / whole)
                yield self.findings
            if pool.stop():
                return
            done += weight
        self._update(task="", progress=1)
        yield self.findings

    def _read_decisions(self) -> Stage:
        for _, decisions in self._map(Rollouts.decisions, [(None, [self._actions])]):
            self._decisions = decisions
            own = (each for each in reversed(self._decisions) if each.side == self._side)
            self._update(first_decisions={each.turn: each for each in own})
            yield

    def _chart_chances(self, rollouts: int) -> Stage:
        """Add rollouts from the start of each turn to the chart of the chance of winning."""
        if outcome := self._outcome:
            result = 0.5 if outcome.winner is None else float(outcome.winner == self._side)
            self._set_chance(outcome.turns + 1, Estimate.around(result, 0))
        starts = {each.turn: each.position for each in reversed(self._decisions) if each.turn}
        turns = sorted(starts)[:: 1 + len(starts) // (_MAX_CHART_POINTS + 1)]
        batches = self._batches(max(map(len, self._results.values()), default=0), rollouts)
        calls = [(turn, [starts[turn], seeds]) for seeds in batches for turn in turns]
        for turn, more in self._map(Rollouts.results, calls):
            results = self._results[turn] = self._results.get(turn, []) + more
            self._set_chance(turn, share_of(sum(results), len(results)))
            yield

    def _measure_dice(self) -> Stage:
        seeds, swings = range(self._scaled(40)), dict[int, DiceSwing]()
        rolled = [each for each in self._decisions if each.rolled and each.lead_after is not None]
        calls = [(each.turn, [each, seeds]) for each in rolled]
        for turn, gains in self._map(Rollouts.dice_gains, calls):
            swings[turn] = swings.get(turn, DiceSwing()).plus(fmean(gains), variance(gains))
            yield
        self._update(dice=swings)

    def _measure_last_roll(self) -> Stage:
        """Find how likely the ending was, since a roll can end a battle and change no lead."""
        if self._outcome and self._decisions and self._decisions[-1].rolled:
            arguments = [self._decisions[-1], self._outcome.winner, range(self._scaled(120))]
            for _, share in self._map(Rollouts.share_ended, [(None, arguments)]):
                self._update(last_roll=share)
                yield

    def _find_alternatives(self) -> Stage:
        sequences = sorted(
            sequences_of(self._decisions, self._side), key=self._stakes, reverse=True
        )
        del sequences[self._scaled(_MAX_SEQUENCES) :]
        self._update(decisions=len(sequences))
        figures = self._decisions[0].figures if sequences else ()
        army_cost = sum(each.cost for each in figures if each.side == self._side)
        self._search = MistakeSearch(_MIN_COST * army_cost)
        for played, other in self._map(alternative_to, [(each, [each]) for each in sequences]):
            if other:
                self._search.candidates.append(Candidate(played, other, self._stakes(played)))
            yield

    def _screen(self, rollouts: int, share: float) -> Stage:
        """Give quick rollouts to the share of the candidates that looks worst."""
        count = max(2 * _CANDIDATES_PER_ROUND, round(share * len(self._search.candidates)))
        candidates = self._search.likeliest(count)
        for candidate, samples in self._compare(Rollouts.quick_gains, candidates, rollouts):
            candidate.screening += samples
            yield
        self._update_mistakes(provisional=True)

    def _sample_round(self) -> Stage:
        if candidates := self._search.to_sample(_CANDIDATES_PER_ROUND):
            for candidate, samples in self._compare(
                Rollouts.gains, candidates, _ROLLOUTS_PER_ROUND
            ):
                candidate.samples += samples
                yield
            self._update_mistakes(provisional=True)

    def _play_to_the_end(self, rollouts: int) -> Stage:
        """Play whole battles from each mistake, unless earlier ones have shown no difference."""
        self._update_mistakes()
        candidates = [
            each
            for each in self._search.shown()
            if not each.results or abs((lost := each.mistake.wins_lost).value) > lost.error
        ]
        for candidate, results in self._compare(Rollouts.result_pairs, candidates, rollouts):
            candidate.results += results
            yield
        self._update_mistakes()

    def _update_mistakes(self, *, provisional: bool = False) -> None:
        for candidate in self._search.candidates:
            candidate.stakes = self._stakes(candidate.played)
        self._search.update_costs()
        mistakes = tuple(each.mistake for each in self._search.shown(provisional=provisional))
        self._update(mistakes=mistakes, provisional=provisional)

    def _stakes(self, played: DecisionSequence) -> float:
        """How much a sequence mattered. That is little if the battle was as good as decided."""
        chances, turn = self.findings.chances, played.first.turn
        start = max((each for each in chances if each <= turn), default=None)
        end = min((each for each in chances if each > turn + 1), default=start)
        # While rollouts are few, the middle of an interval is a safer guess than the value.
        before, after = (
            0.5 if each is None else (chances[each].low + chances[each].high) / 2
            for each in (start, end)
        )
        return 0.1 + max(before - after, 4 * before * (1 - before), 4 * after * (1 - after))

    def _compare(
        self, function: Callable[..., T], candidates: Sequence[Candidate], rollouts: int
    ) -> Iterator[tuple[Candidate, T]]:
        """Play each candidate and its alternative, with dice that no other candidate has had."""
        calls = []
        for each in candidates:
            for seeds in self._batches(self._next_seed, rollouts):
                calls.append((each, [each.played, each.alternative.script, seeds]))
                self._next_seed = seeds.stop
        return self._map(function, calls)

    def _map(
        self, function: Callable[..., T], calls: Sequence[tuple[K, Sequence[object]]]
    ) -> Iterator[tuple[K, T]]:
        """For each key and arguments, the key and `function(rollouts, *arguments)` by the pool."""
        job = partial(_call, function, self._scenario, self._side, [each for _, each in calls])
        for number, result in enumerate(self._pool.map(job, len(calls))):
            self._stage_progress = (number + 1) / len(calls)
            yield calls[number][0], result

    def _scaled(self, count: int) -> int:
        """A count scaled by the effort, but never so low that the samples' spread says nothing."""
        return max(round(count * self._effort), 2, count // 12)

    def _batches(self, first_seed: int, rollouts: int) -> list[range]:
        seeds = range(first_seed, first_seed + self._scaled(rollouts))
        size = max(1, round(_ROLLOUTS_PER_JOB * min(1, self._effort)))
        return [seeds[start : start + size] for start in range(0, len(seeds), size)]

    def _set_chance(self, turn: int, chance: Estimate) -> None:
        self._update(chances=dict(sorted({**self.findings.chances, turn: chance}.items())))

    def _update(self, **changes: Any) -> None:
        self.findings = replace(self.findings, **changes)


def _call(
    function: Callable[..., T],
    scenario: Scenario,
    side: int,
    calls: Sequence[Sequence[object]],
    number: int,
    poll: Poll,
) -> T:
    return function(Rollouts(scenario, side, poll), *calls[number])


def retry(record: Record, decision: PastDecision) -> Session:
    """A new battle from just before a decision, with new dice and a person to make it."""
    branch = record.branch(decision.action)
    reseat(branch, None)
    if decision.side not in branch.settings.people:
        bot = branch.settings.players[1 - decision.side]
        bot = branch.settings.players[decision.side] if bot == HUMAN else bot
        reseat(branch, (bot, HUMAN) if decision.side else (HUMAN, bot))
    return Session.from_record(Session(branch).try_again().record)
