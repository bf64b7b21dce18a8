"""Computer players of the fantasy game."""

from skirmish.bots.fantasy.recruit import Recruit

BOTS = {"recruit": Recruit}
