"""Armies made up on the spot."""

from collections import Counter
from random import Random

from skirmish.rules.microbattle.profile import UnitProfile, unit_of
from skirmish.tabletop.armies import Army, Entry

# For each period, the types of the line of battle and those that support it.
PERIODS = {
    "Ancient": (
        ("infantry", "heavy-infantry", "warband"),
        ("skirmishers", "archers", "cavalry", "rabble"),
    ),
    "Medieval": (("infantry", "heavy-infantry"), ("archers", "knights", "cavalry", "rabble")),
    "Musket": (("musketeers",), ("grenadiers", "skirmishers", "cavalry", "early-artillery")),
    "Modern": (
        ("riflemen",),
        ("heavy-weapons", "modern-cavalry", "modern-artillery", "armor", "heavy-armor"),
    ),
}
_NAMES = ("Amber", "Ashen", "Crimson", "Eastern", "Iron", "Northern", "River", "Royal", "Silver")
_BODIES = ("Brigade", "Column", "Guard", "Host", "Legion", "Vanguard")
_POINTS_A_UNIT = 100 / 6


def random_army(random: Random, points: int, period: str) -> Army:
    """There are no points in this game, so 100 stands for six units."""
    return _muster(random, max(1, round(points / _POINTS_A_UNIT)), period)


def random_rival(random: Random, army: Army) -> Army:
    """As many units, of the period that suits the army best."""
    types = [each.type for each in army.profiles if isinstance(each, UnitProfile)]
    fit = {
        name: sum(each in line + support for each in types)
        for name, (line, support) in PERIODS.items()
    }
    return _muster(random, army.size, max(fit, key=fit.__getitem__))


def _muster(random: Random, size: int, period: str) -> Army:
    line, support = PERIODS[period]
    types = random.choices(line, k=size - size // 2) + random.choices(support, k=size // 2)
    entries = tuple(Entry(unit_of(name), count) for name, count in Counter(types).items())
    return Army(f"{random.choice(_NAMES)} {random.choice(_BODIES)}", "microbattle", entries)
