"""The names and faces that tell a warband's figures apart."""

import tomllib
from collections.abc import Collection
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count
from random import Random
from typing import Any

from skirmish.miniatures import Kit
from skirmish.storage.validation import MAX_NAME_LENGTH
from skirmish.tabletop.figures import Profile

_LIST_OF_HEAD = {"goblin": "orc", "troll": "orc", "skull": "undead", "shadow": "undead"}
# Changes to a ready kit with a plain man's head. They are few, since each is drawn separately.
_FACES: tuple[dict[str, Any], ...] = (
    {},
    {"head": "bearded", "colors": {"hair": "#b8501c"}},
    {"head": "mustached", "colors": {"hair": "#201c1c", "skin": "#b87850"}},
    {"head": "bearded", "colors": {"hair": "#d8d4cc"}},
)


@lru_cache(maxsize=256)
def with_face(kit: Kit, face: int) -> Kit:
    """A ready kit with one of several faces. A kit that a player has changed stays as it is."""
    may_vary = kit.name and kit.head == "man" and "head" in kit.slots and not kit.stand
    return kit.changed(_FACES[face % len(_FACES)]) if may_vary else kit


def new_name(profile: Profile, taken: Collection[str], random: Random) -> str:
    """A name that suits a kind of figure, and is not taken."""
    names = sorted(_lists()[_list_for(profile)].split(), key=lambda _: random.random())
    if profile.facts.unit:
        names = [f"{each}'s {profile.name}"[: MAX_NAME_LENGTH - 10].strip() for each in names]
    numbered = (name if n == 1 else f"{name} {n}" for n in count(1) for name in names)
    return next(name for name in numbered if name not in taken)


def _list_for(profile: Profile) -> str:
    kit, facts = profile.miniature, profile.facts
    if facts.unit:
        return "commander"
    if "head" not in kit.slots:
        return "beast"
    if facts.period == "future":
        return "future"
    return _LIST_OF_HEAD.get(kit.head) or (kit.head if kit.head in _lists() else "man")


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "names.toml").read_text("utf-8"))
