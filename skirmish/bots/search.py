"""Finding the best of many candidates when an exact score is slow to work out, in any game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import ceil, inf, log2
from operator import itemgetter
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
Scored = tuple[float, T]


def ranked(scored: Iterable[Scored[T]]) -> list[Scored[T]]:
    """Scored items with the best first. Equal ones keep their order."""
    return sorted(scored, key=itemgetter(0), reverse=True)


def best_first(
    estimates: Iterable[Scored[T]],
    evaluate: Callable[[T], Scored[R] | None],
    default: Scored[R] | None = None,
    max_tries: float = inf,
) -> Iterator[Scored[R]]:
    """Yield the results of evaluating candidates, best first, and evaluate as few as possible.

    The `estimates` come ranked, and should be no lower than the exact scores. `evaluate` gives an
    exact score with a result, or None for an illegal candidate. `default` is a result that needs no
    evaluation. After `max_tries` evaluations in a row, the best result so far is taken.
    """
    queue = [(-default[0], -1, default[1])] if default else []
    tries = 0
    for number, (estimate, candidate) in enumerate(estimates):
        while queue and (-queue[0][0] >= estimate or tries >= max_tries):
            negated_score, _, result = heappop(queue)
            yield -negated_score, result
            tries = 0
        found, tries = evaluate(candidate), tries + 1
        if found and found[0] >= estimate:  # no later candidate can beat it
            yield found
            tries = 0
        elif found:
            heappush(queue, (-found[0], number, found[1]))
    for negated_score, _, result in sorted(queue):
        yield -negated_score, result


def best_by_halving(
    candidates: Sequence[T],
    trial: Callable[[T, int], float],
    bonuses: Sequence[float],
    budget: int = 0,
) -> int:
    """The index of the candidate whose mean trial, plus its bonus, is best.

    `trial` is given a candidate and the number of its trials so far. The worse half is dropped
    after each round. The rounds share `budget` trials, but each tries every candidate left.
    """
    left, totals, played = list(range(len(candidates))), [0.0] * len(candidates), 0
    rounds = ceil(log2(len(candidates)))
    while len(left) > 1:
        numbers = range(played, played + max(1, budget // (rounds * len(left))))
        for index in left:
            totals[index] += sum(trial(candidates[index], n) + bonuses[index] for n in numbers)
        played = numbers.stop
        left = sorted(left, key=lambda index: (-totals[index], index))[: (len(left) + 1) // 2]
    return left[0]
