"""What the builder does to an army. Each returns a changed copy."""

from collections.abc import Mapping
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
    """Without an entry, the one that was there is removed."""
    entries = (*army.entries[:index], *([entry] if entry else []), *army.entries[index + 1 :])
    changed = replace(army, entries=entries)
    if changed.size > MAX_FIGURES:
        raise Refusal(f"An army is limited to {MAX_FIGURES} figures")
    return changed


def enlisted(army: Army, profile: Profile) -> tuple[Army, int]:
    """With one more such figure, and the number of its entry."""
    for index, entry in enumerate(army.entries):
        if entry.profile == profile:
            return with_entry(army, index, replace(entry, count=entry.count + 1)), index
    return with_another(army, profile), len(army.entries)


def with_another(army: Army, profile: Profile) -> Army:
    """With a new entry. Orders and objectives go by names, so it gets one of its own."""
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


def type_of(profile: Profile) -> str:
    return str(getattr(profile, "type", ""))


def types_in(game: Game, armies: list[Army]) -> dict[str, Mapping[str, Any]]:
    """The players' own types, each with the values of its first unit, and then the game's."""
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
    """With figures of a random army added, until the points are spent.

    In a game without points, until it is as large as the random army that is most like it.
    """

    def flaws(candidate: tuple[Army, Army]) -> tuple[int, ...]:
        made, model = candidate
        if not game.prices:
            emblems = {each.sprite for each in army.profiles}
            return (-len(emblems & {each.sprite for each in model.profiles}), made == army)
        return len(game.problems(made, points, prices)), -game.army_cost(made, prices)

    models = [game.random_army(random, points, prices) for _ in range(_TRIES)]
    made = [_fill(game, army, random, model, points, prices) for model in models]
    return min(zip(made, models, strict=True), key=flaws)[0]


def _fill(
    game: Game, army: Army, random: Random, model: Army, points: int, prices: Prices | None
) -> Army:
    left = (points if game.prices else model.size) - game.army_cost(army, prices)
    known = {entry.profile.name: entry.profile for entry in army.entries}
    recruits = [known.get(each.name, each) for each in model.profiles]
    random.shuffle(recruits)
    for profile in recruits[: MAX_FIGURES - army.size]:
        if (cost := game.cost(profile, prices)) <= left:
            army, left = enlisted(army, profile)[0], left - cost
    return army


def _numbers(profile: Profile) -> dict[str, Any]:
    names = (each.name for each in fields(profile) if each.name not in _COMMON)
    return {name: getattr(profile, name) for name in names}
