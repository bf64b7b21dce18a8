"""Chooses a kit for a figure that has none, from its name and a few facts about it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from skirmish.miniatures import data
from skirmish.miniatures.kit import Kit, kit_names, read_kit

Period = Literal["fantasy", "ancient", "musket", "modern", "future"]

_LARGE_BASE = 1.75  # inches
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
    armor: Literal["none", "light", "heavy"] = "none"
    base: float = 1
    unit: bool = False  # the base stands for many, as in MicroBattle


_NO_FACTS = Facts()


@lru_cache(maxsize=512)
def fitting_kit(name: str, facts: Facts = _NO_FACTS) -> Kit:
    """A kit for any figure. Its name counts for more than the facts."""
    rules = data.read("words")
    words = _words(name)
    traits = _traits(facts)
    whole = "-".join(words)
    kit = read_kit(whole) if whole in kit_names() else None
    # A name such as "Warrior" or "Queen" means something else in another period.
    if kit is None or whole in rules["ambiguous"] or (kit.stand and not facts.unit):
        kit = _from_words(rules, words, traits)
    if facts.unit and not kit.stand and kit.base < _LARGE_BASE:
        return kit.changed({"stand": "troop" if kit.base > 1 else "ranks"})
    return kit


def _from_words(rules: Mapping[str, Any], words: list[str], traits: set[str]) -> Kit:
    forms = {form for word in words for form in _forms(word)}

    def matching(section: str) -> list[dict[str, Any]]:
        return [
            rule
            for rule in rules[section]
            if traits.issuperset(rule.get("if", "").split())
            and ("words" not in rule or forms.intersection(rule["words"].split()))
        ]

    roles, peoples = matching("roles"), matching("peoples")
    guess = next(rule for rule in matching("guesses") if not peoples or "person" in rule)
    kit = read_kit(roles[0]["kit"] if roles else guess["kit"])
    changes = [rule["parts"] for rule in peoples[:1]]
    if peoples and not roles and guess.get("person") == "plain":
        kit = read_kit(peoples[0]["kit"])
    changes += [rule["parts"] for rule in matching("equipment") if not roles or "words" in rule]
    changes += [rule["parts"] for rule in matching("additions") if not getattr(kit, rule["slot"])]
    for parts in changes:
        kit = kit.changed(parts)
    return kit


def _traits(facts: Facts) -> set[str]:
    """The words that a rule's `if` may ask for."""
    flags = ("shoots", "blast", "long_reach", "fast", "flies", "heals", "unit")
    size = "large" if facts.base >= _LARGE_BASE and not facts.unit else "small"
    return {facts.period, f"{facts.armor}_armor", size, *(f for f in flags if getattr(facts, f))}


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name[:_LONGEST_NAME].casefold())
    return re.findall("[a-z]+", plain.encode("ascii", "ignore").decode())


def _forms(word: str) -> set[str]:
    """A word, and what its singular might be."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    return {word, *(word.removesuffix(old) + new for old, new in endings if word.endswith(old))}
