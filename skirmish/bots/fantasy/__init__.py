"""Computer players of the fantasy game."""

from skirmish.bots.bot import Bot
from skirmish.bots.fantasy.general import General
from skirmish.bots.fantasy.recruit import Recruit
from skirmish.bots.fantasy.veteran import Veteran

BOTS: dict[str, type[Bot]] = {"recruit": Recruit, "veteran": Veteran, "general": General}
