"""What the text and the JSON of Army Forge have in common."""

import re
from collections.abc import Sequence

from skirmish.miniatures.fitting import Period
from skirmish.storage.rosters.roster import RULES, WEAPONS
from skirmish.storage.spreadsheets.guesses import TOUGH

_PERIODS: dict[str, Period] = {"gf": "future", "ft": "future", "ao": "fantasy"}


def period_of(game: str) -> Period | None:
    """The period of a game, by the start of Army Forge's short name for it."""
    return _PERIODS.get(game[:2].lower())


def card_stats(
    quality: object, defense: object, weapons: Sequence[str], rules: Sequence[str]
) -> dict[str, str]:
    numbers = {"Quality": f"{quality}+", "Defense": f"{defense}+"}
    return numbers | {WEAPONS: "\n".join(weapons), RULES: ", ".join(rules)}


def wounds_of(rules: Sequence[str], models: int) -> int:
    """Each model's wounds. The Tough of an item, such as a mount, adds to that of a lone model."""
    own = [int(found[1]) for rule in rules if (found := TOUGH.fullmatch(_uncounted(rule)))]
    in_all = sum(int(number) for rule in rules for number in TOUGH.findall(rule))
    return (in_all if models == 1 else min(own, default=0)) or 1


def _uncounted(rule: str) -> str:
    return re.sub(r"^\d+x ", "", rule)
