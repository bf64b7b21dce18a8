"""Legal armies whose upgrades are changed at random, so that no two always come together."""

from collections import Counter
from dataclasses import replace
from random import Random

from skirmish.analysis.balance.arena import Terms
from skirmish.analysis.balance.upgrades import upgrades_of
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry
from skirmish.tabletop.figures import Profile

# Each kind of figure, with its share of the points.
Recipe = dict[Profile, float]

_TRIES = 40
_MOST_UNSPENT = 0.03
_MOST_CHANGES = 4  # to one kind of figure


def typical_army(terms: Terms, random: Random) -> Army:
    """One of the game's own, true to type."""
    return terms.game.random_army(random, terms.points, terms.house)


def varied_army(terms: Terms, random: Random) -> Army:
    """A typical army, with a few of each figure's upgrades drawn afresh."""
    for _ in range(_TRIES):
        model = typical_army(terms, random)
        recipe = {_varied(terms, kind, random): n for kind, n in recipe_of(terms, model).items()}
        if army := muster(terms, model.name, recipe):
            return army
    return model


def offspring(terms: Terms, parent: Army, mate: Army, random: Random) -> Army:
    """The parent with a change or two: to an upgrade, to its mix, or a figure from its mate."""
    for _ in range(_TRIES):
        recipe = recipe_of(terms, parent)
        for _ in range(random.randint(1, 2)):
            kind = random.choice(list(recipe))
            share, change = recipe.pop(kind), random.random()
            if change < 0.6:
                recipe[_nudged(terms, kind, random)] = share
            elif change < 0.8:
                recipe[random.choice(mate.entries).profile] = share
            elif change < 0.9 or not recipe:
                recipe[kind] = share * random.choice((0.5, 2))
        if (army := muster(terms, parent.name, recipe)) and army != parent:
            return army
    return parent


def recipe_of(terms: Terms, army: Army) -> Recipe:
    return {each.profile: each.count * _cost(terms, each.profile) for each in army.entries}


def muster(terms: Terms, name: str, recipe: Recipe) -> Army | None:
    """The army nearest to a recipe, if it is legal and spends its budget."""
    costs = {kind: _cost(terms, kind) for kind in recipe}
    figures: Counter[Profile] = Counter()
    left = terms.points
    while figures.total() < MAX_FIGURES and (
        affordable := [kind for kind in recipe if costs[kind] <= left]
    ):
        kind = min(affordable, key=lambda each: (figures[each] + 0.5) * costs[each] / recipe[each])
        figures[kind] += 1
        left -= costs[kind]
    army = Army(name, terms.rules, tuple(Entry(k, figures[k]) for k in recipe if figures[k]))
    spent = figures and left <= terms.points * _MOST_UNSPENT
    return army if spent and not terms.game.problems(army, terms.points, terms.house) else None


def _cost(terms: Terms, kind: Profile) -> int:
    return max(1, terms.game.cost(kind, terms.house))


def _varied(terms: Terms, kind: Profile, random: Random) -> Profile:
    """An upgrade is about as often dropped as added, so that figures keep to their class."""
    ladders = upgrades_of(terms.game).ladders
    for _ in range(random.randint(1, _MOST_CHANGES)):
        owned = [key for key, ladder in ladders.items() if getattr(kind, key) != ladder[0]]
        if owned and random.random() < 0.5:
            key = random.choice(owned)
            values = ladders[key]
        else:
            key = random.choice(list(ladders))
            values = ladders[key][1:]
        kind = replace(kind, **{key: random.choice(values)})
    return _trimmed(terms, kind)


def _nudged(terms: Terms, kind: Profile, random: Random) -> Profile:
    """With one step more or less of one upgrade."""
    key, ladder = random.choice(list(upgrades_of(terms.game).ladders.items()))
    value = getattr(kind, key)
    at = ladder.index(value) if value in ladder else len(ladder)
    beside = [each for step, each in enumerate(ladder) if abs(step - at) == 1]
    return _trimmed(terms, replace(kind, **{key: random.choice(beside)}))


def _trimmed(terms: Terms, kind: Profile) -> Profile:
    """Without what it cannot use, which no player would buy."""
    ladders = upgrades_of(terms.game).ladders
    return replace(kind, **{key: ladders[key][0] for key in terms.game.wasted(kind)})
