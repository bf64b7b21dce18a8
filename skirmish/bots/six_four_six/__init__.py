"""Computer players of 6-4-6."""

from skirmish.bots.six_four_six.general import General
from skirmish.bots.six_four_six.recruit import Recruit
from skirmish.bots.six_four_six.veteran import Veteran

BOTS = {"recruit": Recruit, "veteran": Veteran, "general": General}
