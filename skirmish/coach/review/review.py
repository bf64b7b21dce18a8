"""Running the review of a battle: its chances, its turning point, its dice and its mistakes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean, variance
from typing import Any, TypeVar

from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import Poll, WorkerPool
from skirmish.coach.history import (
    DecisionSequence,
    PastDecision,
    orders_of,
    past_actions,
    sequences_of,
)
from skirmish.coach.review.alternatives import alternative_to
from skirmish.coach.review.chances import (
    estimated_chances,
    first_turns,
    guess_from_losses,
    largest_change,
    smoothed,
    turns_to_sample,
)
from skirmish.coach.review.control_variates import Sample
from skirmish.coach.review.findings import DiceSwing, Findings
from skirmish.coach.review.habits import Habit, worst_habit
from skirmish.coach.review.mistake import WINS, cost_unit
from skirmish.coach.review.mistake_search import Candidate, MistakeSearch
from skirmish.coach.review.patterns import habit_behind
from skirmish.coach.review.rollouts import Rollouts
from skirmish.coach.review.turning_point import TurningPoint, events_of
from skirmish.coach.review.turns import TurnSummary, turn_summaries
from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.storage.saves.record import Record

K = TypeVar("K")
T = TypeVar("T")
Stage = Iterator[None]  # a part of the review, which yields whenever it has done some work

_BUDGET = 9_600  # figure-turns of rollouts
_USUAL_FIGURES, _MAX_GROWTH = 30, 4  # the budget grows with a larger battle, up to a point
# The shares of the budget by which these parts end. The rest explains the turning point.
_SEARCH_END, _MISTAKES_END, _CHART_END = 0.33, 0.48, 0.84
_DEEPER = 3  # the budget of a deeper look, as a multiple of the first
_MAX_ROUNDS = 24  # of any part, since a tiny battle would never spend the budget
_MAX_SEQUENCES = 30
_FIRST_SEQUENCES = 4  # these are tried before the rest are looked at, for an early card
_DICE_ROLLS = 10
_COMPARING, _CHARTING = "Comparing with a veteran", "Charting the chance of winning"
_MIN_COST = 0.02  # of a mistake that is worth showing, as a share of the army
_MIN_WINS_LOST = 0.05  # the same in a battle for objectives


class Review:
    """One side's review of a record, which is the same every time. `effort` scales its rollouts."""

    def __init__(self, record: Record, side: int, effort: float = 1) -> None:
        self._record, self._scenario, self._side = record, record.scenario, side
        unit = game_named(record.scenario.rules).strength_unit
        self.findings = Findings(unit, cost_unit(record.scenario))
        figures = sum(each.army.size for each in record.scenario.sides)
        self._budget = _BUDGET * effort * min(_MAX_GROWTH, max(1, figures / _USUAL_FIGURES))
        self._work = 0.0
        self.is_deepened = False
        self._result: float | None = None  # of the battle, if it is over
        self._decisions: list[PastDecision] = []
        self._recorded_habit: Habit | None = None
        self._turns: dict[int, TurnSummary] = {}
        self._results: dict[int, list[Sample]] = defaultdict(list)  # from the start of each turn
        self._search = MistakeSearch(0)
        self._next_seed = 0  # the first that no rollout has been played with

    def run(self, pool: WorkerPool) -> Iterator[Findings]:
        """Yield the findings as they grow. Rough results come first, and are then refined."""
        first_look = (
            (self.findings.task, self._read_battle()),
            (_COMPARING, self._find_alternatives()),
            (_CHARTING, self._begin_chart()),
            ("Rolling the dice again", self._measure_dice()),
        )
        return self._run_stages(pool, first_look)

    def deepen(self, pool: WorkerPool) -> Iterator[Findings]:
        """Refine a finished review with more rollouts, and yield the findings as they grow."""
        self._budget, self._work, self.is_deepened = self._budget * _DEEPER, 0, True
        self._update(task=_COMPARING, progress=0)
        return self._run_stages(pool, ())

    def _run_stages(
        self, pool: WorkerPool, first: Sequence[tuple[str, Stage]]
    ) -> Iterator[Findings]:
        """Run some stages, each with its task in words, and then those that spend the budget."""
        self._pool = pool
        stages = (
            *first,
            (_COMPARING, self._test_mistakes()),
            (_CHARTING, self._refine_chart()),
            ("Playing the turning point again", self._explain_turning_point()),
        )
        for task, stage in stages:
            for _ in stage:
                self._update(task=task, progress=min(0.99, self._work / self._budget))
                yield self.findings
            if pool.stop():
                return
        self._update(task="", progress=1)
        yield self.findings

    def _read_battle(self) -> Stage:
        for turn in turn_summaries(self._record):
            self._turns[turn.number] = turn
            self._pool.stop()  # lets the window draw
        outcome, turns = self._record.outcome, list(self._turns.values())
        winner = outcome.winner if outcome else None
        self._recorded_habit = worst_habit(self._scenario, turns, self._side, winner)
        self._update(habit=self._recorded_habit)
        if outcome:
            self._result = outcome.result_for(self._side)
            self._update(chances={outcome.turns + 1: Estimate.around(self._result, 0)})
        for _, decisions in self._map(Rollouts.decisions, [(None, [past_actions(self._record)])]):
            self._decisions = decisions
            own = (each for each in reversed(decisions) if each.side == self._side)
            self._update(first_decisions={each.turn: each for each in own})
            yield

    # Mistakes

    def _find_alternatives(self) -> Stage:
        sequences = [
            it for it in sequences_of(self._decisions, self._side) if not it.is_as_proposed
        ]
        sequences.sort(key=lambda each: -self._harm_after(each.first.turn))
        del sequences[_MAX_SEQUENCES:]
        figures = self._decisions[0].figures if sequences else ()
        army_cost = sum(each.cost for each in figures if each.side == self._side)
        in_wins = self.findings.cost_unit == WINS
        self._search = MistakeSearch(_MIN_WINS_LOST if in_wins else _MIN_COST * army_cost)
        yield from self._add_candidates(sequences[:_FIRST_SEQUENCES])
        yield from self._sample_candidates(self._search.candidates)
        yield from self._add_candidates(sequences[_FIRST_SEQUENCES:])

    def _add_candidates(self, sequences: Sequence[DecisionSequence]) -> Stage:
        enemy = self._record.settings.players[1 - self._side]
        for played, other in self._map(alternative_to, [(it, [it, enemy]) for it in sequences]):
            if other:
                self._search.candidates.append(Candidate(played, other))
            yield

    def _harm_after(self, turn: int) -> float:
        """The lead that the side really lost in a turn and the next, which says where to look."""
        turns = filter(None, map(self._turns.get, (turn, turn + 1)))
        return sum(each.loss(self._side) - each.loss(1 - self._side) for each in turns)

    def _test_mistakes(self) -> Stage:
        for _ in self._rounds(_SEARCH_END):
            yield from self._sample_candidates(self._search.to_sample(2))
        for _ in self._rounds(_MISTAKES_END):
            yield from self._sample_candidates(
                self._search.to_confirm() or self._search.to_sample(2)
            )
        self._update_mistakes(provisional=False)
        if not self._recorded_habit:
            others = [each.mistake for each in self._search.candidates]
            self._update(habit=habit_behind(self._scenario, self.findings.proven, others))

    def _sample_candidates(self, candidates: Sequence[Candidate]) -> Stage:
        """Play some likely mistakes and their alternatives. A new one gets only two rollouts."""
        calls = []
        for each in candidates:
            seeds = self._new_seeds(5 if each.samples else 2)
            orders = each.played.orders, each.alternative.orders
            calls.append((each, [each.played.first.position, seeds, *orders]))
        for candidate, samples in self._map(Rollouts.gains, calls):
            candidate.samples += samples
            self._update_mistakes(provisional=True)
            yield

    def _update_mistakes(self, *, provisional: bool) -> None:
        for candidate in self._search.candidates:
            candidate.stakes = self._stakes(candidate.played.first.turn)
        self._search.update_costs()
        mistakes = tuple(each.mistake for each in self._search.shown(provisional=provisional))
        self._update(mistakes=mistakes, provisional=provisional)

    def _stakes(self, turn: int) -> float:
        """How much a turn's decisions mattered: little, if the battle was as good as decided."""
        chances = self.findings.chances
        start = max((each for each in chances if each <= max(1, turn)), default=None)
        # The middle of an interval is never 0 or 1, so no turn is ruled out.
        chance = 0.5 if start is None else (chances[start].low + chances[start].high) / 2
        return 4 * chance * (1 - chance)

    # Chances

    def _begin_chart(self) -> Stage:
        yield from self._sample_turns(first_turns(list(self._turn_starts())), rollouts=2)

    def _refine_chart(self) -> Stage:
        turns = list(self._turn_starts())
        for _ in self._rounds(_CHART_END):
            chosen = turns_to_sample(turns, self.findings.chances, self._result, count=3)
            yield from self._sample_turns(chosen, rollouts=3)
        while (span := self._largest_change()) and (
            between := [turn for turn in turns if span[0] < turn < span[1]]
        ):
            yield from self._sample_turns([between[len(between) // 2]], rollouts=4)
            if self._pool.stop():
                return

    def _sample_turns(self, turns: Sequence[int], rollouts: int) -> Stage:
        starts, results = self._turn_starts(), self._results
        calls = [(turn, [starts[turn].position, self._new_seeds(rollouts)]) for turn in turns]
        for turn, samples in self._map(Rollouts.results, calls):
            results[turn] += samples
            chances = dict(zip(results, estimated_chances(list(results.values())), strict=True))
            by_turn = {**self.findings.chances, **smoothed(chances, [*map(self._guess, results)])}
            self._update(chances=dict(sorted(by_turn.items())))
            yield

    def _guess(self, turn: int) -> float | None:
        first, now = self._decisions[0], self._turn_starts()[turn]
        return guess_from_losses(self._scenario, first, now, self._side)

    def _explain_turning_point(self) -> Stage:
        """Play the turning point's own orders under new dice, to tell decisions from luck."""
        if not (span := self._largest_change()) or not (summary := self._turns.get(span[0])):
            return
        position, results = self._turn_starts()[summary.number].position, list[Sample]()
        orders = orders_of([each for each in self._decisions if each.turn == summary.number])
        for _ in self._rounds(1, least=2, most=6):
            calls = [(None, [position, self._new_seeds(3), orders]) for _ in range(2)]
            for _, more in self._map(Rollouts.results, calls):
                results += more
                yield
        if results:
            *_, ordered = estimated_chances([*self._results.values(), results])
            before, after = (self.findings.chances[each] for each in span)
            events = events_of(self._record, summary, self._side)
            self._update(turning_point=TurningPoint(summary, before, after, ordered, events))

    def _largest_change(self) -> tuple[int, int] | None:
        return largest_change(self.findings.chances, self._result)

    def _turn_starts(self) -> dict[int, PastDecision]:
        """The first decision of each turn, by either side."""
        starts = {each.turn: each for each in reversed(self._decisions) if each.turn}
        return dict(sorted(starts.items()))

    # Dice

    def _measure_dice(self) -> Stage:
        swings = dict[int, DiceSwing]()
        rolled = [each for each in self._decisions if each.rolled and each.lead_after is not None]
        calls = [(each.turn, [each, self._new_seeds(_DICE_ROLLS)]) for each in rolled]
        for turn, gains in self._map(Rollouts.dice_gains, calls):
            spread = variance(gains) * (1 + 1 / _DICE_ROLLS)  # the average is uncertain too
            swings[turn] = swings.get(turn, DiceSwing()).plus(fmean(gains), spread)
            yield
        self._update(dice=swings)

    # Running the work

    def _new_seeds(self, count: int) -> range:
        self._next_seed += count
        return range(self._next_seed - count, self._next_seed)

    def _rounds(self, end: float, least: int = 0, most: int = _MAX_ROUNDS) -> Iterator[None]:
        """Yield once for each round of rollouts, until that share of the budget is spent."""
        for number in range(most):
            if self._pool.stop() or (number >= least and self._work >= end * self._budget):
                return
            yield

    def _map(
        self, function: Callable[..., T], calls: Sequence[tuple[K, Sequence[object]]]
    ) -> Iterator[tuple[K, T]]:
        """For each key and arguments, the key and `function(rollouts, *arguments)` by the pool."""
        job = partial(_call, function, self._scenario, self._side, [each for _, each in calls])
        for number, (result, work) in enumerate(self._pool.map(job, len(calls))):
            self._work += work
            yield calls[number][0], result

    def _update(self, **changes: Any) -> None:
        self.findings = replace(self.findings, **changes)


def _call(
    function: Callable[..., T],
    scenario: Scenario,
    side: int,
    calls: Sequence[Sequence[object]],
    number: int,
    poll: Poll,
) -> tuple[T, float]:
    """A call's result, and the work that it took."""
    rollouts = Rollouts(scenario, side, poll)
    return function(rollouts, *calls[number]), rollouts.work
