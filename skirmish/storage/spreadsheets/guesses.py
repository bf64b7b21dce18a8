"""The base and the miniature of a figure from another game, from the words of its list."""

import re
from collections.abc import Iterable, Mapping, Sequence

from skirmish.miniatures import Facts, Kit, fitting_kit
from skirmish.miniatures.fitting import Period
from skirmish.storage.spreadsheets.words import BASE_RULES, FREE_WORDS
from skirmish.tabletop.free_profile import FreeProfile

TOUGH = re.compile(r"\bTough ?\( ?\+?(\d{1,3}) ?\)", re.IGNORECASE)

_RANGE = re.compile(r'\b(?:1[2-9]|[2-9]\d)"')  # a weapon that reaches this far is shot
_KINDS = ("keywords", "faction", "type", "race", "species")  # titles that say what a figure is


def toughness(texts: Iterable[str]) -> int:
    """The wounds that a rule such as "Tough(3)" gives a model, or 0 if it has no such rule."""
    return next((int(found[1]) for text in texts if (found := TOUGH.search(text))), 0)


def guessed_base(name: str, stats: Mapping[str, str], wounds: int) -> str:
    # Wounds tell a model's size only in the game that has Tough. Elsewhere a man may have 30.
    words, tough = _words(name, _kinds(stats.items())), toughness(stats.values()) and wounds
    words |= _words(*stats.values()) & {"hero"} if tough else set()
    return next(
        str(rule["base"])
        for rule in BASE_RULES
        if tough >= rule.get("tough", 0)
        and ("words" not in rule or words & {*rule["words"].split()})
    )


def period_of(faction: str, profiles: Sequence[FreeProfile]) -> Period:
    """Whether a list is science fiction or fantasy, by the words on its cards."""
    cards = [_words(faction, each.name, *dict(each.stats).values()) for each in profiles]
    future, fantasy = (sum(len(c & FREE_WORDS[p]) for c in cards) for p in ("future", "fantasy"))
    return "future" if future > fantasy else "fantasy"


def guessed_kit(profile: FreeProfile, faction: str, period: Period) -> Kit:
    texts = [text for title, text in profile.stats if len(title) > 2]  # "M" may be 14"
    words, kinds = _words(profile.name, *texts), _kinds(profile.stats)
    has = {trait: not FREE_WORDS[trait].isdisjoint(words) for trait in ("shoots", "blast", "flies")}
    facts = Facts(
        period=period,
        shoots=has["shoots"] or any(_RANGE.search(text) for text in texts if len(text) > 9),
        blast=has["blast"] and period == "future",
        flies=has["flies"] and period != "future",
        fast=not FREE_WORDS["fast"].isdisjoint(_words(profile.name, kinds)),
        armor="light",
        base=profile.facts.base,
        faction=f"{kinds} {faction}".strip() or profile.name,
    )
    return fitting_kit(profile.name, facts)


def _kinds(stats: Iterable[tuple[str, str]]) -> str:
    return " ".join(text for title, text in stats if title.lower() in _KINDS)


def _words(*texts: str) -> set[str]:
    return set(re.findall("[a-z]+", " ".join(texts).lower()))
