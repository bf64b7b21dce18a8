"""What figures cost, and the limits on an army (F2 to F4)."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

from skirmish.engine.display import Limit
from skirmish.engine.scenario import Prices
from skirmish.rules.fantasy.profile import FantasyProfile

_LIST = tomllib.loads((files("skirmish.rules.fantasy") / "prices.toml").read_text("utf-8"))
AUTHORS_PRICES: Prices = {key: tuple(steps) for key, steps in _LIST.items()}

DEAREST_SHARE = 33  # percent of the budget
RANK_AND_FILE_SHARE = 50
RANK_AND_FILE_COST = 12


def steps_bought(profile: FantasyProfile) -> dict[str, int]:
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
    """Past its end a list goes on as it ended: 1 repeats, and 3, 3, 4, 4 leads to 5, 5."""
    prices = list(listed)
    while len(prices) < steps:
        rise = max(0, prices[-1] - prices[-3]) if len(prices) > 2 else 0
        prices.append(prices[-2] + rise if rise else prices[-1])
    return sum(prices[:steps])


def itemize(profile: FantasyProfile, prices: Prices | None = None) -> dict[str, int]:
    """The price of each thing bought. What a house list leaves out has the author's price."""
    listed = {**AUTHORS_PRICES, **(prices or {})}
    bought = steps_bought(profile)
    return {key: price_of_steps(listed[key], steps) for key, steps in bought.items() if steps}


def cost(profile: FantasyProfile, prices: Prices | None = None) -> int:
    return sum(itemize(profile, prices).values())


def limits(costs: Sequence[int], budget: int) -> list[Limit]:
    """F4, for the cost of every figure in an army."""
    cheap = sum(points for points in costs if points <= RANK_AND_FILE_COST)
    least = budget * RANK_AND_FILE_SHARE / 100
    return [
        Limit("Points in all", sum(costs), budget),
        Limit("Dearest figure", max(costs, default=0), budget * DEAREST_SHARE / 100),
        Limit(f"On figures of {RANK_AND_FILE_COST} or less", cheap, least, least=True),
    ]


def wasted(profile: FantasyProfile) -> list[str]:
    idle = {
        "moving_fire": profile.moving_fire and not profile.range,
        "regenerates": profile.regenerates and profile.wounds == 1,
        "skirmisher": profile.skirmisher and (profile.flight or profile.move == 3),
    }
    return [key for key, is_idle in idle.items() if is_idle]


def broken_limits(figures: Sequence[tuple[str, int]], budget: int) -> list[str]:
    """In words, for the name and cost of every figure in an army."""
    total, dearest, cheap = limits([points for _, points in figures], budget)
    problems = [] if total.kept else [f"The army costs {total.value} points; the limit is {budget}"]
    problems += [
        f"{name} costs {points} points; no figure may cost over {dearest.bound:g}"
        for name, points in dict.fromkeys(figures)
        if points > dearest.bound
    ]
    if not cheap.kept:
        problems.append(
            f"Only {cheap.value} points go on figures of {RANK_AND_FILE_COST} or less; "
            f"at least {cheap.bound:g} must"
        )
    return problems
