"""Squads and swarms made at random, all of about the same strength."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

from skirmish.miniatures.colors import colors_for_name
from skirmish.rules.six_four_six.profile import SixFourSixProfile
from skirmish.rules.six_four_six.worth import worth
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry

# A name, which is also its sprite's, how often it is picked, and the values that it may have.
FigureType = tuple[str, int, dict[str, list[Any]]]
_RIFLE: dict[str, list[Any]] = {"range": ["medium"], "hit": [4], "save": [5, 5, 6]}

_SQUAD: list[FigureType] = [
    ("Marine", 6, {**_RIFLE, "fight": ["experienced"]}),
    ("Gunner", 2, {**_RIFLE, "big_gun": [True]}),
    ("Sniper", 1, {"range": ["long"], "hit": [4, 5]}),
    ("Colonist", 2, {"range": ["short"], "hit": [5], "fight": ["weak"]}),
]
_SWARM: list[FigureType] = [
    ("Drone", 8, {"move": ["fast"]}),
    ("Warrior", 4, {"move": ["fast"], "fight": ["strong"], "save": [6, 6, 5]}),
    ("Spitter", 3, {"range": ["short", "short", "medium"], "hit": [4, 5]}),
    ("Queen", 1, {"fight": ["strong"], "save": [3, 4], "base": [2.0]}),
]
_SQUAD_NAMES = (("Red", "Iron", "Echo", "Kestrel", "Zulu", "Nomad"), ("Squad", "Section", "Patrol"))
_SWARM_NAMES = (("Ash", "Pale", "Deep", "Thorn", "Rust", "Hollow"), ("Brood", "Swarm", "Hive"))
_WORTH_OF_A_POINT = 0.23


def random_army(random: Random, points: int = 100) -> Army:
    """A random squad or swarm. 100 points make a squad of about 7, or a swarm of about 16."""
    types, names = random.choice([(_SQUAD, _SQUAD_NAMES), (_SWARM, _SWARM_NAMES)])
    weights = {_vary(random, figure_type): figure_type[1] for figure_type in types}
    figures = Counter(dict.fromkeys(weights, 0))
    left = points * _WORTH_OF_A_POINT
    while not figures.total() or (left > 0.5 and figures.total() < MAX_FIGURES):
        # There is only ever one of a figure on a large base.
        choices = [each for each in weights if each.base == 1 or not figures[each]]
        choices = [each for each in choices if worth(each) <= left + 1] or [min(choices, key=worth)]
        (pick,) = random.choices(choices, [weights[each] for each in choices])
        figures[pick] += 1
        left -= worth(pick)
    entries = tuple(Entry(each, count) for each, count in figures.items() if count)
    name = " ".join(random.choice(words) for words in names)
    return Army(name, "six-four-six", entries, colors_for_name(name))


def _vary(random: Random, figure_type: FigureType) -> SixFourSixProfile:
    name, _, values = figure_type
    chosen = {key: random.choice(options) for key, options in values.items()}
    return replace(SixFourSixProfile(name=name, sprite=name.lower()), **chosen)
