"""Chooses a kit for a figure that has none, from its name and a few facts about it."""

import re
import unicodedata
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal

from skirmish.miniatures import data
from skirmish.miniatures.kit import Kit, kit_names, read_kit

Period = Literal["fantasy", "ancient", "musket", "modern", "future"]
Armor = Literal["no", "light", "heavy"]

_LARGE_BASE = 1.75  # inches
_TRAITS_THAT_ARM = ("shoots", "long_reach", "heals")
_LONGEST_NAME = 200  # characters that are read


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """What a figure's profile says about its looks, in terms that every game can give."""

    period: Period = "fantasy"
    shoots: bool = False
    blast: bool = False  # its shot covers an area, or it has a big gun
    long_reach: bool = False
    fast: bool = False  # as fast as a horse
    flies: bool = False
    heals: bool = False
    armor: Armor = "no"
    base: float = 1
    unit: bool = False  # the base stands for many, as in MicroBattle
    faction: str = ""  # the army and keywords of a figure from another game's list


_NO_FACTS = Facts()


def armor_for_save(save: int | None) -> Armor:
    """The armor that a figure looks to have, if it ignores a hit on that roll or more."""
    return "no" if save is None else "heavy" if save <= 4 else "light"


@lru_cache(maxsize=512)
def fitting_kit(name: str, facts: Facts = _NO_FACTS) -> Kit:
    """A kit for any figure. Its name counts for more than the facts."""
    words, traits = _words(name), _traits(facts)
    whole = "-".join(words)
    is_out_of_period = facts.faction and facts.period == "future"
    if (
        not is_out_of_period
        and whole in kit_names()
        and whole not in data.read("words")["ambiguous"].split()
    ):
        kit = read_kit(whole)
    else:
        kit = _from_words(words, traits, _words(facts.faction))
    return on_its_base(_with_parts(kit, _matching("additions", words, traits)), facts)


@lru_cache(maxsize=512)
def on_its_base(kit: Kit, facts: Facts) -> Kit:
    """A kit as a stand of several figures if its base is a unit's, and else as one figure."""
    if facts.unit:
        traits = _traits(facts) | ({"mounted"} if "mount" in kit.parts else set())
        return _with_parts(kit, _matching("stands", [], traits))
    return kit if kit.is_war_machine else kit.changed({"stand": ""})


def _with_parts(kit: Kit, rules: list[dict[str, Any]]) -> Kit:
    for rule in rules:
        has = {*kit.parts, kit.body}
        if rule["parts"].keys() <= set(kit.slots) and has.isdisjoint(rule["unless"].split()):
            kit = kit.changed(rule["parts"])
    return kit


def _from_words(words: list[str], traits: set[str], faction: list[str]) -> Kit:
    roles, peoples = _matching("roles", words, traits), _matching("peoples", words, traits)
    if faction:
        peoples = peoples or _matching("peoples", faction, traits)
        traits = traits | {rule["trait"] for rule in _matching("factions", words + faction, traits)}
        roles = _matching("list_roles", words, traits) or roles
    changes = [rule["parts"] for rule in peoples[:1]]
    if roles:
        kit = read_kit(roles[0]["kit"])
    elif peoples and traits.isdisjoint(_TRAITS_THAT_ARM):
        kit, changes = read_kit(peoples[0]["kit"]), []
    else:
        guesses = _matching("guesses", words, traits if peoples else traits | {"unnamed"})
        kit = read_kit(guesses[0]["kit"])
    changes += [rule["parts"] for rule in _matching("equipment", words, traits)[:1]]
    if "head" in kit.slots:
        for parts in changes:
            kit = kit.changed(parts)
    return kit


def _matching(section: str, words: list[str], traits: set[str]) -> list[dict[str, Any]]:
    """The rules of one section of words.toml that apply, in order."""
    forms = {form for word in words for form in _forms(word)}
    return [
        rule
        for rule in data.read("words")[section]
        if traits.issuperset(rule.get("if", "").split())
        and ("words" not in rule or not forms.isdisjoint(rule["words"].split()))
    ]


def _traits(facts: Facts) -> set[str]:
    """The words that a rule's `if` may ask for."""
    flags = asdict(facts) | {
        "fast": facts.fast and not facts.flies,  # a flier needs no mount
        "large": facts.base >= _LARGE_BASE and not facts.unit,
    }
    flags["listed"] = bool(facts.faction)
    return {facts.period, f"{facts.armor}_armor", *(key for key in flags if flags[key] is True)}


def _words(name: str) -> list[str]:
    """A name's words, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", name[:_LONGEST_NAME].casefold())
    return re.findall("[a-z]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _forms(word: str) -> set[str]:
    """A word, and what its singular might be."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    return {word, *(word.removesuffix(old) + new for old, new in endings if word.endswith(old))}
