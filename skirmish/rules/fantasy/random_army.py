"""Legal armies made at random, each figure true to some fantasy type (F4, F5)."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from skirmish.engine.scenario import Prices
from skirmish.miniatures.colors import colors_for_name
from skirmish.rules.fantasy.prices import (
    MAX_FIGURE_SHARE,
    RANK_AND_FILE_COST,
    RANK_AND_FILE_SHARE,
    cost,
)
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry

# A type of figure, with the values that it may have. Its name is also its sprite's.
FigureType = tuple[str, dict[str, list[Any]]]
_YES, _MAYBE = [True], [False, True]

RANK_AND_FILE: list[FigureType] = [
    ("Spearman", {"move": [6], "long_reach": _YES, "save": [None, 6, 5], "hit_bonus": [0, 1]}),
    ("Pikeman", {"move": [3, 6], "long_reach": _YES, "hit_bonus": [1, 2], "morale": [0, 1, 2]}),
    ("Swordsman", {"move": [6], "hit_bonus": [1, 2, 3], "save": [6, 5, 4], "morale": [0, 1]}),
    ("Archer", {"move": [6], "range": [9, 12, 15], "hit_bonus": [0, 1], "dodge": [0, 1]}),
    ("Crossbow", {"move": [3, 6], "range": [9, 12], "hit_bonus": [1, 2], "damage": [1, 2]}),
    ("Scout", {"move": [9], "range": [6, 9], "moving_fire": ["half", "full"], "skirmisher": _YES}),
    (
        "Goblin",
        {"move": [6, 9], "range": [3, 6], "moving_fire": ["half", "full"], "area": [0, 1, 2]},
    ),
    ("Orc", {"move": [6, 9], "hit_bonus": [1, 2], "wounds": [1, 2], "damage": [1, 2]}),
    (
        "Dwarf",
        {"move": [3, 6], "hit_bonus": [1, 2], "save": [5, 4], "wounds": [2], "morale": [1, 2]},
    ),
    (
        "Wolf",
        {"move": [12, 15], "hit_bonus": [1, 2], "attack_on_the_move": _MAYBE, "dodge": [0, 1]},
    ),
    ("Skeleton", {"move": [3, 6], "morale": [3, 4], "save": [None, 6], "hit_bonus": [0, 1]}),
    ("Bat", {"move": [6, 9], "flight": _YES, "dodge": [0, 1], "attack_on_the_move": _MAYBE}),
    ("Healer", {"move": [6], "heals": _YES, "dodge": [0, 1], "morale": [0, 2]}),
]
_HERO = {"hit_bonus": [2, 3], "wounds": [2, 3, 4], "morale": [2, 3, 4]}
_MONSTER: dict[str, list[Any]] = {**_HERO, "base": [2.0], "wounds": [4, 5], "damage": [2, 3]}
CHAMPIONS: list[FigureType] = [
    ("Knight", {**_HERO, "move": [12, 15], "save": [4, 3], "long_reach": _MAYBE, "base": [1.5]}),
    ("King", {**_HERO, "move": [6], "save": [4, 3], "damage": [1, 2], "heals": _MAYBE}),
    ("Wizard", {**_HERO, "move": [6], "range": [9, 12, 15], "area": [2, 3], "dodge": [1, 2]}),
    ("Wraith", {**_HERO, "move": [6, 9], "flight": _YES, "dodge": [2, 3]}),
    ("Eagle", {**_HERO, "move": [12, 15], "flight": _YES, "attack_on_the_move": _YES}),
    ("Troll", {**_MONSTER, "move": [6, 9], "save": [5, 4], "regenerates": _YES}),
    ("Giant", {**_MONSTER, "move": [9], "range": [0, 6], "area": [0, 1, 2], "long_reach": _MAYBE}),
    ("Dragon", {**_MONSTER, "move": [9], "flight": _YES, "range": [3, 6], "area": [1, 2]}),
    (
        "Horsebow",
        {
            **_HERO,
            "move": [15],
            "range": [9, 12],
            "moving_fire": ["full"],
            "attack_on_the_move": _YES,
        },
    ),
]
_NAMES = (
    ("Ashen", "Broken", "Crimson", "Frost", "Gilded", "Iron", "Thorn", "Twilight", "Wandering"),
    ("Banner", "Company", "Covenant", "Horde", "Host", "March", "Pack", "Vanguard", "Warband"),
)


def random_army(random: Random, points: int = 100, prices: Prices | None = None) -> Army:
    """A legal army of one to three champions, filled up with two to four kinds of troops."""
    figures: Counter[FantasyProfile] = Counter()
    left = points
    for_champions = points * (100 - RANK_AND_FILE_SHARE) // 100 - 2  # 2 points may go unspent
    champions = [_vary(random, each) for each in random.sample(CHAMPIONS, random.randint(1, 3))]
    for champion in champions * max(1, points // 100):
        price = cost(champion, prices)
        if price <= min(points * MAX_FIGURE_SHARE / 100, for_champions - (points - left)):
            figures[champion] += 1
            left -= price
    troops = [_vary(random, each) for each in random.sample(RANK_AND_FILE, random.randint(2, 4))]
    dearest = min(RANK_AND_FILE_COST, points * MAX_FIGURE_SHARE / 100)
    fillers = [FantasyProfile(name="Camp follower", move=6)], [FantasyProfile(name="Straggler")]
    for choices in (troops, *fillers):
        priced = {each: cost(each, prices) for each in choices}
        while figures.total() < MAX_FIGURES and (
            affordable := [each for each in choices if priced[each] <= min(left, dearest)]
        ):
            figures[pick := random.choice(affordable)] += 1
            left -= priced[pick]
    name = "The " + " ".join(random.choice(words) for words in _NAMES)
    entries = tuple(Entry(each, count) for each, count in figures.items())
    return Army(name, "fantasy", entries, colors_for_name(name))


def _vary(random: Random, figure_type: FigureType) -> FantasyProfile:
    name, values = figure_type
    chosen = {key: random.choice(options) for key, options in values.items()}
    return replace(FantasyProfile(name=name, sprite=name.lower()), **chosen)
