"""MicroBattle's computer players."""

from skirmish.bots.bot import Bot
from skirmish.bots.microbattle.general import General
from skirmish.bots.microbattle.recruit import Recruit
from skirmish.bots.microbattle.veteran import Veteran

BOTS: dict[str, type[Bot]] = {"recruit": Recruit, "veteran": Veteran, "general": General}
