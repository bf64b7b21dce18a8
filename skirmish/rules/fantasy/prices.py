"""What figures cost, and the limits on an army (F2 to F4)."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

from skirmish.engine.display import Limit
from skirmish.engine.scenario import Prices
from skirmish.rules.common.panels import applicable
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.tabletop.armies import Army

_LIST = tomllib.loads((files("skirmish.rules.fantasy") / "prices.toml").read_text("utf-8"))
AUTHORS_PRICES: Prices = {key: tuple(steps) for key, steps in _LIST.items()}

MAX_FIGURE_SHARE = 33  # the most that one figure may cost, as a percent of the budget
RANK_AND_FILE_SHARE = 50  # the least percent that goes on figures of `RANK_AND_FILE_COST` or less
RANK_AND_FILE_COST = 12


def steps_bought(profile: FantasyProfile) -> dict[str, int]:
    """The number of steps of each upgrade that a profile has, by the keys of the price list."""
    return {
        "figure": 1,
        "move": profile.move // 3 - 1,
        "flight": profile.move // 3 * profile.flight,
        "range": profile.range // 3,
        "moving_fire": (None, "half", "full").index(profile.moving_fire),
        "attack_on_the_move": profile.attack_on_the_move,
        "hit_bonus": profile.hit_bonus,
        "area": profile.area,
        "save": 7 - (profile.save or 7),
        "morale": profile.morale,
        "dodge": profile.dodge,
        "wounds": profile.wounds - 1,
        "regenerates": profile.regenerates,
        "heals": profile.heals,
        "long_reach": profile.long_reach,
        "damage": profile.damage - 1,
        "skirmisher": profile.skirmisher,
    }


def price_of_steps(listed: Sequence[int], steps: int) -> int:
    """The price of the first steps of an upgrade.

    Past its end, a list goes on as it ended: 1 repeats, and 3, 3, 4, 4 is followed by 5, 5.
    """
    prices = list(listed)
    while len(prices) < steps:
        rise = max(0, prices[-1] - prices[-3]) if len(prices) > 2 else 0
        prices.append(prices[-2] + rise if rise else prices[-1])
    return sum(prices[:steps])


def itemize(profile: FantasyProfile, prices: Prices | None = None) -> dict[str, int]:
    """The price of each upgrade bought. One that `prices` leaves out has the author's price."""
    listed = {**AUTHORS_PRICES, **(prices or {})}
    bought = steps_bought(profile)
    return {key: price_of_steps(listed[key], steps) for key, steps in bought.items() if steps}


def cost(profile: FantasyProfile, prices: Prices | None = None) -> int:
    return sum(itemize(profile, prices).values())


def limits(army: Army, points: int = 100, prices: Prices | None = None) -> list[Limit]:
    """The three limits on an army with a budget of `points` (F4)."""
    costs = [cost(profile, prices) for profile in _profiles(army)]
    cheap = sum(each for each in costs if each <= RANK_AND_FILE_COST)
    least = points * RANK_AND_FILE_SHARE / 100
    return [
        Limit("Points in all", sum(costs), points),
        Limit("Dearest figure", max(costs, default=0), points * MAX_FIGURE_SHARE / 100),
        Limit(f"On figures of {RANK_AND_FILE_COST} or less", cheap, least, least=True),
    ]


def wasted(profile: FantasyProfile) -> list[str]:
    """The upgrades that can do nothing for a profile, by the keys of the price list."""
    useless = {
        "moving_fire": profile.moving_fire and not profile.range,
        "regenerates": profile.regenerates and profile.wounds == 1,
        "skirmisher": profile.skirmisher and (profile.flight or profile.move == 3),
    }
    return list(applicable(useless))


def problems(army: Army, points: int = 100, prices: Prices | None = None) -> list[str]:
    """A sentence for each limit that an army breaks."""
    total, dearest, cheap = limits(army, points, prices)
    found = [] if total.kept else [f"The army costs {total.value} points; the limit is {points}"]
    for name, price in dict.fromkeys((each.name, cost(each, prices)) for each in _profiles(army)):
        if price > dearest.bound:
            found.append(f"{name} costs {price} points; no figure may cost over {dearest.bound:g}")
    if not cheap.kept:
        found.append(
            f"Only {cheap.value} points go on figures of {RANK_AND_FILE_COST} or less; "
            f"at least {cheap.bound:g} must"
        )
    return found


def _profiles(army: Army) -> list[FantasyProfile]:
    return [profile for profile in army.profiles if isinstance(profile, FantasyProfile)]
