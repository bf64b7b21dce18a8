"""Are equal-point fights closer under one price list than under another?

Each fresh pair of armies fights twice, changing edges. The dice of the two battles are unrelated,
so the mean product of their margins is the square of the margin that the armies alone account for.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from statistics import fmean

from skirmish.analysis.balance.arena import Arena, Score, Terms
from skirmish.analysis.balance.breeding import typical_army, varied_army
from skirmish.analysis.estimates import Estimate, mean_of
from skirmish.analysis.worker_pool import Stop
from skirmish.engine.scenario import Prices

ARMIES = {"typical": typical_army, "varied": varied_army}
FEWEST_PAIRS = 20  # under each list, for a comparison

Pair = tuple[Score, Score]


@dataclass(frozen=True, slots=True)
class Closeness:
    imbalance: Estimate  # the typical margin that is owed to the armies, and not to the dice
    sweeps: float  # the share of pairs in which one army won both; a half if all were even


@dataclass(frozen=True, slots=True)
class Comparison:
    player: str | None  # None for all of them
    armies: str | None
    pairs: int  # under each list
    listed: Closeness
    suggested: Closeness
    gain: Estimate  # the fall in imbalance

    @property
    def closer(self) -> bool:
        return self.gain.low > 0


@dataclass(frozen=True, slots=True)
class Check:
    battles: int
    overall: Comparison
    parts: tuple[Comparison, ...]  # for each player, and for each sort of army


def check(arena: Arena, terms: Terms, suggestion: Prices, games: int) -> Check | None:
    job = partial(_fight, (terms, replace(terms, house=suggestion)))
    scores = arena.play("Checking the suggested prices", job, games)
    groups: dict[tuple[str | None, str | None], tuple[list[Pair], list[Pair]]]
    groups = defaultdict(lambda: ([], []))
    for match in range(len(scores) // 4):
        player, armies = _fixture(terms, match)
        for group in ((None, None), (terms.players[player], None), (None, armies)):
            for prices in (0, 1):
                first = 4 * match + 2 * prices
                groups[group][prices].append((scores[first], scores[first + 1]))
    players = terms.players if len(terms.players) > 1 else ()
    wanted: list[tuple[str | None, str | None]] = [(None, None)]
    wanted += [(each, None) for each in players] + [(None, each) for each in ARMIES]
    found = [compare(*key, *groups[key]) for key in wanted if len(groups[key][0]) >= FEWEST_PAIRS]
    return Check(len(scores), found[0], tuple(found[1:])) if found else None


def compare(
    player: str | None, armies: str | None, listed: list[Pair], suggested: list[Pair]
) -> Comparison:
    before, after = _closeness(listed), _closeness(suggested)
    falls = [_square(old) - _square(new) for old, new in zip(listed, suggested, strict=True)]
    # The difference of two roots is that of their squares, over their sum.
    both = max(0.1, before.imbalance.value + after.imbalance.value)
    gain = mean_of([fall / both for fall in falls])
    return Comparison(player, armies, len(listed), before, after, gain)


def _square(pair: Pair) -> float:
    return pair[0].margin * pair[1].margin


def _closeness(pairs: list[Pair]) -> Closeness:
    square = mean_of([_square(pair) for pair in pairs])
    imbalance = Estimate(*(math.sqrt(max(0, each)) for each in square))
    sweeps = fmean(one.result == other.result != 0.5 for one, other in pairs)
    return Closeness(imbalance, sweeps)


def _fixture(terms: Terms, match: int) -> tuple[int, str]:
    fixtures = list(product(range(len(terms.players)), ARMIES))
    return fixtures[match % len(fixtures)]


def _fight(lists: tuple[Terms, Terms], number: int, give_up: Stop) -> Score | None:
    """A match is four battles: two under each list, with armies bought under it.

    The lists share the match's tables, dice and random draws, so that luck tends to cancel.
    """
    match, terms = number // 4, lists[number // 2 % 2]
    player, armies = _fixture(terms, match)
    one, other = (ARMIES[armies](terms, terms.random("check", match, army)) for army in (0, 1))
    battle = 2 * match + number % 2
    table = terms.terrain(terms.random("check's table", battle))
    return terms.duel(one, other, table, battle, give_up, player)
