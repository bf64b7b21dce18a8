"""A rough worth for any profile. The game has no points; this evens up random armies."""

import math
from functools import cache

from skirmish.rules.common.rolls import unsaved_chance
from skirmish.rules.six_four_six.odds import FightRoll, fight_chances
from skirmish.rules.six_four_six.profile import SixFourSixProfile
from skirmish.tabletop.dice import die_chance

_SPEED = {"none": 0.7, "slow": 1.0, "fast": 1.2}
# What a shot that always hits is worth at each range, beside a normal fighter's 1.
_RANGE = {"none": 0.0, "short": 1.8, "medium": 4.4, "long": 7.5}


@cache
def worth(profile: SixFourSixProfile) -> float:
    """A rough worth of a figure. A slow, unarmed, normal fighter is worth 1."""
    win, _, lose = fight_chances(FightRoll(profile.fight), FightRoll("normal"))
    fighting = max(0.2, math.sqrt(win / lose))
    shooting = profile.shots * float(die_chance(profile.hit)) * _RANGE[profile.range]
    toughness = float(1 / unsaved_chance(profile.save))
    # Numbers count for more than quality, since a gang adds to the roll.
    return math.pow((fighting + shooting) * toughness * _SPEED[profile.move], 0.7)
