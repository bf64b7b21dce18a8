"""Numbers needed and exact chances. The roll, the log, the tips and the bots all use these."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from skirmish.engine.weather import Modifiers
from skirmish.rules.common.rolls import Needed, needed, unsaved_chance
from skirmish.rules.fantasy.battle import FantasyBattle, FantasyFigure
from skirmish.rules.fantasy.profile import HITS_ON, FantasyProfile
from skirmish.tabletop.dice import die_chance


def to_hit(
    hit_bonus: int, dodge: int, cover: bool = False, height: bool = False, weather: Modifiers = ()
) -> Needed:
    """The number needed to hit, with every modifier that can apply (F17)."""
    return needed(
        HITS_ON,
        (hit_bonus, "hit bonus"),
        (-dodge, "dodge"),
        (-cover, "cover"),
        (-height, "height"),
        *weather,
    )


def needed_to_hit(
    battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure, melee: bool
) -> Needed:
    """The number that one figure needs to hit another, on the ground where they stand (F17)."""
    terrain = battle.terrain
    cover, height = terrain.cover.contains(target.at), False
    if melee:
        cover = cover and not terrain.share_cover(attacker.at, target.at)
        height = terrain.high.contains(target.at) and not terrain.high.contains(attacker.at)
    if terrain.hedges.shelter(attacker.at, target.at):
        # A figure that is climbing through a hedge to fight has no cover from it (T11).
        cover = cover or not (melee and terrain.hedges.contains(target.at))
    weather = () if melee else battle.weather.shooting
    return to_hit(attacker.profile.hit_bonus, target.profile.dodge, cover, height, weather)


def total(dice: Sequence[int]) -> int:
    """The total of a roll to hit. Each six that is rolled on counts as 5 (F18)."""
    return 5 * (len(dice) - 1) + dice[-1]


@cache
def hit_chance(number: int) -> Fraction:
    """The chance of rolling that number or more, when sixes are rolled on (F18)."""
    return die_chance(number) if number <= 6 else hit_chance(number - 5) / 6


@cache
def wound_chance(number: int, save: int | None) -> Fraction:
    """The chance of a hit that is not saved (F19)."""
    return hit_chance(number) * unsaved_chance(save)


@cache
def _mean_wounds(number: int, save: int | None, damage: int) -> float:
    return float(wound_chance(number, save) * damage)


def expected_wounds(
    battle: FantasyBattle, attacker: FantasyFigure, target: FantasyFigure, melee: bool
) -> float:
    """The mean number of wounds that one attack takes from its target."""
    number = needed_to_hit(battle, attacker, target, melee).number
    return _mean_wounds(number, target.profile.save, min(attacker.profile.damage, target.wounds))


def odds_in_the_open(attacker: FantasyProfile, target: FantasyProfile) -> dict[str, Fraction]:
    """The chances that one attack hits, wounds and kills an unhurt target in the open."""
    number = to_hit(attacker.hit_bonus, target.dodge).number
    wound = wound_chance(number, target.save)
    kill = wound if attacker.damage >= target.wounds else Fraction(0)
    return {"hit": hit_chance(number), "wound": wound, "kill": kill}
