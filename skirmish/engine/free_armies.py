"""Bringing a game's army to the free table, as for house rules."""

from dataclasses import replace

from skirmish.engine.free_table import FREE
from skirmish.engine.ruleset import Ruleset
from skirmish.engine.setup import sample_card
from skirmish.tabletop.armies import Army
from skirmish.tabletop.figures import Profile
from skirmish.tabletop.free_profile import FreeProfile

_OWN_FIELDS = ("Move", "Wounds")  # a free card has these apart from its other values


def as_free_army(game: Ruleset, army: Army) -> Army:
    """The army with the same looks, and with its game's numbers as the values of its cards."""
    if game.is_free:
        return army
    entries = (replace(each, profile=_free_profile(game, each.profile)) for each in army.entries)
    return replace(army, rules=FREE.name, entries=tuple(entries))


def _free_profile(game: Ruleset, profile: Profile) -> FreeProfile:
    card = sample_card(game, profile)
    return FreeProfile(
        name=profile.name,
        sprite=profile.sprite,
        base=profile.base,
        picture=profile.picture,
        kit=profile.miniature,
        wounds=game.wounds(profile),
        move=getattr(profile, "move", None),
        cost=game.cost(profile) if game.prices else 0,
        stats=tuple((word, value) for value, word in card.stats if word not in _OWN_FIELDS),
        notes=", ".join(card.traits),
    )
