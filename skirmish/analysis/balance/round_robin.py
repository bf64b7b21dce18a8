"""Every army against every other, from both edges of every map."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

from skirmish.analysis.balance.arena import Arena, Score, Terms, chance_of
from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import Stop
from skirmish.geometry.map import Map
from skirmish.tabletop.armies import Army


@dataclass(frozen=True, slots=True)
class Standing:
    army: str
    cost: int
    chance: Estimate
    against: tuple[float | None, ...]  # each army, in the order of the standings
    on_maps: tuple[float | None, ...]


@dataclass(frozen=True, slots=True)
class RoundRobin:
    battles: int
    maps: tuple[str, ...]
    standings: tuple[Standing, ...]  # the best first


def battles_for(armies: int, maps: int, games: int) -> int:
    """Rounded up, so that every pair meets equally often on every map."""
    a_round = armies * (armies - 1) * maps
    return a_round * math.ceil(games / a_round)


def round_robin(
    arena: Arena, terms: Terms, armies: Sequence[Army], maps: Sequence[Map], games: int
) -> RoundRobin | None:
    everyone, tables = range(len(armies)), range(len(maps))
    fixtures = list(product(tables, combinations(everyone, 2)))
    meetings = [(armies[one], armies[other], maps[table]) for table, (one, other) in fixtures]
    count = battles_for(len(armies), len(maps), games)
    scores = arena.play("Round robin", partial(_meet, terms, meetings), count)
    against: dict[tuple[int, int], list[Score]] = defaultdict(list)
    on_map: dict[tuple[int, int], list[Score]] = defaultdict(list)
    for number, score in enumerate(scores):
        table, (one, other) = fixtures[number // 2 % len(fixtures)]
        for army, enemy, its in ((one, other, score), (other, one, score.turned())):
            against[army, enemy].append(its)
            on_map[army, table].append(its)
    chances = [chance_of([each for t in tables for each in on_map[army, t]]) for army in everyone]
    played = {army for army, _ in against}  # all of them, unless it was stopped
    ranking = sorted(played, key=lambda army: (-chances[army].value, army))
    standings = (
        Standing(
            armies[army].name,
            sum(terms.game.cost(each, terms.house) for each in armies[army].profiles),
            chances[army],
            tuple(_share(against[army, enemy]) for enemy in ranking),
            tuple(_share(on_map[army, table]) for table in tables),
        )
        for army in ranking
    )
    names = tuple(each.name for each in maps)
    return RoundRobin(len(scores), names, tuple(standings)) if scores else None


def _meet(
    terms: Terms, meetings: Sequence[tuple[Army, Army, Map]], number: int, give_up: Stop
) -> Score | None:
    return terms.duel(*meetings[number // 2 % len(meetings)], number, give_up)


def _share(scores: list[Score]) -> float | None:
    return chance_of(scores).value if scores else None
