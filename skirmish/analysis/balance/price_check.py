"""Checking whether equal-point battles are closer under one price list than under another.

Each new pair of armies fights twice, changing edges. The dice of the two battles are unrelated, so
the mean product of their margins is the square of the margin that the armies alone account for.
"""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from statistics import fmean

from skirmish.analysis.balance.random_armies import typical_army, varied_army
from skirmish.analysis.balance.study import BattleRunner, Score, StudySettings
from skirmish.analysis.estimates import Estimate, mean_of
from skirmish.analysis.worker_pool import Poll
from skirmish.engine.scenario import Prices

ARMY_KINDS = {"typical": typical_army, "varied": varied_army}
MIN_PAIRS = 20  # under each list, for a comparison

Pair = tuple[Score, Score]  # the two battles of one pair of armies
_Group = tuple[str | None, str | None]  # a bot and a kind of army, where None stands for all


@dataclass(frozen=True, slots=True)
class Closeness:
    imbalance: Estimate  # the typical margin that is due to the armies, and not to the dice
    sweeps: float  # the share of pairs in which one army won both battles


@dataclass(frozen=True, slots=True)
class Comparison:
    player: str | None  # None for all the bots
    armies: str | None  # one of `ARMY_KINDS`, or None for all
    pairs: int  # under each list
    listed: Closeness
    suggested: Closeness
    gain: Estimate  # how much the imbalance fell

    @property
    def is_closer(self) -> bool:
        return self.gain.low > 0


@dataclass(frozen=True, slots=True)
class PriceCheck:
    battles: int
    overall: Comparison
    parts: tuple[Comparison, ...]  # for each bot, and for each kind of army


def check_prices(
    runner: BattleRunner, settings: StudySettings, suggestion: Prices, games: int
) -> PriceCheck | None:
    """Compare a suggested list with the settings' own. The result is None after too few battles."""
    job = partial(_play, (settings, replace(settings, house_prices=suggestion)))
    scores = runner.play("Checking the suggested prices", job, games)
    listed, suggested = defaultdict[_Group, list[Pair]](list), defaultdict[_Group, list[Pair]](list)
    for index in range(len(scores) // 4):
        player, kind = _player_and_kind(settings, index)
        first, second, third, fourth = scores[4 * index : 4 * index + 4]
        for group in ((None, None), (settings.players[player], None), (None, kind)):
            listed[group].append((first, second))
            suggested[group].append((third, fourth))
    players = settings.players if len(settings.players) > 1 else ()
    groups: list[_Group] = [(None, None)]
    groups += [(each, None) for each in players] + [(None, each) for each in ARMY_KINDS]
    large_groups = [group for group in groups if len(listed[group]) >= MIN_PAIRS]
    found = [compare(*group, listed[group], suggested[group]) for group in large_groups]
    return PriceCheck(len(scores), found[0], tuple(found[1:])) if found else None


def compare(
    player: str | None, armies: str | None, listed: list[Pair], suggested: list[Pair]
) -> Comparison:
    before, after = _closeness(listed), _closeness(suggested)
    falls = [_product(old) - _product(new) for old, new in zip(listed, suggested, strict=True)]
    # The difference of two roots is the difference of their squares, divided by their sum.
    both = max(0.1, before.imbalance.value + after.imbalance.value)
    gain = mean_of([fall / both for fall in falls])
    return Comparison(player, armies, len(listed), before, after, gain)


def _product(pair: Pair) -> float:
    return pair[0].margin * pair[1].margin


def _closeness(pairs: list[Pair]) -> Closeness:
    square = mean_of([_product(pair) for pair in pairs])
    value, low, high = (math.sqrt(max(0, each)) for each in (square.value, square.low, square.high))
    sweeps = fmean(one.result == other.result != 0.5 for one, other in pairs)
    return Closeness(Estimate(value, low, high), sweeps)


def _player_and_kind(settings: StudySettings, index: int) -> tuple[int, str]:
    """The bot and the kind of army for a set of four battles. They take turns."""
    choices = list(product(range(len(settings.players)), ARMY_KINDS))
    return choices[index % len(choices)]


def _play(both: tuple[StudySettings, StudySettings], number: int, poll: Poll) -> Score:
    """Play one of a set of four battles: two under each list, with armies bought under it.

    Both lists get the same maps, dice and random draws, so that luck tends to cancel.
    """
    index, settings = number // 4, both[number // 2 % 2]
    player, kind = _player_and_kind(settings, index)
    army, enemy = (ARMY_KINDS[kind](settings, settings.random("check", index, n)) for n in (0, 1))
    battle = 2 * index + number % 2
    table_map = settings.random_map(settings.random("check's table", battle))
    return settings.play_armies(army, enemy, table_map, battle, poll, player)
