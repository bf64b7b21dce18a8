"""Looking up column titles and the cards' phrases in words.toml."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from types import MappingProxyType
from typing import NamedTuple

from skirmish.engine.ruleset import Ruleset
from skirmish.storage.formats.armies import entry_keys
from skirmish.storage.validation import TomlTable

ARMY, RULES, COLORS = "army", "rules", "colors"  # columns about the whole army
KIT = "kit"
ABILITIES = "abilities"  # a column in the words of the cards; a table may have several
# Columns that only the free table has.
STAT, STAT_PREFIX = "card_value", "card: "  # the prefix makes any title that of a card's value
UNIT_SIZE, ROW_COST, NOTES, OTHER_POINTS = "unit_size", "row_cost", "notes", "other_points"

_WORDS_FILE = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
WORDS = {
    name: frozenset(text.split()) for name, text in _WORDS_FILE.items() if isinstance(text, str)
}
NUMBERS = {word: number for number, word in enumerate(_WORDS_FILE["numbers"].split(), start=1)}
_FREE = _WORDS_FILE["free"]
FREE_WORDS = {name: frozenset(text.split()) for name, text in _FREE["words"].items()}
BASE_RULES = _FREE["bases"]["rules"]
_FREE_TITLES: dict[str, str] = {
    word: key for key, text in _FREE["titles"].items() for word in text.split()
}


class Phrase(NamedTuple):
    """Values that a cell gives a figure."""

    values: TomlTable
    unless: TomlTable = MappingProxyType({})
    order: int = -1  # in words.toml, where a phrase comes after those that its `unless` needs


def sheet_keys(game: Ruleset) -> list[str]:
    """The keys of an entry that a cell can hold."""
    return [key for key in entry_keys(game) if key != "picture"]


@lru_cache(4096)
def words_in(text: str) -> tuple[str, ...]:
    """The words and signed numbers of a text, in lower case, without "and" or "inches"."""
    found = re.findall(r"d\d|[^\W\d_]+|[+-]?\d+\+?", text[:500].lower().replace("−", "-"))
    return tuple(word for word in found if word not in ("and", "in", "inch", "inches"))


def number_pattern(words: tuple[str, ...]) -> tuple[str, ...]:
    """Some words with "#" in place of each number."""
    return tuple(word if word[:1].isalpha() else "#" for word in words)


@lru_cache(4096)
def plain_title(title: str) -> str:
    """A title in lower case, without spaces, punctuation, units or filler words."""
    short = re.sub(r"per[ _](model|figure)", "", title.lower())
    return "".join(word for word in words_in(short) if word not in WORDS["filler"])


def free_key(title: str) -> str:
    """The key that a title stands for on the free table."""
    return _FREE_TITLES.get(plain_title(title), STAT)


@cache
def titles_of(game: Ruleset) -> dict[str, str]:
    """The key that each known title stands for."""
    keys = [*sheet_keys(game), ARMY, RULES, COLORS, ABILITIES]
    others = {word: key for key in keys for word in _WORDS_FILE["titles"].get(key, "").split()}
    return others | {plain_title(key): key for key in keys}


@cache
def phrases_of(game: Ruleset) -> dict[tuple[str, ...], Phrase]:
    """The phrases on a game's cards, by their words. "#" stands for any number."""
    return {
        number_pattern(words_in(text.replace("#", "0"))) if "#" in text else words_in(text): Phrase(
            {key: cell for key, cell in row.items() if key != "unless"},
            row.get("unless", {}),
            order,
        )
        for order, (texts, row) in enumerate(_WORDS_FILE["phrases"].get(game.name, {}).items())
        for text in texts.split("|")
    }
