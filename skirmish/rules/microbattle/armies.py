"""Random armies, each of one period."""

from collections import Counter
from random import Random

from skirmish.miniatures import read_kit
from skirmish.miniatures.colors import colors_for_name
from skirmish.rules.microbattle.profile import UnitProfile, unit_of
from skirmish.tabletop.armies import Army, Entry

# For each period, the types that form the main line, and then the types that support it.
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
# The types whose own kit would be out of place in a period, and the kits that they take there.
_KITS = {
    "Medieval": {"archers": "longbows"},
    "Musket": {"skirmishers": "light-company", "cavalry": "dragoons"},
}
_NAMES = ("Amber", "Ashen", "Crimson", "Eastern", "Iron", "Northern", "River", "Royal", "Silver")
_FORMATIONS = ("Brigade", "Column", "Guard", "Host", "Legion", "Vanguard")
_POINTS_PER_UNIT = 100 / 6


def random_army(random: Random, points: int, period: str) -> Army:
    """A random army of a period. The game has no points, so 100 stands for six units."""
    return _army_of_period(random, max(1, round(points / _POINTS_PER_UNIT)), period)


def random_rival(random: Random, army: Army) -> Army:
    """A random army of the same size as `army`, from the period that most of its types are in."""
    types = [each.type for each in army.profiles if isinstance(each, UnitProfile)]
    fit = {
        name: sum(each in line + support for each in types)
        for name, (line, support) in PERIODS.items()
    }
    return _army_of_period(random, army.size, max(fit, key=fit.__getitem__))


def _army_of_period(random: Random, size: int, period: str) -> Army:
    line, support = PERIODS[period]
    types = random.choices(line, k=size - size // 2) + random.choices(support, k=size // 2)
    kits = {name: read_kit(kit) for name, kit in _KITS.get(period, {}).items()}
    entries = tuple(
        Entry(unit_of(name, kit=kits.get(name)), count) for name, count in Counter(types).items()
    )
    name = f"{random.choice(_NAMES)} {random.choice(_FORMATIONS)}"
    return Army(name, "microbattle", entries, colors_for_name(name))
