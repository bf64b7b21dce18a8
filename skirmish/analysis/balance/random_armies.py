"""Legal armies with randomly changed upgrades, so that no two upgrades always come together."""

from collections import Counter
from dataclasses import replace
from random import Random

from skirmish.analysis.balance.study import StudySettings
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry
from skirmish.tabletop.figures import Profile

# The points that an army spends on each profile. Only their proportions matter.
Spending = dict[Profile, float]

_MAX_TRIES = 40
_MAX_UNSPENT = 0.03  # of the budget
_MAX_CHANGES = 4  # to one profile


def typical_army(settings: StudySettings, random: Random) -> Army:
    """One of the game's own random armies."""
    return settings.game.random_army(random, settings.points, settings.house_prices)


def varied_army(settings: StudySettings, random: Random) -> Army:
    """A typical army in which a few upgrades of each profile are chosen anew."""
    for _ in range(_MAX_TRIES):
        typical = typical_army(settings, random)
        old = _spending_of(settings, typical)
        new = {_varied(settings, profile, random): points for profile, points in old.items()}
        if army := _buy(settings, typical.name, new):
            return army
    return typical


def mutated_army(settings: StudySettings, parent: Army, donor: Army, random: Random) -> Army:
    """The parent with one or two changes: an upgrade, a profile from the donor, or its mix."""
    for _ in range(_MAX_TRIES):
        spending = _spending_of(settings, parent)
        for _ in range(random.randint(1, 2)):
            profile = random.choice(list(spending))
            points, change = spending.pop(profile), random.random()
            if change < 0.6:
                spending[_one_step_away(settings, profile, random)] = points
            elif change < 0.8:
                spending[random.choice(donor.entries).profile] = points
            elif change < 0.9 or not spending:
                spending[profile] = points * random.choice((0.5, 2))
        if (army := _buy(settings, parent.name, spending)) and army != parent:
            return army
    return parent


def _spending_of(settings: StudySettings, army: Army) -> Spending:
    return {each.profile: each.count * _cost(settings, each.profile) for each in army.entries}


def _buy(settings: StudySettings, name: str, spending: Spending) -> Army | None:
    """The army that is nearest to the spending, or None if it is illegal or leaves points over."""
    costs = {profile: _cost(settings, profile) for profile in spending}
    counts, left = Counter[Profile](), settings.points
    while counts.total() < MAX_FIGURES:
        if not (affordable := [profile for profile in spending if costs[profile] <= left]):
            break
        chosen = min(
            affordable, key=lambda each: (counts[each] + 0.5) * costs[each] / spending[each]
        )
        counts[chosen] += 1
        left -= costs[chosen]
    if not counts or left > settings.points * _MAX_UNSPENT:
        return None
    entries = tuple(Entry(profile, counts[profile]) for profile in spending if counts[profile])
    army = Army(name, settings.rules, entries)
    return None if settings.game.problems(army, settings.points, settings.house_prices) else army


def _cost(settings: StudySettings, profile: Profile) -> int:
    return max(1, settings.game.cost(profile, settings.house_prices))


def _varied(settings: StudySettings, profile: Profile, random: Random) -> Profile:
    """The profile with a few upgrades changed. It loses about as many as it gains."""
    levels = upgrades_of(settings.game).levels
    for _ in range(random.randint(1, _MAX_CHANGES)):
        owned = [key for key, values in levels.items() if getattr(profile, key) != values[0]]
        if owned and random.random() < 0.5:
            key = random.choice(owned)
            values = levels[key]
        else:
            key = random.choice(list(levels))
            values = levels[key][1:]
        profile = replace(profile, **{key: random.choice(values)})
    return _without_waste(settings, profile)


def _one_step_away(settings: StudySettings, profile: Profile, random: Random) -> Profile:
    """The profile with one step more or less of one upgrade."""
    key, values = random.choice(list(upgrades_of(settings.game).levels.items()))
    value = getattr(profile, key)
    level = values.index(value) if value in values else len(values)
    neighbors = [each for index, each in enumerate(values) if abs(index - level) == 1]
    return _without_waste(settings, replace(profile, **{key: random.choice(neighbors)}))


def _without_waste(settings: StudySettings, profile: Profile) -> Profile:
    """The profile without the upgrades that it cannot use, which no player would buy."""
    levels = upgrades_of(settings.game).levels
    return replace(profile, **{key: levels[key][0] for key in settings.game.wasted(profile)})
