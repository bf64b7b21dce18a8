"""A genetic search for the strongest legal army: each generation mutates the best of the last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import numpy as np

from skirmish.analysis.balance.random_armies import mutated_army, typical_army, varied_army
from skirmish.analysis.balance.study import BattleRunner, Score, StudySettings, chance_of
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.analysis.balance.valuation import Valuation
from skirmish.analysis.estimates import Estimate
from skirmish.analysis.worker_pool import Poll
from skirmish.tabletop.armies import Army, Entry

_POPULATION, _SURVIVORS = 12, 4
_MAX_BATTLES_EACH = 6  # for an army in one generation
_FINAL_SHARE = 0.15  # of the battles, kept to measure the winner anew
_MUTATIONS = 5  # tried for each new army; the one that the valuation rates highest is kept
_MAX_ENEMY_BUDGET = 3.0  # as a multiple of the army's own


@dataclass(frozen=True, slots=True)
class StrongestArmy:
    battles: int
    generations: int
    army: Army
    final_battles: int
    chance: Estimate  # against new typical armies of the same budget


def find_strongest(
    runner: BattleRunner, settings: StudySettings, valuation: Valuation | None, games: int
) -> StrongestArmy | None:
    """Run the search, guided by a valuation if there is one. It gives None if it is stopped."""
    random, worth_of = settings.random("search"), partial(_predicted_worth, settings, valuation)
    generations = max(1, int(games * (1 - _FINAL_SHARE)) // (_POPULATION * _MAX_BATTLES_EACH))
    battles_each = max(1, min(_MAX_BATTLES_EACH, games // (2 * _POPULATION)))
    armies = [varied_army(settings, random) for _ in range(_POPULATION * (20 if valuation else 1))]
    armies = sorted(armies, key=worth_of, reverse=True)[:_POPULATION]
    leads: dict[Army, list[float]] = {}  # by how much each army beat each generation's mean margin
    enemy_budget, before = 1.0, runner.battles
    for generation in range(generations):
        job = partial(_play, settings, armies, enemy_budget, generation)
        scores = runner.play("Searching for the strongest army", job, len(armies) * battles_each)
        if len(scores) < len(armies) * battles_each:
            return None
        margins = np.array([each.margin for each in scores]).reshape(battles_each, -1).mean(axis=0)
        for army, margin in zip(armies, margins, strict=True):
            leads.setdefault(army, []).append(margin - margins.mean())
        # Margins stop growing once an army wins with ease, so its enemies get more points.
        enemy_budget = float(np.clip(enemy_budget * (1 + margins.mean() / 2), 1, _MAX_ENEMY_BUDGET))
        best = sorted(armies, key=lambda army: _fitness(leads[army]), reverse=True)[:_SURVIVORS]
        armies = _next_generation(settings, best, worth_of, random)
    winner, searched = _renamed(best[0]), runner.battles - before
    job = partial(_play, settings, [winner], 1.0, "final")
    if not (final := runner.play("Trying the strongest army", job, max(1, games - searched))):
        return None
    return StrongestArmy(searched + len(final), generations, winner, len(final), chance_of(final))


def _fitness(leads: list[float]) -> float:
    """The mean of an army's last three leads and a zero, so that one lucky lead counts for less."""
    return sum(leads[-3:]) / (len(leads[-3:]) + 1)


def _predicted_worth(settings: StudySettings, valuation: Valuation | None, army: Army) -> float:
    """What a valuation says that an army is worth, less one standard error."""
    if not valuation:
        return 0
    worths = [each.worth.value if each.worth else each.listed for each in valuation.steps]
    errors = [each.worth.error if each.worth else 0 for each in valuation.steps]
    counts = upgrades_of(settings.game).bought(army)
    return float(counts @ worths - np.linalg.norm(counts * errors))


def _next_generation(
    settings: StudySettings, best: list[Army], worth_of: Callable[[Army], float], random: Random
) -> list[Army]:
    armies = list(best)
    for number in range(_POPULATION - len(best)):
        parent = best[number % len(best)]
        children = (
            mutated_army(settings, parent, random.choice(best), random) for _ in range(_MUTATIONS)
        )
        armies.append(max(children, key=worth_of))
    return list(dict.fromkeys(armies))


def _play(
    settings: StudySettings,
    armies: Sequence[Army],
    enemy_budget: float,
    generation: object,
    number: int,
    poll: Poll,
) -> Score:
    """Play one battle of a generation. All its armies meet the same enemies on the same maps."""
    battle, index = divmod(number, len(armies))
    random = settings.random("search", generation, battle)
    enemy = typical_army(replace(settings, points=round(settings.points * enemy_budget)), random)
    settings = replace(settings, seed=random.getrandbits(32))
    return settings.play_armies(armies[index], enemy, settings.random_map(random), battle, poll)


def _renamed(army: Army) -> Army:
    """The army under neutral names, since its figures no longer fit their first ones."""
    entries = (
        Entry(replace(entry.profile, name=f"Kind {chr(ord('A') + number)}"), entry.count)
        for number, entry in enumerate(sorted(army.entries, key=lambda entry: -entry.count))
    )
    return replace(army, name="The strongest found", entries=tuple(entries))
