"""Computer players of 6-4-6."""

from skirmish.bots.six_four_six.recruit import Recruit

BOTS = {"recruit": Recruit}
