"""The builder's changes to an army. Each returns a changed copy."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from itertools import count
from random import Random
from typing import Any

from skirmish.engine.game import Game
from skirmish.engine.scenario import Prices
from skirmish.errors import Refusal
from skirmish.tabletop.armies import MAX_FIGURES, Army, Entry
from skirmish.tabletop.figures import Profile

_TRIES = 12
_COMMON = {each.name for each in fields(Profile)}


def with_entry(army: Army, index: int, entry: Entry | None) -> Army:
    """The army with one entry replaced or added, or removed if `entry` is None."""
    entries = (*army.entries[:index], *([entry] if entry else []), *army.entries[index + 1 :])
    changed = replace(army, entries=entries)
    if changed.size > MAX_FIGURES:
        raise Refusal(f"An army is limited to {MAX_FIGURES} figures")
    return changed


def with_profile(army: Army, index: int, profile: Profile) -> Army:
    return with_entry(army, index, replace(army.entries[index], profile=profile))


def with_figure(army: Army, profile: Profile) -> tuple[Army, int]:
    """The army with one more figure of a profile, and the index of that figure's entry."""
    for index, entry in enumerate(army.entries):
        if entry.profile == profile:
            return with_entry(army, index, replace(entry, count=entry.count + 1)), index
    return with_new_entry(army, profile), len(army.entries)


def with_new_entry(army: Army, profile: Profile) -> Army:
    """The army with a new entry. Its name is made unique, since objectives use names."""
    taken = {entry.profile.name for entry in army.entries}
    letters = (chr(ord("A") + number) if number < 26 else number for number in count(1))
    name = profile.name
    while name in taken:
        name = f"{profile.name[:190]} {next(letters)}"
    return with_entry(army, len(army.entries), Entry(replace(profile, name=name)))


def moved(army: Army, index: int, to: int) -> Army:
    entries = list(army.entries)
    entries.insert(to, entries.pop(index))
    return replace(army, entries=tuple(entries))


def first_changed(before: Sequence[Entry], now: Sequence[Entry], selected: int) -> int:
    """The index of the first entry that is new, unless the selected one is new too or none is."""
    known = set(before)
    changed = [index for index, entry in enumerate(now) if known and entry not in known]
    return changed[0] if changed and selected not in changed else selected


def type_of(profile: Profile) -> str:
    return str(getattr(profile, "type", ""))


def types_in(game: Game, armies: list[Army]) -> dict[str, Mapping[str, Any]]:
    """The values of each unit type: the players' own, from its first unit, then the game's."""
    own: dict[str, Mapping[str, Any]] = {}
    for profile in (entry.profile for army in armies for entry in army.entries):
        if (name := type_of(profile)) and name not in game.types:
            own.setdefault(name, _numbers(profile) | {"sprite": profile.sprite})
    return {**own, **game.types}


def with_whole_type(army: Army, name: str, **changes: Any) -> Army:
    entries = [
        replace(each, profile=replace(each.profile, **changes))
        if type_of(each.profile) == name
        else each
        for each in army.entries
    ]
    return replace(army, entries=tuple(entries))


def filled(game: Game, army: Army, random: Random, points: int, prices: Prices | None) -> Army:
    """The army with random figures added until its points are spent.

    In a game without points, it is filled to the size of the random army that is most like it.
    """

    def badness(candidate: tuple[Army, Army]) -> tuple[int, ...]:
        made, sample = candidate
        if not game.prices:
            sprites = {each.sprite for each in army.profiles}
            return (-len(sprites & {each.sprite for each in sample.profiles}), made == army)
        return len(game.problems(made, points, prices)), -game.army_cost(made, prices)

    samples = [game.random_army(random, points, prices) for _ in range(_TRIES)]
    made = [_fill_from(game, army, random, sample, points, prices) for sample in samples]
    return min(zip(made, samples, strict=True), key=badness)[0]


def _fill_from(
    game: Game, army: Army, random: Random, sample: Army, points: int, prices: Prices | None
) -> Army:
    left = (points if game.prices else sample.size) - game.army_cost(army, prices)
    known = {entry.profile.name: entry.profile for entry in army.entries}
    profiles = [known.get(each.name, each) for each in sample.profiles]
    random.shuffle(profiles)
    for profile in profiles[: MAX_FIGURES - army.size]:
        if (cost := game.cost(profile, prices)) <= left:
            army, left = with_figure(army, profile)[0], left - cost
    return army


def _numbers(profile: Profile) -> dict[str, Any]:
    names = (each.name for each in fields(profile) if each.name not in _COMMON)
    return {name: getattr(profile, name) for name in names}
