"""The strongest legal army that a search can find: the best of each generation breed the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import fmean

import numpy as np

from skirmish.analysis.balance.arena import Arena, Score, Terms, chance_of
from skirmish.analysis.balance.breeding import offspring, typical_army, varied_army
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.analysis.balance.worth import Valuation
from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import Stop
from skirmish.tabletop.armies import Army, Entry

POPULATION, SURVIVORS, BOUTS = 12, 4, 6  # bouts for each army in a generation
FINAL_SHARE = 0.15  # of the battles, to measure the winner afresh
_LITTER = 5  # of which the fitted worths pick one to be tried in battle
_MOST_ODDS = 3.0  # the largest budget that an enemy gets, as a multiple of the champion's


@dataclass(frozen=True, slots=True)
class Champion:
    battles: int
    generations: int
    army: Army
    final_battles: int
    chance: Estimate  # against fresh typical armies of the same budget


def strongest(arena: Arena, terms: Terms, values: Valuation | None, games: int) -> Champion | None:
    random, promise = terms.random("search"), _promise(terms, values)
    generations = max(1, int(games * (1 - FINAL_SHARE)) // (POPULATION * BOUTS))
    bouts = max(1, min(BOUTS, games // (2 * POPULATION)))
    founders = [varied_army(terms, random) for _ in range(POPULATION * (20 if values else 1))]
    armies = sorted(founders, key=promise, reverse=True)[:POPULATION]
    leads: dict[Army, list[float]] = {}
    odds, before = 1.0, arena.battles
    for generation in range(generations):
        job = partial(_bout, terms, armies, odds, generation)
        scores = arena.play("Searching for the strongest army", job, len(armies) * bouts)
        if len(scores) < len(armies) * bouts:
            return None
        margins = np.array([each.margin for each in scores]).reshape(bouts, -1).mean(axis=0)
        # Margins stop growing once an army wins with ease, so its enemies get more points.
        for army, margin in zip(armies, margins, strict=True):
            leads.setdefault(army, []).append(margin - margins.mean())
        odds = float(np.clip(odds * (1 + margins.mean() / 2), 1, _MOST_ODDS))
        best = sorted(armies, key=lambda army: _record(leads[army]), reverse=True)[:SURVIVORS]
        armies = _bred(terms, best, promise, random)
    champion = _named(best[0])
    job = partial(_bout, terms, [champion], 1.0, "final")
    final = arena.play("Trying the strongest army", job, max(1, games - arena.battles + before))
    found = Champion(arena.battles - before, generations, champion, len(final), chance_of(final))
    return found if final else None


def _record(leads: list[float]) -> float:
    """Its latest leads over its generation. One lucky generation counts for less than three."""
    return fmean(leads[-3:]) * len(leads[-3:]) / (len(leads[-3:]) + 1)


def _promise(terms: Terms, values: Valuation | None) -> Callable[[Army], float]:
    """What the fit expects of an army, with its doubts counted against it."""
    if not values:
        return lambda army: 0
    worths = [each.worth.value if each.worth else each.listed for each in values.steps]
    errors = [each.worth.error if each.worth else 0 for each in values.steps]
    bought = upgrades_of(terms.game).bought
    return lambda army: float(bought(army) @ worths - np.linalg.norm(bought(army) * errors))


def _bred(
    terms: Terms, best: list[Army], promise: Callable[[Army], float], random: Random
) -> list[Army]:
    armies = list(best)
    for number in range(POPULATION - len(best)):
        parent = best[number % len(best)]
        litter = [offspring(terms, parent, random.choice(best), random) for _ in range(_LITTER)]
        armies.append(max(litter, key=promise))
    return list(dict.fromkeys(armies))


def _bout(
    terms: Terms, armies: Sequence[Army], odds: float, stage: object, number: int, give_up: Stop
) -> Score | None:
    """Every army meets the same enemies on the same tables."""
    bout, army = divmod(number, len(armies))
    random = terms.random("search", stage, bout)
    enemy = typical_army(replace(terms, points=round(terms.points * odds)), random)
    dice = replace(terms, seed=random.getrandbits(32))
    return dice.duel(armies[army], enemy, terms.terrain(random), bout, give_up)


def _named(army: Army) -> Army:
    """Its figures no longer fit the names of the types that they came from."""
    entries = sorted(army.entries, key=lambda entry: -entry.count)
    kinds = (
        Entry(replace(entry.profile, name=f"Kind {chr(ord('A') + number)}"), entry.count)
        for number, entry in enumerate(entries)
    )
    return replace(army, name="The strongest found", entries=tuple(kinds))
