"""MicroBattle's computer players."""

from skirmish.bots.bot import Bot
from skirmish.bots.microbattle.recruit import Recruit

BOTS: dict[str, type[Bot]] = {"recruit": Recruit}
