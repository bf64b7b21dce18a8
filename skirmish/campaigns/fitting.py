"""Fitting a written scenario to the warband that is about to play it (C2)."""

from collections.abc import Collection
from dataclasses import replace

from skirmish.engine.game import Game
from skirmish.engine.scenario import Scenario
from skirmish.engine.setup import initial_state
from skirmish.errors import Refusal
from skirmish.games import game_named
from skirmish.tabletop.armies import MAX_FIGURES, Army


def with_warband(
    scenario: Scenario, warband: Army, enemy_factor: float, absent: Collection[str]
) -> Scenario:
    """A scenario with the warband on its first side, and the enemy's strength multiplied.

    The reserves whose names are `absent` stay out of it.
    """
    game, scenario = game_named(scenario.rules), _without_reserves(scenario, absent)
    own, enemy = scenario.sides
    named = _named_entries(scenario, 0)
    allies = tuple(each for each in own.army.entries if each.profile.name in named)
    resized = _resized(game, enemy.army, enemy_factor, scenario)
    if resized != enemy.army:
        scenario = scenario.with_side(1, army=resized, places=())
    army = replace(warband, entries=warband.entries + allies)
    return with_army(scenario.with_side(0, places=()), army)


def with_army(scenario: Scenario, army: Army) -> Scenario:
    """A scenario with another army on its first side. Raises a `Refusal` if that cannot fit."""
    game, side = game_named(scenario.rules), scenario.sides[0]
    places = side.places if len(side.places) == army.size else ()
    scenario = scenario.with_side(0, army=army, places=places)
    scenario = replace(scenario, points=max(1, *(game.army_cost(s.army) for s in scenario.sides)))
    try:
        initial_state(game, scenario)
    except Refusal:  # the zones were drawn for smaller armies
        scenario = scenario.with_side(0, zone=(), places=()).with_side(1, zone=())
        initial_state(game, scenario)
    return scenario


def _without_reserves(scenario: Scenario, absent: Collection[str]) -> Scenario:
    """A scenario without some reserves, their entries and the events that call them."""
    for number, side in enumerate(scenario.sides):
        names = [name for each in side.reserves if each.name in absent for name in each.figures]
        if gone := _entry_names(side.army, names):
            entries = tuple(each for each in side.army.entries if each.profile.name not in gone)
            reserves = tuple(each for each in side.reserves if each.name not in absent)
            army = replace(side.army, entries=entries)
            scenario = scenario.with_side(number, army=army, reserves=reserves, places=())
    events = tuple(each for each in scenario.events if set(each.reserves).isdisjoint(absent))
    return replace(scenario, events=events)


def _named_entries(scenario: Scenario, side: int) -> set[str]:
    """The names of a side's entries that an objective, a reserve, an event or a prize needs."""
    names = [
        objective.figure
        for owner, each in enumerate(scenario.sides)
        for objective in each.objectives
        if objective.subject_side(owner) == side
    ]
    names += [name for each in scenario.sides[side].reserves for name in each.figures]
    names += [each.figure for each in scenario.events if each.side in (None, side)]
    names += [each.carrier for each in scenario.prizes]
    return _entry_names(scenario.sides[side].army, [each for each in names if each])


def _entry_names(army: Army, names: Collection[str]) -> set[str]:
    """The names of the entries that some names, labels or ids refer to."""
    profiles = army.profiles_by_name | {each.profile.name: each.profile for each in army.entries}
    return {profiles[name].name for name in names if name in profiles}


def _resized(game: Game, army: Army, factor: float, scenario: Scenario) -> Army:
    """The enemy with figures added or removed evenly, until it costs nearly `factor` times as much.

    It keeps a figure of each entry that the scenario needs, and one that begins on the table.
    """
    entries, named = army.entries, _named_entries(scenario, 1)
    counts, costs = [each.count for each in entries], [game.cost(each.profile) for each in entries]
    everyone = range(len(entries))
    least = [int(each.profile.name in named) for each in entries]
    reserves = _entry_names(army, [name for r in scenario.sides[1].reserves for name in r.figures])
    on_table = [n for n in everyone if entries[n].profile.name not in reserves] or everyone
    least[min(on_table, key=lambda n: costs[n])] = 1
    gap, step = game.army_cost(army) * abs(factor - 1), 1 if factor > 1 else -1
    growing = [n for n in everyone if entries[n].count > 1] or [n for n in everyone if not least[n]]
    while sum(counts) < MAX_FIGURES:
        able = growing if step > 0 else [n for n in everyone if counts[n] > least[n]]
        if not (able := [n for n in able if costs[n] < 2 * gap]):
            break
        chosen = min(able, key=lambda n: abs((counts[n] + step / 2) / entries[n].count - 1))
        counts[chosen] += step
        gap -= costs[chosen]
    pairs = zip(entries, counts, strict=True)
    return replace(army, entries=tuple(replace(each, count=n) for each, n in pairs if n))
