"""A round robin: every army against every other, from both edges of every map."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

from skirmish.analysis.balance.study import BattleRunner, Score, StudySettings, chance_of
from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import Poll
from skirmish.geometry.map import Map
from skirmish.tabletop.armies import Army


@dataclass(frozen=True, slots=True)
class Standing:
    """One army's results. A share of wins is None if it had no such battle."""

    army: str
    cost: int
    chance: Estimate
    against: tuple[float | None, ...]  # its share against each army, in the standings' order
    on_maps: tuple[float | None, ...]


@dataclass(frozen=True, slots=True)
class RoundRobin:
    battles: int
    maps: tuple[str, ...]
    standings: tuple[Standing, ...]  # the best first


def battles_for(armies: int, maps: int, games: int) -> int:
    """The number of games rounded up, so that every pair meets equally often on every map."""
    per_round = armies * (armies - 1) * maps
    return per_round * math.ceil(games / per_round)


def round_robin(
    runner: BattleRunner,
    settings: StudySettings,
    armies: Sequence[Army],
    maps: Sequence[Map],
    games: int,
) -> RoundRobin | None:
    """Play the round robin. The result is None if it is stopped before any battle ends."""
    pairings = list(product(range(len(maps)), combinations(range(len(armies)), 2)))
    setups = [(armies[one], armies[other], maps[index]) for index, (one, other) in pairings]
    count = battles_for(len(armies), len(maps), games)
    scores = runner.play("Round robin", partial(_play, settings, setups), count)
    overall: dict[int, list[Score]] = defaultdict(list)
    against: dict[tuple[int, int], list[Score]] = defaultdict(list)
    on_map: dict[tuple[int, int], list[Score]] = defaultdict(list)
    for number, score in enumerate(scores):
        map_index, (one, other) = pairings[number // 2 % len(pairings)]
        for army, enemy, own in ((one, other, score), (other, one, score.for_enemy())):
            for group in (overall[army], against[army, enemy], on_map[army, map_index]):
                group.append(own)
    ranking = sorted(overall, key=lambda army: (-chance_of(overall[army]).value, army))
    standings = tuple(
        Standing(
            armies[army].name,
            settings.game.army_cost(armies[army], settings.house_prices),
            chance_of(overall[army]),
            tuple(_share(against[army, enemy]) for enemy in ranking),
            tuple(_share(on_map[army, index]) for index in range(len(maps))),
        )
        for army in ranking
    )
    return RoundRobin(len(scores), tuple(each.name for each in maps), standings) if scores else None


def _play(
    settings: StudySettings, setups: Sequence[tuple[Army, Army, Map]], number: int, poll: Poll
) -> Score:
    return settings.play_armies(*setups[number // 2 % len(setups)], number, poll)


def _share(scores: list[Score]) -> float | None:
    return chance_of(scores).value if scores else None
