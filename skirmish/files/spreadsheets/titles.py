"""The words that players put at the head of a column, and the keys that they stand for."""

import re

from skirmish.engine.game import Game
from skirmish.files.armies import entry_keys
from skirmish.files.checks import fields_of

# Columns about the whole army.
ARMY, RULES = "army", "rules"
ABILITIES = "abilities"  # a column in the words of the cards; a sheet may have several
_SYNONYMS = {
    ABILITIES: "ability special specials specialrules specialabilities trait traits upgrade "
    "upgrades skill skills keywords",
    "name": "figure figures figurename unit unitname model",
    "count": "qty quantity number amount models",
    ARMY: "armyname",
    RULES: "game",
    "move": "movement mv mov",
    "range": "rng",
    "save": "armorsave armoursave sv",
    "wounds": "wnds hp",
    "damage": "dmg",
    "area": "blast",
    "flight": "fly flies flying",
    "regenerates": "regen regeneration",
    "hit": "tohit",
    "attack": "atk",
    "defense": "defence def",
    "base": "basesize basewidth",
}
# The words of columns that players keep for themselves.
_OWN = re.compile(
    r"\b(costs?|points?|pts?|prices?|(sub)?totals?|sum|each|value|notes?|comments?|remarks?"
    r"|description|painted|pictures?|photos?|owned|id|index|row|unnamed|date)\b"
)


def sheet_keys(game: Game) -> list[str]:
    """A cell cannot hold a picture."""
    return [key for key in entry_keys(game) if key != "picture"]


def vocabulary(game: Game) -> dict[str, str]:
    """The key that each known title stands for."""
    keys = [*sheet_keys(game), ARMY, RULES, ABILITIES]
    words = {word: key for key in keys for word in _SYNONYMS.get(key, "").split()}
    for key, field in fields_of(game.profile_type).items():
        if "title" in field.metadata:
            words[bare(field.metadata["title"])] = key
    return words | {bare(key): key for key in keys}


def is_own(title: str) -> bool:
    """Whether it heads a column that players keep for themselves."""
    return bool(_OWN.search(title.lower().replace("_", " ")))


def bare(title: str) -> str:
    """A title without its case, spacing, marks and unit."""
    unit = r"\(.*?\)|\[.*?\]|(?<=[ _])(in|inches|mm|cm)$"
    return "".join(filter(str.isalnum, re.sub(unit, "", title[:80].lower())))
